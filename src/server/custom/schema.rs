//! Finding one's way in an OpenAPI schema.

use crate::schema::Layout;
use crate::value::{Value, items_of};
use std::collections::HashMap;

/// The schema of one entry of a map.
pub fn property<'a>(schema: &'a Value, key: &str) -> Option<&'a Value> {
    schema["properties"].get(key).or(schema.get("additionalProperties").filter(|others| **others != false))
}

/// What tells an item from the others in a list of type `set` or `map`.
pub fn identity(item: &Value, list_schema: &Value) -> Value {
    Layout::of_schema(list_schema).identity(item)
}

/// For each item of a list, the stored item that corresponds to it. Only a list of type `map` has any.
pub fn stored_items<'a>(list: &Value, schema: &Value, old: Option<&'a Value>) -> Vec<Option<&'a Value>> {
    let stored = match old {
        Some(old) if schema["x-kubernetes-list-type"] == "map" => items_of(old),
        _ => &[],
    };
    let key = |item| identity(item, schema).to_string();
    let stored: HashMap<_, _> = stored.iter().rev().map(|item| (key(item), item)).collect();
    items_of(list).iter().map(|item| if stored.is_empty() { None } else { stored.get(&key(item)).copied() }).collect()
}
