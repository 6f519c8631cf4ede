//! Laying a manifest over the live object, and taking out what its manager no longer sends.

use super::element::{of_item, parts};
use super::field_set::FieldSet;
use crate::schema::Layout;
use crate::value::{Map, Step, Value, entries_of, items_of};
use std::collections::HashMap;

/// A null does not remove anything here: it stands for a map or a list with nothing in it.
pub fn merge(live: &Value, manifest: &Value, layout: Layout) -> Value {
    match (live, manifest) {
        _ if !layout.is_granular(live) => manifest.clone(),
        (Value::Object(old), Value::Object(new)) => {
            let mut merged = Map::new();
            for (name, value) in old {
                let over = |sent| merge(value, sent, layout.member(name).unwrap_or_default().0);
                merged.insert(name.clone(), new.get(name).map_or_else(|| value.clone(), over));
            }
            for (name, value) in new.iter().filter(|(name, _)| !old.contains_key(*name)) {
                merged.insert(name.clone(), value.clone());
            }
            merged.into()
        }
        (Value::Array(old), Value::Array(new)) => merge_list(old, new, layout).into(),
        (_, Value::Null) if entries_of(live).next().is_some() || !items_of(live).is_empty() => live.clone(),
        _ => manifest.clone(),
    }
}

/// The manifest's entries come in its order. The others stay ahead of the shared entry that they stood before.
fn merge_list(live: &[Value], sent: &[Value], layout: Layout) -> Vec<Value> {
    let positions: HashMap<_, _> = sent.iter().enumerate().map(|(at, item)| (of_item(item, layout), at)).collect();
    let sent_as: Vec<_> = live.iter().map(|item| positions.get(&of_item(item, layout)).copied()).collect();
    let mut partners: Vec<Option<&Value>> = vec![None; sent.len()];
    for (item, at) in live.iter().zip(&sent_as).filter_map(|(item, at)| Some((item, (*at)?))) {
        // Live entries that share a key are replaced, not merged.
        partners[at] = Some(if partners[at].is_some() { &Value::Null } else { item });
    }
    let merged_at = |at: usize| merge(partners[at].unwrap_or(&Value::Null), &sent[at], layout.item());
    let mut shared = (0..sent.len()).filter(|at| partners[*at].is_some()).peekable();
    let mut merged = Vec::new();
    let mut next = 0;
    for (item, at) in live.iter().zip(sent_as) {
        match at {
            None => merged.push(item.clone()),
            Some(at) if shared.next_if_eq(&at).is_some() => {
                merged.extend((next..=at).map(merged_at));
                next = at + 1;
            }
            Some(_) => {}
        }
    }
    merged.extend((next..sent.len()).map(merged_at));
    merged
}

/// What goes from `merged`: the fields that the manager sent `last` time and that are now `owned` by nobody. A map in
/// which nobody owns anything any more goes whole, with its defaults.
pub fn abandoned(merged: &Value, last: &FieldSet, owned: FieldSet, layout: Layout) -> FieldSet {
    let fields_of = |value: &Value| FieldSet::of(value, layout).with_named_parents(layout);
    let left_by = |gone: &FieldSet| fields_of(&without(merged, gone, layout));
    let all = fields_of(merged);
    let last = last.clone().with_named_parents(layout);
    let unclaimed = all.clone().without(&left_by(&last)).without(&owned.with_named_parents(layout));
    all.without(&left_by(&unclaimed)).intersection(&last)
}

/// A map or a list that loses all of its parts becomes null.
pub fn without(value: &Value, fields: &FieldSet, layout: Layout) -> Value {
    let mut map = Map::new();
    let mut items = Vec::new();
    for part in parts(value, layout) {
        let rest = match fields.children.get(&part.element) {
            Some(gone) if gone.is_member => continue,
            Some(gone) if part.layout.is_granular(part.value) => without(part.value, gone, part.layout),
            _ => part.value.clone(),
        };
        match part.step() {
            Step::Key(name) => drop(map.insert(name, rest)),
            Step::Index(_) => items.push(rest),
        }
    }
    match (map.is_empty(), items.is_empty()) {
        (false, _) => map.into(),
        (_, false) => items.into(),
        _ => Value::Null,
    }
}
