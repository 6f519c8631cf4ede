//! Recording a write: whoever sets a field takes it from those who had it, and a field that goes has no owner.

use super::entries::{Entry, Manager, Operation, Owners};
use crate::patch::FieldSet;
use crate::patch::apply::FieldChanges;
use crate::schema::{Layout, Release, group_of};
use crate::value::Value;
use std::collections::HashMap;

/// The server's own fields, which nobody owns.
const UNOWNED: [&str; 11] = [
    "apiVersion",
    "kind",
    "metadata",
    "metadata.name",
    "metadata.namespace",
    "metadata.creationTimestamp",
    "metadata.selfLink",
    "metadata.uid",
    "metadata.generation",
    "metadata.managedFields",
    "metadata.resourceVersion",
];
const MAX_UPDATERS: usize = 10;

/// One write to one endpoint.
#[derive(Clone)]
pub struct Tracker<'a> {
    pub release: &'static Release,
    pub layout: Layout<'a>,
    pub kind: &'a str,
    /// The fields that this endpoint does not write.
    pub ignored: &'a [&'a str],
    pub manager: Manager,
    pub now: &'a str,
}

impl Tracker<'_> {
    pub fn changes(&self, old: &Value, new: &Value) -> FieldChanges {
        let mut changes = FieldChanges::between(old, new, self.layout);
        for field in self.ignored {
            changes.set.remove_within(field);
        }
        for field in self.ignored {
            changes.removed.remove_within(field);
        }
        changes.set = ownable(changes.set);
        changes
    }

    /// Any write but an apply. It never conflicts.
    pub fn record(&self, owners: &mut Owners, changes: FieldChanges) {
        self.bring_up_to_date(owners);
        owners.give_up(&changes);
        if !changes.set.is_empty() {
            let mut fields = owners.take(&self.manager).map(|entry| entry.fields).unwrap_or_default();
            fields.add(&changes.set);
            owners.0.push(Entry { manager: self.manager.clone(), time: self.now.into(), fields });
        }
        owners.fold_old_updates();
    }

    /// Drops the entries of versions that the server no longer knows, and fits the rest to the schema.
    pub(super) fn bring_up_to_date(&self, owners: &mut Owners) {
        let group = group_of(&self.manager.api_version);
        let is_known = |version: &str| group_of(version) == group || self.release.kind(version, self.kind).is_some();
        owners.0.retain(|entry| is_known(&entry.manager.api_version));
        for entry in &mut owners.0 {
            entry.fields.fit_to(self.layout);
        }
    }
}

pub(super) fn ownable(mut fields: FieldSet) -> FieldSet {
    for field in UNOWNED {
        fields.remove(&FieldSet::of_field(field));
    }
    fields
}

impl Owners {
    pub fn give_up(&mut self, changes: &FieldChanges) {
        self.0.retain_mut(|entry| {
            entry.fields.remove(&changes.set);
            entry.fields.remove(&changes.removed);
            !entry.fields.is_empty()
        });
    }

    /// Past ten updaters, the oldest of each version become one: `ancient-changes`.
    fn fold_old_updates(&mut self) {
        let is_update = |entry: &Entry| entry.manager.operation == Operation::Update;
        let mut excess = self.0.iter().filter(|entry| is_update(entry)).count().saturating_sub(MAX_UPDATERS);
        if excess == 0 {
            return;
        }
        let mut entries = Vec::<Entry>::new();
        let mut oldest = HashMap::new();
        for entry in self.sorted(&|entry| format!("{}\0{}", entry.time, entry.manager.id())) {
            let version = entry.manager.api_version.as_str();
            let folds = excess > 0 && is_update(entry);
            let position = if folds { *oldest.entry(version).or_insert(entries.len()) } else { entries.len() };
            let Some(bucket) = entries.get_mut(position) else {
                entries.push(entry.clone());
                continue;
            };
            bucket.manager = Manager { name: "ancient-changes".into(), subresource: None, ..entry.manager.clone() };
            bucket.fields.add(&entry.fields);
            bucket.time.clone_from(&entry.time);
            excess -= 1;
        }
        self.0 = entries;
    }
}
