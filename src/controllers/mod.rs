//! The controllers, and whose turn it is. Each is fed by changes and plans writes; none sweeps the store.

mod action;
mod collector;
mod conditions;
mod definitions;
mod namespaces;
mod protection;
mod remains;
pub(crate) mod workloads;

pub use crate::apiserver::edit::NAMESPACE_FINALIZER;
pub use action::{Action, Actor, Halt, Motive, Race, Reason};
pub use protection::{CLAIM_PROTECTION, VOLUME_PROTECTION, users_of_claim};

use crate::apiserver::change::delete_would_change;
use crate::apiserver::reported::Reported;
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store, Write};
use crate::schema::kinds::{API_SERVICE, CLAIM, ENDPOINTS, NAMESPACE, POD, SERVICE, VOLUME};
use crate::server::verbs::delete::DeleteStrategy;
use collector::Collector;
use remains::Remains;
use std::collections::{BTreeSet, HashMap, VecDeque};
use workloads::Workloads;

/// The work that is due.
#[derive(Clone, Debug, Default)]
pub struct Controllers {
    /// The current round: decided at its start, written one at a time.
    planned: VecDeque<Action>,
    /// Whom the current round examined, to examine again if a user cuts in.
    examined: Vec<Key>,
    /// Those of removed Services. The API server deletes them before anything else happens.
    endpoints: BTreeSet<Key>,
    collector: Collector,
    /// The objects that the other controllers have to look at.
    protected: BTreeSet<Key>,
    definitions: BTreeSet<Key>,
    namespaces: BTreeSet<Key>,
    /// Of each terminating Namespace and definition.
    remains: HashMap<Key, Remains>,
    /// What pasted Namespaces report, beyond what the paste shows.
    pub(crate) reported: HashMap<Key, Reported>,
    pub(crate) workloads: Workloads,
}

impl Controllers {
    /// The collector goes first. The others get a round only while it is idle. Waiting for a kubelet takes time.
    pub(crate) fn next(&mut self, store: &Store, now: &mut i64) -> Option<Action> {
        if let Some(key) = self.endpoints.pop_first() {
            return Some(Action::new(key, Verb::delete(None), Reason::ServiceGone));
        }
        while self.planned.is_empty() {
            let mut plan = Vec::new();
            if self.collector.has_work() {
                self.examined = self.collector.plan_round(store, &mut plan);
            } else if !self.protected.is_empty() {
                self.examined = store.in_name_order(&mut self.protected);
                plan.extend(self.examined.iter().filter_map(|key| protection::plan(store, *key)));
            } else if !self.definitions.is_empty() {
                self.examined = store.in_name_order(&mut self.definitions);
                plan = self.plan_holders(store, *now);
            } else if !self.namespaces.is_empty() {
                self.examined = store.in_name_order(&mut self.namespaces);
                plan = self.plan_holders(store, *now);
            } else {
                self.examined = self.workloads.plan_round(store, now, &mut plan)?;
            }
            self.planned = plan.into();
        }
        self.planned.pop_front()
    }

    fn plan_holders(&mut self, store: &Store, now: i64) -> Vec<Action> {
        let mut plan = Vec::new();
        for key in self.examined.iter().copied() {
            let Some(holder) = store.get(key).filter(|holder| holder.is_terminating()) else { continue };
            let remains = self.remains.entry(key).or_insert_with(|| Remains::of(store, key));
            plan.extend(match store.identity(key).strategy {
                DeleteStrategy::Namespace => namespaces::plan(store, key, remains, self.reported.get(&key), now),
                _ => definitions::plan(store, key, holder, remains, now),
            });
        }
        plan
    }

    /// Whether a write is still to come.
    pub(crate) fn are_busy(&self, store: &Store, mut now: i64) -> bool {
        !self.planned.is_empty() || self.clone().next(store, &mut now).is_some()
    }

    /// After a user's write, the rest of the round may rest on what is no longer so.
    pub(crate) fn reconsider(&mut self, store: &Store) {
        self.collector.retry_failures();
        self.workloads.restart(store);
        let Some(action) = self.planned.pop_front() else { return };
        self.planned.clear();
        for key in std::mem::take(&mut self.examined) {
            match action.reason {
                Reason::Workload(..) => self.workloads.wake(store, key),
                reason if reason.actor() == Actor::Collector => self.collector.examine_again(store, key),
                _ => self.wake(store, key),
            }
        }
    }

    pub(crate) fn observe(&mut self, store: &Store, write: &Write) {
        let Write { key, identity, before, after } = write;
        self.collector.observe(store, write);
        if self.workloads.are_on {
            self.workloads.observe(store, write);
        }
        self.wake(store, *key);
        let holders = [store.namespace_of(*key), store.definition_of(&identity.kind)];
        for (holder, _) in holders.into_iter().flatten().filter(|(_, holder)| holder.is_terminating()) {
            self.wake(store, holder);
            if let Some(remains) = self.remains.get_mut(&holder).filter(|_| store.serves(&identity.kind)) {
                remains.observe(write);
            }
        }
        if identity.kind.is(POD) {
            let claims = before.iter().chain(after).flat_map(|pod| pod.claims());
            let found = claims.filter_map(|(name, _)| store.find_builtin(CLAIM, &identity.namespace, &name));
            self.protected.extend(found.map(|(claim, _)| claim));
        }
        if identity.kind.is(API_SERVICE) {
            self.wake_namespaces(store);
        }
        if after.is_none() {
            self.reported.remove(key);
            self.endpoints.remove(key);
        }
        if after.is_none() && identity.kind.is(SERVICE) {
            let namesake = store.find_builtin(ENDPOINTS, &identity.namespace, &identity.name);
            let due = namesake.filter(|(key, endpoints)| delete_would_change(store.identity(*key), endpoints, None));
            self.endpoints.extend(due.map(|(key, _)| key));
        }
    }

    /// When a Namespace or a definition comes or goes, so does the reach of every controller over what it holds.
    pub(crate) fn observe_holder(&mut self, store: &Store, write: &Write) {
        let holder = matches!(write.identity.strategy, DeleteStrategy::Namespace | DeleteStrategy::Definition);
        if holder && (write.before.is_none() || write.after.is_none()) {
            self.remains.remove(&write.key);
            self.collector.retry_failures();
            for (key, _) in store.contents(write.key) {
                self.wake(store, key);
                self.workloads.wake(store, key);
                self.collector.examine_again(store, key);
            }
            if write.identity.strategy == DeleteStrategy::Definition {
                self.remains.clear();
                self.wake_namespaces(store);
            }
        }
    }

    fn wake_namespaces(&mut self, store: &Store) {
        self.namespaces.extend(store.all_of(NAMESPACE).map(|(key, _)| key));
    }

    fn wake(&mut self, store: &Store, key: Key) {
        let identity = store.identity(key);
        match identity.strategy {
            DeleteStrategy::Namespace => self.namespaces.insert(key),
            DeleteStrategy::Definition => self.definitions.insert(key),
            _ => (identity.kind.is(CLAIM) || identity.kind.is(VOLUME)) && self.protected.insert(key),
        };
    }
}
