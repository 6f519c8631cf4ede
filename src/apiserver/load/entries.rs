//! Gives each pasted object its place in the store.

use super::warnings::{Topic, Warnings};
use crate::apiserver::names::free_name;
use crate::apiserver::object::Identity;
use crate::apiserver::store::{Key, Store};
use crate::report::Problem;
use crate::schema::kinds::Kind;
use crate::text::{self, Places};
use crate::value::{Path, Value, text_of};
use std::collections::HashMap;
use std::sync::Arc;

/// One pasted object on its way into the store.
pub struct Entry {
    pub source: text::Object,
    pub key: Key,
    pub uid: String,
}

/// What is wrong with a paste, and in which field of which object.
pub struct Flaw {
    message: String,
    document: usize,
    path: Path,
}

impl Flaw {
    pub fn new(object: &text::Object, field: &Path, message: String) -> Self {
        Self { message, document: object.document, path: Path([&object.path.0[..], &field.0].concat()) }
    }

    pub fn problem(self, text: &str) -> Problem {
        Problem { line: Places::of_outputs(text).line_of(self.document, &self.path), ..Problem::new(self.message) }
    }
}

pub fn is_from_cluster(object: &Value) -> bool {
    let metadata = &object["metadata"];
    metadata["uid"].is_string()
        && (metadata["resourceVersion"].is_string() || metadata["creationTimestamp"].is_string())
}

/// Gives each object its place in the store. Outputs that overlap may hold one object twice.
pub fn place(objects: Vec<text::Object>, store: &mut Store, warnings: &mut Warnings) -> Result<Vec<Entry>, Flaw> {
    let mut entries: Vec<Entry> = Vec::with_capacity(objects.len());
    let mut holders = HashMap::new();
    for source in objects {
        let Some(kind) = store.kinds.of(&source.value) else { continue };
        let identity = pasted_name(store, kind, &source.value);
        let uid = text_of(&source.value["metadata"]["uid"]).to_string();
        let flaw = |message| Flaw::new(&source, &Path::of(&["metadata", "uid"]), message);
        let key = store.reserve(identity);
        let id = &store.identity(key).id;
        let holder = if uid.is_empty() { key.index() } else { *holders.entry(uid.clone()).or_insert(key.index()) };
        if let Some(other) = entries.get(holder).filter(|other| other.key != key && store.identity(other.key).id != *id)
        {
            let other = &store.identity(other.key).id;
            return Err(flaw(format!(
                "{id} and {other} have the same `metadata.uid`, `{uid}`. Each object needs its own."
            )));
        }
        match entries.get_mut(key.index()) {
            Some(earlier) if !earlier.uid.is_empty() && !uid.is_empty() && earlier.uid != uid => {
                return Err(flaw(format!("{id} is in the paste twice, each time with another `metadata.uid`.")));
            }
            Some(earlier) => {
                warnings
                    .add(Topic::Repeated, Some(key), || format!("{id} is in the paste twice. The later one counts."));
                let uid = if uid.is_empty() { std::mem::take(&mut earlier.uid) } else { uid };
                *earlier = Entry { source, key, uid };
            }
            None => entries.push(Entry { source, key, uid }),
        }
    }
    Ok(entries)
}

pub fn note_placement(entries: &[Entry], store: &Store, warnings: &mut Warnings) {
    let names_none = |entry: &&Entry| text_of(&entry.source.value["metadata"]["namespace"]).is_empty();
    let mut placed = entries.iter().filter(names_none).filter(|entry| store.identity(entry.key).kind.namespaced);
    let Some(first) = placed.next() else { return };
    warnings.add(Topic::Placed, Some(first.key), || match (store.label(first.key), placed.count()) {
        (only, 0) => format!("{only} names no namespace, so it was put in `default`."),
        (first, more) => format!("{first} and {more} more name no namespace, so they were put in `default`."),
    });
}

/// Where a pasted object is stored. One that has only a `generateName` gets the next such name.
pub fn pasted_name(store: &Store, kind: &Arc<Kind>, object: &Value) -> Identity {
    let identity = Identity::of_manifest(kind, object, "default");
    let prefix = text_of(&object["metadata"]["generateName"]);
    if !identity.name.is_empty() || prefix.is_empty() {
        return identity;
    }
    Identity::new(kind, &identity.namespace, &free_name(store, kind, &identity.namespace, prefix))
}
