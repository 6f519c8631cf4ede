//! Patches that turn one document into another.

mod json;
mod merge;
mod strategic;
mod three_way;

pub use json::{Guards, create_json};
pub use three_way::create_three_way;

use super::{Error, Op};
use crate::report::PatchType;
use crate::schema::Shape;
use crate::value::{Map, Value};

pub fn create(
    patch_type: PatchType,
    original: &Value,
    modified: &Value,
    shape: Shape,
    guards: Guards,
) -> Result<Value, Error> {
    match patch_type {
        PatchType::Json => Ok(create_json(original, modified, shape, guards)),
        PatchType::Apply => Ok(modified.clone()),
        PatchType::Merge => Ok(merge::merge_patch(original, modified)),
        PatchType::Strategic => strategic::create(original, modified, shape, strategic::Scope::Everything),
    }
}

/// The patch with the original's `resourceVersion`, as `MergeFromWithOptimisticLock` adds it, if there is one.
pub fn with_lock(patch_type: PatchType, mut patch: Value, original: &Value) -> Option<Value> {
    const POINTER: &str = "/metadata/resourceVersion";
    let version = original.pointer(POINTER).filter(|version| version.as_str().is_some_and(|text| !text.is_empty()))?;
    if patch_type == PatchType::Json {
        // A failed `test` is a 422. Only a written version gives the 409 that clients retry on.
        let operations = patch.as_array_mut()?;
        operations.retain(|operation| operation["path"] != POINTER);
        operations.insert(0, Op::Replace.at(POINTER.into(), Some(("value", version.clone()))));
    } else {
        let metadata = patch.as_object_mut()?.entry("metadata").or_insert_with(|| Map::new().into());
        metadata.as_object_mut()?.insert("resourceVersion".into(), version.clone());
    }
    Some(patch)
}
