//! How a strategic patch merges lists.

use super::order::{self, Ranks, identify};
use super::{Merger, PATCH, SET_ORDER, member_of, strip_directives, unknown_directive, wrong_type};
use crate::patch::error::go_type;
use crate::patch::trace::{Cursor, Effect};
use crate::patch::{Error, ErrorKind};
use crate::schema::{Member, Shape, Strategy};
use crate::value::{Map, Value, go_format};
use std::collections::{HashMap, HashSet};

impl Merger<'_> {
    /// Returns the stored order as Kubernetes sees it afterwards, which a `$setElementOrder` goes on to use.
    pub(super) fn list(
        &mut self,
        list: &mut Vec<Value>,
        patch: &[Value],
        member: &Member,
        at: &Cursor,
    ) -> Result<Ranks, Error> {
        if member.merge.strategy == Strategy::Merge {
            return self.merge_list(list, patch, member, at);
        }
        self.trace.note(Effect::ListReplaced, at);
        Ok(Ranks::of(&std::mem::replace(list, patch.to_vec()), member.merge.key))
    }

    fn merge_list(
        &mut self,
        list: &mut Vec<Value>,
        patch: &[Value],
        member: &Member,
        at: &Cursor,
    ) -> Result<Ranks, Error> {
        let of_maps = first_item(list, patch, at)?.is_some_and(Value::is_object);
        self.trace.note(if patch.is_empty() { Effect::MergedNothing } else { Effect::ListMerged }, at);
        match member.merge.key {
            Some(key) if of_maps => self.merge_entries(list, patch, key, member.shape.item(), at),
            None if of_maps => {
                Err(Error::new(ErrorKind::BadList, "cannot merge lists without merge key for struct", at))
            }
            key => {
                require_keys(list.iter().chain(patch), key, at)?;
                let stored = order::stored_values(list, patch);
                let mut seen = HashSet::new();
                let merged = list.iter().chain(patch).filter(|item| seen.insert(*item)).cloned().collect();
                *list = order::arrange(merged, &Ranks::of(patch, None), &stored, None);
                Ok(stored)
            }
        }
    }

    fn merge_entries(
        &mut self,
        list: &mut Vec<Value>,
        patch: &[Value],
        key: &str,
        shape: Shape,
        at: &Cursor,
    ) -> Result<Ranks, Error> {
        let stored_length = list.len();
        let replaces = self.entry_directives(list, patch, key, at)?;
        let stored = Ranks::of(list.iter(), Some(key));
        let entries = || patch.iter().enumerate().filter(|(_, entry)| entry.get(PATCH).is_none());
        if replaces {
            self.trace.note(Effect::ReplacedOnRequest, at);
            let entries: Vec<_> = entries().map(|(_, entry)| entry.clone()).collect();
            require_keys(&entries, Some(key), at)?;
            let own_order = Ranks::of(&entries, Some(key));
            *list = order::arrange(entries, &Ranks::default(), &own_order, Some(key));
            return Ok(stored);
        }
        let mut holders = holders_of(list, key);
        for (index, entry) in entries() {
            let at = &at.entry(entry, index, key);
            let id = entry.get(key).ok_or_else(|| missing_key(entry, key, at))?;
            let holders = holders.entry(id.clone()).or_default();
            match (holders.first().and_then(|&first| list[first].as_object_mut()), entry) {
                (Some(old), Value::Object(new)) => {
                    self.trace.note(Effect::EntryMatched { candidates: holders.len() }, at);
                    self.map(old, new, shape, at)?;
                }
                _ => {
                    self.trace.note(Effect::EntryAdded, at);
                    holders.push(list.len());
                    list.push(entry.clone());
                }
            }
        }
        require_keys(list.iter(), Some(key), at)?;
        // Go appends into the room that deletions made, so as many new entries pass for stored ones.
        let stored_afterwards = Ranks::of(list.iter().take(stored_length), Some(key));
        let wanted = Ranks::of(entries().map(|(_, entry)| entry), Some(key));
        *list = order::arrange(std::mem::take(list), &wanted, &stored, Some(key));
        Ok(stored_afterwards)
    }

    /// Carries out `$patch: delete`, and tells whether there is a `$patch: replace`.
    fn entry_directives(
        &mut self,
        list: &mut Vec<Value>,
        patch: &[Value],
        key: &str,
        at: &Cursor,
    ) -> Result<bool, Error> {
        let holders = holders_of(list, key);
        let mut deleted = HashSet::new();
        let mut replaces = false;
        for (index, entry) in patch.iter().enumerate() {
            let Some(directive) = entry.get(PATCH) else { continue };
            let at = &at.entry(entry, index, key);
            match directive.as_str() {
                Some("delete") => {
                    let id = entry.get(key).ok_or_else(|| missing_key(entry, key, at))?;
                    let count = holders.get(id).map(Vec::len);
                    self.trace
                        .note(count.map_or(Effect::NothingToRemove, |count| Effect::EntriesDeleted { count }), at);
                    deleted.insert(id);
                }
                Some("replace") => replaces = true,
                Some("merge") => {
                    let message = "merging lists cannot yet be specified in the patch";
                    return Err(Error::new(ErrorKind::UnknownDirective, message, at));
                }
                _ => return Err(unknown_directive(directive, entry, at)),
            }
        }
        list.retain(|entry| !entry.get(key).is_some_and(|id| deleted.contains(id)));
        Ok(replaces)
    }

    pub(super) fn delete_values(
        &mut self,
        field: Option<&mut Value>,
        values: &Value,
        parent: Shape,
        at: &Cursor,
    ) -> Result<(), Error> {
        let (Some(Value::Array(list)), Value::Array(values)) = (field, values) else {
            self.trace.note(Effect::NothingToRemove, at);
            return Ok(());
        };
        let member = member_of(parent, at.place.field(), at)?;
        if first_item(list, values, at)?.is_some_and(Value::is_object) {
            // On a list of maps the directive is not understood, and the entries are merged in.
            return self.merge_list(list, values, &member, at).map(drop);
        }
        let (doomed, before): (HashSet<_>, _) = (values.iter().collect(), list.len());
        list.retain(|item| !doomed.contains(item));
        self.trace.note(if list.len() < before { Effect::ValuesDeleted } else { Effect::NothingToRemove }, at);
        Ok(())
    }

    /// Merges the list that a `$setElementOrder` names, and returns that name.
    pub(super) fn ordered_list<'p>(
        &mut self,
        target: &mut Map,
        patch: &Map,
        (name, order): (Option<&'p str>, &Value),
        shape: Shape,
        parent: &Cursor,
    ) -> Result<&'p str, Error> {
        let order = as_list(Some(order), parent)?;
        let Some(name) = name else {
            let message = "invalid patch format of setElementOrder list";
            return Err(Error::new(ErrorKind::BadElementOrder, message, parent));
        };
        let at = &parent.field(name);
        let directive = &parent.field_through(name, &format!("{SET_ORDER}/{name}"));
        let old = as_list(target.get(name), at)?;
        let new = as_list(patch.get(name), at)?;
        let member = member_of(shape, name, at)?;
        let key = member.merge.key;
        check_order(new, order, key, directive)?;
        if !target.contains_key(name) && !patch.contains_key(name) {
            return Ok(name);
        }
        if first_item(old, new, at)?.is_none() {
            return Err(Error::new(ErrorKind::BadList, "no elements in any of the given slices", at));
        }
        let mut list = old.to_vec();
        let mut stored = Ranks::of(old, key);
        if !target.contains_key(name) {
            list = new.to_vec();
            list.retain_mut(strip_directives);
            self.trace.note(Effect::Set, at);
        } else if patch.contains_key(name) {
            stored = self.list(&mut list, new, &member, at)?;
        }
        if key.is_none() && list.iter().chain(order).any(Value::is_object) {
            return Err(Error::crash(directive));
        }
        require_keys(list.iter().chain(order), key, at)?;
        self.trace.note(Effect::Ordered, directive);
        target.insert(name.into(), order::arrange(list, &Ranks::of(order, key), &stored, key).into());
        Ok(name)
    }
}

/// The patch's entries must appear in `order`, in the same sequence.
fn check_order(patch: &[Value], order: &[Value], key: Option<&str>, at: &Cursor) -> Result<(), Error> {
    if order.is_empty() {
        return Ok(());
    }
    let mut remaining = order.iter().peekable();
    for entry in patch.iter().filter(|entry| key.is_none() || entry[PATCH] != "delete") {
        let in_order = match (remaining.peek(), entry.get(PATCH)) {
            (None, _) => false,
            (_, Some(_)) => true,
            (Some(next), None) => {
                require_keys([entry, next], key, at)?;
                remaining.any(|listed| identify(listed, key) == identify(entry, key))
            }
        };
        if !in_order {
            let patch = go_format(&patch.into());
            let order = go_format(&order.into());
            let message = format!("The order in patch list:\n{patch}\n doesn't match {SET_ORDER} list:\n{order}\n");
            return Err(Error::new(ErrorKind::OrderMismatch, message, at));
        }
    }
    Ok(())
}

/// The first item of either list, once all of them are known to be of its type.
pub(in crate::patch) fn first_item<'v>(
    a: &'v [Value],
    b: &'v [Value],
    at: &Cursor,
) -> Result<Option<&'v Value>, Error> {
    match a.first().or(b.first()) {
        Some(Value::Null) => Err(Error::crash(at)),
        Some(Value::Array(_)) => Err(Error::new(ErrorKind::ListOfLists, "lists of lists are not supported", at)),
        Some(first) if a.iter().chain(b).any(|item| go_type(item) != go_type(first)) => {
            let lists = format!("[{} {}]", go_format(&a.into()), go_format(&b.into()));
            Err(Error::new(ErrorKind::BadList, format!("list element types are not identical: {lists}"), at))
        }
        first => Ok(first),
    }
}

pub(in crate::patch) fn require_keys<'v>(
    entries: impl IntoIterator<Item = &'v Value>,
    key: Option<&str>,
    at: &Cursor,
) -> Result<(), Error> {
    let Some(key) = key else { return Ok(()) };
    match entries.into_iter().find(|entry| entry.get(key).is_none()) {
        Some(entry) if entry.is_object() => Err(missing_key(entry, key, at)),
        Some(other) => Err(wrong_type("map[string]interface {}", other, at)),
        None => Ok(()),
    }
}

fn holders_of(list: &[Value], key: &str) -> HashMap<Value, Vec<usize>> {
    let mut holders: HashMap<_, Vec<_>> = HashMap::new();
    for (index, id) in list.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.get(key)?))) {
        holders.entry(id.clone()).or_default().push(index);
    }
    holders
}

fn as_list<'v>(value: Option<&'v Value>, at: &Cursor) -> Result<&'v [Value], Error> {
    match value {
        None => Ok(&[]),
        Some(Value::Array(items)) => Ok(items),
        Some(other) => Err(wrong_type("[]interface {}", other, at)),
    }
}

fn missing_key(entry: &Value, key: &str, at: &Cursor) -> Error {
    let message = format!("map: {} does not contain declared merge key: {key}", go_format(entry));
    Error::new(ErrorKind::MissingMergeKey(key.into()), message, at)
}
