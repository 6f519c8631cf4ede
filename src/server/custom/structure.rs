//! What the server checks besides a schema's keywords: list types, embedded objects, and the fields of `scale`.

use super::schema::identity;
use crate::schema::ScalePaths;
use crate::server::validation::formats::names::{dns_1035_label, path_segment};
use crate::server::validation::node::{Node, review};
use crate::server::validation::{FaultKind, metadata};
use crate::value::{Value, entries_of, go_format, text_of};
use std::collections::HashSet;

pub fn check(root: Node, schema: &Value) {
    walk(root, schema, &|node, schema| {
        if schema["x-kubernetes-embedded-resource"] == true && node.value.is_object() && node.value != node.object() {
            check_embedded(node);
        }
        if schema.get("$ref").is_some() {
            node.doubt("the part of the schema behind a `$ref`");
        }
    });
    let repeats = root.set_aside(&|| walk(root, schema, &check_repeats));
    // Repeats are forgiven everywhere as long as the stored object has one anywhere.
    if !repeats.is_empty()
        && review(root.release(), root.old(), None, &|old| walk(old, schema, &check_repeats)).faults.is_empty()
    {
        root.report_all(&repeats);
    }
}

fn walk(node: Node, schema: &Value, visit: &dyn Fn(Node, &Value)) {
    if !schema.is_object() {
        return;
    }
    visit(node, schema);
    for item in node.items() {
        walk(item, &schema["items"], visit);
    }
    for (key, _) in entries_of(node.value) {
        match schema["properties"].get(key) {
            Some(schema) => walk(node.property(key), schema, visit),
            None => walk(node.key(key), &schema["additionalProperties"], visit),
        }
    }
}

fn check_repeats(list: Node, schema: &Value) {
    let kind = if list.len() == 0 { "" } else { text_of(&schema["x-kubernetes-list-type"]) };
    if let Some(item) = list.items().find(|item| kind == "map" && item.is_set() && !item.value.is_object()) {
        return item.invalid("must be an object for an array of list-type map");
    }
    if !matches!(kind, "set" | "map") {
        return;
    }
    let mut seen = HashSet::new();
    let mut reported = HashSet::new();
    for item in list.items() {
        let identity = identity(item.value, schema);
        if !seen.insert(identity.to_string()) && reported.insert(identity.to_string()) {
            item.report(FaultKind::Duplicate, Some(identity), "");
        }
    }
}

pub fn check_embedded(object: Node) {
    let version = object.get("apiVersion");
    let kind = object.get("kind");
    for field in [version, kind] {
        match field.value {
            Value::Null => field.required(""),
            Value::String(text) if text.is_empty() => field.invalid("must not be empty"),
            Value::String(_) => {}
            _ => field.invalid("must be a string"),
        }
    }
    if version.text().matches('/').count() > 1 {
        version.invalid(&format!("unexpected GroupVersion string: {}", version.text()));
    }
    let complaints = dns_1035_label(&kind.text().to_ascii_lowercase()).join(",");
    if !kind.text().is_empty() && !complaints.is_empty() {
        kind.invalid(&format!("may have mixed case, but should otherwise match: {complaints}"));
    }
    metadata::check_fields(object.get("metadata"), path_segment);
}

pub fn check_scale(root: Node, paths: &ScalePaths, checks_spec: bool) {
    let counts = [checks_spec.then_some(&paths.spec_replicas), Some(&paths.status_replicas)];
    for path in counts.into_iter().flatten() {
        let count = root.get(path.trim_start_matches('.')).named(path);
        match count.value.as_i64() {
            None => check_type(count, 0.into(), "int64"),
            Some(..0) => count.invalid("should be a non-negative integer"),
            Some(0x8000_0000..) => count.invalid("should be less than or equal to 2147483647"),
            Some(_) => {}
        }
    }
    if let Some(path) = &paths.label_selector {
        let selector = root.get(path.trim_start_matches('.')).named(path);
        if !selector.value.is_string() {
            check_type(selector, "".into(), "string");
        }
    }
}

fn check_type(field: Node, zero: Value, expected: &str) {
    let found = match field.value {
        Value::Null => return,
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int64",
        Value::Number(_) => "float64",
        Value::String(_) => "string",
        Value::Array(_) => "[]interface {}",
        Value::Object(_) => "map[string]interface {}",
    };
    let shown = go_format(field.value);
    field.invalid_as(
        zero,
        &format!("{} accessor error: {shown} is of the type {found}, expected {expected}", field.field()),
    );
}
