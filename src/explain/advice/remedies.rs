//! The ways in which a rule can rewrite a patch.

use super::case::Case;
use crate::explain::attempt::Proposal;
use crate::patch::{self, Guards, Op, Place};
use crate::report::PatchType;
use crate::schema::Member;
use crate::value::{Path, Step, Value};

type Edit<'a> = &'a dyn Fn(&mut Value) -> Option<()>;

impl Case<'_> {
    /// The user's patch, to be sent otherwise.
    pub fn resent(&self, change: &dyn Fn(&mut Proposal)) -> Option<Proposal> {
        if !self.may_rewrite() {
            return None;
        }
        let mut proposal = self.proposal.clone();
        change(&mut proposal);
        Some(proposal)
    }

    pub fn with_type(&self, patch_type: PatchType) -> Option<Proposal> {
        if self.is(patch_type) {
            return None;
        }
        self.with_patch(patch_type, self.proposal.patch.clone())
    }

    /// Who keeps a manifest wants a manifest back, so it is never turned into a patch.
    pub fn with_patch(&self, patch_type: PatchType, patch: Value) -> Option<Proposal> {
        if self.proposal.is_manifest() {
            return None;
        }
        Some(self.proposal.with_patch(patch_type, patch))
    }

    /// The user's patch, under the `apiVersion`, `kind` and name of the document where it has none of its own.
    pub fn as_manifest(&self) -> Value {
        let mut file = Value::Null;
        for field in [&["apiVersion"][..], &["kind"], &["metadata", "name"]].map(Path::of) {
            field.put(&mut file, field.get(self.before()).cloned().unwrap_or_default());
        }
        overlay(&mut file, &self.proposal.patch);
        file
    }

    /// The user's patch, after `edit` has changed the part at `source`.
    pub fn edited(&self, source: &Path, edit: Edit) -> Option<Proposal> {
        let mut proposal = self.resent(&|_| {})?;
        edit(source.get_mut(&mut proposal.patch)?)?;
        Some(proposal)
    }

    /// The user's patch with `value` at `source`.
    pub fn setting(&self, source: &Path, value: Value) -> Option<Proposal> {
        self.edited(&Path::root(), &|patch| source.put(patch, value.clone()))
    }

    /// The user's patch without the part at `source`.
    pub fn without(&self, source: &Path) -> Option<Proposal> {
        self.edited(&Path::root(), &|patch| take(patch, source).map(drop))
    }

    /// The user's patch, made to set `path` in the merged document as well. Null removes it.
    pub fn also_setting(&self, path: &Path, value: Value) -> Option<Proposal> {
        if !self.is(PatchType::Json) {
            return self.setting(&self.source_of(path), value);
        }
        let operation = match value {
            Value::Null => Op::Remove.at(path.pointer(), None),
            value => Op::Add.at(path.pointer(), Some(("value", value))),
        };
        self.edited(&Path::root(), &|patch| patch.as_array_mut().map(|operations| operations.push(operation.clone())))
    }

    /// A JSON Patch that gives the merged document, as `edit` would have it.
    pub fn reaching(&self, edit: Edit) -> Option<Proposal> {
        if self.manifest().is_some() || !self.may_rewrite() {
            return None;
        }
        let mut intended = self.merged()?.clone();
        edit(&mut intended)?;
        self.with_patch(PatchType::Json, patch::create_json(self.before(), &intended, self.subject.shape, Guards::Test))
    }

    /// As [`Self::reaching`], with `value` at `place`.
    pub fn reaching_value(&self, place: &Place, value: Value) -> Option<Proposal> {
        self.reaching(&|intended| place.resolve(intended)?.put(intended, value.clone()))
    }
}

/// Visits each value at a path like `pattern`, whatever its indexes: one mistake is often made in every entry.
pub fn each_alike(value: &mut Value, pattern: &[Step], at: &mut Path, visit: &mut dyn FnMut(&mut Value, &Path)) {
    let Some((step, rest)) = pattern.split_first() else { return visit(value, at) };
    let mut enter = |step: Step, child: &mut Value| {
        at.0.push(step);
        each_alike(child, rest, at, visit);
        at.0.pop();
    };
    match (step, value) {
        (Step::Index(_), Value::Array(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                enter(Step::Index(index), item);
            }
        }
        (Step::Key(key), Value::Object(map)) => {
            if let Some(member) = map.get_mut(key) {
                enter(step.clone(), member);
            }
        }
        _ => {}
    }
}

/// Renames the field at `path`, and its like in other list entries. Each keeps its position.
pub fn rename(root: &mut Value, path: &Path, new_name: &str) -> Option<()> {
    let name = path.field()?;
    each_alike(root, &path.parent()?.0, &mut Path::root(), &mut |parent, _| {
        let Value::Object(map) = parent else { return };
        let Some(position) = map.keys().position(|key| key == name) else { return };
        let value = map.shift_remove(name).unwrap_or_default();
        match map.get_mut(new_name) {
            Some(existing) => overlay(existing, &value),
            None => drop(map.shift_insert(position, new_name.into(), value)),
        }
    });
    Some(())
}

/// Takes a field or an item out, and with it the maps that this leaves empty.
pub fn take(root: &mut Value, path: &Path) -> Option<Value> {
    let parent = path.parent()?;
    let value = match (path.0.last()?, parent.get_mut(root)?) {
        (Step::Key(key), Value::Object(map)) => map.shift_remove(key)?,
        (Step::Index(index), Value::Array(items)) if *index < items.len() => items.remove(*index),
        _ => return None,
    };
    let is_left_empty = parent.get(root)?.as_object().is_some_and(|map| map.is_empty());
    if is_left_empty && matches!(parent.0.last(), Some(Step::Key(_))) {
        take(root, &parent);
    }
    Some(value)
}

/// Moves the field at `from` to `to`, laying it over whatever is there.
pub fn relocate(root: &mut Value, from: &Path, to: &Path) -> Option<()> {
    let value = from.get(root)?.clone();
    match to.get_mut(root) {
        Some(existing) => overlay(existing, &value),
        None => to.put(root, value)?,
    }
    take(root, from).map(drop)
}

/// Lays `new` over `old` and loses nothing: maps merge, entries merge by name, and other items are appended.
pub fn overlay(old: &mut Value, new: &Value) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, value) in new {
                overlay(old.entry(key).or_insert(Value::Null), value);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            let alignment = patch::Alignment::by_identity(old, new, &Member::default());
            for (item, source) in new.iter().zip(alignment.sources) {
                match source {
                    Some(from) => overlay(&mut old[from], item),
                    None => old.push(item.clone()),
                }
            }
        }
        (old, new) => *old = new.clone(),
    }
}
