//! The objects that a paste implies without holding them: its owners, Namespaces and definitions.

use super::MissingOwners;
use super::warnings::{Topic, Warnings};
use crate::cluster::object::{Identity, Object, Origin, Reference};
use crate::cluster::simulation::{Cluster, fresh_uid};
use crate::cluster::store::{Key, Store};
use crate::schema;
use crate::schema::kinds::{DEFINITION, Kind, NAMESPACE};
use crate::value::{Value, text_of};
use serde_json::json;
use std::collections::{HashMap, HashSet};

const BUILTIN_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// Returns whether anything outside the paste is referred to, whatever is made of it.
pub(super) fn add(simulation: &mut Cluster, missing_owners: MissingOwners, warnings: &mut Warnings) -> bool {
    let missing = missing_references(&simulation.store);
    let outside = causes_outside(&simulation.store);
    let is_partial = !missing.is_empty() || !outside.is_empty();
    if missing_owners == MissingOwners::Present {
        define_kinds(&mut simulation.store, &missing, warnings);
        for (dependent, reference) in &missing {
            add_owner(simulation, *dependent, reference);
        }
        for (key, message) in outside {
            warnings.add(Topic::Assumed, Some(key), || {
                format!(
                    "{} reports a cause that is not in the paste, and is taken to wait for it: {message}",
                    simulation.store.label(key)
                )
            });
            simulation.controllers.held_from_outside.insert(key, message);
        }
    }
    add_holders(simulation);
    is_partial
}

/// The references whose uid is nowhere in the paste, and whose name is not taken by another object.
fn missing_references(store: &Store) -> Vec<(Key, Reference)> {
    let is_missing = |dependent: Key, reference: &Reference| {
        let namesake = |kind| store.find(kind, &store.identity(dependent).namespace, reference.name());
        store.place_of_uid(&reference.uid).is_none()
            && store.kinds.of_owner(&reference.value).and_then(namesake).is_none()
    };
    let references = store.objects().flat_map(|(key, object)| object.owners.iter().map(move |owner| (key, owner)));
    references.filter(|(key, owner)| is_missing(*key, owner)).map(|(key, owner)| (key, owner.clone())).collect()
}

/// A custom kind is cluster-scoped if one owner of it has dependents outside a single namespace.
fn define_kinds(store: &mut Store, missing: &[(Key, Reference)], warnings: &mut Warnings) {
    let is_custom = |(_, reference): &&(Key, Reference)| {
        store.kinds.of_owner(&reference.value).is_none()
            && !schema::is_builtin_group(schema::group_of(reference.api_version()))
    };
    let mut homes = HashMap::new();
    let spans_namespaces = |(dependent, reference): &&(Key, Reference)| {
        let first = *homes.entry(reference.uid.to_string()).or_insert(*dependent);
        let namespace = &store.identity(*dependent).namespace;
        namespace.is_empty() || *namespace != store.identity(first).namespace
    };
    let (global, local): (Vec<_>, Vec<_>) = missing.iter().filter(is_custom).partition(spans_namespaces);
    for (references, namespaced) in [(global, false), (local, true)] {
        for (dependent, reference) in references {
            if store.kinds.of_owner(&reference.value).is_none() {
                store.kinds.define(Kind::guessed(reference.api_version(), reference.kind(), namespaced));
                warnings.add(Topic::UnknownKind, Some(*dependent), || {
                    format!(
                        "{} names an owner of an unknown kind, {} in `{}`, which is taken to be installed. If it is \
                         not, the collector never deletes this dependent.",
                        store.label(*dependent),
                        reference.kind(),
                        reference.api_version()
                    )
                });
            }
        }
    }
}

fn add_owner(simulation: &mut Cluster, dependent: Key, reference: &Reference) {
    let store = &simulation.store;
    let dependent = store.identity(dependent);
    let Some(kind) =
        store.kinds.of_owner(&reference.value).filter(|kind| dependent.kind.namespaced || !kind.namespaced)
    else {
        return;
    };
    if store.place_of_uid(&reference.uid).is_none() {
        let identity = Identity::new(kind, &dependent.namespace, reference.name());
        add_ghost(simulation, identity, Some(&reference.uid), Origin::MissingOwner, None);
    }
}

/// Every namespaced object lives in a Namespace, and every custom resource has a definition.
fn add_holders(simulation: &mut Cluster) {
    let store = &simulation.store;
    let (Some(namespace), Some(definition)) = (store.kinds.find(NAMESPACE), store.kinds.find(DEFINITION)) else {
        return;
    };
    let used = store.keys().map(|key| &*store.identity(key).namespace).filter(|name| !name.is_empty());
    let mut seen = HashSet::new();
    let names = used.chain(BUILTIN_NAMESPACES).filter(|name| seen.insert(*name));
    let mut holders: Vec<_> = names.map(|name| (Identity::new(namespace, "", name), None)).collect();
    for kind in store.kinds.iter() {
        let crd = |name: &str| (Identity::new(definition, "", name), Some(definition_for(kind, kind.group())));
        holders.extend(kind.definition.as_deref().map(crd));
    }
    for (identity, manifest) in holders {
        add_ghost(simulation, identity, None, Origin::Implied, manifest);
    }
}

fn add_ghost(simulation: &mut Cluster, identity: Identity, uid: Option<&str>, origin: Origin, manifest: Option<Value>) {
    if simulation.store.place(&identity).is_some() {
        return;
    }
    let uid = uid.map_or_else(|| fresh_uid(&simulation.store, &identity), String::from);
    let bare = || json!({"apiVersion": identity.kind.api_version, "kind": identity.kind.name, "metadata": {}});
    let created = simulation.make(manifest.unwrap_or_else(bare), &identity, &uid, Default::default());
    let key = simulation.store.reserve(identity);
    simulation.store.put(key, Some(Object::new(created.object, origin)));
}

/// The terminating Namespaces whose conditions blame something that the paste does not show.
fn causes_outside(store: &Store) -> Vec<(Key, String)> {
    let stuck =
        store.objects().filter(|(key, object)| store.identity(*key).kind.is(NAMESPACE) && object.is_terminating());
    let cause = |(key, namespace): (Key, &std::sync::Arc<Object>)| {
        let shows_content = store.contents(key).next().is_some();
        let is_outside =
            |condition: &&Value| condition["type"] == "NamespaceDeletionDiscoveryFailure" || !shows_content;
        let reported = namespace.conditions().iter().filter(|condition| condition["status"] == "True");
        let messages: Vec<_> = reported.filter(is_outside).map(|c| format!("\"{}\"", text_of(&c["message"]))).collect();
        (!messages.is_empty()).then(|| (key, messages.join(", ")))
    };
    stuck.filter_map(cause).collect()
}

/// A definition of the kind in `group`, which takes any fields.
pub fn definition_for(kind: &Kind, group: &str) -> Value {
    let name = format!("{}.{group}", kind.plural);
    let scope = if kind.namespaced { "Namespaced" } else { "Cluster" };
    let [name, group, plural, version, kind] =
        [&name, group, &kind.plural, schema::version_of(&kind.api_version), &kind.name].map(Value::from);
    let text = format!(
        r#"{{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition","metadata":{{"name":{name}}},
        "spec":{{"group":{group},"scope":"{scope}","names":{{"kind":{kind},"plural":{plural}}},
        "versions":[{{"name":{version},"served":true,"storage":true,
        "schema":{{"openAPIV3Schema":{{"type":"object","x-kubernetes-preserve-unknown-fields":true}}}}}}]}}}}"#
    );
    serde_json::from_str(&text).unwrap_or_default()
}
