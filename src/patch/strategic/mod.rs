//! Kubernetes' strategic merge patch.
//!
//! A map is merged in four phases: `$patch`, which ends the matter; `$retainKeys`; the lists that have a
//! `$setElementOrder`; then the other fields. A value that has nothing to merge with is copied from the patch.

pub(super) mod list;
pub(super) mod order;

use super::error::go_type;
use super::trace::{Cursor, Effect, Trace};
use super::{Error, ErrorKind, drop_nulls};
use crate::schema::{Member, Shape, Strategy, Type};
use crate::value::{Map, Value, go_format, go_quote, items_of};
use std::collections::HashSet;

pub const PATCH: &str = "$patch";
pub const RETAIN_KEYS: &str = "$retainKeys";
pub const SET_ORDER: &str = "$setElementOrder";
pub const DELETE_VALUES: &str = "$deleteFromPrimitiveList";

pub fn apply(document: Value, patch: &Value, shape: Shape, trace: &mut Trace) -> Result<Value, Error> {
    let root = Cursor::default();
    match (document, patch) {
        (Value::Object(mut document), Value::Object(patch)) => {
            Merger { trace }.map(&mut document, patch, shape, &root)?;
            Ok(document.into())
        }
        (document @ Value::Object(_), Value::Null) => Ok(document),
        _ => Err(Error::new(ErrorKind::WrongShape, "invalid JSON document", &root)),
    }
}

/// What a key of the patch asks for. The list directives hold their field's name, unless they are malformed.
#[derive(Clone, Copy)]
enum Key<'p> {
    Field(&'p str),
    RetainKeys,
    SetOrder(Option<&'p str>),
    DeleteValues(Option<&'p str>),
}

impl<'p> Key<'p> {
    fn of(key: &'p str) -> Self {
        match (key.strip_prefix(SET_ORDER), key.strip_prefix(DELETE_VALUES)) {
            (Some(rest), _) => Self::SetOrder(rest.strip_prefix('/')),
            (_, Some(rest)) => Self::DeleteValues(rest.strip_prefix('/')),
            _ if key == RETAIN_KEYS => Self::RetainKeys,
            _ => Self::Field(key),
        }
    }
}

pub fn is_directive(key: &str) -> bool {
    key == PATCH || !matches!(Key::of(key), Key::Field(_))
}

struct Merger<'t> {
    trace: &'t mut Trace,
}

impl Merger<'_> {
    fn map(&mut self, target: &mut Map, patch: &Map, shape: Shape, at: &Cursor) -> Result<(), Error> {
        if let Some(directive) = patch.get(PATCH) {
            return self.map_directive(target, patch, directive, at);
        }
        if patch.is_empty() && !target.is_empty() {
            self.trace.note(Effect::MergedNothing, at);
        }
        if let Some(retained) = patch.get(RETAIN_KEYS) {
            self.retain_keys(target, patch, retained, at)?;
        }
        let mut ordered = HashSet::new();
        for (key, order) in patch {
            if let Key::SetOrder(name) = Key::of(key) {
                ordered.insert(self.ordered_list(target, patch, (name, order), shape, at)?);
            }
        }
        let mut removed = HashSet::new();
        for (key, value) in patch {
            match Key::of(key) {
                Key::DeleteValues(None) => {
                    let message = "invalid patch format of primitive list";
                    return Err(Error::new(ErrorKind::BadPrimitiveList, message, &at.field(key)));
                }
                Key::Field(name) | Key::DeleteValues(Some(name)) if value.is_null() => {
                    let effect = if target.contains_key(name) { Effect::Removed } else { Effect::NothingToRemove };
                    self.trace.note(effect, &at.field_through(name, key));
                    removed.insert(name);
                }
                Key::Field(name) if !ordered.contains(name) => self.field(target, name, value, shape, at)?,
                Key::DeleteValues(Some(name)) => {
                    let at = at.field_through(name, key);
                    if !ordered.contains(name) && patch.get(name).is_some_and(|added| overlap(added, value)) {
                        self.trace.note(Effect::Undecided, &at);
                    }
                    self.delete_values(target.get_mut(name), value, shape, &at)?;
                }
                _ => {}
            }
        }
        if !removed.is_empty() {
            target.retain(|key, _| !removed.contains(key.as_str()));
        }
        Ok(())
    }

    fn map_directive(&mut self, target: &mut Map, patch: &Map, directive: &Value, at: &Cursor) -> Result<(), Error> {
        match directive.as_str() {
            Some("replace") => {
                *target = patch.clone();
                target.shift_remove(PATCH);
                self.trace.note(Effect::ReplacedOnRequest, at);
            }
            Some("delete") => {
                target.clear();
                self.trace.note(Effect::Emptied, at);
            }
            _ => return Err(unknown_directive(directive, &patch.clone().into(), at)),
        }
        Ok(())
    }

    fn retain_keys(&mut self, target: &mut Map, patch: &Map, retained: &Value, at: &Cursor) -> Result<(), Error> {
        let names: HashSet<_> = items_of(retained).iter().filter_map(Value::as_str).collect();
        let sets_unlisted = |(key, value): (&String, &Value)| matches!(Key::of(key), Key::Field(name) if !value.is_null() && !names.contains(name));
        if !retained.is_array() || patch.iter().any(sets_unlisted) {
            let at = Cursor { place: at.place.clone(), source: at.source.key(RETAIN_KEYS) };
            return Err(Error::new(ErrorKind::BadRetainKeys, "invalid patch format of retainKeys", &at));
        }
        target.retain(|key, _| {
            let stays = names.contains(key.as_str());
            if !stays {
                self.trace.note(Effect::NotRetained, &at.field_through(key, RETAIN_KEYS));
            }
            stays
        });
        Ok(())
    }

    fn field(&mut self, target: &mut Map, name: &str, patch: &Value, shape: Shape, at: &Cursor) -> Result<(), Error> {
        let at = &at.field(name);
        match (target.get_mut(name), patch) {
            (Some(Value::Object(old)), Value::Object(new)) => {
                let member = member_of(shape, name, at)?;
                if member.merge.strategy != Strategy::Replace {
                    return self.map(old, new, member.shape, at);
                }
                old.clone_from(new);
                self.trace.note(Effect::MapReplaced, at);
            }
            (Some(Value::Array(old)), Value::Array(new)) => {
                self.list(old, new, &member_of(shape, name, at)?, at)?;
            }
            _ => {
                let mut new = patch.clone();
                drop_nulls(&mut new);
                if strip_directives(&mut new) {
                    target.insert(name.into(), new);
                    self.trace.note(Effect::Set, at);
                } else {
                    target.shift_remove(name);
                    self.trace.note(Effect::Discarded, at);
                }
            }
        }
        Ok(())
    }
}

/// The field's rules, found as Go's reflection finds them: in a struct only, and in any letter case.
pub(super) fn member_of<'a>(shape: Shape<'a>, name: &str, at: &Cursor) -> Result<Member<'a>, Error> {
    let Shape::Builtin(ty) = shape else { return Ok(shape.member(name).unwrap_or_default()) };
    let no_field = |owner| format!("unable to find api field in struct {owner} for the json field {}", go_quote(name));
    let no_struct = |kind| format!("merging an object in json but data type is not struct, instead is: {kind}");
    let message = match ty {
        Type::Struct(id) => {
            let field = id.get().fields.iter().find(|field| field.name.eq_ignore_ascii_case(name));
            match field.and_then(|field| shape.member(field.name)) {
                Some(member) => return Ok(member),
                None => no_field(id.get().go_name()),
            }
        }
        Type::Any => no_field("RawExtension"),
        Type::Map(_) => no_struct("map"),
        Type::List(_) => no_struct("slice"),
        _ => no_struct("string"),
    };
    Err(Error::new(ErrorKind::UnknownField, message, at))
}

/// Takes out every map that carries `$patch`. False if `value` is itself such a map.
fn strip_directives(value: &mut Value) -> bool {
    match value {
        Value::Object(map) if map.contains_key(PATCH) => return false,
        Value::Object(map) => map.retain(|_, member| strip_directives(member)),
        Value::Array(items) => items.retain_mut(strip_directives),
        _ => {}
    }
    true
}

fn overlap(a: &Value, b: &Value) -> bool {
    let known: HashSet<_> = items_of(a).iter().collect();
    items_of(b).iter().any(|item| known.contains(item))
}

fn unknown_directive(directive: &Value, map: &Value, at: &Cursor) -> Error {
    let message = format!("unknown patch type: {} in map: {}", go_format(directive), go_format(map));
    Error::new(ErrorKind::UnknownDirective, message, at)
}

fn wrong_type(expected: &str, found: &Value, at: &Cursor) -> Error {
    Error::new(ErrorKind::BadList, format!("expected a {expected}, but received a {}", go_type(found)), at)
}
