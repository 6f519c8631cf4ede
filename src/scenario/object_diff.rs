//! What one write did to an object, for a person to read.

use crate::apiserver::{Object, Write};
use crate::kubectl::unified_diff;
use crate::patch::LAST_APPLIED;
use crate::value::{Map, Value};
use serde::Serialize;

/// What a command did to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectChange {
    /// It was not there before.
    Created,
    /// It is still there, perhaps as Terminating.
    Changed,
    /// It is gone.
    Removed,
}

/// One object that a command wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub struct ObjectDiff {
    /// Such as `Deployment shop/web`.
    pub object: String,
    /// What became of it.
    pub change: ObjectChange,
    /// The hunks of a unified diff of its YAML, without `resourceVersion`, `generation`, `managedFields` and the
    /// last-applied annotation. Empty for an object that is removed.
    pub diff: String,
}

impl ObjectDiff {
    pub(crate) fn of(write: &Write) -> Option<Self> {
        Self::edited(write, &|_, _| {})
    }

    /// `edit` may change the object before and after, which are then compared.
    pub(crate) fn edited(write: &Write, edit: &dyn Fn(&mut Value, &mut Value)) -> Option<Self> {
        if write.changes_nothing() {
            return None;
        }
        let object = write.identity.id.clone();
        let Some(after) = &write.after else {
            return Some(Self { object, change: ObjectChange::Removed, diff: String::new() });
        };
        let change = if write.before.is_some() { ObjectChange::Changed } else { ObjectChange::Created };
        let mut before = write.before.as_deref().map_or(Value::Null, without_bookkeeping);
        let mut after = without_bookkeeping(after);
        edit(&mut before, &mut after);
        Some(Self { object, change, diff: unified_diff(&before, &after) })
    }
}

/// An object without what the server and kubectl write into its `metadata` by themselves.
pub fn without_bookkeeping(object: &Object) -> Value {
    let mut value = object.without_managed_fields();
    let Some(metadata) = value.get_mut("metadata").and_then(Value::as_object_mut) else { return value };
    for field in ["resourceVersion", "generation", "managedFields"] {
        metadata.shift_remove(field);
    }
    if let Some(annotations) = metadata.get_mut("annotations").and_then(Value::as_object_mut) {
        annotations.shift_remove(LAST_APPLIED);
    }
    if metadata.get("annotations").and_then(Value::as_object).is_some_and(Map::is_empty) {
        metadata.shift_remove("annotations");
    }
    value
}

/// Whether a live object becomes Terminating, or is removed at once.
pub fn begins_deletion(write: &Write) -> bool {
    let was_live = write.before.as_ref().is_some_and(|object| !object.is_terminating());
    was_live && write.after.as_ref().is_none_or(|object| object.is_terminating())
}
