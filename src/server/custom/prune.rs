//! Dropping what a schema does not know, and adding its defaults.

use super::{is_object_field, property};
use crate::schema::{self, Definition, Type};
use crate::server::AdjustmentKind;
use crate::server::decode::{Decoding, Trail};
use crate::value::{Value, entries_of};

#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Dropped,
    Kept,
}

pub fn decode(object: &mut Value, definition: Option<&Definition>, decoding: &mut Decoding) {
    decode_metadata(object, &Trail::Root, decoding);
    if let Some(Definition { root, .. }) = definition {
        prune(object, root, Unknown::Dropped, &Trail::Root, decoding);
    }
}

fn decode_metadata(object: &mut Value, trail: &Trail, decoding: &mut Decoding) {
    let Some(Type::Struct(any_kind)) = schema::resource("v1", "ConfigMap").map(|resource| &resource.root) else {
        return;
    };
    if let (Some(metadata), Some(field)) = (object.get_mut("metadata"), any_kind.get().field("metadata")) {
        decoding.decode(metadata, &field.ty, &Trail::Key(trail, "metadata"));
    }
}

fn prune(value: &mut Value, schema: &Value, inherited: Unknown, trail: &Trail, decoding: &mut Decoding) {
    let keeps = schema["x-kubernetes-preserve-unknown-fields"] == true || schema.get("$ref").is_some();
    let unknown = if keeps { Unknown::Kept } else { inherited };
    let is_embedded = schema["x-kubernetes-embedded-resource"] == true;
    if is_embedded && !matches!(trail, Trail::Root) {
        decode_metadata(value, trail, decoding);
    }
    let is_object = is_embedded || matches!(trail, Trail::Root);
    match value {
        Value::Array(items) => {
            for (index, item) in items.iter_mut().enumerate() {
                prune(item, &schema["items"], unknown, &Trail::Index(trail, index), decoding);
            }
        }
        Value::Object(map) => map.retain(|key, value| {
            let trail = Trail::Key(trail, key);
            let dropped = match property(schema, key) {
                _ if is_object && is_object_field(key) => None,
                Some(schema) if is_unset(value, schema) && schema.get("default").is_none() => {
                    Some(AdjustmentKind::EmptyDropped)
                }
                Some(schema) => {
                    prune(value, schema, Unknown::Dropped, &trail, decoding);
                    None
                }
                None => (unknown == Unknown::Dropped).then_some(AdjustmentKind::UnknownField),
            };
            dropped.inspect(|kind| decoding.note(&trail, *kind)).is_none()
        }),
        _ => {}
    }
}

fn is_unset(value: &Value, schema: &Value) -> bool {
    value.is_null() && schema.is_object() && schema["nullable"] != true
}

pub fn apply_defaults(value: &mut Value, schema: &Value) {
    if let Some(default) = schema.get("default").filter(|_| is_unset(value, schema)) {
        *value = default.clone();
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| apply_defaults(item, &schema["items"])),
        Value::Object(map) => {
            for (key, property) in entries_of(&schema["properties"]) {
                if let Some(default) = property.get("default").filter(|_| !map.contains_key(key)) {
                    map.insert(key.clone(), default.clone());
                }
            }
            for (key, child) in map {
                property(schema, key).inspect(|schema| apply_defaults(child, schema));
            }
        }
        _ => {}
    }
}
