//! The cluster at the end of a scenario, against the cluster before its first command.

use super::object_diff::without_bookkeeping;
use super::runbook::Execution;
use super::waiting::stuck_objects;
use super::words::labels;
use super::workloads;
use crate::apiserver::{Key, Object, Originals, Store, Write};
use crate::cluster::Cluster;
use crate::controllers::KUBELET;
use crate::controllers::kubelet::why_not_ready;
use crate::report::{count, listing};
use crate::schema::kinds::POD;
use crate::value::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A cycle of owners has no top.
const MOST_OWNERS_ABOVE: usize = 8;

/// The names that were written since the first command.
#[derive(Default)]
pub struct Touched {
    originals: Originals,
    by_commands: BTreeSet<Key>,
}

impl Touched {
    pub fn add(&mut self, write: &Write) {
        self.originals.add(write);
    }

    pub fn add_command(&mut self, execution: &Execution) {
        for write in execution.writes() {
            self.add(write);
        }
        self.by_commands.extend(execution.own_writes().map(|write| write.key));
    }
}

/// Each object is in one of the first six lists at most.
#[derive(Default)]
pub struct NetChange {
    pub created: Vec<Key>,
    pub changed: Vec<Key>,
    pub removed: Vec<Key>,
    pub replaced: Vec<ReplacedPods>,
    /// Terminating, and about to go.
    pub stopping: Vec<Key>,
    /// Terminating for good.
    pub stuck: Vec<Key>,
    /// New Pods that never become ready. They are among the created or the replacing ones too.
    pub not_ready: Vec<Key>,
    /// How each workload that was written ends, in words.
    pub workloads: Vec<String>,
}

/// The Pods of one workload that went, and those that came instead.
pub struct ReplacedPods {
    workload: Key,
    old: Vec<Key>,
    new: Vec<Key>,
}

impl NetChange {
    pub fn of(cluster: &Cluster, touched: &Touched) -> Self {
        let store = cluster.store();
        let mut net = Self { stuck: stuck_objects(cluster), ..Self::default() };
        for (key, object) in store.objects() {
            if object.is_terminating() && net.stuck.binary_search(&key).is_err() {
                net.stopping.push(key);
            }
        }
        for key in touched.originals.keys() {
            net.compare(key, touched.originals.get(store, key), store.get(key), touched.by_commands.contains(&key));
        }
        net.not_ready = net.created.iter().copied().filter(|key| is_unready_pod(cluster, *key)).collect();
        net.pair_pods(store, touched);
        let runs_pods = cluster.runs(&KUBELET);
        net.workloads = touched.originals.keys().filter_map(|key| workloads::describe(store, key, runs_pods)).collect();
        net
    }

    fn compare(&mut self, key: Key, before: Option<&Arc<Object>>, after: Option<&Arc<Object>>, by_command: bool) {
        if after.is_some_and(|object| object.is_terminating()) {
            return;
        }
        if let (Some(before), Some(after)) = (before, after)
            && before.uid == after.uid
        {
            if !Arc::ptr_eq(before, after) && compared(before, by_command) != compared(after, by_command) {
                self.changed.push(key);
            }
            return;
        }
        if before.is_some() {
            self.removed.push(key);
        }
        if after.is_some() {
            self.created.push(key);
        }
    }

    /// Moves the Pods of each workload that both lost and gained some out of `removed` and `created`.
    fn pair_pods(&mut self, store: &Store, touched: &Touched) {
        let lost = pods_by_workload(store, &self.removed, &|key| touched.originals.get(store, key));
        let mut gained =
            pods_by_workload(store, &self.created, &|key| store.get(key).or(touched.originals.get(store, key)));
        for (workload, old) in lost {
            if let Some(new) = gained.remove(&workload) {
                self.replaced.push(ReplacedPods { workload, old, new });
            }
        }
        let old: BTreeSet<&Key> = self.replaced.iter().flat_map(|pods| &pods.old).collect();
        let new: BTreeSet<&Key> = self.replaced.iter().flat_map(|pods| &pods.new).collect();
        self.removed.retain(|key| !old.contains(key));
        self.created.retain(|key| !new.contains(key));
    }

    /// What has not come to a good end, in sentences.
    pub fn troubles(&self, cluster: &Cluster) -> Vec<String> {
        let store = cluster.store();
        let mut sentences = Vec::new();
        match self.stuck.len() {
            0 => {}
            1 => sentences.push(format!("{} stays Terminating.", labels(store, &self.stuck))),
            _ => sentences.push(format!("{} stay Terminating.", labels(store, &self.stuck))),
        }
        let mut by_reason: BTreeMap<Option<String>, Vec<Key>> = BTreeMap::new();
        for &pod in &self.not_ready {
            by_reason.entry(why_not_ready(store, pod)).or_default().push(pod);
        }
        for (reason, pods) in by_reason {
            let verb = if pods.len() == 1 { "never becomes ready" } else { "never become ready" };
            let because = reason.map(|reason| format!(", because {reason}")).unwrap_or_default();
            sentences.push(format!("{} {verb}{because}.", labels(store, &pods)));
        }
        sentences.extend(cluster.halts());
        sentences
    }
}

impl ReplacedPods {
    pub fn describe(&self, store: &Store) -> String {
        let names: Vec<String> = self.old.iter().map(|key| store.identity(*key).name.clone()).collect();
        let old = count(self.old.len(), "Pod");
        let new = count(self.new.len(), "new Pod");
        format!("{} lost {old} ({}) and got {new}.", store.label(self.workload), listing(&names))
    }
}

/// A status that only controllers have kept up to date is no change.
fn compared(object: &Object, with_status: bool) -> Value {
    let mut value = without_bookkeeping(object);
    if !with_status && let Some(fields) = value.as_object_mut() {
        fields.shift_remove("status");
    }
    value
}

fn is_unready_pod(cluster: &Cluster, key: Key) -> bool {
    let store = cluster.store();
    let is_run = cluster.runs(&KUBELET) && store.identity(key).kind.is(POD);
    is_run && store.get(key).is_some_and(|pod| !pod.is_ready() && pod.phase() != "Succeeded")
}

/// The Pods among `keys`, by their topmost owner. `version_of` says which version of an object counts.
fn pods_by_workload<'a>(
    store: &Store,
    keys: &[Key],
    version_of: &dyn Fn(Key) -> Option<&'a Arc<Object>>,
) -> BTreeMap<Key, Vec<Key>> {
    let owner_of = |key: &Key| store.place_of_uid(&version_of(*key)?.owners.first()?.uid);
    let mut pods: BTreeMap<Key, Vec<Key>> = BTreeMap::new();
    for pod in keys.iter().filter(|key| store.identity(**key).kind.is(POD)) {
        if let Some(workload) = std::iter::successors(owner_of(pod), owner_of).take(MOST_OWNERS_ABOVE).last() {
            pods.entry(workload).or_default().push(*pod);
        }
    }
    pods
}
