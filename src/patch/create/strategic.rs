//! What client-go's `CreateTwoWayMergePatch` makes.

use super::merge::removals;
use crate::patch::strategic::list::{first_item, require_keys};
use crate::patch::strategic::order::{Ranks, identify, sorted};
use crate::patch::strategic::{DELETE_VALUES, PATCH, RETAIN_KEYS, SET_ORDER, member_of};
use crate::patch::trace::Cursor;
use crate::patch::{Error, ErrorKind};
use crate::schema::{Member, Shape, Strategy};
use crate::value::{Map, Value, equal, go_format, sort_by};

/// Which differences go into the patch. A three-way patch takes its changes and its deletions from different pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Everything,
    Changes,
    Deletions,
}

pub fn create(original: &Value, modified: &Value, shape: Shape, scope: Scope) -> Result<Value, Error> {
    let root = Cursor::default();
    match (original, modified) {
        (Value::Object(old), Value::Object(new)) => {
            map(old, new, &Member { shape, ..Member::default() }, scope, &root).map(Value::Object)
        }
        _ => Err(Error::new(ErrorKind::WrongShape, "invalid JSON document", &root)),
    }
}

fn map(old: &Map, new: &Map, member: &Member, scope: Scope, at: &Cursor) -> Result<Map, Error> {
    let mut patch = Map::new();
    for (name, value) in new {
        match old.get(name) {
            Some(was) => patch.extend(field(name, was, value, member.shape, scope, at)?),
            None if scope == Scope::Deletions => {}
            None => patch.extend([(name.clone(), value.clone())]),
        }
    }
    if scope != Scope::Changes {
        patch.extend(removals(old, new));
    }
    let drops_a_field = removals(old, new).any(|(name, _)| !old[&name].is_null());
    let mut retained: Vec<_> = new.iter().filter(|(_, value)| !value.is_null()).map(|(key, _)| key.as_str()).collect();
    if member.merge.retain_keys && (!patch.is_empty() || drops_a_field) && !retained.is_empty() {
        sort_by(&mut retained, Ord::cmp);
        patch.shift_insert(0, RETAIN_KEYS.into(), retained.into());
    }
    Ok(patch)
}

/// The patch's members for one field that both sides have.
fn field(
    name: &str,
    was: &Value,
    value: &Value,
    parent: Shape,
    scope: Scope,
    at: &Cursor,
) -> Result<Vec<(String, Value)>, Error> {
    let whole = || if scope == Scope::Deletions { Vec::new() } else { vec![(name.to_owned(), value.clone())] };
    let whole_if_changed = || if equal(was, value) { Vec::new() } else { whole() };
    if !(was.is_object() && value.is_object() || was.is_array() && value.is_array()) {
        return Ok(whole_if_changed());
    }
    let at = &at.field(name);
    let member = match member_of(parent, name, at) {
        Err(_) if equal(was, value) => return Ok(Vec::new()),
        found => found?,
    };
    Ok(match (was, value, member.merge.strategy) {
        (Value::Object(_), _, Strategy::Replace) => whole(),
        (Value::Object(old), Value::Object(new), _) => {
            let patch = map(old, new, &member, scope, at)?;
            if patch.is_empty() { Vec::new() } else { vec![(name.into(), patch.into())] }
        }
        (Value::Array(old), Value::Array(new), Strategy::Merge) => {
            let ListPatch { order, deleted, items } = list(old, new, &member, scope, at)?;
            let parts = [
                (format!("{SET_ORDER}/{name}"), order),
                (format!("{DELETE_VALUES}/{name}"), deleted),
                (name.into(), items),
            ];
            parts.into_iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| (key, list.into())).collect()
        }
        _ => whole_if_changed(),
    })
}

#[derive(Default)]
struct ListPatch {
    order: Vec<Value>,
    deleted: Vec<Value>,
    items: Vec<Value>,
}

fn list(old: &[Value], new: &[Value], member: &Member, scope: Scope, at: &Cursor) -> Result<ListPatch, Error> {
    if old.is_empty() {
        Ok(ListPatch {
            items: if scope == Scope::Deletions { Vec::new() } else { new.to_vec() },
            ..ListPatch::default()
        })
    } else if first_item(old, new, at)?.is_some_and(Value::is_object) {
        list_of_entries(old, new, member, scope, at)
    } else {
        Ok(list_of_values(old, new, scope))
    }
}

fn list_of_entries(
    old: &[Value],
    new: &[Value],
    member: &Member,
    scope: Scope,
    at: &Cursor,
) -> Result<ListPatch, Error> {
    let key = member.merge.key.unwrap_or_default();
    require_keys(old.iter().chain(new), Some(key), at)?;
    let stub = |entry: &Value| Map::from_iter([(key.to_owned(), entry[key].clone())]);
    let entry_member = Member { shape: member.shape.item(), ..member.clone() };
    let mut items = Vec::new();
    let mut deletions = Vec::new();
    for pair in pair_in_sorted_order(old, new, Some(key)) {
        match pair {
            (Some(Value::Object(was)), Some(entry @ Value::Object(now))) => {
                let changes = map(was, now, &entry_member, scope, &at.entry(entry, 0, key))?;
                if !changes.is_empty() {
                    items.push(Value::Object(stub(entry).into_iter().chain(changes).collect()));
                }
            }
            (Some(_), _) if scope == Scope::Changes => {}
            (Some(was), _) => {
                deletions.push(Value::Object(stub(was).into_iter().chain([(PATCH.into(), "delete".into())]).collect()));
            }
            (None, Some(entry)) if scope != Scope::Deletions => items.push(entry.clone()),
            (None, _) => {}
        }
    }
    let mut items = sorted(items, &Ranks::of(new, Some(key)), Some(key));
    items.append(&mut deletions);
    let same_order =
        scope == Scope::Deletions || old.iter().map(|entry| &entry[key]).eq(new.iter().map(|entry| &entry[key]));
    let order =
        if items.is_empty() && same_order { Vec::new() } else { new.iter().map(|entry| stub(entry).into()).collect() };
    Ok(ListPatch { order, items, deleted: Vec::new() })
}

fn list_of_values(old: &[Value], new: &[Value], scope: Scope) -> ListPatch {
    let pairs = pair_in_sorted_order(old, new, None);
    let added = pairs.iter().filter(|(was, _)| was.is_none()).filter_map(|(_, now)| now.cloned()).collect();
    let mut deleted: Vec<_> =
        pairs.iter().filter(|(_, now)| now.is_none()).filter_map(|(was, _)| was.cloned()).collect();
    deleted.dedup();
    // client-go has sorted the original in place by the time that it asks whether the list changed.
    let unchanged = pairs.iter().filter_map(|(was, _)| *was).eq(new);
    let (is_ordered, deleted, added) = match scope {
        Scope::Everything => (!unchanged, deleted, added),
        Scope::Changes => (!unchanged, Vec::new(), added),
        Scope::Deletions => (!deleted.is_empty(), deleted, Vec::new()),
    };
    let order = if is_ordered { new.to_vec() } else { Vec::new() };
    ListPatch { order, deleted, items: sorted(added, &Ranks::of(new, None), None) }
}

/// Walks both lists in the order of their keys as text. Go's sort reverses items that share a key.
fn pair_in_sorted_order<'v>(
    old: &'v [Value],
    new: &'v [Value],
    key: Option<&str>,
) -> Vec<(Option<&'v Value>, Option<&'v Value>)> {
    let [mut old, mut new] = [old, new].map(|list| {
        let mut labelled: Vec<_> =
            list.iter().rev().enumerate().map(|(tie, item)| (go_format(identify(item, key)), tie, item)).collect();
        sort_by(&mut labelled, |a, b| (&a.0, a.1).cmp(&(&b.0, b.1)));
        labelled.into_iter().peekable()
    });
    let mut pairs = Vec::new();
    while let Some(least) = old.peek().into_iter().chain(new.peek()).map(|(label, ..)| label.clone()).min() {
        let [was, now] =
            [&mut old, &mut new].map(|side| side.next_if(|(label, ..)| *label == least).map(|(.., item)| item));
        pairs.push((was, now));
    }
    pairs
}
