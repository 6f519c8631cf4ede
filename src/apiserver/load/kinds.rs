//! The kinds of a paste's objects: built in, defined in it, guessed, or no longer served.

use super::placing::{has_namespace, is_from_cluster};
use super::warnings::{Topic, Warnings};
use crate::schema::kinds::{DEFINITION, Kind, Kinds};
use crate::schema::{Release, group_of};
use crate::text::{self, excerpt};
use crate::value::edit::set;
use crate::value::{Value, text_of};

/// Moves an object of a retired version to the served one. False if Kubernetes owns the group and has no such kind.
pub fn keep_as_served(release: &Release, object: &mut Value, warnings: &mut Warnings) -> bool {
    let api_version = text_of(&object["apiVersion"]);
    let name = text_of(&object["kind"]);
    let is_served = release.kind(api_version, name).is_some_and(|kind| kind.serves(api_version));
    if is_served || !release.is_builtin_group(group_of(api_version)) {
        return true;
    }
    let successor = release.kinds().iter().find(|kind| kind.name == name && kind.is_served());
    warnings.add(Topic::UnknownKind, None, || {
        format!(
            "Kubernetes {} serves no {} in `{}`, so {} {}.",
            release.version,
            excerpt(name),
            excerpt(api_version),
            excerpt(text_of(&object["metadata"]["name"])),
            successor.map_or("is left out".into(), |kind| format!("is read as `{}`", kind.api_version))
        )
    });
    let Some(successor) = successor else { return false };
    set(object, "apiVersion", successor.api_version.as_str());
    true
}

/// Adds the kinds that the paste defines, and guesses those that it only uses.
pub fn learn(release: &Release, kinds: &mut Kinds, objects: &[text::Object], warnings: &mut Warnings) {
    let values = || objects.iter().map(|object| &object.value);
    for value in values() {
        if kinds.of(value).is_some_and(|kind| kind.is(DEFINITION)) {
            kinds.define(Kind::defined_by(value));
        }
    }
    // One instance in a namespace settles the scope of a kind, so those go first.
    let (placed, unplaced): (Vec<_>, Vec<_>) = values().partition(|value| has_namespace(value));
    let omits_a_namespace = unplaced.iter().any(|value| kinds.of(value).is_some_and(|kind| kind.namespaced));
    let names_its_namespaces = !placed.is_empty() && !omits_a_namespace;
    for value in placed.into_iter().chain(unplaced) {
        if kinds.of(value).is_some() {
            continue;
        }
        let name = text_of(&value["kind"]);
        let namespaced = if has_namespace(value) || is_from_cluster(value) {
            has_namespace(value)
        } else {
            let guess = !name.starts_with("Cluster") && !names_its_namespaces;
            let scope = if guess { "namespaced" } else { "cluster-scoped" };
            warnings.add(Topic::Assumed, None, || {
                format!("{name} is taken to be {scope}. Paste its definition to be sure.")
            });
            guess
        };
        kinds.define(release.guess_kind(text_of(&value["apiVersion"]), name, namespaced));
    }
}
