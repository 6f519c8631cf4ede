//! Looking up objects by a selector, and selectors by an object's labels, without a scan of either.

use crate::apiserver::Key;
use crate::value::{Value, entries_of, text_of};
use std::collections::{BTreeSet, HashMap};

/// Objects, each under each of its labels.
#[derive(Clone, Debug, Default)]
pub struct LabelIndex(HashMap<String, BTreeSet<Key>>);

impl LabelIndex {
    pub fn insert(&mut self, key: Key, namespace: &str, labels: &Value) {
        for entry in label_entries(namespace, labels) {
            self.0.entry(entry).or_default().insert(key);
        }
    }

    pub fn remove(&mut self, key: Key, namespace: &str, labels: &Value) {
        for entry in label_entries(namespace, labels) {
            self.0.entry(entry).or_default().remove(&key);
        }
    }

    /// A superset of the objects that a selector matches.
    pub fn candidates(&self, namespace: &str, selector: &Value) -> impl Iterator<Item = Key> + use<'_> {
        let entries = label_entries(namespace, &selector["matchLabels"]);
        let sets = entries.iter().map(|entry| self.0.get(entry));
        let smallest = sets.min_by_key(|keys| keys.map_or(0, BTreeSet::len)).flatten();
        smallest.into_iter().flatten().copied()
    }
}

/// Objects that select, each under one label that it asks for.
#[derive(Clone, Debug, Default)]
pub struct SelectorIndex(HashMap<String, BTreeSet<Key>>);

impl SelectorIndex {
    pub fn insert(&mut self, key: Key, namespace: &str, selector: &Value) {
        self.0.entry(selector_entry(namespace, selector)).or_default().insert(key);
    }

    pub fn remove(&mut self, key: Key, namespace: &str, selector: &Value) {
        self.0.entry(selector_entry(namespace, selector)).or_default().remove(&key);
    }

    /// A superset of the objects whose selector matches these labels.
    pub fn candidates(&self, namespace: &str, labels: &Value) -> BTreeSet<Key> {
        let entries = label_entries(namespace, labels);
        entries.iter().filter_map(|entry| self.0.get(entry)).flatten().copied().collect()
    }
}

/// One for each label, and the namespace itself for a selector that asks for none by value.
fn label_entries(namespace: &str, labels: &Value) -> Vec<String> {
    let entries = entries_of(labels).map(|(name, value)| [namespace, " ", name, "=", text_of(value)].concat());
    entries.chain([namespace.into()]).collect()
}

fn selector_entry(namespace: &str, selector: &Value) -> String {
    label_entries(namespace, &selector["matchLabels"]).swap_remove(0)
}
