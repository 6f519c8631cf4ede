//! The kinds of a paste's objects: built in, defined in it, guessed, or no longer served.

use super::entries::is_from_cluster;
use super::warnings::{Topic, Warnings};
use crate::schema::kinds::{DEFINITION, Kind, Kinds};
use crate::schema::{self, KUBERNETES_VERSION};
use crate::text::{self, excerpt};
use crate::value::{Value, text_of};

/// Moves an object of a retired version to the served one. False if Kubernetes owns the group and has no such kind.
pub fn keep_as_served(object: &mut Value, warnings: &mut Warnings) -> bool {
    let (api_version, kind) = (text_of(&object["apiVersion"]), text_of(&object["kind"]));
    let namesakes = || schema::resources().iter().filter(|resource| resource.served && resource.kind == kind);
    if namesakes().any(|it| it.api_version == api_version) || !schema::is_builtin_group(schema::group_of(api_version)) {
        return true;
    }
    let successor = namesakes().next().map(|resource| resource.api_version);
    warnings.add(Topic::UnknownKind, None, || {
        let [kind, api_version, name] = [kind, api_version, text_of(&object["metadata"]["name"])].map(excerpt);
        let outcome = successor.map_or("is left out".into(), |served| format!("is read as `{served}`"));
        format!("Kubernetes {KUBERNETES_VERSION} serves no {kind} in `{api_version}`, so {name} {outcome}.")
    });
    successor.zip(object.get_mut("apiVersion")).map(|(served, written)| *written = served.into()).is_some()
}

pub fn kinds_of(objects: &[text::Object], warnings: &mut Warnings) -> Kinds {
    let mut kinds = Kinds::builtin();
    let values = || objects.iter().map(|object| &object.value);
    let is_definition = |value: &&Value| kinds.of(value).is_some_and(|kind| kind.is(DEFINITION));
    let defined: Vec<_> = values().filter(is_definition).map(Kind::defined_by).collect();
    defined.into_iter().for_each(|kind| kinds.define(kind));

    let has_namespace = |value: &Value| !text_of(&value["metadata"]["namespace"]).is_empty();
    // One instance in a namespace settles the scope of a kind, so those go first.
    let (placed, unplaced): (Vec<_>, Vec<_>) = values().partition(|value| has_namespace(value));
    let is_careful =
        !placed.is_empty() && !unplaced.iter().any(|value| kinds.of(value).is_some_and(|kind| kind.namespaced));
    for value in placed.into_iter().chain(unplaced) {
        if kinds.of(value).is_some() {
            continue;
        }
        let name = text_of(&value["kind"]);
        let namespaced = has_namespace(value) || !(is_from_cluster(value) || name.starts_with("Cluster") || is_careful);
        if !has_namespace(value) && !is_from_cluster(value) {
            let scope = if namespaced { "namespaced" } else { "cluster-scoped" };
            warnings.add(Topic::Assumed, None, || {
                format!("{name} is taken to be {scope}. Paste its definition to be sure.")
            });
        }
        kinds.define(Kind::guessed(text_of(&value["apiVersion"]), name, namespaced));
    }
    kinds
}
