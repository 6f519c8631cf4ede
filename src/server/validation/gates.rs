//! The server silently drops the fields of a feature that is off, unless the stored object already uses that feature.

use crate::schema::{Gate, Shape};
use crate::value::edit::{clear, get};
use crate::value::{Path, Value};

/// A rule's outcome hung on this gate, so a release that sets it the other way may answer differently.
#[derive(Clone, Debug, PartialEq)]
pub struct AskedGate {
    pub gate: Gate,
    pub path: Path,
}

/// Call it when the field's gate is off. `old` is null for a new object.
pub fn drop_gated_field(object: &mut Value, old: &Value, field: &str) {
    if get(old, field).is_null() {
        clear(object, field);
    }
}

/// The same for all the fields that a later release brings behind a gate, which its table marks.
pub fn drop_new_fields(object: &mut Value, old: &Value, shape: Shape) {
    for new in shape.new_fields(object) {
        let Some(field) = new.field.filter(|field| field.is_dropped) else { continue };
        let is_in_use = shape.new_fields(old).iter().any(|used| used.path.field() == Some(field.name));
        if !is_in_use && let Some(parent) = new.path.parent().and_then(|parent| parent.get_mut(object)) {
            clear(parent, field.name);
        }
    }
}
