//! The controllers that act on a deletion. Each is fed by changes and plans writes; none sweeps the store.

mod collector;
mod definitions;
mod namespaces;
mod protection;

pub use super::edit::NAMESPACE_FINALIZER;
pub use protection::{CLAIM_PROTECTION, VOLUME_PROTECTION, users_of_claim};

use super::change::delete_would_change;
use super::edit::Edit;
use super::references::Absence;
use super::request::Verb;
use super::store::{Key, Store, Write};
use crate::schema::kinds::{CLAIM, POD, VOLUME};
use crate::server::verbs::delete::{DeleteStrategy, Policy};
use crate::value::{Map, Value};
use collector::Collector;
use std::collections::{BTreeSet, HashMap, VecDeque};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Actor {
    ApiServer,
    Collector,
    NamespaceController,
    ClaimProtection,
    VolumeProtection,
    DefinitionCleanup,
}

impl Actor {
    pub fn name(self) -> &'static str {
        match self {
            Self::ApiServer => "API server",
            Self::Collector => "garbage collector",
            Self::NamespaceController => "namespace controller",
            Self::ClaimProtection => "claim protection controller",
            Self::VolumeProtection => "volume protection controller",
            Self::DefinitionCleanup => "CRD clean-up controller",
        }
    }
}

/// One write that a controller means to make.
#[derive(Clone, Debug)]
pub struct Action {
    pub key: Key,
    pub verb: Verb,
    pub reason: Reason,
    pub race: Option<Race>,
}

impl Action {
    fn new(key: Key, verb: impl Into<Verb>, reason: Reason) -> Self {
        Self { key, verb: verb.into(), reason, race: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Why the first of its owners counts as absent.
    Ownerless(Absence),
    OwnerWaits(Key),
    OtherOwnerRemains(Key),
    NothingBlocks,
    CycleGuard(Key),
    OwnerOrphans(Key),
    AllOrphaned,
    PodsGoFirst,
    NamespaceEmpties,
    PodsRemain,
    ContentRemains,
    ContentGone,
    NamespaceEmpty,
    ClaimUnused,
    ClaimUnprotected,
    VolumeUnbound,
    VolumeUnprotected,
    CleanupStarts,
    DefinitionGoes,
    InstancesGone,
}

impl Reason {
    pub fn actor(self) -> Actor {
        use Reason::*;
        match self {
            Ownerless(_) | OwnerWaits(_) | OtherOwnerRemains(_) | NothingBlocks | CycleGuard(_) | OwnerOrphans(_)
            | AllOrphaned => Actor::Collector,
            PodsGoFirst | NamespaceEmpties | PodsRemain | ContentRemains | ContentGone | NamespaceEmpty => {
                Actor::NamespaceController
            }
            ClaimUnused | ClaimUnprotected => Actor::ClaimProtection,
            VolumeUnbound | VolumeUnprotected => Actor::VolumeProtection,
            CleanupStarts | DefinitionGoes | InstancesGone => Actor::DefinitionCleanup,
        }
    }
}

/// A step whose outcome in a real cluster depends on who comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Race {
    NonBlockingReference,
    SeveralOwners,
    CycleGuard,
    CollectorFinalizerStripped,
}

/// The work that is due.
#[derive(Clone, Debug, Default)]
pub struct Controllers {
    /// The current round: decided at its start, written one at a time.
    planned: VecDeque<Action>,
    /// Whom the current round examined, to examine again if a user cuts in.
    examined: Vec<Key>,
    collector: Collector,
    /// The objects that the other controllers have to look at.
    protected: BTreeSet<Key>,
    definitions: BTreeSet<Key>,
    namespaces: BTreeSet<Key>,
    /// Pasted Namespaces that report a cause outside the paste, with the condition's message.
    pub held_from_outside: HashMap<Key, String>,
}

impl Controllers {
    /// The collector goes first. The others get a round only while it is idle.
    pub fn next(&mut self, store: &Store, now: i64) -> Option<Action> {
        while self.planned.is_empty() {
            let mut plan = Vec::new();
            if self.collector.has_work() {
                self.examined = self.collector.plan_round(store, &mut plan);
            } else if !self.protected.is_empty() {
                self.examined = take_in_order(&mut self.protected, store);
                plan.extend(self.examined.iter().filter_map(|key| protection::plan(store, *key)));
            } else if !self.definitions.is_empty() {
                self.examined = take_in_order(&mut self.definitions, store);
                plan.extend(self.examined.iter().flat_map(|key| definitions::plan(store, *key, now)));
            } else if !self.namespaces.is_empty() {
                self.examined = take_in_order(&mut self.namespaces, store);
                for key in &self.examined {
                    let held = self.held_from_outside.contains_key(key);
                    plan.extend(namespaces::plan(store, *key, now).into_iter().filter(|a| !held || a.key != *key));
                }
            } else {
                return None;
            }
            self.planned = plan.into();
        }
        self.planned.pop_front()
    }

    /// Whether a write is still to come.
    pub fn are_busy(&self, store: &Store, now: i64) -> bool {
        self.clone().next(store, now).is_some()
    }

    /// After a user's write, the rest of the round may rest on what is no longer so.
    pub fn reconsider(&mut self, store: &Store) {
        self.collector.retry_failures();
        let Some(action) = self.planned.pop_front() else { return };
        self.planned.clear();
        for key in std::mem::take(&mut self.examined) {
            match action.reason.actor() {
                Actor::Collector => self.collector.examine_again(store, key),
                _ => self.wake(store, key),
            }
        }
    }

    pub fn observe(&mut self, store: &Store, write: &Write) {
        let Write { key, identity, before, after } = write;
        self.collector.observe(store, write);
        self.wake(store, *key);
        let holders = [store.namespace_of(*key), store.definition_of(&identity.kind)];
        for (holder, _) in holders.into_iter().flatten().filter(|(_, holder)| holder.is_terminating()) {
            self.wake(store, holder);
        }
        if identity.kind.is(POD) {
            let claims = before.iter().chain(after).flat_map(|pod| pod.claims());
            let found = claims.filter_map(|(name, _)| store.find_builtin(CLAIM, &identity.namespace, &name));
            self.protected.extend(found.map(|(claim, _)| claim));
        }
        if after.is_none() {
            self.held_from_outside.remove(key);
        }
    }

    /// When a Namespace or a definition comes or goes, so does the reach of every controller over what it holds.
    pub fn observe_holder(&mut self, store: &Store, write: &Write) {
        let holder = matches!(write.identity.strategy, DeleteStrategy::Namespace | DeleteStrategy::Definition);
        if holder && (write.before.is_none() || write.after.is_none()) {
            self.collector.retry_failures();
            for (key, _) in store.contents(write.key) {
                self.wake(store, key);
                self.collector.examine_again(store, key);
            }
            if write.identity.strategy == DeleteStrategy::Definition {
                let namespaces = store.objects().filter(|(key, _)| is_namespace(store, *key));
                self.namespaces.extend(namespaces.map(|(key, _)| key));
            }
        }
    }

    fn wake(&mut self, store: &Store, key: Key) {
        let kind = &store.identity(key).kind;
        match store.identity(key).strategy {
            DeleteStrategy::Namespace => self.namespaces.insert(key),
            DeleteStrategy::Definition => self.definitions.insert(key),
            _ => (kind.is(CLAIM) || kind.is(VOLUME)) && self.protected.insert(key),
        };
    }
}

fn is_namespace(store: &Store, key: Key) -> bool {
    store.identity(key).strategy == DeleteStrategy::Namespace
}

fn take_in_order(queue: &mut BTreeSet<Key>, store: &Store) -> Vec<Key> {
    let mut keys = Vec::from_iter(std::mem::take(queue));
    store.sort_by_name(&mut keys);
    keys
}

/// A DELETE for each of the objects that it would change, in name order.
fn delete_each(store: &Store, mut keys: Vec<Key>, policy: Option<Policy>, reason: Reason, now: i64) -> Vec<Action> {
    keys.retain(|key| {
        store.get(*key).is_some_and(|object| delete_would_change(store.identity(*key), object, policy, now))
    });
    store.sort_by_name(&mut keys);
    keys.into_iter().map(|key| Action::new(key, Verb::delete(policy), reason)).collect()
}

/// A status condition, with its keys in kubectl's order.
fn condition(name: &str, status: &str, reason: &str, message: &str, since: &str) -> Value {
    let fields =
        [("lastTransitionTime", since), ("message", message), ("reason", reason), ("status", status), ("type", name)];
    Map::from_iter(fields.map(|(key, text)| (key.into(), text.into()))).into()
}
