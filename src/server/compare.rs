//! Comparing two versions of an object.

use super::validation::formats::Quantity;
use crate::schema::Layout;
use crate::value::{Map, Path, Step, Value, equal};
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
    if equal(a, b) {
        return;
    }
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
        _ => found.push(path.clone()),
    }
}

/// Puts keys in the order that `model` has them, new keys last, so that a default that came back does not move.
pub fn order_like(value: &mut Value, model: &Value, layout: Layout) {
    match (value, model) {
        (Value::Object(map), Value::Object(models)) => {
            if !map.keys().eq(models.keys()) {
                let mut ordered: Map =
                    models.keys().filter_map(|key| Some((key.clone(), map.get_mut(key)?.take()))).collect();
                for (key, child) in std::mem::take(map) {
                    ordered.entry(key).or_insert(child);
                }
                *map = ordered;
            }
            for (key, child) in map.iter_mut().filter(|(_, child)| child.is_object() || child.is_array()) {
                order_like(child, &model[key], layout.member(key).unwrap_or_default().0);
            }
        }
        (Value::Array(items), Value::Array(models)) if !layout.keys().is_empty() => {
            let by_identity: HashMap<_, _> = models.iter().map(|model| (layout.identity(model), model)).collect();
            for (index, item) in items.iter_mut().enumerate() {
                let model = by_identity.get(&layout.identity(item)).copied().unwrap_or(&model[index]);
                order_like(item, model, layout.item());
            }
        }
        (Value::Array(items), Value::Array(models)) if items.len() == models.len() => {
            items.iter_mut().zip(models).for_each(|(item, model)| order_like(item, model, layout.item()));
        }
        _ => {}
    }
}

/// The texts without their repeats, in order.
pub fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}
