//! Patches that turn one document into another.

mod json;
mod strategic;

pub use json::{Guards, create_json};

use super::Error;
use crate::schema::Shape;
use crate::value::{Map, PatchType, Value, equal};

pub fn create(patch_type: PatchType, original: &Value, modified: &Value, shape: Shape) -> Result<Value, Error> {
    match patch_type {
        PatchType::Json => Ok(create_json(original, modified, shape, Guards::None)),
        PatchType::Merge => Ok(merge_patch(original, modified)),
        PatchType::Strategic => strategic::create(original, modified, shape),
    }
}

/// What controller-runtime's `MergeFrom` makes.
fn merge_patch(original: &Value, modified: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (original, modified) else { return modified.clone() };
    let changed = new.iter().filter_map(|(key, value)| match old.get(key) {
        Some(was) if equal(was, value) => None,
        was => Some((key.clone(), merge_patch(was.unwrap_or(&Value::Null), value))),
    });
    Value::Object(changed.chain(removals(old, new)).collect())
}

fn removals(old: &Map, new: &Map) -> impl Iterator<Item = (String, Value)> {
    old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null))
}
