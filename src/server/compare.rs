//! Comparing two versions of an object.

use super::validation::formats::Quantity;
use crate::value::{Map, Path, Step, Value, entries_of, equal, text_of};
use std::collections::{HashMap, HashSet};

/// Equality as the server's rules see it: `1Gi` is `1024Mi`.
pub fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            let same_entry = |key: &str, a, b| if holds_quantities(key) { same_amounts(a, b) } else { same(a, b) };
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_entry(key, a, b)))
        }
        _ => equal(a, b),
    }
}

fn holds_quantities(field: &str) -> bool {
    matches!(field, "limits" | "requests" | "overhead" | "capacity" | "sizeLimit" | "divisor")
}

fn same_amounts(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| same_amounts(a, b)))
        }
        _ => same(a, b) || Quantity::of(a).is_some_and(|a| Quantity::of(b).is_some_and(|b| a.nanos == b.nanos)),
    }
}

/// The outermost places where two values differ.
pub fn differences(a: &Value, b: &Value) -> Vec<Path> {
    let mut found = Vec::new();
    collect_differences(a, b, &mut Path::root(), &mut found);
    found
}

fn collect_differences(a: &Value, b: &Value, path: &mut Path, found: &mut Vec<Path>) {
    let mut descend = |step, a, b| {
        path.0.push(step);
        collect_differences(a, b, path, found);
        path.0.pop();
    };
    match (a, b) {
        (Value::Object(left), Value::Object(right)) => {
            for key in left.keys().chain(right.keys().filter(|key| !left.contains_key(*key))) {
                descend(Step::Key(key.clone()), &a[key], &b[key]);
            }
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            left.iter().zip(right).enumerate().for_each(|(index, (a, b))| descend(Step::Index(index), a, b));
        }
        _ if equal(a, b) => {}
        _ => found.push(path.clone()),
    }
}

/// Puts keys in the order that `model` has them, new keys last, so that a default that came back does not move.
pub fn order_like(value: &mut Value, model: &Value) {
    match (value, model) {
        (Value::Object(map), Value::Object(_)) => {
            let mut ordered = Map::new();
            for (key, model) in entries_of(model) {
                if let Some(child) = map.get_mut(key) {
                    order_like(child, model);
                    ordered.insert(key.clone(), child.take());
                }
            }
            for (key, child) in std::mem::take(map) {
                ordered.entry(key).or_insert(child);
            }
            *map = ordered;
        }
        (Value::Array(items), Value::Array(models)) => {
            let by_name: HashMap<_, _> = models.iter().map(|model| (text_of(&model["name"]), model)).collect();
            for (index, item) in items.iter_mut().enumerate() {
                let namesake = item["name"].as_str().and_then(|name| by_name.get(name).copied());
                order_like(item, namesake.unwrap_or(&model[index]));
            }
        }
        _ => {}
    }
}

/// The texts without their repeats, in order.
pub fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}
