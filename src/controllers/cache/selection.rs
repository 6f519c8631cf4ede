//! Which Pods a Service or a disruption budget selects, kept up to date write by write.

use super::labels::{LabelIndex, SelectorIndex};
use crate::apiserver::uses::pod_selector;
use crate::apiserver::{Key, Object, Store, Write};
use crate::schema::kinds::POD;
use crate::server::validation::selector;
use crate::value::Value;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, Default)]
pub struct Selections {
    pods: LabelIndex,
    selecting: SelectorIndex,
    selectors: HashMap<Key, Value>,
}

impl Selections {
    pub fn pods_of<'a>(&self, store: &'a Store, key: Key) -> Vec<(Key, &'a Object)> {
        let Some(selector) = self.selectors.get(&key) else { return Vec::new() };
        let candidates = self.pods.candidates(&store.identity(key).namespace, selector);
        let pods = candidates.filter_map(|key| Some((key, &**store.get(key)?)));
        pods.filter(|(_, pod)| selector::matches(selector, pod.labels())).collect()
    }

    /// The objects of a kind that select the Pod of a write, before it or after. Empty for a write of another kind.
    pub fn touched_by(&self, store: &Store, write: &Write, kind: (&str, &str)) -> BTreeSet<Key> {
        let mut touched = BTreeSet::new();
        if self.selectors.is_empty() || !write.identity.kind.is(POD) {
            return touched;
        }
        for pod in write.before.iter().chain(&write.after) {
            let candidates = self.selecting.candidates(&write.identity.namespace, pod.labels()).into_iter();
            touched.extend(candidates.filter(|key| store.identity(*key).kind.is(kind) && self.selects(*key, pod)));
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
            self.selecting.remove(write.key, namespace, &old);
        }
        if let Some(new) = write.after.as_ref().and_then(|object| pod_selector(&write.identity, object)) {
            self.selecting.insert(write.key, namespace, &new);
            self.selectors.insert(write.key, new);
        }
    }

    fn observe_pod(&mut self, write: &Write) {
        let [before, after] = [&write.before, &write.after].map(|pod| pod.as_ref().map(|pod| pod.labels()));
        if before == after {
            return;
        }
        if let Some(labels) = before {
            self.pods.remove(write.key, &write.identity.namespace, labels);
        }
        if let Some(labels) = after {
            self.pods.insert(write.key, &write.identity.namespace, labels);
        }
    }
}
