//! A structural schema gives each field one type, outside any `allOf`, `anyOf`, `oneOf` or `not`.

use crate::server::validation::formats::regexp_error;
use crate::server::validation::node::Node;
use crate::value::{Value, entries_of, items_of, sort_by};

pub const KEEPS_UNKNOWN: &str = "x-kubernetes-preserve-unknown-fields";
pub const EMBEDDED: &str = "x-kubernetes-embedded-resource";
const INT_OR_STRING: &str = "x-kubernetes-int-or-string";

/// What may not stand in an alternative, and what it must be instead.
const ONLY_OUTSIDE: [(&str, &str); 12] = [
    ("type", "empty"),
    ("default", "undefined"),
    ("title", "empty"),
    ("description", "empty"),
    ("nullable", "false"),
    (KEEPS_UNKNOWN, "false"),
    (EMBEDDED, "false"),
    (INT_OR_STRING, "false"),
    ("x-kubernetes-list-map-keys", "empty"),
    ("x-kubernetes-list-type", "undefined"),
    ("x-kubernetes-map-type", "undefined"),
    ("x-kubernetes-validations", "empty"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Root,
    Item,
    Field,
}

/// Below `items` and `additionalProperties`, decoding leaves Go's zero values in.
pub fn has_keyword(schema: Node, keyword: &str) -> bool {
    match &schema.value[keyword] {
        Value::Null => false,
        _ if keyword == "default" => true,
        Value::Bool(flag) => *flag,
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(map) => !map.is_empty(),
        Value::Number(_) => true,
    }
}

/// Visits the schemas of a value's items and fields.
pub fn members(schema: Node, visit: &mut dyn FnMut(Node, Level)) {
    for (keyword, level) in [("items", Level::Item), ("additionalProperties", Level::Field)] {
        if schema.value[keyword].is_object() {
            visit(schema.get(keyword), level);
        }
    }
    for (_, property) in schema.get("properties").entries() {
        visit(property, Level::Field);
    }
}

/// Visits the alternatives: further schemas of the same value.
pub fn nested(schema: Node, visit: &mut dyn FnMut(Node)) {
    if schema.has("not") {
        visit(schema.get("not"));
    }
    for keyword in ["allOf", "oneOf", "anyOf"] {
        for alternative in schema.get(keyword).items() {
            visit(alternative);
        }
    }
}

pub fn check(root: Node) {
    let mut faults = root.set_aside(&|| {
        check_level(root, Level::Root);
        nested(root, &mut |alternative| check_complete(alternative, root));
    });
    sort_by(&mut faults, |a, b| a.to_string().cmp(&b.to_string()));
    root.report_all(&faults);
}

pub fn must_be(field: Node, wanted: &str, condition: &str) {
    let rule = format!("must be {wanted} {condition}");
    match field.text() {
        "" => field.required(&rule),
        found if found != wanted => field.invalid(&rule),
        _ => {}
    }
}

fn check_level(schema: Node, level: Level) {
    members(schema, &mut check_level);
    check_type(schema, level);
    check_pattern(schema);
    check_alternatives(schema, true);
    if schema.get(INT_OR_STRING).is_true() {
        for marker in [KEEPS_UNKNOWN, EMBEDDED].into_iter().filter(|marker| has_keyword(schema, marker)) {
            schema.get(marker).invalid(&format!("must be false if {INT_OR_STRING} is true"));
        }
    }
    if level == Level::Root {
        check_root(schema);
    }
    if schema.get(EMBEDDED).is_true() {
        check_embedded(schema);
    }
}

fn check_type(schema: Node, level: Level) {
    let kind = schema.get("type");
    if kind.text() == "array" && !schema.has("items") {
        schema.get("items").required("must be specified");
    }
    let needs_no_type = [EMBEDDED, INT_OR_STRING, KEEPS_UNKNOWN].iter().any(|marker| has_keyword(schema, marker));
    if kind.text().is_empty() && !needs_no_type {
        kind.required(match level {
            Level::Root => "must not be empty at the root",
            Level::Item => "must not be empty for specified array items",
            Level::Field => "must not be empty for specified object fields",
        });
    }
}

fn check_root(root: Node) {
    root.get("additionalProperties").forbid("must not be used at the root");
    if root.has("type") && root.text_at("type") != "object" {
        root.get("type").invalid("must be object at the root");
    }
    check_meta_types(root);
    let properties = root.get("properties");
    let metadata = properties.key("metadata");
    let is_allowed = |keyword: &str| match keyword {
        "type" | "default" | "example" | "externalDocs" => true,
        "properties" => entries_of(&metadata.value[keyword]).all(|(name, _)| name == "name" || name == "generateName"),
        _ => false,
    };
    if !entries_of(metadata.value).all(|(keyword, _)| is_allowed(keyword)) {
        metadata.forbidden(
            "must not specify anything other than name and generateName, but metadata is implicitly specified",
        );
    }
}

fn check_embedded(schema: Node) {
    must_be(schema.get("type"), "object", &format!("if {EMBEDDED} is true"));
    schema.get("additionalProperties").forbid(&format!("must not be used if {EMBEDDED} is set"));
    check_meta_types(schema);
    if !has_keyword(schema, KEEPS_UNKNOWN) && !has_keyword(schema, "properties") {
        schema.get("properties").required(&format!("must not be empty if {EMBEDDED} is true without {KEEPS_UNKNOWN}"));
    }
}

fn check_meta_types(resource: Node) {
    let properties = resource.get("properties");
    for (name, wanted) in [("kind", "string"), ("apiVersion", "string"), ("metadata", "object")] {
        let property = properties.key(name);
        if property.is_set() && property.text_at("type") != wanted {
            property.get("type").invalid(&format!("must be {wanted}"));
        }
    }
}

fn check_pattern(schema: Node) {
    let pattern = schema.get("pattern");
    if let Some(error) = regexp_error(pattern.text()) {
        pattern.invalid(&format!("must be a valid regular expression, but isn't: error parsing regexp: {error}"));
    } else if pattern.text().contains("\\p") || pattern.text().contains("\\P") {
        pattern.doubt("whether the pattern's Unicode classes exist");
    }
}

/// The `anyOf` that spells out an int-or-string may have types, in the schema itself or in its first `allOf`.
fn check_alternatives(schema: Node, may_spell_int_or_string: bool) {
    if !(may_spell_int_or_string && spells_int_or_string(schema)) {
        for alternative in schema.get("anyOf").items() {
            check_alternative(alternative, false);
        }
    }
    for (index, alternative) in schema.get("allOf").items().enumerate() {
        check_alternative(alternative, may_spell_int_or_string && index == 0);
    }
    schema.each("oneOf", |alternative| check_alternative(alternative, false));
    schema.with("not", |alternative| check_alternative(alternative, false));
}

fn spells_int_or_string(schema: Node) -> bool {
    let is_only = |alternative: &Value, name: &str| alternative["type"] == name && entries_of(alternative).count() == 1;
    matches!(items_of(&schema.value["anyOf"]), [first, second] if is_only(first, "integer") && is_only(second, "string"))
}

fn check_alternative(schema: Node, may_spell_int_or_string: bool) {
    check_pattern(schema);
    check_alternatives(schema, may_spell_int_or_string);
    schema.with("items", |item| check_alternative(item, false));
    let properties = schema.get("properties");
    for (_, property) in properties.entries() {
        check_alternative(property, false);
    }
    for (keyword, wanted) in ONLY_OUTSIDE.into_iter().filter(|(keyword, _)| has_keyword(schema, keyword)) {
        schema.get(keyword).forbidden(&format!("must be {wanted} to be structural"));
    }
    schema.get("additionalProperties").forbid("must be undefined to be structural");
    properties.key("metadata").forbid("must not be specified in a nested context");
}

/// What an alternative of the root names must be in the schema proper too.
fn check_complete(alternative: Node, schema: Node) {
    if !schema.is_set() {
        return schema.required(&format!("because it is defined in {}", alternative.field()));
    }
    nested(alternative, &mut |inner| check_complete(inner, schema));
    if alternative.has("items") {
        check_complete(alternative.get("items"), schema.get("items"));
    }
    for (name, property) in alternative.get("properties").entries() {
        check_complete(property, schema.get("properties").key(name));
    }
}
