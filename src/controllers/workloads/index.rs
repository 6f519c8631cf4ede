//! What the workload controllers look objects up by: their controller, and their labels.

use super::template::{JOB_INDEX, JOB_TRACKING, REVISION_HASH, TEMPLATE_HASH, fingerprint, hash_of};
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::store::{Key, Write};
use crate::schema::kinds::{POD, REPLICA_SET, REVISION};
use crate::server::validation::formats::time;
use crate::value::{Value, entries_of, text_of};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unready,
    Ready,
    /// Terminating, and its containers may still run.
    Stopping,
    /// Succeeded or Failed.
    Ended,
    /// Ended and terminating.
    Leaving,
}

/// What a controller needs to know of one of its Pods, small enough to go over thousands at every step.
#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The ordinal in a StatefulSet or an indexed Job. Otherwise, a lower one is deleted sooner.
    pub order: i64,
    pub key: Key,
    pub state: State,
    /// Of its `controller-revision-hash`.
    pub revision: u64,
    /// A Job has yet to count it.
    pub is_tracked: bool,
}

impl Member {
    fn of(key: Key, identity: &Identity, pod: &Object) -> Self {
        let metadata = &pod.body["metadata"];
        let annotation = |name| text_of(&metadata["annotations"][name]).parse::<i32>().ok().map(i64::from);
        let order = match pod.controller().filter(|owner| owner.kind() == "StatefulSet") {
            Some(set) => ordinal(set.name(), &identity.name).unwrap_or(-1),
            None => annotation(JOB_INDEX).unwrap_or_else(|| {
                let cost = annotation("controller.kubernetes.io/pod-deletion-cost").unwrap_or(0);
                (cost << 31) - time::seconds(text_of(&metadata["creationTimestamp"])).unwrap_or(0)
            }),
        };
        let state = match (pod.has_ended(), pod.is_terminating()) {
            (true, true) => State::Leaving,
            (true, false) => State::Ended,
            (false, true) => State::Stopping,
            (false, false) if pod.is_ready() => State::Ready,
            (false, false) => State::Unready,
        };
        let revision = hash_of(text_of(&pod.labels()[REVISION_HASH]));
        Self { order, key, state, revision, is_tracked: pod.lifecycle.has(JOB_TRACKING) }
    }

    pub fn is_active(&self) -> bool {
        matches!(self.state, State::Unready | State::Ready)
    }

    pub fn is_ready(&self) -> bool {
        self.state == State::Ready
    }
}

pub fn count(members: &[Member], test: impl Fn(&Member) -> bool) -> i64 {
    members.iter().filter(|member| test(member)).count() as i64
}

/// The 2 of `db-2`.
pub fn ordinal(set: &str, pod: &str) -> Option<i64> {
    pod.strip_prefix(set)?.strip_prefix('-')?.parse::<u32>().ok().map(i64::from)
}

#[derive(Clone, Debug, Default)]
struct Controlled {
    /// By `order`.
    pods: Vec<Member>,
    /// ReplicaSets and ControllerRevisions.
    history: Vec<Key>,
}

#[derive(Clone, Debug, Default)]
pub struct Index {
    /// By the controller's uid.
    controlled: HashMap<Arc<str>, Controlled>,
    /// What can be adopted, under each of its labels.
    orphans: HashMap<String, BTreeSet<Key>>,
    /// Each workload, under one label that its selector asks for.
    selectors: HashMap<String, BTreeSet<Key>>,
    /// The hash that a template was seen with. A real cluster would give it the same one again.
    hashes: HashMap<u64, String>,
}

pub fn is_adoptable(identity: &Identity) -> bool {
    [POD, REPLICA_SET, REVISION].into_iter().any(|kind| identity.kind.is(kind))
}

impl Index {
    pub fn pods(&self, controller: &Object) -> &[Member] {
        self.controlled.get(&controller.uid).map_or(&[], |controlled| &controlled.pods)
    }

    pub fn history(&self, controller: &Object) -> &[Key] {
        self.controlled.get(&controller.uid).map_or(&[], |controlled| &controlled.history)
    }

    /// A superset of the orphans that a selector matches.
    pub fn orphans_for(&self, namespace: &str, selector: &Value) -> impl Iterator<Item = Key> {
        self.orphans.get(&anchor(namespace, selector)).into_iter().flatten().copied()
    }

    /// A superset of the workloads whose selector matches these labels.
    pub fn selecting(&self, namespace: &str, labels: &Value) -> BTreeSet<Key> {
        places(namespace, labels).iter().filter_map(|place| self.selectors.get(place)).flatten().copied().collect()
    }

    pub fn known_hash(&self, template: &Value) -> Option<&str> {
        self.hashes.get(&fingerprint(template)).map(String::as_str)
    }

    pub fn observe(&mut self, write: &Write, is_workload: bool) {
        let Write { key, identity, before, after } = write;
        for (object, is_stored) in [(before, false), (after, true)] {
            let Some(object) = object else { continue };
            if is_workload {
                let place = anchor(&identity.namespace, &object.body["spec"]["selector"]);
                file(&mut self.selectors, place, *key, is_stored);
            }
            if is_adoptable(identity) {
                self.file_dependent(*key, identity, object, is_stored);
            }
        }
        if let (None, Some(set), true) = (before, after, identity.kind.is(REPLICA_SET))
            && let Some(hash) = set.labels()[TEMPLATE_HASH].as_str()
        {
            self.hashes.entry(fingerprint(&set.body["spec"]["template"])).or_insert(hash.into());
        }
    }

    fn file_dependent(&mut self, key: Key, identity: &Identity, object: &Object, is_stored: bool) {
        let Some(controller) = object.controller() else {
            let places = places(&identity.namespace, object.labels());
            return places.into_iter().for_each(|place| file(&mut self.orphans, place, key, is_stored));
        };
        let Controlled { pods, history } = self.controlled.entry(controller.uid.clone()).or_default();
        if !identity.kind.is(POD) {
            history.retain(|other| *other != key);
            return history.extend(is_stored.then_some(key));
        }
        let member = Member::of(key, identity, object);
        match pods.binary_search_by_key(&(member.order, key), |other| (other.order, other.key)) {
            Ok(position) if !is_stored => _ = pods.remove(position),
            Err(position) if is_stored => pods.insert(position, member),
            _ => {}
        }
    }
}

fn file(map: &mut HashMap<String, BTreeSet<Key>>, place: String, key: Key, is_stored: bool) {
    let keys = map.entry(place).or_default();
    if is_stored {
        keys.insert(key)
    } else {
        keys.remove(&key)
    };
}

/// One for each label, and the namespace itself for a selector that asks for none by value.
fn places(namespace: &str, labels: &Value) -> Vec<String> {
    let places = entries_of(labels).map(|(name, value)| format!("{namespace} {name}={}", text_of(value)));
    places.chain([namespace.into()]).collect()
}

fn anchor(namespace: &str, selector: &Value) -> String {
    places(namespace, &selector["matchLabels"]).swap_remove(0)
}
