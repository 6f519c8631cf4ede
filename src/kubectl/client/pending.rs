//! Stands in for the kinds' selectable fields until they are there.

use crate::value::{Value, edit};

pub fn selectable_field(_: &str, kind: &str, field: &str, object: &Value) -> Option<String> {
    let known =
        matches!((kind, field), ("Pod" | "Namespace", "status.phase") | ("Pod", "spec.nodeName") | ("Secret", "type"));
    known.then(|| edit::text_at(object, field).into())
}
