//! The server silently drops the fields of a feature that is off, unless the stored object already uses that feature.

use crate::value::Value;
use crate::value::edit::{clear, get};

/// Call it when the field's gate is off. `old` is null for a new object.
pub fn drop_gated_field(object: &mut Value, old: &Value, field: &str) {
    if get(old, field).is_null() {
        clear(object, field);
    }
}
