//! Which Pods a Service or a disruption budget selects, kept up to date write by write.

use super::index::{label_entries, selector_entry};
use crate::apiserver::uses::pod_selector;
use crate::apiserver::{Key, Object, Store, Write};
use crate::schema::kinds::POD;
use crate::server::validation::selector;
use crate::value::Value;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, Default)]
pub struct Selections {
    /// Each Pod, under each of its labels.
    pods: HashMap<String, BTreeSet<Key>>,
    /// Each object that selects, under one label that it asks for.
    selecting: HashMap<String, BTreeSet<Key>>,
    selectors: HashMap<Key, Value>,
}

impl Selections {
    pub fn pods_of<'a>(&self, store: &'a Store, key: Key) -> Vec<(Key, &'a Object)> {
        let Some(selector) = self.selectors.get(&key) else { return Vec::new() };
        let entries = label_entries(&store.identity(key).namespace, &selector["matchLabels"]);
        let candidates = entries.iter().map(|entry| self.pods.get(entry));
        let fewest = candidates.min_by_key(|pods| pods.map_or(0, BTreeSet::len)).flatten();
        let pods = fewest.into_iter().flatten().filter_map(|key| Some((*key, &**store.get(*key)?)));
        pods.filter(|(_, pod)| selector::matches(selector, pod.labels())).collect()
    }

    /// The objects of a kind that select the Pod of a write, before it or after. Empty for a write of another kind.
    pub fn touched_by(&self, store: &Store, write: &Write, kind: (&str, &str)) -> BTreeSet<Key> {
        let mut touched = BTreeSet::new();
        if self.selectors.is_empty() || !write.identity.kind.is(POD) {
            return touched;
        }
        for pod in write.before.iter().chain(&write.after) {
            let entries = label_entries(&write.identity.namespace, pod.labels());
            let candidates = entries.iter().filter_map(|entry| self.selecting.get(entry)).flatten();
            touched.extend(candidates.filter(|key| store.identity(**key).kind.is(kind) && self.selects(**key, pod)));
        }
        touched
    }

    pub fn selects(&self, key: Key, pod: &Object) -> bool {
        self.selectors.get(&key).is_some_and(|selector| selector::matches(selector, pod.labels()))
    }

    pub fn observe(&mut self, write: &Write) {
        if write.identity.kind.is(POD) {
            return self.observe_pod(write);
        }
        let namespace = &write.identity.namespace;
        if let Some(old) = self.selectors.remove(&write.key) {
            self.selecting.entry(selector_entry(namespace, &old)).or_default().remove(&write.key);
        }
        if let Some(new) = write.after.as_ref().and_then(|object| pod_selector(&write.identity, object)) {
            self.selecting.entry(selector_entry(namespace, &new)).or_default().insert(write.key);
            self.selectors.insert(write.key, new);
        }
    }

    fn observe_pod(&mut self, write: &Write) {
        let [before, after] = [&write.before, &write.after].map(|pod| pod.as_ref().map(|pod| pod.labels()));
        if before == after {
            return;
        }
        let entries = |labels| label_entries(&write.identity.namespace, labels);
        for entry in before.into_iter().flat_map(entries) {
            self.pods.entry(entry).or_default().remove(&write.key);
        }
        for entry in after.into_iter().flat_map(entries) {
            self.pods.entry(entry).or_default().insert(write.key);
        }
    }
}
