//! A server-side apply: merge, take out what the manager abandoned, and find what others would lose.

use super::entries::{Entry, Manager, Operation, Owners};
use super::fields::OwnedField;
use super::tracker::{Tracker, ownable};
use crate::patch::apply::{FieldChanges, Located, abandoned, locate, merge, misfits, without};
use crate::patch::{FieldSet, LAST_APPLIED};
use crate::value::edit::{put, put_in};
use crate::value::{Path, Value, entries_of, equal, go_json, sort_by, text_of};
use std::collections::HashMap;

/// The manager of `kubectl apply --server-side`, for which the server eases the move from client-side apply.
const KUBECTL: &str = "kubectl";

/// Paths are in the live object, unless they say otherwise.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    /// Other managers' fields that the apply changes. If it was forced, it has taken them over.
    pub conflicts: Vec<Conflict>,
    /// The outermost fields that went because the manager no longer sends them.
    pub pruned: Vec<Path>,
    /// Fields that the manager no longer sends, and that stay because these others own them too.
    pub kept: Vec<OwnedField>,
    /// Atomic lists and maps that were replaced whole by another value.
    pub replaced: Vec<Path>,
    /// The object had no owners on record, so all of it was first given to `before-first-apply`.
    pub first: bool,
}

#[derive(Clone, Debug)]
pub struct Conflict {
    /// As the server spells it: `.spec.containers[name="app"].image`.
    pub field: String,
    pub live: Option<Path>,
    /// In the manifest.
    pub sent: Option<Path>,
    pub manager: Manager,
}

impl Tracker<'_> {
    /// Gives the object as a forced apply leaves it. `blank` is an object of the kind with nothing set.
    pub fn apply(&self, owners: &mut Owners, live: &Value, blank: &Value, manifest: &Value) -> (Value, Applied) {
        let mut applied = Applied { first: owners.0.is_empty() && !live.is_null(), ..Applied::default() };
        if applied.first {
            let name = "before-first-apply".into();
            let manager = Manager { name, operation: Operation::Update, ..self.manager.clone() };
            Self { manager, ..self.clone() }.record(owners, self.changes(blank, live));
        }
        self.bring_up_to_date(owners);
        let (last, mut time) = owners.take(&self.manager).map(|entry| (entry.fields, entry.time)).unwrap_or_default();
        let mut sent = FieldSet::of(manifest, self.layout);
        for field in self.ignored {
            sent.remove_within(field);
        }

        let mut object = merge(live, manifest, self.layout);
        let dropped = last.clone().without(&sent);
        if !dropped.is_empty() {
            let mut owned = owners.all_fields();
            owned.add(&sent);
            let gone = abandoned(&object, &last, owned, self.layout);
            object = without(&object, &gone, self.layout);
            applied.pruned = self.find(&gone, live).into_iter().map(|field| field.path).collect();
            applied.pruned.dedup_by(|inner, outer| inner.starts_with(outer));
            applied.kept =
                owners.within(&dropped.intersection(&FieldSet::of(&object, self.layout))).fields_in(live, self.layout);
        }

        let changes = self.changes(live, &object);
        let mut contested = changes.set.clone();
        let is_replaced = |field: &Located| {
            field.whole && field.path.get(live).is_some_and(|value| value.is_array() || value.is_object())
        };
        applied.replaced =
            self.find(&contested, live).into_iter().filter(is_replaced).map(|field| field.path).collect();
        if !equal(live, &object) {
            time = self.now.into();
        }
        if self.manager.name == KUBECTL {
            contested.remove(&self.as_last_applied(live));
            refresh_last_applied(&mut object, manifest);
        }
        applied.conflicts = self.conflicts(&owners.within(&contested), live, manifest);

        owners.give_up(&changes);
        let entry = Entry { manager: self.manager.clone(), time, fields: ownable(sent) };
        owners.0.extend(Some(entry).filter(|entry| !entry.fields.is_empty()));
        (object, applied)
    }

    /// After [`Self::apply`]: takes from the other managers what it changed in the terms of their version.
    pub fn take_over(&self, owners: &mut Owners, changes: &FieldChanges, live: &Value, applied: &mut Applied) {
        let own = owners.take(&self.manager);
        applied.conflicts.extend(self.conflicts(&owners.within(&changes.set), live, &Value::Null));
        sort_by(&mut applied.conflicts, |a, b| a.manager.id().cmp(&b.manager.id()));
        owners.give_up(changes);
        owners.0.extend(own);
    }

    fn find(&self, fields: &FieldSet, object: &Value) -> Vec<Located> {
        locate(&[fields], object, self.layout)
    }

    fn conflicts(&self, losers: &Owners, live: &Value, manifest: &Value) -> Vec<Conflict> {
        let [in_live, in_manifest] = [live, manifest].map(|object| {
            let found = losers.locate(object, self.layout).into_iter();
            found.map(|Located { field, path, .. }| (field, path)).collect::<HashMap<_, _>>()
        });
        let mut conflicts = Vec::new();
        for entry in losers.sorted(&|entry| entry.manager.id()) {
            conflicts.extend(entry.fields.spelt().into_iter().map(|field| Conflict {
                live: in_live.get(&field).cloned(),
                sent: in_manifest.get(&field).cloned(),
                field,
                manager: entry.manager.clone(),
            }));
        }
        conflicts
    }

    /// The fields that still have the value which the last client-side apply gave them.
    fn as_last_applied(&self, live: &Value) -> FieldSet {
        let last: Value = serde_json::from_str(last_applied(live)).unwrap_or_default();
        if last["apiVersion"] != live["apiVersion"] || !misfits(&last, self.layout).is_empty() {
            return FieldSet::default();
        }
        let since = FieldChanges::between(&last, live, self.layout);
        FieldSet::of(&last, self.layout).without(&since.set).without(&since.removed)
    }
}

impl Owners {
    /// Those who own some of these fields, with that part.
    fn within(&self, fields: &FieldSet) -> Self {
        let part_of = |entry: &Entry| {
            let fields = entry.fields.intersection(fields);
            (!fields.is_empty()).then(|| Entry { manager: entry.manager.clone(), time: String::new(), fields })
        };
        Self(self.0.iter().filter_map(part_of).collect())
    }
}

fn last_applied(object: &Value) -> &str {
    text_of(&object["metadata"]["annotations"][LAST_APPLIED])
}

/// So that a later client-side apply finds the right file there. It is left out if it does not fit.
fn refresh_last_applied(object: &mut Value, manifest: &Value) {
    const MAX_ANNOTATION_BYTES: usize = 256 * 1024;
    if last_applied(object).is_empty() {
        return;
    }
    let mut manifest = manifest.clone();
    if let Some(annotations) = manifest.pointer_mut("/metadata/annotations") {
        put(annotations, LAST_APPLIED, Value::Null);
    }
    put_in(object, "metadata.annotations", LAST_APPLIED, (go_json(&manifest) + "\n").into());
    let annotations = entries_of(&object["metadata"]["annotations"]);
    if annotations.map(|(key, value)| key.len() + text_of(value).len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        put_in(object, "metadata.annotations", LAST_APPLIED, Value::Null);
    }
}
