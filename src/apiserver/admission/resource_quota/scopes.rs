//! Which objects a quota counts: those that are in all of its scopes.

use crate::schema::kinds::{CLAIM, Kind, POD};
use crate::server::kinds::quality_of_service;
use crate::value::edit::{get, text_at};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

pub fn is_in_scope(quota: &Value, kind: &Kind, object: &Value) -> bool {
    let listed = items_of(get(quota, "spec.scopes")).iter();
    let mut listed = listed.map(|name| json!({"scopeName": name, "operator": "Exists"}));
    let selected = items_of(get(quota, "spec.scopeSelector.matchExpressions"));
    listed.all(|scope| meets(&scope, kind, object)) && selected.iter().all(|scope| meets(scope, kind, object))
}

fn meets(scope: &Value, kind: &Kind, object: &Value) -> bool {
    let name = text_of(&scope["scopeName"]);
    if kind.is(CLAIM) && name == "VolumeAttributesClass" {
        return selects(scope, text_at(object, "spec.volumeAttributesClassName"));
    }
    if !kind.is(POD) {
        return false;
    }
    let spec = &object["spec"];
    match name {
        "Terminating" => !spec["activeDeadlineSeconds"].is_null(),
        "NotTerminating" => spec["activeDeadlineSeconds"].is_null(),
        "BestEffort" => quality_of_service(spec) == "BestEffort",
        "NotBestEffort" => quality_of_service(spec) != "BestEffort",
        "PriorityClass" => selects(scope, text_of(&spec["priorityClassName"])),
        "CrossNamespacePodAffinity" => looks_across_namespaces(&spec["affinity"]),
        _ => false,
    }
}

/// `class` is empty for an object that has none.
fn selects(scope: &Value, class: &str) -> bool {
    let is_listed = || items_of(&scope["values"]).iter().any(|value| value == class);
    match text_of(&scope["operator"]) {
        "In" => is_listed(),
        "NotIn" => !is_listed(),
        "Exists" => !class.is_empty(),
        _ => class.is_empty(),
    }
}

fn looks_across_namespaces(affinity: &Value) -> bool {
    [&affinity["podAffinity"], &affinity["podAntiAffinity"]].into_iter().any(|rules| {
        let required = items_of(&rules["requiredDuringSchedulingIgnoredDuringExecution"]).iter();
        let preferred = items_of(&rules["preferredDuringSchedulingIgnoredDuringExecution"]).iter();
        let mut terms = required.chain(preferred.map(|weighted| &weighted["podAffinityTerm"]));
        terms.any(|term| !term["namespaces"].is_null() || !term["namespaceSelector"].is_null())
    })
}
