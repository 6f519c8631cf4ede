//! A short JSON Patch between two documents.

use crate::patch::{Alignment, Op, entry_key};
use crate::schema::{Member, Shape};
use crate::value::{Map, Path, Value, equal, sort_by};

/// Whether to check, before relying on an index, that the expected item is still there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guards {
    None,
    Test,
}

/// With more moves than this, sending the list whole is easier to read, and planning them gets slow.
const MAX_MOVES: usize = 32;

pub fn create_json(original: &Value, modified: &Value, shape: Shape, guards: Guards) -> Value {
    let mut writer = Writer { operations: Vec::new(), guards };
    writer.value(original, modified, &Member { shape, ..Member::default() }, &Path::root());
    writer.operations.into()
}

struct Writer {
    operations: Vec<Value>,
    guards: Guards,
}

impl Writer {
    fn value(&mut self, old: &Value, new: &Value, member: &Member, path: &Path) {
        match (old, new) {
            _ if equal(old, new) => {}
            (Value::Object(old), Value::Object(new)) => self.map(old, new, member.shape, path),
            (Value::Array(old), Value::Array(new)) => self.list(old, new, member, path),
            _ => self.push(Op::Replace, path.pointer(), Some(("value", new.clone()))),
        }
    }

    fn map(&mut self, old: &Map, new: &Map, shape: Shape, path: &Path) {
        for key in old.keys().filter(|key| !new.contains_key(*key)) {
            self.push(Op::Remove, path.key(key).pointer(), None);
        }
        for (key, value) in new {
            match old.get(key) {
                Some(was) if equal(was, value) => {}
                Some(was) => self.value(was, value, &shape.member(key).unwrap_or_default(), &path.key(key)),
                None => self.push(Op::Add, path.key(key).pointer(), Some(("value", value.clone()))),
            }
        }
    }

    /// Edits items where they stand, then removes from the back, moves, and inserts from the front.
    fn list(&mut self, old: &[Value], new: &[Value], member: &Member, path: &Path) {
        let alignment = Alignment::of(old, new, member);
        let moved = alignment.moved();
        if moved.iter().filter(|moved| **moved).count() > MAX_MOVES {
            return self.push(Op::Replace, path.pointer(), Some(("value", new.into())));
        }
        let item_member = Member { shape: member.shape.item(), ..Member::default() };
        let mut current = Vec::new();
        for (to, from) in alignment.sources.iter().enumerate().filter_map(|(to, from)| Some((to, (*from)?))) {
            if !equal(&old[from], &new[to]) {
                self.guard(&old[from], member, &path.index(from));
                self.value(&old[from], &new[to], &item_member, &path.index(from));
            }
            current.push((from, to));
        }
        for from in alignment.dropped().rev() {
            self.guard(&old[from], member, &path.index(from));
            self.push(Op::Remove, path.index(from).pointer(), None);
        }
        let wanted: Vec<_> = current.iter().map(|(_, to)| *to).collect();
        sort_by(&mut current, Ord::cmp);
        let mut current: Vec<_> = current.into_iter().map(|(_, to)| to).collect();
        for (rank, &to) in wanted.iter().enumerate().filter(|(_, to)| moved[**to]) {
            let position_of = |list: &[usize], to| list.iter().position(|&item| item == to).unwrap_or_default();
            let from = position_of(&current, to);
            current.remove(from);
            let target = rank.checked_sub(1).map_or(0, |before| position_of(&current, wanted[before]) + 1);
            current.insert(target, to);
            self.guard(&new[to], member, &path.index(from));
            self.push(Op::Move, path.index(target).pointer(), Some(("from", path.index(from).pointer().into())));
        }
        self.insertions(new, &alignment, member, path);
    }

    fn insertions(&mut self, new: &[Value], alignment: &Alignment, member: &Member, path: &Path) {
        let mut survivors = (0..new.len()).filter(|&to| alignment.sources[to].is_some()).peekable();
        for (to, item) in new.iter().enumerate() {
            let pointer = match survivors.peek() {
                Some(&next) if next == to => {
                    survivors.next();
                    continue;
                }
                Some(&next) => {
                    self.guard(&new[next], member, &path.index(to));
                    path.index(to).pointer()
                }
                None => path.pointer() + "/-",
            };
            self.push(Op::Add, pointer, Some(("value", item.clone())));
        }
    }

    fn guard(&mut self, item: &Value, list: &Member, path: &Path) {
        if self.guards == Guards::Test {
            let (path, value) = entry_key(list, item).map_or((path.clone(), item), |key| (path.key(key), &item[key]));
            self.push(Op::Test, path.pointer(), Some(("value", value.clone())));
        }
    }

    fn push(&mut self, op: Op, pointer: String, argument: Option<(&str, Value)>) {
        self.operations.push(op.at(pointer, argument));
    }
}
