//! A JSON Merge Patch between two documents.

use crate::value::{Map, Value, equal};

/// What controller-runtime's `MergeFrom` makes.
pub fn merge_patch(original: &Value, modified: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (original, modified) else { return modified.clone() };
    let changed = new.iter().filter_map(|(key, value)| match old.get(key) {
        Some(was) if equal(was, value) => None,
        was => Some((key.clone(), merge_patch(was.unwrap_or(&Value::Null), value))),
    });
    Value::Object(changed.chain(removals(old, new)).collect())
}

pub fn removals(old: &Map, new: &Map) -> impl Iterator<Item = (String, Value)> {
    old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null))
}
