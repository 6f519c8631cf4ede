//! JSON Patch (RFC 6902).

mod message;
mod pointer;
mod removals;

use super::error::MAX_COPIED_VALUES;
use super::trace::{Cursor, Departure, Effect, Op, Place, Trace};
use super::{Dialect, Error, ErrorKind, Miss, PathFault};
use crate::schema::Shape;
use crate::value::{
    MAX_DEPTH, MAX_TEXT_BYTES, Path, Step, Value, depth, entries_of, equal, items_of, json_kind, text_of,
};
use pointer::{Access, Resolver, Stop};
use removals::Removals;

pub fn apply(
    document: Value,
    patch: &Value,
    dialect: Dialect,
    shape: Shape,
    trace: &mut Trace,
) -> Result<Value, Error> {
    let mut run =
        Run { document, dialect, shape, trace, at: Cursor::default(), copied_values: 0, removals: Removals::default() };
    for (index, operation) in run.operations(patch)?.iter().enumerate() {
        run.at = Cursor { place: Place::default(), source: Path::root().index(index) };
        run.operation(operation)?;
    }
    run.removals.sweep(&mut run.document);
    Ok(run.document)
}

struct Run<'a> {
    document: Value,
    dialect: Dialect,
    shape: Shape<'a>,
    trace: &'a mut Trace,
    at: Cursor,
    copied_values: usize,
    removals: Removals,
}

struct Operation<'p> {
    op: Op,
    members: &'p Value,
}

impl Run<'_> {
    fn operations<'p>(&self, patch: &'p Value) -> Result<&'p [Value], Error> {
        let refuse = |value: &Value, go_type: &str| {
            let message = format!("json: cannot unmarshal {} into Go value of type {go_type}", json_kind(value));
            Err(Error::new(ErrorKind::WrongShape, message, &self.at))
        };
        match patch {
            Value::Null if self.dialect == Dialect::Kubernetes => Ok(&[]),
            Value::Array(items) => match items.iter().find(|item| !item.is_object() && !item.is_null()) {
                Some(item) => refuse(item, "jsonpatch.Operation"),
                None => Ok(items),
            },
            _ => refuse(patch, "jsonpatch.Patch"),
        }
    }

    fn operation(&mut self, members: &Value) -> Result<(), Error> {
        let name = members["op"].as_str().unwrap_or("unknown");
        let Some(op) = Op::ALL.into_iter().find(|op| op.name() == name) else {
            return Err(Error::new(ErrorKind::BadMember("op"), format!("Unexpected kind: {name}"), &self.at));
        };
        let operation = &Operation { op, members };
        match op {
            Op::Add => self.add(operation),
            Op::Remove => self.remove(operation),
            Op::Replace => self.replace(operation),
            Op::Move => self.move_value(operation),
            Op::Copy => self.copy(operation),
            Op::Test => self.test(operation),
        }
    }

    fn add(&mut self, operation: &Operation) -> Result<(), Error> {
        let path = self.locate(operation, "path", Access::Insert)?;
        let value = self.value(operation)?;
        self.check_depth(&path, value)?;
        self.put(operation.op, &path, value.clone());
        Ok(())
    }

    fn remove(&mut self, operation: &Operation) -> Result<(), Error> {
        let path = self.locate(operation, "path", Access::Take)?;
        self.take(operation.op, &path);
        Ok(())
    }

    fn replace(&mut self, operation: &Operation) -> Result<(), Error> {
        let path = self.locate(operation, "path", Access::Overwrite)?;
        let value = self.value(operation)?;
        self.check_depth(&path, value)?;
        if self.dialect == Dialect::Kubernetes && path.0.is_empty() && depth(value) == 0 {
            self.depart(Departure::RootNotReplaced);
        } else {
            self.put(operation.op, &path, value.clone());
        }
        Ok(())
    }

    fn move_value(&mut self, operation: &Operation) -> Result<(), Error> {
        let from = self.locate(operation, "from", Access::Take)?;
        let source = text_of(&operation.members["from"]);
        let target = text_of(&operation.members["path"]);
        if target.strip_prefix(source).is_some_and(|rest| rest.starts_with('/')) {
            if self.dialect == Dialect::Rfc {
                let stop = Stop { reached: from, rest: Vec::new(), miss: Miss::IntoItself };
                return Err(self.path_error(operation, "path", stop));
            }
            self.depart(Departure::MovedIntoItself);
        }
        let value = self.take(operation.op, &from);
        let path = self.locate(operation, "path", Access::Insert)?;
        if path.0.len() > from.0.len() {
            self.check_depth(&path, &value)?;
        }
        self.put(operation.op, &path, value);
        Ok(())
    }

    fn copy(&mut self, operation: &Operation) -> Result<(), Error> {
        let from = self.locate(operation, "from", Access::Read)?;
        let path = self.locate(operation, "path", Access::Insert)?;
        let value = from.get(&self.document).unwrap_or(&Value::Null);
        self.trace.copied_bytes += value.to_string().len();
        self.copied_values += count_values(value);
        if self.trace.copied_bytes > MAX_TEXT_BYTES || self.copied_values > MAX_COPIED_VALUES {
            return Err(Error::copied_too_much(&self.at));
        }
        self.check_depth(&path, value)?;
        self.put(operation.op, &path, value.clone());
        Ok(())
    }

    fn test(&mut self, operation: &Operation) -> Result<(), Error> {
        let path = self.locate(operation, "path", Access::Read)?;
        let expected = self.value(operation)?;
        let found = path.get(&self.document);
        let actual = found.unwrap_or(&Value::Null);
        let compares_nothing = actual.is_null() && operation.members.get("value").is_none();
        if self.dialect == Dialect::Kubernetes && (compares_nothing || meets_null_item(actual, expected)) {
            return Err(Error::crash(&self.at));
        }
        if equal(actual, expected) {
            return Ok(());
        }
        let message = format!("testing value {} failed: test failed", text_of(&operation.members["path"]));
        Err(Error::new(ErrorKind::TestFailed { found: found.cloned().map(Box::new) }, message, &self.at))
    }

    fn value<'p>(&mut self, operation: &Operation<'p>) -> Result<&'p Value, Error> {
        if operation.members.get("value").is_none() {
            if self.dialect == Dialect::Rfc {
                return Err(Error::new(ErrorKind::BadMember("value"), "operation, missing value field", &self.at));
            }
            self.depart(Departure::MissingValue);
        }
        Ok(&operation.members["value"])
    }

    fn locate(&mut self, operation: &Operation, member: &'static str, access: Access) -> Result<Path, Error> {
        let Some(text) = operation.members[member].as_str() else {
            return Err(Error::new(ErrorKind::BadMember(member), message::no_pointer(operation.op, member), &self.at));
        };
        let mut resolver = Resolver::new(self.dialect, access);
        let allows_root = self.dialect == Dialect::Rfc || matches!(operation.op, Op::Replace | Op::Test);
        let resolved = match text {
            "" if !allows_root => Err(Stop { reached: Path::root(), rest: Vec::new(), miss: Miss::Root }),
            _ => resolver.resolve(&self.document, text),
        };
        if !self.removals.are_clear_of(resolved.as_ref().unwrap_or(&Path::root())) {
            self.removals.sweep(&mut self.document);
            return self.locate(operation, member, access);
        }
        for departure in resolver.departures {
            self.depart(departure);
        }
        resolved.map_err(|stop| self.path_error(operation, member, stop))
    }

    fn path_error(&self, operation: &Operation, member: &'static str, stop: Stop) -> Error {
        let fault = PathFault { op: operation.op, member, reached: stop.reached, rest: stop.rest, miss: stop.miss };
        let message = message::of_path(&fault, text_of(&operation.members[member]));
        Error::new(ErrorKind::Path(Box::new(fault)), message, &self.at)
    }

    fn check_depth(&self, path: &Path, value: &Value) -> Result<(), Error> {
        if path.0.len() + depth(value) > MAX_DEPTH { Err(Error::too_deep(&self.at)) } else { Ok(()) }
    }

    fn put(&mut self, op: Op, path: &Path, value: Value) {
        let parent = path.parent().and_then(|parent| parent.get_mut(&mut self.document));
        let (overwrote, shifted) = match (parent, path.0.last()) {
            (Some(Value::Object(map)), Some(Step::Key(key))) => (map.insert(key.clone(), value).is_some(), false),
            (Some(Value::Array(items)), Some(&Step::Index(index))) if op == Op::Replace => {
                items[index] = value;
                (true, false)
            }
            (Some(Value::Array(items)), Some(&Step::Index(index))) => {
                items.insert(index, value);
                (false, index + 1 < items.len())
            }
            _ => {
                self.document = value;
                (true, false)
            }
        };
        self.at.place = pointer::place_of(path, &self.document, self.shape);
        self.trace.note(Effect::Operation { op, overwrote, shifted }, &self.at);
    }

    fn take(&mut self, op: Op, path: &Path) -> Value {
        self.at.place = pointer::place_of(path, &self.document, self.shape);
        let parent = path.parent().unwrap_or_default();
        let (value, shifted) = match (parent.get_mut(&mut self.document), path.0.last()) {
            (Some(Value::Object(map)), Some(Step::Key(key))) => {
                (self.removals.take(map, parent, key).unwrap_or_default(), false)
            }
            (Some(Value::Array(items)), Some(&Step::Index(index))) => (items.remove(index), index < items.len()),
            _ => (self.document.take(), false),
        };
        self.trace.note(Effect::Operation { op, overwrote: false, shifted }, &self.at);
        value
    }

    fn depart(&mut self, departure: Departure) {
        self.trace.note(Effect::Departed(departure), &self.at);
    }
}

/// A key counts as a value.
fn count_values(value: &Value) -> usize {
    let in_map = entries_of(value).map(|(_, member)| 1 + count_values(member));
    1 + items_of(value).iter().map(count_values).chain(in_map).sum::<usize>()
}

/// Whether comparing the two gets as far as a null inside a list, which Kubernetes' library cannot compare.
fn meets_null_item(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            let first_difference = a.iter().zip(b).position(|(a, b)| !equal(a, b)).unwrap_or(a.len());
            let mut compared = a.iter().zip(b).take(first_difference + 1);
            compared.any(|(a, b)| a.is_null() || b.is_null() || meets_null_item(a, b))
        }
        (Value::Object(members), Value::Object(others)) if members.len() == others.len() => {
            members.iter().any(|(key, member)| meets_null_item(member, &b[key]))
        }
        _ => false,
    }
}
