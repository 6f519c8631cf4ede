//! Gives each pasted object its place in the store.

use super::warnings::{Topic, Warnings};
use crate::apiserver::names::free_name;
use crate::apiserver::object::Identity;
use crate::apiserver::store::{Key, Store};
use crate::report::Problem;
use crate::report::listing;
use crate::schema::kinds::Kind;
use crate::text::{self, Places};
use crate::value::{Path, Value, text_of};
use std::collections::HashMap;
use std::sync::Arc;

/// One pasted object on its way into the store.
pub struct PastedObject {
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
        let line = Places::of_outputs(text).line_of(self.document, &self.path);
        Problem { line, ..Problem::new(self.message) }
    }
}

pub fn is_from_cluster(object: &Value) -> bool {
    let metadata = &object["metadata"];
    metadata["uid"].is_string()
        && (metadata["resourceVersion"].is_string() || metadata["creationTimestamp"].is_string())
}

/// Gives each object its place in an empty store, so that its key is its index in the result. Outputs that overlap may
/// hold one object twice.
pub fn place(
    objects: Vec<text::Object>,
    store: &mut Store,
    warnings: &mut Warnings,
) -> Result<Vec<PastedObject>, Flaw> {
    let mut placed: Vec<PastedObject> = Vec::with_capacity(objects.len());
    let mut holders_of_uids: HashMap<String, Key> = HashMap::new();
    for source in objects {
        let Some(kind) = store.kinds.of(&source.value) else { continue };
        let identity = pasted_name(store, kind, &source.value);
        let key = store.reserve(identity);
        let id = &store.identity(key).id;
        let uid = text_of(&source.value["metadata"]["uid"]).to_string();
        let flaw = |message| Flaw::new(&source, &Path::of(&["metadata", "uid"]), message);
        if !uid.is_empty() {
            let holder = &store.identity(*holders_of_uids.entry(uid.clone()).or_insert(key)).id;
            if holder != id {
                let message =
                    format!("{id} and {holder} have the same `metadata.uid`, `{uid}`. Each object needs its own.");
                return Err(flaw(message));
            }
        }
        let Some(earlier) = placed.get_mut(key.index()) else {
            placed.push(PastedObject { source, key, uid });
            continue;
        };
        if !earlier.uid.is_empty() && !uid.is_empty() && earlier.uid != uid {
            return Err(flaw(format!("{id} is in the paste twice, each time with another `metadata.uid`.")));
        }
        warnings.add(Topic::Repeated, Some(key), || format!("{id} is in the paste twice. The later one counts."));
        earlier.source = source;
        if !uid.is_empty() {
            earlier.uid = uid;
        }
    }
    Ok(placed)
}

pub fn has_namespace(object: &Value) -> bool {
    !text_of(&object["metadata"]["namespace"]).is_empty()
}

pub fn note_placement(objects: &[PastedObject], store: &Store, warnings: &mut Warnings) {
    let lacks_namespace =
        |object: &&PastedObject| store.identity(object.key).kind.namespaced && !has_namespace(&object.source.value);
    let mut in_default = objects.iter().filter(lacks_namespace);
    let Some(first) = in_default.next() else { return };
    let mut labels = vec![store.label(first.key)];
    labels.extend(in_default.map(|object| store.label(object.key)));
    warnings.add(Topic::Placed, Some(first.key), || match labels.as_slice() {
        [only] => format!("{only} names no namespace, so it was put in `default`."),
        _ => format!("{} name no namespace, so they were put in `default`.", listing(&labels)),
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
