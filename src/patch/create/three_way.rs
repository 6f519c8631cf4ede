//! The patch that `kubectl apply` sends: what the file changes in the live object, and what it dropped since last time.

use super::merge::merge_patch;
use super::strategic::{self, Scope};
use crate::patch::error::Error;
use crate::patch::strategic::order::{Ranks, sorted};
use crate::patch::strategic::{PATCH, SET_ORDER};
use crate::report::PatchType;
use crate::schema::{Shape, Strategy};
use crate::value::{Map, Value, entries_of, items_of};
use std::collections::HashMap;

/// A merge patch, unless `patch_type` is strategic. `last_applied` is null if there is none.
pub fn create_three_way(
    patch_type: PatchType,
    last_applied: &Value,
    modified: &Value,
    live: &Value,
    shape: Shape,
) -> Result<Value, Error> {
    let nothing = Value::Object(Map::new());
    let last_applied = if last_applied.is_null() { &nothing } else { last_applied };
    if patch_type == PatchType::Strategic {
        let changes = strategic::create(live, modified, shape, Scope::Changes)?;
        let mut patch = strategic::create(last_applied, modified, shape, Scope::Deletions)?;
        combine(&mut patch, &changes, shape);
        return Ok(patch);
    }
    let mut patch = filtered(&merge_patch(last_applied, modified), &Value::is_null);
    combine(&mut patch, &filtered(&merge_patch(live, modified), &|value| !value.is_null()), Shape::Unknown);
    Ok(patch)
}

/// The leaves of a merge patch that pass a test. An empty map is a leaf.
fn filtered(patch: &Value, keep: &dyn Fn(&Value) -> bool) -> Value {
    let is_branch = |value: &Value| entries_of(value).next().is_some();
    let mut kept = Map::new();
    for (key, value) in entries_of(patch) {
        if is_branch(value) {
            let rest = filtered(value, keep);
            if is_branch(&rest) {
                kept.insert(key.clone(), rest);
            }
        } else if keep(value) {
            kept.insert(key.clone(), value.clone());
        }
    }
    Value::Object(kept)
}

/// Adds one patch to another. Nulls and directives stay as they are.
fn combine(patch: &mut Value, changes: &Value, shape: Shape) {
    let Some(patch) = patch.as_object_mut() else { return };
    for (name, change) in entries_of(changes) {
        let member = shape.member(name).unwrap_or_default();
        match (patch.get_mut(name), change, member.merge.key) {
            (Some(own @ Value::Object(_)), Value::Object(_), _) if member.merge.strategy != Strategy::Replace => {
                combine(own, change, member.shape);
            }
            (Some(Value::Array(own)), Value::Array(entries), Some(key)) if member.merge.strategy == Strategy::Merge => {
                let order = changes.get(format!("{SET_ORDER}/{name}")).map_or(&entries[..], items_of);
                combine_entries(own, entries, key, member.shape.item());
                let (deletions, others) = own.drain(..).partition(|entry| entry[PATCH] == "delete");
                *own = [sorted(others, &Ranks::of(order, Some(key)), Some(key)), deletions].concat();
            }
            _ => drop(patch.insert(name.clone(), change.clone())),
        }
    }
}

fn combine_entries(own: &mut Vec<Value>, entries: &[Value], key: &str, shape: Shape) {
    let mut first: HashMap<_, _> = own.iter().enumerate().rev().map(|(at, entry)| (entry[key].clone(), at)).collect();
    for entry in entries {
        let at = *first.entry(entry[key].clone()).or_insert(own.len());
        match own.get_mut(at) {
            Some(partner) => combine(partner, entry, shape),
            None => own.push(entry.clone()),
        }
    }
}
