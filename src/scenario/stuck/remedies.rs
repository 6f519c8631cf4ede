//! What a person can do about one hold, and what that costs.

use super::finalizers::keeper_of;
use super::holds::{Hold, Link};
use crate::cluster::controllers::{NAMESPACE_FINALIZER, VOLUME_PROTECTION};
use crate::cluster::load::definition_for;
use crate::cluster::object::Object;
use crate::cluster::store::{Key, Store, Stranded};
use crate::scenario::lines::{self, Operation};
use crate::schema::kinds::NAMESPACE;
use crate::server::verbs::delete::namespace_finalizers;
use serde_json::json;

/// The mildest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Risk {
    #[default]
    None,
    /// An owner goes before its dependents.
    ChangesOrder,
    /// A dependent will never be collected.
    CutsOwnership,
    DeletesLiveObjects,
    SkipsCleanUp,
    /// Objects stay in storage, out of reach.
    StrandsObjects,
}

impl Risk {
    pub fn label(self) -> &'static str {
        match self {
            Self::None => "safe",
            Self::ChangesOrder => "changes the order",
            Self::CutsOwnership => "cuts ownership",
            Self::DeletesLiveObjects => "deletes more",
            Self::SkipsCleanUp => "skips clean-up",
            Self::StrandsObjects => "strands objects",
        }
    }
}

/// In the order in which they are applied.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    RestoreDefinition,
    RestoreNamespace,
    MendApi,
    DeleteApi,
    /// Sets `blockOwnerDeletion: false` on the reference to this owner.
    Unblock(Key),
    Disown(Key),
    /// A second DELETE with Background, which strips the collector's finalizers.
    DeleteAgain,
    DeleteLive,
    DropFinalizer(String),
    ForceDelete,
    DropAllFinalizers,
    Finalize,
}

/// A command for one object: an operation that others may share, or a whole line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instruction {
    Operation(Operation),
    Line(String),
}

/// The remedies for a link's own root causes.
pub fn remedies(store: &Store, link: &Link) -> Vec<(Key, Remedy)> {
    let own = link.holds.iter().filter_map(|hold| match hold {
        Hold::Stranded(Stranded::DefinitionGone) => Some(Remedy::RestoreDefinition),
        Hold::Stranded(Stranded::NamespaceGone) => Some(Remedy::RestoreNamespace),
        Hold::Live => Some(Remedy::DeleteLive),
        Hold::Forgotten => Some(Remedy::DeleteAgain),
        Hold::Finalizer(name) => Some(Remedy::DropFinalizer(name.clone())),
        Hold::Bound => Some(Remedy::DropFinalizer(VOLUME_PROTECTION.into())),
        Hold::Unavailable => Some(Remedy::DeleteApi),
        Hold::GracePeriod | Hold::NodeDown => Some(Remedy::ForceDelete),
        Hold::NamespaceFinalizer(_) | Hold::Unpasted(_) => {
            link.holds.iter().all(|hold| hold.waits_for().is_empty()).then_some(Remedy::Finalize)
        }
        _ => None,
    });
    // Every cycle of waiting passes through a blocking reference, which can be cut.
    let cut = link.loops_to.iter().filter_map(|above| {
        let blocks =
            |dependent: Key, owner: Key| store.get(dependent).zip(store.get(owner)).is_some_and(|(d, o)| d.blocks(o));
        let edges = [Some((*above, link.key)), link.waiter.map(|waiter| (link.key, waiter))];
        edges.into_iter().flatten().find(|(dependent, owner)| blocks(*dependent, *owner))
    });
    own.map(|remedy| (link.key, remedy))
        .chain(cut.map(|(dependent, owner)| (dependent, Remedy::Unblock(owner))))
        .collect()
}

impl Remedy {
    /// `None` if there is nothing for it to do now.
    pub fn instruction(&self, store: &Store, key: Key) -> Option<Instruction> {
        let (identity, object) = (store.identity(key), store.get(key)?);
        let reference = |owner: &Key, test: fn(bool) -> bool| {
            let uid = &store.get(*owner)?.uid;
            object.owners.iter().position(|reference| reference.uid == *uid && test(reference.blocking))
        };
        Some(Instruction::Operation(match (self, store.stranded(key)) {
            (Self::RestoreDefinition, Some(Stranded::DefinitionGone)) => {
                return Some(Instruction::Line(lines::create(&definition_for(&identity.kind, identity.kind.group()))));
            }
            (Self::RestoreNamespace, Some(Stranded::NamespaceGone)) => {
                return Some(Instruction::Line(lines::create_namespace(&identity.namespace)));
            }
            (Self::RestoreDefinition | Self::RestoreNamespace, _) | (_, Some(_)) => return None,
            (Self::Finalize, _) => {
                return identity.kind.is(NAMESPACE).then(|| Instruction::Line(lines::finalize(identity)));
            }
            (Self::Unblock(owner), _) => Operation::set_blocking(reference(owner, |blocking| blocking)?, false),
            (Self::Disown(owner), _) => Operation::drop_owner(reference(owner, |_| true)?),
            (Self::MendApi, _) => Operation::set_status(
                json!({"conditions": [{"type": "Available", "status": "True", "reason": "Passed"}]}),
            ),
            (Self::DeleteAgain | Self::DeleteLive | Self::DeleteApi, _) => Operation::delete(None).without_waiting(),
            (Self::ForceDelete, _) => Operation::force_delete().without_waiting(),
            (Self::DropFinalizer(name), _) => Operation::drop_finalizer(object, name)?,
            (Self::DropAllFinalizers, _) => {
                object.lifecycle.finalizers.first().map(|_| Operation::drop_all_finalizers())?
            }
        }))
    }

    pub fn risk(&self, store: &Store, key: Key) -> Risk {
        match self {
            Self::RestoreDefinition | Self::RestoreNamespace | Self::MendApi => Risk::None,
            Self::Unblock(_) | Self::DeleteAgain => Risk::ChangesOrder,
            Self::Disown(_) => Risk::CutsOwnership,
            Self::DeleteLive | Self::DeleteApi => Risk::DeletesLiveObjects,
            // Only the namespace controller can tell that nothing is left, by taking its finalizer off.
            Self::Finalize
                if store.get(key).is_some_and(|it| {
                    namespace_finalizers(&it.body).iter().any(|name| name == NAMESPACE_FINALIZER)
                }) =>
            {
                Risk::StrandsObjects
            }
            Self::DropAllFinalizers | Self::Finalize if store.contents(key).next().is_some() => Risk::StrandsObjects,
            Self::DropFinalizer(_) | Self::ForceDelete | Self::DropAllFinalizers | Self::Finalize => Risk::SkipsCleanUp,
        }
    }

    /// What it skips for `objects`, of which `sample` is one.
    pub fn skips(&self, store: &Store, objects: &str, sample: &Object) -> Vec<String> {
        let finalizer = |name: &String| {
            let keeper = keeper_of(name);
            format!("Without `{name}` on {objects}, {} never gets to finish {}.", keeper.controller, keeper.clean_up)
        };
        match self {
            Self::RestoreDefinition | Self::RestoreNamespace | Self::MendApi | Self::DeleteLive => Vec::new(),
            Self::DeleteApi => vec![format!(
                "The API behind {objects} goes for the whole cluster, and whatever its own server stores is not cleaned up."
            )],
            Self::DeleteAgain if !sample.waits_for_dependents() => Vec::new(),
            Self::DeleteAgain => vec![format!("{objects} goes without waiting for its dependents.")],
            Self::Unblock(owner) | Self::Disown(owner) => {
                vec![format!("{} goes without waiting for {objects}.", store.label(*owner))]
            }
            Self::DropFinalizer(name) => vec![finalizer(name)],
            Self::DropAllFinalizers => sample.lifecycle.finalizers.iter().map(finalizer).collect(),
            Self::ForceDelete => vec![format!(
                "Nobody confirms that the containers of {objects} have stopped, so they may keep running on the node."
            )],
            Self::Finalize => vec![format!(
                "{objects} is not emptied first. Whatever is still in it stays in storage, and returns with a \
                 namespace of that name."
            )],
        }
    }
}
