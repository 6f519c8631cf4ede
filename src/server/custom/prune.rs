//! Dropping what a schema does not know, and adding its defaults.

use super::schema::property;
use crate::schema::{Definition, Release};
use crate::server::AdjustmentKind;
use crate::server::decode::{Decoder, Decoding, Trail};
use crate::value::{Path, Value, entries_of};

/// Defaults within defaults multiply. An object with more than this is too large to store anyway.
const MAX_DEFAULT_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Copy, PartialEq)]
enum Unknown {
    Dropped,
    Kept,
}

pub fn decode(object: &mut Value, definition: Option<&Definition>, decoding: &mut Decoding) {
    decoding.decode_metadata(object, &Trail::Root);
    if let Some(Definition { root, .. }) = definition {
        prune(object, root, Unknown::Dropped, &Trail::Root, decoding);
    }
}

/// Drops from an object what the schema does not know, and tells where.
pub fn drop_unknown(release: &'static Release, object: &mut Value, schema: &Value) -> Vec<Path> {
    drop_unknown_at(release, object, schema, &Trail::Root)
}

pub(super) fn drop_unknown_at(
    release: &'static Release,
    value: &mut Value,
    schema: &Value,
    trail: &Trail,
) -> Vec<Path> {
    let mut decoding = Decoding::new(Decoder::Json, release);
    prune(value, schema, Unknown::Dropped, trail, &mut decoding);
    let dropped = decoding.adjustments.into_iter().filter(|adjustment| adjustment.kind == AdjustmentKind::UnknownField);
    dropped.map(|adjustment| adjustment.path).collect()
}

fn prune(value: &mut Value, schema: &Value, inherited: Unknown, trail: &Trail, decoding: &mut Decoding) {
    let keeps = schema["x-kubernetes-preserve-unknown-fields"] == true || schema.get("$ref").is_some();
    let unknown = if keeps { Unknown::Kept } else { inherited };
    let is_embedded = schema["x-kubernetes-embedded-resource"] == true;
    if is_embedded && !matches!(trail, Trail::Root) {
        decoding.decode_metadata(value, trail);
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
            if let Some(kind) = dropped {
                decoding.note(&trail, kind);
            }
            dropped.is_none()
        }),
        _ => {}
    }
}

fn is_unset(value: &Value, schema: &Value) -> bool {
    value.is_null() && schema.is_object() && schema["nullable"] != true
}

pub fn apply_defaults(object: &mut Value, schema: &Value) {
    fill_within(object, schema, &mut { MAX_DEFAULT_BYTES });
}

fn fill_within(value: &mut Value, schema: &Value, room: &mut usize) {
    let mut default_of = |schema: &Value| {
        if *room == 0 {
            return None;
        }
        let default = schema.get("default")?;
        *room = room.saturating_sub(default.to_string().len());
        Some(default.clone())
    };
    if is_unset(value, schema) {
        *value = default_of(schema).unwrap_or_default();
    }
    match value {
        Value::Array(items) => {
            for item in items {
                fill_within(item, &schema["items"], room);
            }
        }
        Value::Object(map) => {
            for (key, property) in entries_of(&schema["properties"]) {
                if !map.contains_key(key) {
                    map.extend(default_of(property).map(|default| (key.clone(), default)));
                }
            }
            for (key, child) in map {
                if let Some(schema) = property(schema, key) {
                    fill_within(child, schema, room);
                }
            }
        }
        _ => {}
    }
}

/// `apiVersion`, `kind` and `metadata` belong to the server in the object itself and in those that it embeds.
fn is_object_field(key: &str) -> bool {
    matches!(key, "apiVersion" | "kind" | "metadata")
}
