//! Whether one change of an edit is still to be seen in an object.

use crate::patch::{Difference, Place, Turn};
use crate::value::{Value, entries_of, equal, items_of};

pub fn holds(change: &Difference, object: &Value) -> bool {
    let turns = &change.place.0;
    // An item without a key may stand at any index by now.
    let candidates = turns.iter().fold(vec![object], |found, turn| match turn {
        Turn::Index(_) => found.into_iter().flat_map(items_of).collect(),
        _ => found.into_iter().filter_map(|value| Place(vec![turn.clone()]).get(value)).collect(),
    });
    match (change.old, change.new) {
        (_, Some(new)) => candidates.iter().any(|found| contains(found, new)),
        (Some(old), None) => !candidates.iter().any(|found| overlaps(found, old, turns.last())),
        (None, None) => true,
    }
}

/// Another writer may have added to a map or a list without taking anything from it.
fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(_), Value::Object(part)) => part.iter().all(|(key, value)| contains(&whole[key], value)),
        (Value::Array(whole), Value::Array(part)) => part
            .iter()
            .enumerate()
            .all(|(at, item)| whole.get(at).into_iter().chain(whole).any(|it| contains(it, item))),
        _ => equal(whole, part),
    }
}

/// Whether something of a removed value is back.
fn overlaps(found: &Value, removed: &Value, turn: Option<&Turn>) -> bool {
    match (turn, removed) {
        (Some(Turn::Index(_)), _) => equal(found, removed),
        (Some(Turn::Key(_)), Value::Array(items)) => items.iter().any(|item| items_of(found).contains(item)),
        (Some(Turn::Key(_)), Value::Object(_)) => entries_of(removed).any(|(key, _)| found.get(key).is_some()),
        _ => true,
    }
}
