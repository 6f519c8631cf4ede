//! The workload controllers, the scheduler and the kubelet, and whose turn it is among them.

mod adoption;
mod claims;
pub mod daemon_set;
pub mod deployment;
pub mod index;
mod job;
mod kubelet;
pub mod nodes;
mod replica_set;
pub mod revisions;
mod stateful_set;
pub mod template;
pub mod workload;

use super::action::{Action, Actor, Halt, Motive};
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store, Write};
use crate::schema::kinds::{CLAIM, DAEMON_SET, NODE, POD, STATEFUL_SET};
use index::{Index, is_adoptable};
use kubelet::Kubelet;
use nodes::Nodes;
use std::collections::{BTreeSet, HashMap};
use template::images;
use workload::{Workload, controller_of, objects_wanted};

/// The queues, in the order in which they are served. A status is written whenever the cluster is about to wait.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Adoption,
    ReplicaSet,
    Workload,
    Scheduler,
    ReplicaSetStatus,
    Status,
    Kubelet,
    Deadline,
}

const TURNS: [Turn; 8] = [
    Turn::Adoption,
    Turn::ReplicaSet,
    Turn::Workload,
    Turn::Scheduler,
    Turn::ReplicaSetStatus,
    Turn::Status,
    Turn::Kubelet,
    Turn::Deadline,
];

#[derive(Clone, Debug, Default)]
pub struct Workloads {
    /// Off, they neither watch nor write.
    pub are_on: bool,
    pub nodes: Nodes,
    pub kubelet: Kubelet,
    pub halt: Option<Halt>,
    index: Index,
    queues: [BTreeSet<Key>; TURNS.len()],
    /// Since the last command: how many objects each workload has created.
    created: HashMap<Key, i64>,
    /// Since the last command: up to which ordinal each StatefulSet's claims have been checked.
    checked: HashMap<Key, i64>,
}

impl Workloads {
    pub fn observe(&mut self, store: &Store, write: &Write) {
        let Write { key, identity, before, after } = write;
        let is_workload = controller_of(&identity.kind).is_some();
        self.index.observe(write, is_workload);
        self.wake(store, *key);
        for controller in before.iter().chain(after).filter_map(|object| object.controller()) {
            let Some((owner, workload)) = store.find_uid(&controller.uid) else { continue };
            self.wake_workload(store, owner);
            // A Deployment goes by its ReplicaSets' Pods.
            let above = workload.controller().and_then(|controller| store.find_uid(&controller.uid));
            above.into_iter().for_each(|(above, _)| self.wake_workload(store, above));
        }
        match (before, after) {
            (None, Some(workload)) if is_workload => {
                let orphans = self.index.orphans_for(&identity.namespace, &workload.body["spec"]["selector"]);
                self.queues[Turn::Adoption as usize].extend(orphans);
            }
            (Some(workload), None) if is_workload => {
                self.queues[Turn::Adoption as usize].extend(self.index.pods(workload).iter().map(|pod| pod.key));
            }
            (Some(old), Some(new))
                if identity.kind.is(POD) && images(&old.body["spec"]).ne(images(&new.body["spec"])) =>
            {
                self.kubelet.restarts.insert(*key);
            }
            // Its name may be one that a StatefulSet waits for.
            (Some(old), None) if identity.kind.is(CLAIM) || (identity.kind.is(POD) && old.controller().is_none()) => {
                self.wake_all(store, STATEFUL_SET);
            }
            _ => {}
        }
        if identity.kind.is(NODE) {
            match after {
                Some(_) => self.nodes.add(&identity.name),
                None => self.nodes.names.retain(|name| *name != identity.name),
            }
            self.wake_all(store, DAEMON_SET);
            // While a paste is loaded, every Pod is due anyway.
            if before.is_some() || self.queues[Turn::Kubelet as usize].is_empty() {
                self.wake_all(store, POD);
            }
        }
    }

    pub fn wake(&mut self, store: &Store, key: Key) {
        if !self.are_on {
            return;
        }
        let identity = store.identity(key);
        self.wake_workload(store, key);
        if is_adoptable(identity) {
            self.queue(key, &[Turn::Adoption]);
        }
        if identity.kind.is(POD) {
            self.queue(key, &[Turn::Scheduler, Turn::Kubelet]);
        }
    }

    fn wake_workload(&mut self, store: &Store, key: Key) {
        match controller_of(&store.identity(key).kind) {
            Some(Actor::ReplicaSetController) => self.queue(key, &[Turn::ReplicaSet, Turn::ReplicaSetStatus]),
            Some(Actor::DeploymentController) => self.queue(key, &[Turn::Workload, Turn::Status, Turn::Deadline]),
            Some(_) => self.queue(key, &[Turn::Workload, Turn::Status]),
            None => {}
        }
    }

    fn wake_all(&mut self, store: &Store, kind: (&str, &str)) {
        let keys = store.kinds.find(kind).map_or(&[][..], |kind| store.keys_of(kind));
        keys.iter().for_each(|key| self.wake(store, *key));
    }

    fn queue(&mut self, key: Key, turns: &[Turn]) {
        for turn in turns {
            self.queues[*turn as usize].insert(key);
        }
    }

    /// After a user's write, a workload that was stopped or refused gets another chance.
    pub fn restart(&mut self, store: &Store) {
        self.halt = None;
        self.checked.clear();
        std::mem::take(&mut self.created).into_keys().for_each(|key| self.wake(store, key));
    }

    /// Adds one round's writes to `plan`, and returns whom it examined. `None` if nothing is due.
    pub fn plan_round(&mut self, store: &Store, now: &mut i64, plan: &mut Vec<Action>) -> Option<Vec<Key>> {
        let turn = TURNS.into_iter().find(|turn| !self.queues[*turn as usize].is_empty())?;
        let queue = &mut self.queues[turn as usize];
        let examined = match turn {
            Turn::Adoption | Turn::Scheduler | Turn::Kubelet => Vec::from_iter(std::mem::take(queue)),
            _ => Vec::from_iter(queue.pop_first()),
        };
        for key in examined.iter().copied() {
            match turn {
                Turn::Adoption => plan.extend(adoption::plan(store, &self.index, key)),
                Turn::ReplicaSet | Turn::Workload => {
                    let actions = self.plan(store, key, *now);
                    plan.extend(self.unless_fighting(store, key, actions));
                }
                Turn::Scheduler => plan.extend(self.nodes.schedule(store, key, *now)),
                Turn::ReplicaSetStatus | Turn::Status => plan.extend(self.report(store, key, *now)),
                Turn::Kubelet => plan.extend(self.kubelet.plan(store, &self.nodes, key, *now + 1)),
                Turn::Deadline => {
                    if let Some((action, seconds)) = self.at(store, key, *now).and_then(|it| deployment::deadline(&it))
                    {
                        plan.push(action);
                        *now += seconds;
                    }
                }
            }
        }
        *now += i64::from(turn == Turn::Kubelet && !plan.is_empty());
        Some(examined)
    }

    pub fn at<'a>(&'a self, store: &'a Store, key: Key, now: i64) -> Option<Workload<'a>> {
        Workload::at(store, &self.index, &self.nodes, key, now)
    }

    /// What a workload's controller does next, apart from writing its counts.
    pub fn plan(&mut self, store: &Store, key: Key, now: i64) -> Vec<Action> {
        let Some(workload) = Workload::at(store, &self.index, &self.nodes, key, now) else { return Vec::new() };
        match workload.actor {
            Actor::JobController => job::plan(&workload),
            _ if workload.object.is_terminating() => Vec::new(),
            Actor::DeploymentController => deployment::plan(&workload),
            Actor::StatefulSetController => stateful_set::plan(&workload, self.checked.entry(key).or_default()),
            Actor::DaemonSetController => daemon_set::plan(&workload),
            _ => replica_set::plan(&workload),
        }
    }

    pub fn report(&self, store: &Store, key: Key, now: i64) -> Option<Action> {
        let workload = self.at(store, key, now).filter(|workload| !workload.object.is_ghost())?;
        let status = match workload.actor {
            Actor::JobController => job::status,
            Actor::DeploymentController => deployment::status,
            Actor::StatefulSetController => stateful_set::status,
            Actor::DaemonSetController => daemon_set::status,
            _ => replica_set::status,
        };
        workload.report(status(&workload), Motive::Counts)
    }

    /// A workload that goes on creating far more than it wants is having its work undone.
    fn unless_fighting(&mut self, store: &Store, key: Key, mut actions: Vec<Action>) -> Vec<Action> {
        let creates = |action: &Action| matches!(action.verb, Verb::Create(_));
        if store.namespace_of(key).is_some_and(|(_, namespace)| namespace.is_terminating()) {
            actions.retain(|action| !creates(action));
        }
        let new = actions.iter().filter(|action| creates(action)).count() as i64;
        let Some(spec) = store.get(key).map(|workload| &workload.body["spec"]).filter(|_| new > 0) else {
            return actions;
        };
        let wanted = match controller_of(&store.identity(key).kind) {
            Some(Actor::DeploymentController) => 1,
            Some(Actor::DaemonSetController) => self.nodes.names.len() as i64,
            _ => objects_wanted(spec),
        };
        let created = self.created.entry(key).or_default();
        *created += new;
        if *created > 3 * wanted + 2 {
            self.halt.get_or_insert(Halt::Fight(key));
            actions.clear();
        }
        actions
    }
}
