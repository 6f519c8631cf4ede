//! What a person can do about one hold, and what that costs.

use super::finalizers::keeper_of;
use super::holds::{Hold, Link};
use crate::cluster::controllers::VOLUME_PROTECTION;
use crate::cluster::object::Object;
use crate::cluster::store::{Key, Store, Stranded};
use crate::scenario::lines::{self, Order};
use crate::scenario::manifests::definition_for;
use crate::schema::kinds::NAMESPACE;

/// The mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Risk {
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

/// In the order in which they are applied.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remedy {
    RestoreDefinition,
    RestoreNamespace,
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

/// A command for one object: an order that others may share, or a whole line.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Instruction {
    Order(Order),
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
        Hold::GracePeriod => Some(Remedy::ForceDelete),
        Hold::NamespaceFinalizer(_) | Hold::Outside(_) => {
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
        Some(Instruction::Order(match (self, store.stranded(key)) {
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
            (Self::Unblock(owner), _) => Order::set_blocking(reference(owner, |blocking| blocking)?, false),
            (Self::Disown(owner), _) => Order::drop_owner(reference(owner, |_| true)?),
            (Self::DeleteAgain | Self::DeleteLive, _) => Order::delete(None).without_waiting(),
            (Self::ForceDelete, _) => Order::force_delete().without_waiting(),
            (Self::DropFinalizer(name), _) => Order::drop_finalizer(object, name)?,
            (Self::DropAllFinalizers, _) => {
                object.lifecycle.finalizers.first().map(|_| Order::drop_all_finalizers())?
            }
        }))
    }

    pub fn risk(&self, store: &Store, key: Key) -> Risk {
        match self {
            Self::RestoreDefinition | Self::RestoreNamespace => Risk::None,
            Self::Unblock(_) | Self::DeleteAgain => Risk::ChangesOrder,
            Self::Disown(_) => Risk::CutsOwnership,
            Self::DeleteLive => Risk::DeletesLiveObjects,
            Self::DropAllFinalizers | Self::Finalize if store.contents(key).next().is_some() => Risk::StrandsObjects,
            Self::DropFinalizer(_) | Self::ForceDelete | Self::DropAllFinalizers | Self::Finalize => Risk::SkipsCleanUp,
        }
    }

    /// What it skips for `objects`, of which `sample` is one.
    pub fn skips(&self, store: &Store, objects: &str, sample: &Object) -> Vec<String> {
        let finalizer = |name: &String| {
            let keeper = keeper_of(name);
            format!("`{name}` on {objects}: {} never gets to finish {}.", keeper.controller, keeper.clean_up)
        };
        match self {
            Self::RestoreDefinition | Self::RestoreNamespace | Self::DeleteLive => Vec::new(),
            Self::DeleteAgain if !sample.waits_for_dependents() => Vec::new(),
            Self::DeleteAgain => vec![format!("The wait of {objects} for its dependents.")],
            Self::Unblock(owner) | Self::Disown(owner) => {
                vec![format!("The wait of {} for {objects}.", store.label(*owner))]
            }
            Self::DropFinalizer(name) => vec![finalizer(name)],
            Self::DropAllFinalizers => sample.lifecycle.finalizers.iter().map(finalizer).collect(),
            Self::ForceDelete => vec![format!(
                "The kubelet's word that the containers of {objects} have stopped: they may keep running."
            )],
            Self::Finalize => vec![format!(
                "The clean-up of {objects}: whatever is still in it stays in storage, and returns with a namespace of \
                 that name."
            )],
        }
    }
}
