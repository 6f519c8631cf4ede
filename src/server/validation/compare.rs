//! Comparing two versions of an object.

use super::formats::Quantity;
use crate::value::{Path, Step, Value, equal};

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
            for (index, (a, b)) in left.iter().zip(right).enumerate() {
                descend(Step::Index(index), a, b);
            }
        }
        _ => found.push(path.clone()),
    }
}
