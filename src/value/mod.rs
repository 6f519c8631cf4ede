//! JSON values: places in them, equality, editing and limits.

pub mod edit;
mod go;
pub mod json_path;
mod path;
mod sort;

pub use go::{go_escaped, go_format, go_json, go_quote, json_kind};
pub use path::{Path, Step, escape_token, unescape_token};
pub use serde_json::Value;
pub use sort::sort_by;

/// A JSON object that keeps its keys in order.
pub type Map = serde_json::Map<String, Value>;

/// The longest text that is read or written, in bytes.
pub const MAX_TEXT_BYTES: usize = 32 * 1024 * 1024;
/// The deepest nesting of lists and maps, in inputs and results alike. It bounds every recursion over a value.
pub const MAX_DEPTH: usize = 256;
/// The most objects in one cluster.
pub const MAX_OBJECTS: usize = 200_000;

/// Equality as JSON defines it: key order does not count, and `1` equals `1.0`.
pub fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) if a.is_f64() || b.is_f64() => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            // The keys mostly come in one order, which spares the look-up.
            let is_matched = |((key, a), (other, beside)): ((&String, &Value), _)| {
                if key == other { Some(beside) } else { b.get(key) }.is_some_and(|b| equal(a, b))
            };
            a.len() == b.len() && a.iter().zip(b).all(is_matched)
        }
        _ => a == b,
    }
}

/// How many lists and maps enclose the innermost value.
pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(map) => 1 + map.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// The string in a value, or `""`: Go does not tell an absent string from an empty one.
pub fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a list, or none if the value is anything else.
pub fn items_of(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The entries of a map, or none if the value is anything else.
pub fn entries_of(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The value's type in a sentence: "a list".
pub fn type_name(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "a map",
    }
}
