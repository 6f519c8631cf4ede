//! The schema inside a definition: the order of its checks, and which keywords may stand where.

use super::structural::{self, EMBEDDED, KEEPS_UNKNOWN, has_keyword, nested};
use super::{lists, rules};
use crate::server::custom;
use crate::server::validation::node::Node;
use crate::value::{Value, entries_of, go_quote};

const UNSUPPORTED: [&str; 6] = ["id", "additionalItems", "patternProperties", "definitions", "dependencies", "$ref"];
const META_FIELDS: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// What the root may have beside a status subresource, by the names of Go's fields.
const BESIDE_STATUS: [&str; 22] = [
    "Description",
    "Type",
    "Format",
    "Title",
    "Maximum",
    "ExclusiveMaximum",
    "Minimum",
    "ExclusiveMinimum",
    "MaxLength",
    "MinLength",
    "Pattern",
    "MaxItems",
    "MinItems",
    "UniqueItems",
    "MultipleOf",
    "Required",
    "Items",
    "Properties",
    "ExternalDocs",
    "Example",
    "XPreserveUnknownFields",
    "XValidations",
];

/// What the schemas above one tell about it.
#[derive(Clone, Copy, Default)]
struct Place<'a> {
    is_root: bool,
    /// In the `apiVersion`, `kind` or `metadata` of an object.
    is_in_meta: bool,
    /// Which of these, if the object is the root.
    top_level_meta: Option<&'a str>,
    /// The outermost list or map whose members have no stored counterparts.
    uncorrelatable: Option<&'a str>,
    /// Rules are compiled only in a structural schema with sound defaults.
    compiles_rules: bool,
}

pub fn check(root: Node, has_status: bool) {
    if has_status {
        check_beside_status(root);
    }
    if root.is_update() && root.value == root.old() {
        return;
    }
    if root.get("nullable").is_true() {
        root.get("nullable").forbidden("nullable cannot be true at the root");
    }
    let faults = root.fault_count();
    let is_supported = !any_within(root, &is_unsupported);
    if is_supported {
        structural::check(root);
        if root.fault_count() == faults {
            check_defaults(root, true);
        }
    }
    let compiles_rules = is_supported && root.fault_count() == faults;
    walk(root, Place { is_root: true, compiles_rules, ..Place::default() });
    if !is_supported && root.fault_count() == faults {
        root.invalid_as("".into(), "OpenAPIV3Schema 'schema' is not supported");
    }
}

fn check_beside_status(root: Node) {
    let is_allowed = |keyword: &str| {
        let field = keyword.replace("-kubernetes-", "").replace('-', "");
        BESIDE_STATUS.iter().any(|allowed| allowed.eq_ignore_ascii_case(&field))
    };
    let condition = "at the root of the schema if the status subresource is enabled";
    if root.has("type") && root.text_at("type") != "object" {
        root.get("type").invalid(&format!("only \"object\" is allowed as the type {condition}"));
    } else if let Some((keyword, value)) = entries_of(root.value).find(|(keyword, _)| !is_allowed(keyword)) {
        let shown = Value::from_iter([(keyword.clone(), value.clone())]);
        root.invalid_as(shown, &format!("only [{}] fields are allowed {condition}", BESIDE_STATUS.join(" ")));
    }
}

fn is_unsupported(schema: Node) -> bool {
    UNSUPPORTED.iter().any(|keyword| has_keyword(schema, keyword))
        || has_keyword(schema, "$schema")
        || schema.value["items"].is_array()
        || schema.value[KEEPS_UNKNOWN] == false
}

fn any_within(schema: Node, test: &dyn Fn(Node) -> bool) -> bool {
    let mut is_found = test(schema);
    let mut search = |inner: Node| is_found = is_found || any_within(inner, test);
    structural::members(schema, &mut |member, _| search(member));
    nested(schema, &mut search);
    is_found
}

fn check_defaults(schema: Node, is_root: bool) {
    let is_resource = is_root || schema.get(EMBEDDED).is_true();
    if schema.has("default") {
        custom::check_default(schema.get("default"), schema.value, is_resource);
    }
    if schema.has("items") {
        check_defaults(schema.get("items"), false);
    }
    for (name, property) in schema.get("properties").entries() {
        if !(is_resource && name == "metadata") {
            check_defaults(property, false);
        }
    }
}

fn walk(schema: Node, place: Place) {
    let faults = schema.fault_count();
    check_keywords(schema, place);
    let is_resource = place.is_root || schema.get(EMBEDDED).is_true();
    let below = Place { is_root: false, ..place };
    if schema.value["additionalProperties"].is_object() {
        if place.is_in_meta && place.top_level_meta.is_none() {
            let rule = "must not be set inside additionalProperties applying to object metadata";
            schema.get("additionalProperties.default").forbid(rule);
        }
        walk(schema.get("additionalProperties"), below);
    }
    for (name, property) in schema.get("properties").entries() {
        let mut inner = below;
        if is_resource && META_FIELDS.contains(&name) {
            inner.is_in_meta = true;
            inner.top_level_meta = inner.top_level_meta.or(place.is_root.then_some(name));
        }
        walk(property, inner);
    }
    nested(schema, &mut |inner| walk(inner, Place { compiles_rules: false, ..below }));
    if schema.value["items"].is_object() {
        let unkeyed_list = (schema.text_at(lists::LIST_TYPE) != "map").then(|| schema.field());
        walk(schema.get("items"), Place { uncorrelatable: place.uncorrelatable.or(unkeyed_list.as_deref()), ..below });
    }
    lists::check(schema);
    rules::check_fields(schema);
    if place.compiles_rules && schema.fault_count() == faults {
        rules::check_expressions(schema, is_resource, place.uncorrelatable);
    }
}

fn check_keywords(schema: Node, place: Place) {
    let kind = schema.get("type");
    if !kind.text().is_empty() {
        kind.one_of(&["array", "boolean", "integer", "number", "object", "string"]);
    }
    if let Some(field) = place.top_level_meta {
        schema.get("default").forbid(&format!("must not be set in top-level {field}"));
    }
    for keyword in UNSUPPORTED.into_iter().filter(|keyword| has_keyword(schema, keyword)) {
        schema.get(keyword).forbidden(&format!("{keyword} is not supported"));
    }
    if kind.text() == "null" {
        kind.forbidden("type cannot be set to null, use nullable as an alternative");
    }
    if schema.get("items").len() > 0 {
        schema.get("items").forbidden("items must be a schema object and not an array");
    }
    if place.is_in_meta && schema.get(EMBEDDED).is_true() {
        schema.get(EMBEDDED).forbidden("must not be used inside of resource meta");
    }
    let unique = schema.get("uniqueItems");
    if unique.is_true() {
        unique.forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
    }
    if has_keyword(schema, "properties") && schema.value["additionalProperties"] != true {
        schema.get("additionalProperties").forbid("additionalProperties and properties are mutual exclusive");
    }
    if schema.value[KEEPS_UNKNOWN] == false {
        schema.get(KEEPS_UNKNOWN).invalid("must be true or undefined");
    }
    let format = schema.get("format");
    let is_new = format.is_set() && format.old() != format.value;
    if kind.text() == "string" && is_new && !custom::is_known_format(format.text()) {
        format.warn_plainly(&format!("unrecognized format {}", go_quote(format.text())));
    }
}
