//! A definition's versions.

use super::schema;
use crate::server::validation::formats::names::dns_1035_label;
use crate::server::validation::node::Node;
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;

pub fn check(spec: Node) {
    let versions = spec.get("versions");
    for version in versions.items() {
        if !version.has("schema.openAPIV3Schema") {
            version.get("schema.openAPIV3Schema").required("");
        }
        version.get("name").conforms_at_once(dns_1035_label);
        let warning = version.get("deprecationWarning");
        match warning.text().len() {
            _ if !warning.is_set() => {}
            _ if !version.get("deprecated").is_true() => warning.invalid("can only be set for deprecated versions"),
            0 => warning.invalid("must not be an empty string"),
            257.. => warning.invalid("must be <= 256 characters long"),
            _ => check_printable(warning),
        }
    }
    check_part(versions, "schema", "validation", check_schema);
    check_part(versions, "subresources", "subresources", |subresources, _| subresources.with("scale", check_scale));
    check_part(versions, "additionalPrinterColumns", "additionalPrinterColumns", |columns, _| {
        columns.items().for_each(check_column)
    });
    // The server finds the schema of selectable fields only if both are shared, or neither is.
    let rule: fn(Node, &Value) = match (is_shared(versions, "selectableFields"), is_shared(versions, "schema")) {
        (true, false) => |fields, _| refuse_selectable(fields, "validations.schema is included"),
        (false, true) => |fields, _| refuse_selectable(fields, "`version.schema.openAPIV3Schema` is not included"),
        _ => check_selectable,
    };
    check_part(versions, "selectableFields", "selectableFields", rule);
    let names: HashSet<_> = items_of(versions.value).iter().map(|version| text_of(&version["name"])).collect();
    if names.len() < versions.len() {
        versions.invalid("must contain unique version names");
    }
    if versions.items().filter(|version| version.get("storage").is_true()).count() != 1 {
        versions.invalid_as(versions.value.clone(), "must have exactly one version marked as storage version");
    }
    if !versions.index(0).text_at("name").is_empty() {
        versions.named("version").index(0).unnamed().get("name").unnamed().conforms_at_once(dns_1035_label);
    }
}

fn check_printable(text: Node) {
    if let Some(index) =
        text.text().find(|letter: char| letter != ' ' && (letter.is_control() || letter.is_whitespace()))
    {
        let rule = "must only contain printable UTF-8 characters";
        text.invalid(&format!("{rule}; non-printable character found at index {index}"));
    }
}

/// What all versions have alike, the server checks once, and blames as `spec.<shared_name>`. `rule` gets the version too.
fn check_part(versions: Node, field: &str, shared_name: &str, rule: fn(Node, &Value)) {
    if !is_shared(versions, field) {
        for version in versions.items() {
            rule(version.get(field), version.value);
        }
        return;
    }
    rule(versions.unnamed().index(0).unnamed().get(field).named(shared_name), &versions.value[0]);
}

fn check_schema(holder: Node, version: &Value) {
    let root = holder.get("openAPIV3Schema");
    let has_status = |version: &Value| version["subresources"]["status"].is_object();
    let versions = items_of(&holder.object()["spec"]["versions"]);
    let is_shared = versions.iter().all(|other| other["schema"] == version["schema"]);
    if root.is_set() {
        schema::check(root, has_status(version) || (is_shared && versions.iter().any(has_status)));
    }
}

fn is_shared(versions: Node, field: &str) -> bool {
    items_of(versions.value).windows(2).all(|pair| pair[0][field] == pair[1][field])
}

fn refuse_selectable(fields: Node, condition: &str) {
    if fields.is_set() {
        fields.invalid_as("".into(), &format!("may only be set when {condition}"));
    }
}

fn check_path(path: Node) -> bool {
    let is_simple = path.require().is_some_and(|path| path.text().starts_with('.'));
    if !is_simple && !path.text().is_empty() {
        path.invalid("must be a simple json path starting with .");
    }
    is_simple
}

fn check_scale(scale: Node) {
    for (field, roots, named) in [
        ("specReplicasPath", &[".spec."][..], ".spec"),
        ("statusReplicasPath", &[".status."], ".status"),
        ("labelSelectorPath", &[".spec.", ".status."], "either .spec or .status"),
    ] {
        let path = scale.get(field);
        let is_left_out = roots.len() > 1 && path.text().is_empty();
        if !is_left_out && check_path(path) && !roots.iter().any(|root| path.text().starts_with(root)) {
            path.invalid(&format!("should be a json path under {named}"));
        }
    }
}

fn check_column(column: Node) {
    column.get("name").require();
    let kind = column.get("type");
    let format = column.get("format");
    for (field, choices) in [
        (kind, "boolean,date,integer,number,string"),
        (format, "byte,date,date-time,double,float,int32,int64,password"),
    ] {
        match field.text() {
            _ if !field.is_set() => {}
            "" => field.required(&format!("must be one of {choices}")),
            text if !choices.split(',').any(|choice| choice == text) => {
                field.invalid(&format!("must be one of {choices}"))
            }
            _ => {}
        }
    }
    check_path(column.get("jsonPath").named("JSONPath"));
}

fn check_selectable(fields: Node, version: &Value) {
    let mut seen = HashSet::new();
    for field in fields.items() {
        let Some(path) = field.get("jsonPath").require() else { continue };
        let names = path.text().split('.').skip(1);
        let root = &version["schema"]["openAPIV3Schema"];
        let found = names.fold(root, |schema, name| {
            schema.get("properties").map_or(&schema["additionalProperties"], |all| &all[name])
        });
        if let Some(why) = why_unreadable(path.text()) {
            path.invalid(&format!("is an invalid path: {why}"));
            continue;
        }
        if found.is_null() {
            path.invalid("is an invalid path: does not refer to a valid field");
            continue;
        }
        if path.text().split('.').nth(1) == Some("metadata") {
            path.invalid("must not point to fields in metadata");
        }
        if !matches!(text_of(&found["type"]), "string" | "boolean" | "integer") {
            path.invalid(
                "must point to a field of type string, boolean or integer. Enum string fields and strings with formats \
                 are allowed.",
            );
        }
        path.unique(&mut seen);
    }
    if seen.len() > 8 {
        fields.too_many(seen.len(), 8);
    }
}

fn why_unreadable(path: &str) -> Option<String> {
    let opening = path.split(['.', '[']).next().unwrap_or_default();
    if !opening.is_empty() {
        Some(format!("expected [ or . but got: {opening}"))
    } else if path.contains('[') {
        Some("array notation is not allowed".into())
    } else {
        path.ends_with('.').then(|| "unexpected end of JSON path".into())
    }
}

pub fn check_stored(stored: Node) {
    let versions = items_of(&stored.object()["spec"]["versions"]);
    if stored.len() == 0 {
        return stored.invalid_as(Value::Null, "must have at least one stored version");
    }
    for version in versions.iter().filter(|version| version["storage"] == true) {
        if !items_of(stored.value).contains(&version["name"]) {
            stored.invalid(&format!("must have the storage version {}", text_of(&version["name"])));
        }
    }
    for entry in stored.items().filter(|entry| !versions.iter().any(|version| version["name"] == *entry.value)) {
        let name = entry.text();
        entry.invalid(&format!(
            "missing from spec.versions; {name} was previously a storage version, and must remain in spec.versions \
             until a storage migration ensures no data remains persisted in {name} and removes {name} from \
             status.storedVersions"
        ));
    }
}
