//! The owners of each field of one object.

use super::entries::{Manager, Owners};
use crate::patch::FieldSet;
use crate::patch::apply::{self, Located, locate};
use crate::schema::{Definition, Layout, Release, Shape};
use crate::value::{Path, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct OwnedField {
    pub path: Path,
    /// All that is in the value goes with it. Otherwise only the map, list or entry as such is owned.
    pub whole: bool,
    pub managers: Vec<Manager>,
}

/// The fields that the object has and that someone owns, in its order. The error says how `managedFields` is malformed.
pub fn field_owners(
    release: &'static Release,
    object: &Value,
    definition: Option<&Definition>,
) -> Result<Vec<OwnedField>, String> {
    let implied = implied_schema(release, object, definition);
    let mut owners = Owners::of(object)?;
    let layout = layout_of(release, object, definition, implied.as_ref());
    for entry in &mut owners.0 {
        entry.fields.fit_to(layout);
    }
    Ok(owners.fields_in(object, layout))
}

impl Owners {
    pub(super) fn locate(&self, object: &Value, layout: Layout) -> Vec<Located> {
        locate(&self.0.iter().map(|entry| &entry.fields).collect::<Vec<_>>(), object, layout)
    }

    pub(super) fn fields_in(&self, object: &Value, layout: Layout) -> Vec<OwnedField> {
        let owned = |Located { path, whole, holders, .. }| {
            let managers = holders.into_iter().map(|holder| self.0[holder].manager.clone()).collect();
            OwnedField { path, whole, managers }
        };
        self.locate(object, layout).into_iter().map(owned).collect()
    }

    pub(super) fn all_fields(&self) -> FieldSet {
        let mut all = FieldSet::default();
        for entry in &self.0 {
            all.add(&entry.fields);
        }
        all
    }
}

/// For a custom resource that comes without its definition, what its `managedFields` tells of it.
pub fn implied_schema(release: &Release, object: &Value, definition: Option<&Definition>) -> Option<Value> {
    if definition.is_some() || release.kind_of(object).is_some() {
        return None;
    }
    let fields = Owners::of(object).ok()?.all_fields();
    (!fields.is_empty()).then(|| apply::implied_schema(&fields, object))
}

pub fn layout_of<'a>(
    release: &'static Release,
    object: &Value,
    definition: Option<&'a Definition>,
    implied: Option<&'a Value>,
) -> Layout<'a> {
    match implied {
        Some(root) => release.object_layout(Shape::Custom { node: root, root }),
        None => release.layout_of(object, definition),
    }
}
