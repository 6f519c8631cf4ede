//! From sets of fields to places in one object.

use super::element::{self, field_name, parts};
use super::field_set::FieldSet;
use crate::schema::Layout;
use crate::value::edit::{put, put_in};
use crate::value::{Map, Path, Value, entries_of};
use std::collections::HashMap;

/// A field of the object that at least one of the sets has.
pub struct Located {
    pub path: Path,
    /// As the server's messages spell it.
    pub field: String,
    /// It has no parts with owners of their own.
    pub whole: bool,
    /// The positions of the sets that have it.
    pub holders: Vec<usize>,
}

/// In the object's order, so that a field comes before those within it.
pub fn locate(sets: &[&FieldSet], object: &Value, layout: Layout) -> Vec<Located> {
    let mut found = Vec::new();
    collect(&sets.iter().copied().enumerate().collect::<Vec<_>>(), object, layout, (&Path::root(), ""), &mut found);
    found
}

fn collect(sets: &[(usize, &FieldSet)], value: &Value, layout: Layout, at: (&Path, &str), found: &mut Vec<Located>) {
    let mut by_element: HashMap<&str, Vec<_>> = HashMap::new();
    for (holder, set) in sets {
        for (element, child) in &set.children {
            by_element.entry(element).or_default().push((*holder, child));
        }
    }
    if by_element.is_empty() {
        return;
    }
    for part in parts(value, layout) {
        let Some(sets) = by_element.get(part.element.as_str()) else { continue };
        let path = at.0.then(part.step());
        let field = [at.1, &element::spell(&part.element)].concat();
        let holders: Vec<_> = sets.iter().filter(|(_, set)| set.is_member).map(|(holder, _)| *holder).collect();
        if !holders.is_empty() {
            let whole = !part.layout.is_granular(part.value);
            found.push(Located { path: path.clone(), field: field.clone(), whole, holders });
        }
        collect(sets, part.value, part.layout, (&path, &field), found);
    }
}

/// What the owned `fields` of a custom resource give away of its schema: the lists that have keys, and the maps that
/// are atomic. Everything else is left open.
pub fn implied_schema(fields: &FieldSet, value: &Value) -> Value {
    let mut schema = Value::Object(Map::new());
    put(&mut schema, "x-kubernetes-preserve-unknown-fields", true.into());
    if fields.children.is_empty() && entries_of(value).next().is_some() {
        put(&mut schema, "x-kubernetes-map-type", "atomic".into());
    }
    let mut entry = FieldSet::default();
    let mut keys = Map::new();
    for (element, child) in &fields.children {
        match (field_name(element), element::identity(element)) {
            (Some(name), _) => put_in(&mut schema, "properties", name, implied_schema(child, &value[name])),
            (None, identity) => {
                keys.extend(identity.iter().flat_map(entries_of).map(|(key, _)| (key.clone(), Value::Null)));
                entry.add(child);
            }
        }
    }
    if !entry.is_empty() {
        put(&mut schema, "type", "array".into());
        put(&mut schema, "x-kubernetes-list-type", if keys.is_empty() { "set" } else { "map" }.into());
        put(&mut schema, "x-kubernetes-list-map-keys", keys.keys().cloned().collect());
        put(&mut schema, "items", implied_schema(&entry, &Value::Null));
    }
    schema
}
