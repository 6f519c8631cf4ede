//! JSON Merge Patch (RFC 7386).

use super::trace::{Cursor, Departure, Effect, Trace};
use super::{Dialect, Error, ErrorKind, drop_nulls};
use crate::value::{Map, Value};

pub fn apply(mut document: Value, patch: &Value, dialect: Dialect, trace: &mut Trace) -> Result<Value, Error> {
    let root = Cursor::default();
    if dialect == Dialect::Kubernetes && !patch.is_object() && !patch.is_array() {
        return Err(Error::new(ErrorKind::WrongShape, "Invalid JSON Patch", &root));
    }
    Merger { dialect, trace }.value(&mut document, patch, &root);
    Ok(document)
}

struct Merger<'t> {
    dialect: Dialect,
    trace: &'t mut Trace,
}

impl Merger<'_> {
    fn value(&mut self, target: &mut Value, patch: &Value, at: &Cursor) {
        if let (Value::Object(target), Value::Object(patch)) = (&mut *target, patch) {
            return self.map(target, patch, at);
        }
        self.trace.note(if target.is_array() && patch.is_array() { Effect::ListReplaced } else { Effect::Set }, at);
        let mut new = patch.clone();
        drop_nulls_outside_lists(&mut new);
        // Kubernetes also reaches into lists, unless the new value takes the place of a map.
        if self.dialect == Dialect::Kubernetes && !target.is_object() && drop_nulls(&mut new) {
            self.trace.note(Effect::Departed(Departure::NullsDroppedInList), at);
        }
        *target = new;
    }

    fn map(&mut self, target: &mut Map, patch: &Map, at: &Cursor) {
        if patch.is_empty() && !target.is_empty() {
            self.trace.note(Effect::MergedNothing, at);
        }
        for (key, value) in patch {
            let at = at.field(key);
            match value {
                Value::Null if target.contains_key(key) => self.trace.note(Effect::Removed, &at),
                Value::Null => self.trace.note(Effect::NothingToRemove, &at),
                _ => self.value(target.entry(key).or_insert(Value::Null), value, &at),
            }
        }
        target.retain(|key, _| !patch.get(key).is_some_and(Value::is_null));
    }
}

fn drop_nulls_outside_lists(value: &mut Value) {
    if let Value::Object(map) = value {
        map.retain(|_, member| !member.is_null());
        map.values_mut().for_each(drop_nulls_outside_lists);
    }
}
