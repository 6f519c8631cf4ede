//! The pieces that every view's observation is built of.

use crate::page::status::Status;
use crate::patch::LAST_APPLIED;
use crate::value::Value;

pub fn map(entries: Vec<(&str, Value)>) -> Value {
    Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub fn code_of(status: &Status) -> Value {
    status.code.into()
}

/// Without what the server and kubectl write in passing, which differs from one right answer to the next.
pub fn without_bookkeeping(mut object: Value) -> Value {
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else { return object };
    for name in ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"] {
        metadata.shift_remove(name);
    }
    if let Some(time) = metadata.get_mut("deletionTimestamp") {
        *time = true.into();
    }
    if let Some(Value::Object(annotations)) = metadata.get_mut("annotations") {
        annotations.shift_remove(LAST_APPLIED);
        annotations.shift_remove("deployment.kubernetes.io/revision");
        if annotations.is_empty() {
            metadata.shift_remove("annotations");
        }
    }
    object
}
