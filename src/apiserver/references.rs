//! What the garbage collector finds when it follows an owner reference.

use super::object::Reference;
use super::store::{Key, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Even one that is terminating, unless it waits.
    Present(Key),
    /// Terminating, with `foregroundDeletion`.
    Waiting(Key),
    Absent(Absence),
    Unresolvable(Obstacle),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    Gone,
    /// An object of that name has another uid.
    StaleUid(Key),
    /// The uid is that of an object in another namespace.
    OtherNamespace(Key),
    /// The uid is that of an object with another name or kind.
    OtherName(Key),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The collector tries again for ever.
    UnservedKind,
    /// A cluster-scoped dependent names a namespaced kind. The collector gives up.
    NamespacedOwner,
}

/// The owner is fetched by kind and name from the dependent's namespace. The uid is only compared.
pub fn follow(store: &Store, dependent: Key, reference: &Reference) -> Owner {
    let served =
        store.kinds.of_owner(&reference.value).filter(|kind| store.serves_version(kind, reference.api_version()));
    let Some(kind) = served else { return Owner::Unresolvable(Obstacle::UnservedKind) };
    let dependent = store.identity(dependent);
    if kind.namespaced && !dependent.kind.namespaced {
        return Owner::Unresolvable(Obstacle::NamespacedOwner);
    }
    match store.find(kind, &dependent.namespace, reference.name()) {
        Some((key, owner)) if owner.uid == reference.uid && owner.waits_for_dependents() => Owner::Waiting(key),
        Some((key, owner)) if owner.uid == reference.uid => Owner::Present(key),
        namesake => Owner::Absent(match (store.find_uid(&reference.uid), namesake) {
            (Some((key, _)), _) => {
                let holder = store.identity(key);
                let elsewhere = holder.kind.namespaced && holder.namespace != dependent.namespace;
                if elsewhere { Absence::OtherNamespace(key) } else { Absence::OtherName(key) }
            }
            (None, Some((key, _))) => Absence::StaleUid(key),
            (None, None) => Absence::Gone,
        }),
    }
}

/// The first reference that keeps the collector from judging an object.
pub fn obstacle(store: &Store, dependent: Key) -> Option<(&Reference, Obstacle)> {
    store.get(dependent)?.owners.iter().find_map(|reference| match follow(store, dependent, reference) {
        Owner::Unresolvable(obstacle) => Some((reference, obstacle)),
        _ => None,
    })
}

pub fn describe_absence(store: &Store, absence: Absence) -> String {
    match absence {
        Absence::Gone => "it is gone".into(),
        Absence::StaleUid(_) => "the uid is stale, since the object of that name has another one".into(),
        Absence::OtherName(holder) => format!("the uid is that of {}", store.label(holder)),
        Absence::OtherNamespace(holder) => format!(
            "it is in another namespace, {} (the Event `OwnerRefInvalidNamespace` reports this)",
            store.identity(holder).namespace
        ),
    }
}

pub fn describe_obstacle(reference: &Reference, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::UnservedKind => {
            format!("{} in `{}` is an unknown kind in this cluster", reference.kind(), reference.api_version())
        }
        Obstacle::NamespacedOwner => "a cluster-scoped object cannot have a namespaced owner".into(),
    }
}
