//! The Kubernetes objects in a text's documents.

use crate::value::{Map, Path, Value, text_of};

/// No real kind or apiVersion is longer, and each item of a typed list gets a copy of both.
const MAX_NAME_BYTES: usize = 320;

/// One object, and where in the text it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub value: Value,
    pub document: usize,
    pub path: Path,
}

/// Replaces each List by its items. The items of a typed list, such as a PodList, get its kind and apiVersion.
pub fn objects(documents: Vec<Value>) -> Vec<Object> {
    let mut found = Vec::new();
    for (document, value) in documents.into_iter().enumerate() {
        flatten(Object { value, document, path: Path::root() }, &mut found);
    }
    found
}

/// Whether a document is a `List`, or a typed one such as a PodList. A kind may end in "List" without being one.
pub fn is_list(document: &Value) -> bool {
    let is_name = |field| text_of(&document[field]).len() <= MAX_NAME_BYTES;
    let has_items = matches!(document.get("items"), Some(Value::Array(_) | Value::Null));
    has_items && text_of(&document["kind"]).ends_with("List") && is_name("kind") && is_name("apiVersion")
}

fn flatten(mut object: Object, found: &mut Vec<Object>) {
    if !is_list(&object.value) {
        return found.push(object);
    }
    let item_kind = text_of(&object.value["kind"]).strip_suffix("List").unwrap_or_default().to_owned();
    let Value::Array(items) = object.value["items"].take() else { return };
    let path = object.path.key("items");
    for (index, item) in items.into_iter().enumerate() {
        let value = typed(item, &object.value["apiVersion"], &item_kind);
        flatten(Object { value, document: object.document, path: path.index(index) }, found);
    }
}

fn typed(item: Value, api_version: &Value, kind: &str) -> Value {
    match item {
        Value::Object(fields) if !kind.is_empty() && !fields.contains_key("kind") => {
            let mut object = Map::new();
            object.insert("apiVersion".into(), text_of(api_version).into());
            object.insert("kind".into(), kind.into());
            object.extend(fields);
            Value::Object(object)
        }
        item => item,
    }
}
