//! Lists and sets.

use super::call::Argument::{self, List};
use super::call::{Returned, boolean, integer, list, no_overload, optional};
use crate::server::custom::cel::cost;
use crate::server::custom::cel::results::{error, items_of, text_of};
use cel::ExecutionError;
use cel::common::types::CelMap;
use cel::common::value::{CowVal, Val};
use std::cmp::Ordering;
use std::collections::HashMap;

pub fn call<'v>(name: &str, arguments: &[Argument<'_, 'v>], values: &[CowVal<'_, 'v>]) -> Returned<'v> {
    Ok(match (name, arguments) {
        ("isSorted", [List(items)]) => {
            let orders = items.windows(2).map(|pair| compare(pair[0], pair[1])).collect::<Result<Vec<_>, _>>()?;
            boolean(orders.into_iter().all(Ordering::is_le))
        }
        ("sum", [List(items)]) => {
            let mut sum = items.first().map_or_else(|| integer(0), |first| first.clone_as_boxed());
            for item in items.iter().skip(1) {
                // Texts and lists can be added too, but have no sum.
                if sum.as_sizer().is_some() {
                    return no_overload(name);
                }
                let Some(adder) = sum.as_adder() else { return no_overload(name) };
                sum = adder.add(*item)?.into_owned();
            }
            sum
        }
        ("min" | "max", [List(items)]) => {
            let mut best = *items.first().ok_or_else(|| error(format!("{name} called on empty list")))?;
            for item in items {
                if compare(*item, best)? == if name == "min" { Ordering::Less } else { Ordering::Greater } {
                    best = *item;
                }
            }
            best.clone_as_boxed()
        }
        ("indexOf" | "lastIndexOf", [List(items), _]) => {
            let is_wanted = |item: &&(dyn Val + 'v)| item.equals(values[1].as_ref());
            let index =
                if name == "indexOf" { items.iter().position(is_wanted) } else { items.iter().rposition(is_wanted) };
            integer(index.map_or(-1, |index| index as i64))
        }
        ("first", [List(items)]) => optional(items.first().map(|item| item.clone_as_boxed())),
        ("last", [List(items)]) => optional(items.last().map(|item| item.clone_as_boxed())),
        // What a loop with two variables runs over.
        ("_keys", [List(items)]) => list((0..items.len() as i64).map(integer)),
        ("_keys", [_]) => values[0].clone_as_boxed(),
        ("_merged", [List(maps)]) => merged(maps)?,
        ("sets.contains" | "sets.equivalent" | "sets.intersects", [List(a), List(b)]) => {
            cost::charge(cost::weight(values[0].as_ref()).saturating_mul(b.len()))?;
            let has =
                |side: usize, item: &dyn Val| items_of(values[side].as_ref()).iter().any(|member| member.equals(item));
            boolean(match name {
                "sets.intersects" => b.iter().any(|item| has(0, *item)),
                "sets.contains" => b.iter().all(|item| has(0, *item)),
                _ => b.iter().all(|item| has(0, *item)) && a.iter().all(|item| has(1, *item)),
            })
        }
        _ => return no_overload(name),
    })
}

/// What a loop that builds a map ends with.
fn merged<'v>(maps: &[&(dyn Val + 'v)]) -> Returned<'v> {
    let mut entries = HashMap::new();
    for map in maps {
        let Some(map) = map.downcast_ref::<CelMap>() else { return no_overload("transformMapEntry") };
        for (key, value) in map.inner() {
            if entries.insert(key.clone(), value.clone_as_boxed()).is_some() {
                let key = text_of(key.inner()).unwrap_or_default();
                return Err(error(format!("insert failed: key {key} already exists")));
            }
        }
    }
    Ok(Box::new(CelMap::from(entries)))
}

pub fn compare(a: &dyn Val, b: &dyn Val) -> Result<Ordering, ExecutionError> {
    a.as_comparer().ok_or(ExecutionError::MissingArgumentOrTarget)?.compare(b)
}
