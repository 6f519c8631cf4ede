//! The patterns in which a lesson states an outcome or a goal.

use crate::value::{Value, entries_of, equal, items_of, text_of};

pub const TESTS: [&str; 6] = ["$exactly", "$has", "$text", "$some", "$none", "$all"];

/// A map asks for some of a map's keys, a list for every item in order, and null for an absent value. A key that
/// starts with `/` is a JSON Pointer, and one that starts with `$` is a test.
pub fn matches(pattern: &Value, value: &Value) -> bool {
    match pattern {
        Value::Object(_) => !value.is_null() && entries_of(pattern).all(|(key, inner)| holds(key, inner, value)),
        Value::Array(patterns) => value.as_array().is_some_and(|items| {
            items.len() == patterns.len() && patterns.iter().zip(items).all(|(pattern, item)| matches(pattern, item))
        }),
        _ => equal(pattern, value),
    }
}

fn holds(key: &str, inner: &Value, value: &Value) -> bool {
    let has_item = |pattern| items_of(value).iter().any(|item| matches(pattern, item));
    match key {
        "$exactly" => equal(inner, value),
        "$has" => value.get(text_of(inner)).is_some(),
        "$text" => text_of(value).contains(text_of(inner)),
        "$some" => has_item(inner),
        "$none" => !has_item(inner),
        "$all" => items_of(inner).iter().all(has_item),
        _ if key.starts_with('/') => matches(inner, value.pointer(key).unwrap_or(&Value::Null)),
        _ => matches(inner, &value[key]),
    }
}
