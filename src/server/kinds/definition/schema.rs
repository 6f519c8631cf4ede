//! The schema inside a definition, which must be structural.

use crate::server::custom;
use crate::server::validation::node::Node;
use crate::value::{Value, go_quote, items_of, text_of};

pub const EXPRESSIONS: &str = "whether the schema's rules and patterns compile, and what the rules cost";
const LIST_TYPE: &str = "x-kubernetes-list-type";
const LIST_KEYS: &str = "x-kubernetes-list-map-keys";
const MAP_TYPE: &str = "x-kubernetes-map-type";
const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
const EMBEDDED: &str = "x-kubernetes-embedded-resource";

pub fn check(root: Node) {
    if root.is_update() && root.value == root.old() {
        return;
    }
    if root.get("nullable").is_true() {
        root.get("nullable").forbidden("nullable cannot be true at the root");
    }
    let faults = root.fault_count();
    root.get("additionalProperties").forbid("must not be used at the root");
    if root.has("type") && root.text_at("type") != "object" {
        root.get("type").invalid("must be object at the root");
    }
    walk(root, "at the root", &check_structure);
    if root.fault_count() == faults {
        walk(root, "", &|schema, _| custom::check_default(schema.get("default"), schema.value));
    }
    walk(root, "", &|schema, _| check_keywords(schema));
}

/// `place` ends the complaint about a missing type.
fn walk(schema: Node, place: &str, visit: &dyn Fn(Node, &str)) {
    const IN_OBJECT: &str = "for specified object fields";
    visit(schema, place);
    for (_, property) in schema.get("properties").entries() {
        walk(property, IN_OBJECT, visit);
    }
    for (field, place) in [("items", "for specified array items"), ("additionalProperties", IN_OBJECT)] {
        if schema.value[field].is_object() {
            walk(schema.get(field), place, visit);
        }
    }
}

fn check_structure(schema: Node, place: &str) {
    let kind = schema.get("type");
    if kind.text() == "array" && !schema.has("items") {
        schema.get("items").required("must be specified");
    }
    if schema.get(EMBEDDED).is_true() {
        must_be(kind, "object", &format!("if {EMBEDDED} is true"));
    } else if !kind.is_set()
        && !schema.get("x-kubernetes-int-or-string").is_true()
        && !schema.get(KEEPS_UNKNOWN).is_true()
    {
        kind.required(&format!("must not be empty {place}"));
    }
}

fn must_be(field: Node, wanted: &str, condition: &str) {
    let rule = format!("must be {wanted} {condition}");
    match field.text() {
        "" => field.required(&rule),
        found if found != wanted => field.invalid(&rule),
        _ => {}
    }
}

fn check_keywords(schema: Node) {
    let kind = schema.get("type");
    let format = schema.get("format");
    kind.one_of(&["array", "boolean", "integer", "number", "object", "string"]);
    for keyword in ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"] {
        schema.get(keyword).forbid(&format!("{keyword} is not supported"));
    }
    schema
        .get("uniqueItems")
        .forbid("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
    if schema.has("properties") && schema.value["additionalProperties"] != true {
        schema.get("additionalProperties").forbid("additionalProperties and properties are mutual exclusive");
    }
    if schema.value[KEEPS_UNKNOWN] == false {
        schema.get(KEEPS_UNKNOWN).invalid("must be true or undefined");
    }
    for (marker, wanted, choices) in
        [(MAP_TYPE, "object", &["atomic", "granular"][..]), (LIST_TYPE, "array", &["atomic", "set", "map"])]
    {
        if schema.has(marker) {
            must_be(kind, wanted, &format!("if {marker} is specified"));
            schema.get(marker).one_of(choices);
        }
    }
    if schema.has(LIST_KEYS) {
        must_be(schema.get(LIST_TYPE), "map", &format!("if {LIST_KEYS} is non-empty"));
    }
    if schema.text_at(LIST_TYPE) == "map" {
        check_keys(schema);
    }
    if kind.text() == "string"
        && format.is_set()
        && !custom::is_known_format(format.text())
        && format.old() != format.value
    {
        format.warn_plainly(&format!("unrecognized format {}", go_quote(format.text())));
    }
    for keyword in ["pattern", "x-kubernetes-validations"].into_iter().filter(|keyword| schema.has(keyword)) {
        schema.get(keyword).doubt(EXPRESSIONS);
    }
    if schema.has("x-kubernetes-int-or-string") {
        return;
    }
    for keyword in ["allOf", "anyOf", "oneOf", "not"] {
        schema.with(keyword, |alternatives| alternatives.doubt("whether the alternatives keep the schema structural"));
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
    if item.text_at("type") != "object" {
        return item.get("type").invalid(&format!("must be object if parent array's {LIST_TYPE} is map"));
    }
    let properties = item.get("properties");
    for name in items_of(keys.value) {
        let key = properties.key(text_of(name));
        if !key.is_set() {
            keys.invalid("entries must all be names of item properties");
            continue;
        }
        if matches!(key.text_at("type"), "array" | "object") {
            let rule = format!("must be a scalar type if parent array's {LIST_TYPE} is map");
            key.get("type").invalid_as(Value::from("object"), &rule);
        }
        if !key.has("default") && !items_of(&item.value["required"]).contains(name) {
            key.get("default").required(&format!(
                "this property is in {LIST_KEYS}, so it must have a default or be a required property"
            ));
        }
    }
}
