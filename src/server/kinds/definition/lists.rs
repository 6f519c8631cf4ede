//! How a schema says that a list or a map is merged.

use super::structural::{has_keyword, must_be};
use crate::server::validation::node::Node;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::HashSet;

pub const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";

pub fn check(schema: Node) {
    check_marker(schema, MAP_TYPE, "object", &["atomic", "granular"]);
    check_marker(schema, LIST_TYPE, "array", &["atomic", "set", "map"]);
    if has_keyword(schema, LIST_KEYS) {
        must_be(schema.get(LIST_TYPE), "map", &format!("if {LIST_KEYS} is non-empty"));
    }
    let list_type = schema.text_at(LIST_TYPE);
    match list_type {
        "set" if schema.text_at("type") == "array" => check_atomic(schema.get("items")),
        "map" => check_keys(schema),
        _ => {}
    }
    let nullable = schema.get("items.nullable");
    if matches!(list_type, "set" | "map") && nullable.is_true() {
        nullable.forbidden(&format!("cannot be nullable when {LIST_TYPE} is {list_type}"));
    }
}

fn check_marker(schema: Node, marker: &str, wanted_type: &str, choices: &[&str]) {
    if schema.has(marker) {
        must_be(schema.get("type"), wanted_type, &format!("if {marker} is specified"));
        schema.get(marker).one_of(choices);
    }
}

fn check_atomic(item: Node) {
    let marker = match item.text_at("type") {
        "array" if item.has(LIST_TYPE) => item.get(LIST_TYPE),
        "object" => item.get(MAP_TYPE),
        _ => return,
    };
    if marker.text() != "atomic" {
        let rule = format!("must be atomic as item of a list with {LIST_TYPE}=set");
        marker.invalid_as(item.value[LIST_TYPE].clone(), &rule);
    }
}

fn check_keys(list: Node) {
    let keys = list.get(LIST_KEYS);
    let item = list.get("items");
    if keys.len() == 0 {
        keys.required(&format!("must not be empty if {LIST_TYPE} is map"));
    }
    if !item.is_set() {
        return item.required(&format!("must have a schema if {LIST_TYPE} is map"));
    }
    if item.value.is_array() {
        return item
            .holding(&json!({"JSONSchemas": item.value}))
            .invalid(&format!("must only have a single schema if {LIST_TYPE} is map"));
    }
    let has_objects = item.text_at("type") == "object";
    if !has_objects {
        item.get("type").invalid(&format!("must be object if parent array's {LIST_TYPE} is map"));
    }
    let properties = item.get("properties");
    let mut seen = HashSet::new();
    for name in items_of(keys.value) {
        let key = properties.key(text_of(name));
        if has_objects && !key.is_set() {
            keys.invalid("entries must all be names of item properties");
        }
        if has_objects && matches!(key.text_at("type"), "array" | "object") {
            let rule = format!("must be a scalar type if parent array's {LIST_TYPE} is map");
            key.get("type").invalid_as(Value::from("object"), &rule);
        }
        if has_objects && !seen.insert(text_of(name)) {
            keys.invalid("must not contain duplicate entries");
        }
        if key.is_set() && !key.has("default") && !items_of(&item.value["required"]).contains(name) {
            let rule = format!("this property is in {LIST_KEYS}, so it must have a default or be a required property");
            key.get("default").required(&rule);
        }
        if key.get("nullable").is_true() {
            key.get("nullable").forbidden(&format!("this property is in {LIST_KEYS}, so it cannot be nullable"));
        }
    }
}
