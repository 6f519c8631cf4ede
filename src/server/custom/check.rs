//! Validation by an OpenAPI schema. On an update it ratchets: a value that did not change is not checked.

use super::{CEL_RULES, property, uses};
use crate::report::Subresource;
use crate::server::validation::formats::{canonical_time, parse_cidr, parse_ip};
use crate::server::validation::node::{Node, review};
use crate::server::{Fault, FaultKind};
use crate::value::{Map, Value, entries_of, equal, go_format, go_quote, items_of, text_of};
use std::collections::{HashMap, HashSet};

pub fn check(root: Node, schema: &Value, subresource: Option<Subresource>) {
    let old = root.is_update().then(|| root.old());
    match (subresource, root.value.get("status")) {
        (None, _) => check_value(root, schema, old),
        (Some(_), Some(_)) => {
            check_value(root.get("status"), &schema["properties"]["status"], old.and_then(|old| old.get("status")));
        }
        (Some(_), None) => {}
    }
    // Repeats are forgiven everywhere as long as the stored object has one anywhere.
    if old.is_none_or(|old| review(old, None, &|old| check_repeats(old, schema)).faults.is_empty()) {
        check_repeats(root, schema);
    }
    let blocks_cel = |kind| {
        use FaultKind::{Required, TooLong, TooMany, Unsupported, WrongType};
        matches!(kind, Required | TooLong | TooMany | Unsupported | WrongType)
    };
    if root.has_fault(blocks_cel) && uses(schema, CEL_RULES) {
        root.invalid_as(
            Value::Null,
            "some validation rules were not checked because the object was invalid; correct the existing errors to \
             complete validation",
        );
    }
}

/// `old` is the stored value that corresponds to this one, if any does.
fn check_value(node: Node, schema: &Value, old: Option<&Value>) {
    if !schema.is_object() || old.is_some_and(|old| equal(old, node.value)) {
        return;
    }
    if !node.is_set() && schema["nullable"] == true {
        return check_enum(node, schema);
    }
    check_type(node, schema);
    check_alternatives(node, schema);
    match node.value {
        Value::String(text) => check_string(node, text, schema),
        Value::Number(_) => check_number(node, schema),
        Value::Array(_) => check_list(node, schema, old),
        _ => {}
    }
    check_enum(node, schema);
    if let Value::Object(map) = node.value {
        check_map(node, map, schema, old);
    }
}

fn in_body(node: Node, rule: &str) -> String {
    format!("{} in body {rule}", node.field())
}

fn wrong_type(node: Node, expected: &str, found: &str) {
    let detail = in_body(node, &format!("must be of type {expected}: {}", go_quote(found)));
    node.report(FaultKind::WrongType, Some(found.into()), &detail);
}

fn check_type(node: Node, schema: &Value) {
    let expected =
        if schema["x-kubernetes-int-or-string"] == true { "integer,string" } else { text_of(&schema["type"]) };
    let found = match node.value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.as_f64().is_some_and(|number| number.fract() == 0.0) => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    if !(expected.is_empty() || expected.contains(found) || (expected, found) == ("number", "integer")) {
        wrong_type(node, expected, found);
    }
}

fn check_enum(node: Node, schema: &Value) {
    let choices = items_of(&schema["enum"]);
    if !choices.is_empty() && !choices.iter().any(|choice| equal(choice, node.value)) {
        let quoted: Vec<_> = choices.iter().map(|choice| go_quote(&go_format(choice))).collect();
        let detail = format!("supported values: {}", quoted.join(", "));
        node.report(FaultKind::Unsupported, Some(node.value.clone()), &detail);
    }
}

/// `anyOf`, `oneOf`, `allOf` and `not`. Where no alternative fits, the server also gives the faults of the nearest.
/// Each alternative is tried only once, or nested ones would take exponential time.
fn check_alternatives(node: Node, schema: &Value) {
    let faults_by = |schema: &Value| node.set_aside(&|| check_value(node, schema, None));
    let tried = |keyword| items_of(&schema[keyword]).iter().map(faults_by).collect::<Vec<_>>();
    let fitting = |results: &[Vec<Fault>]| results.iter().filter(|faults| faults.is_empty()).count();
    let refuse = |rule: &str| node.report_unplaced(&format!("{} {rule}", go_quote(&node.field())));
    let (any, one, all) = (tried("anyOf"), tried("oneOf"), tried("allOf"));
    if let (Some(first), 0) = (any.first(), fitting(&any)) {
        refuse("must validate at least one schema (anyOf)");
        node.report_all(first);
    }
    match (one.first(), fitting(&one)) {
        (None, _) | (_, 1) => {}
        (Some(first), 0) => {
            refuse("must validate one and only one schema (oneOf). Found none valid");
            node.report_all(first);
        }
        (_, count) => {
            refuse(&format!("must validate one and only one schema (oneOf). Found {count} valid alternatives"))
        }
    }
    all.iter().for_each(|faults| node.report_all(faults));
    if fitting(&all) < all.len() {
        let none = if fitting(&all) == 0 { ". None validated" } else { "" };
        refuse(&format!("must validate all the schemas (allOf){none}"));
    }
    if schema.get("not").is_some_and(|schema| faults_by(schema).is_empty()) {
        refuse("must not validate the schema (not)");
    }
}

fn limit(schema: &Value, keyword: &str) -> Option<usize> {
    usize::try_from(schema[keyword].as_u64()?).ok()
}

fn check_string(node: Node, text: &str, schema: &Value) {
    let length = text.chars().count();
    if let Some(most) = limit(schema, "maxLength").filter(|most| length > *most) {
        node.too_long(most);
    } else if let Some(least) = limit(schema, "minLength").filter(|least| length < *least) {
        node.invalid(&in_body(node, &format!("should be at least {least} chars long")));
    }
    let format = text_of(&schema["format"]);
    let fits = match format {
        "date-time" | "datetime" => canonical_time(&text.to_uppercase(), 0).is_ok(),
        "ipv4" => parse_ip(text).is_some() && text.contains('.'),
        "ipv6" => parse_ip(text).is_some() && text.contains(':'),
        "cidr" => parse_cidr(text).is_some(),
        _ => true,
    };
    if !fits {
        wrong_type(node, format, text);
    }
}

fn check_number(node: Node, schema: &Value) {
    let number = node.value.as_f64().unwrap_or_default();
    let is_multiple = |step: f64| ((number / step).round() - number / step).abs() < 1e-9;
    // Against an integer, the server cuts the fraction off every bound.
    let bound =
        |keyword| schema[keyword].as_f64().map(|bound: f64| if node.value.is_i64() { bound.trunc() } else { bound });
    match bound("multipleOf") {
        Some(step) if step <= 0.0 => {
            node.invalid_as(0.into(), &format!("factor MultipleOf declared for {} must be positive: 0", node.field()));
        }
        Some(step) if !is_multiple(step) => node.invalid(&in_body(node, &format!("should be a multiple of {step}"))),
        _ => {}
    }
    for (keyword, exclusive, side, sign) in
        [("minimum", "exclusiveMinimum", "greater", 1.0), ("maximum", "exclusiveMaximum", "less", -1.0)]
    {
        let Some(bound) = bound(keyword) else { continue };
        let margin = (number - bound) * sign;
        let or_equal = if schema[exclusive] == true { "" } else { " or equal to" };
        if margin < 0.0 || (margin == 0.0 && or_equal.is_empty()) {
            node.invalid(&in_body(node, &format!("should be {side} than{or_equal} {bound}")));
        }
    }
}

fn check_count(node: Node, count: usize, schema: &Value, [least, most, noun]: [&str; 3]) {
    if let Some(least) = limit(schema, least).filter(|least| count < *least) {
        node.invalid_as(count.into(), &in_body(node, &format!("should have at least {least} {noun}")));
    }
    if let Some(most) = limit(schema, most).filter(|most| count > *most) {
        node.too_many(count, most);
    }
}

/// Only the items of a list of type `map` correspond to stored items.
fn check_list(list: Node, schema: &Value, old: Option<&Value>) {
    let stored = old.filter(|_| schema["x-kubernetes-list-type"] == "map").map_or(&[][..], items_of);
    let stored: HashMap<_, _> = stored.iter().map(|item| (identity(item, schema).to_string(), item)).collect();
    for item in list.items() {
        let old = if stored.is_empty() { None } else { stored.get(&identity(item.value, schema).to_string()) };
        check_value(item, &schema["items"], old.copied());
    }
    check_count(list, list.len(), schema, ["minItems", "maxItems", "items"]);
}

fn check_map(node: Node, map: &Map, schema: &Value, old: Option<&Value>) {
    let faults = node.fault_count();
    check_count(node, map.len(), schema, ["minProperties", "maxProperties", "properties"]);
    if node.fault_count() > faults {
        return;
    }
    for key in map.keys() {
        if let Some(schema) = property(schema, key) {
            check_value(node.property(key), schema, old.and_then(|old| old.get(key)));
        }
    }
    for key in items_of(&schema["required"]).iter().map(text_of).filter(|key| !map.contains_key(*key)) {
        node.property(key).required("");
    }
}

/// What tells an item from the others in a list of type `set` or `map`.
fn identity(item: &Value, list_schema: &Value) -> Value {
    let keys = items_of(&list_schema["x-kubernetes-list-map-keys"]).iter().map(text_of);
    let mut identity = match list_schema["x-kubernetes-list-type"] == "map" {
        true => Value::Object(keys.filter_map(|key| Some((key.into(), item.get(key)?.clone()))).collect()),
        false => item.clone(),
    };
    identity.sort_all_objects();
    identity
}

fn check_repeats(node: Node, schema: &Value) {
    if matches!(text_of(&schema["x-kubernetes-list-type"]), "set" | "map") {
        let (mut seen, mut reported) = (HashSet::new(), HashSet::new());
        for item in node.items() {
            let identity = identity(item.value, schema);
            if !seen.insert(identity.to_string()) && reported.insert(identity.to_string()) {
                item.report(FaultKind::Duplicate, Some(identity), "");
            }
        }
    }
    node.items().for_each(|item| check_repeats(item, &schema["items"]));
    for (key, _) in entries_of(node.value) {
        match (schema["properties"].get(key), schema.get("additionalProperties")) {
            (Some(schema), _) => check_repeats(node.property(key), schema),
            (None, Some(schema)) => check_repeats(node.key(key), schema),
            (None, None) => {}
        }
    }
}
