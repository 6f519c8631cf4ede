//! What a person can do about one hold, and what that costs.

use super::finalizers::keeper_of;
use super::holds::{Hold, Link};
use crate::apiserver::load::definition_for;
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store, Stranded};
use crate::controllers::{NAMESPACE_FINALIZER, VOLUME_PROTECTION};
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
    /// Writes get past a webhook.
    SkipsChecks,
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
            Self::SkipsChecks => "skips checks",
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
    /// Sets `failurePolicy: Ignore` on the webhook at this place in a configuration.
    IgnoreWebhook(usize),
    DeleteWebhooks,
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

/// A remedy, and the object that it is applied to.
pub struct Move {
    pub key: Key,
    pub remedy: Remedy,
}

/// The remedies for a link's own root causes.
pub fn remedies(store: &Store, link: &Link) -> Vec<Move> {
    let waits_for_others = link.holds.iter().any(|hold| !hold.waits_for().is_empty());
    let mut moves = Vec::new();
    for hold in &link.holds {
        let remedy = match hold {
            Hold::Stranded(Stranded::DefinitionGone) => Remedy::RestoreDefinition,
            Hold::Stranded(Stranded::NamespaceGone) => Remedy::RestoreNamespace,
            Hold::Webhook(guard) => {
                moves.push(Remedy::IgnoreWebhook(guard.index).on(guard.configuration));
                continue;
            }
            Hold::Live => Remedy::DeleteLive,
            Hold::Forgotten => Remedy::DeleteAgain,
            Hold::Finalizer(name) => Remedy::DropFinalizer(name.clone()),
            Hold::Bound => Remedy::DropFinalizer(VOLUME_PROTECTION.into()),
            Hold::Unavailable => Remedy::DeleteApi,
            Hold::GracePeriod | Hold::NodeDown => Remedy::ForceDelete,
            Hold::NamespaceFinalizer(_) | Hold::Unpasted(_) if !waits_for_others => Remedy::Finalize,
            _ => continue,
        };
        moves.push(remedy.on(link.key));
    }
    // Every cycle of waiting passes through a blocking reference, which can be cut.
    for &above in &link.loops_to {
        if blocks(store, above, link.key) {
            moves.push(Remedy::Unblock(link.key).on(above));
        } else if let Some(waiter) = link.waiter
            && blocks(store, link.key, waiter)
        {
            moves.push(Remedy::Unblock(waiter).on(link.key));
        }
    }
    moves
}

fn blocks(store: &Store, dependent: Key, owner: Key) -> bool {
    store.get(dependent).zip(store.get(owner)).is_some_and(|(dependent, owner)| dependent.blocks(owner))
}

impl Remedy {
    pub fn on(self, key: Key) -> Move {
        Move { key, remedy: self }
    }

    /// `None` if there is nothing for it to do now.
    pub fn instruction(&self, store: &Store, key: Key) -> Option<Instruction> {
        let identity = store.identity(key);
        let object = store.get(key)?;
        let line = match (self, store.stranded(key)) {
            (Self::RestoreDefinition, Some(Stranded::DefinitionGone)) => {
                lines::create(&definition_for(&identity.kind, identity.kind.group()))
            }
            (Self::RestoreNamespace, Some(Stranded::NamespaceGone)) => lines::create_namespace(&identity.namespace),
            (_, Some(_)) => return None,
            (Self::Finalize, None) if identity.kind.is(NAMESPACE) => lines::finalize(identity),
            (_, None) => return self.operation(store, object).map(Instruction::Operation),
        };
        Some(Instruction::Line(line))
    }

    fn operation(&self, store: &Store, object: &Object) -> Option<Operation> {
        let mut references = object.owners.iter();
        match self {
            Self::Unblock(owner) => {
                let uid = &store.get(*owner)?.uid;
                let index = references.position(|reference| reference.uid == *uid && reference.blocking)?;
                Some(Operation::set_blocking(index, false))
            }
            Self::Disown(owner) => {
                let uid = &store.get(*owner)?.uid;
                references.position(|reference| reference.uid == *uid).map(Operation::drop_owner)
            }
            Self::MendApi => {
                let available =
                    json!({"type": "Available", "status": "True", "reason": "Passed", "message": "all checks passed"});
                Some(Operation::set_status(json!({"conditions": [available]})))
            }
            Self::IgnoreWebhook(index) => Some(Operation::ignore_webhook_failures(*index)),
            Self::DeleteWebhooks | Self::DeleteAgain | Self::DeleteLive | Self::DeleteApi => {
                Some(Operation::delete(None).without_waiting())
            }
            Self::ForceDelete => Some(Operation::force_delete().without_waiting()),
            Self::DropFinalizer(name) => Operation::drop_finalizer(object, name),
            Self::DropAllFinalizers if object.lifecycle.finalizers.is_empty() => None,
            Self::DropAllFinalizers => Some(Operation::drop_all_finalizers()),
            Self::RestoreDefinition | Self::RestoreNamespace | Self::Finalize => None,
        }
    }

    pub fn risk(&self, store: &Store, key: Key) -> Risk {
        let finalizers = store.get(key).map_or(&[][..], |object| namespace_finalizers(&object.body));
        match self {
            Self::RestoreDefinition | Self::RestoreNamespace | Self::MendApi => Risk::None,
            Self::Unblock(_) | Self::DeleteAgain => Risk::ChangesOrder,
            Self::Disown(_) => Risk::CutsOwnership,
            Self::IgnoreWebhook(_) => Risk::SkipsChecks,
            Self::DeleteLive | Self::DeleteApi | Self::DeleteWebhooks => Risk::DeletesLiveObjects,
            // Only the namespace controller can tell that nothing is left, by taking its finalizer off.
            Self::Finalize if finalizers.iter().any(|name| name == NAMESPACE_FINALIZER) => Risk::StrandsObjects,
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
            Self::IgnoreWebhook(_) => {
                vec![format!("While the webhook of {objects} cannot be reached, writes get past it unchecked.")]
            }
            Self::DeleteWebhooks => vec![format!("No webhook of {objects} checks or changes any write from then on.")],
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
