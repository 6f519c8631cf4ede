//! The requests and limits that a container gets where it has none.

use crate::apiserver::admission::pods::{amounts_of, containers_with_resources};
use crate::server::Mend;
use crate::value::edit::{each, put_in};
use crate::value::{Value, entries_of, text_of};
use std::collections::BTreeMap;

/// It says what was set.
pub const ANNOTATION: &str = "kubernetes.io/limit-ranger";
pub const ANNOTATION_PREFIX: &str = "LimitRanger plugin set: ";

pub fn apply(limits: &[Value], pod: &mut Value) {
    let mut notes = Vec::new();
    for (list, noun) in [("spec.containers[]", "container"), ("spec.initContainers[]", "init container")] {
        each(pod, list, &mut |container| {
            for (source, side) in [("defaultRequest", "request"), ("default", "limit")] {
                let names = fill_side(container, &format!("{side}s"), defaults(limits, source));
                if !names.is_empty() {
                    notes.push(format!("{} {side} for {noun} {}", names.join(", "), text_of(&container["name"])));
                }
            }
        });
    }
    if !notes.is_empty() {
        put_in(pod, "metadata.annotations", ANNOTATION, format!("{ANNOTATION_PREFIX}{}", notes.join("; ")).into());
    }
}

/// A later limit wins.
fn defaults<'a>(limits: &'a [Value], source: &str) -> BTreeMap<&'a String, &'a Value> {
    let for_containers = limits.iter().filter(|limit| limit["type"] == "Container");
    for_containers.flat_map(|limit| entries_of(&limit[source])).collect()
}

/// Returns the names that it has filled in.
fn fill_side<'a>(container: &mut Value, side: &str, defaults: BTreeMap<&'a String, &Value>) -> Vec<&'a str> {
    let mut filled = Vec::new();
    for (name, amount) in defaults {
        if container["resources"][side].get(name).is_none() {
            put_in(container, &format!("resources.{side}"), name, amount.clone());
            filled.push(name.as_str());
        }
    }
    filled
}

/// For a Pod that is invalid because it requests more than the limit that it was given.
pub fn limits_for_requests(pod: &Value) -> Option<Mend> {
    let mut fields = Vec::new();
    for container in containers_with_resources(&pod["spec"]) {
        let resources = &container.value["resources"];
        let limits = amounts_of(&resources["limits"]);
        for (name, request) in amounts_of(&resources["requests"]) {
            if limits.get(&name).is_some_and(|limit| limit.nanos < request.nanos) {
                fields.push((container.path(&["resources", "limits", &name]), request.canonical().into()));
            }
        }
    }
    if fields.is_empty() { None } else { Some(Mend { label: "Set limits as high as the requests".into(), fields }) }
}
