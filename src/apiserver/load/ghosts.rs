//! The objects that a paste implies without holding them: its owners, Namespaces and definitions.

use super::options::MissingOwners;
use super::warnings::{Topic, Warnings};
use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::{Identity, Object, Origin, Reference};
use crate::apiserver::reported::Reported;
use crate::apiserver::state::ApiServer;
use crate::apiserver::store::{Key, Store};
use crate::schema;
use crate::schema::kinds::{API_SERVICE, DEFINITION, Kind, NAMESPACE};
use crate::value::Value;
use serde_json::json;
use std::collections::{HashMap, HashSet};

const BUILTIN_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// Returns whether anything outside the paste is referred to, whatever is made of it.
pub(super) fn add(
    server: &mut ApiServer,
    missing_owners: MissingOwners,
    warnings: &mut Warnings,
) -> (bool, Vec<(Key, Reported)>) {
    let missing = missing_references(&server.store);
    if missing_owners == MissingOwners::Present {
        define_kinds(&mut server.store, &missing, warnings);
        for (dependent, reference) in &missing {
            add_owner(server, *dependent, reference);
        }
    }
    add_holders(server);
    let outside = causes_outside(&server.store);
    let is_partial = !missing.is_empty() || !outside.is_empty();
    let mut kept = Vec::new();
    for (key, reported) in outside.into_iter().filter(|_| missing_owners == MissingOwners::Present) {
        reported.dead_apis.iter().for_each(|name| add_dead_api(server, name));
        kept.push((key, reported));
    }
    (is_partial, kept)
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

fn add_owner(server: &mut ApiServer, dependent: Key, reference: &Reference) {
    let store = &server.store;
    let dependent = store.identity(dependent);
    let Some(kind) =
        store.kinds.of_owner(&reference.value).filter(|kind| dependent.kind.namespaced || !kind.namespaced)
    else {
        return;
    };
    if store.place_of_uid(&reference.uid).is_none() {
        let identity = Identity::new(kind, &dependent.namespace, reference.name());
        add_ghost(server, identity, Some(&reference.uid), Origin::MissingOwner, None);
    }
}

/// Every namespaced object lives in a Namespace, and every custom resource has a definition.
fn add_holders(server: &mut ApiServer) {
    let store = &server.store;
    let used = store.keys().map(|key| &*store.identity(key).namespace).filter(|name| !name.is_empty());
    let mut seen = HashSet::new();
    let names: Vec<_> = used.chain(BUILTIN_NAMESPACES).filter(|name| seen.insert(*name)).map(String::from).collect();
    let kinds: Vec<_> = store.kinds.iter().cloned().collect();
    for name in names {
        add_namespace(server, &name);
    }
    for kind in kinds {
        add_definition(server, &kind);
    }
}

pub(super) fn add_namespace(server: &mut ApiServer, name: &str) {
    if let Some(namespaces) = server.store.kinds.find(NAMESPACE) {
        add_ghost(server, Identity::new(namespaces, "", name), None, Origin::Implied, None);
    }
}

pub(super) fn add_definition(server: &mut ApiServer, kind: &Kind) {
    if let Some(name) = &kind.definition
        && let Some(definitions) = server.store.kinds.find(DEFINITION)
    {
        let manifest = definition_for(kind, kind.group());
        add_ghost(server, Identity::new(definitions, "", name), None, Origin::Implied, Some(manifest));
    }
}

fn add_ghost(server: &mut ApiServer, identity: Identity, uid: Option<&str>, origin: Origin, manifest: Option<Value>) {
    if server.store.place(&identity).is_some() {
        return;
    }
    let uid = uid.map_or_else(|| fresh_uid(&server.store, &identity), String::from);
    let bare = || json!({"apiVersion": identity.kind.api_version, "kind": identity.kind.name, "metadata": {}});
    let (created, _) = server.make(manifest.unwrap_or_else(bare), &identity, &uid);
    let key = server.store.reserve(identity);
    server.store.put(key, Some(Object::new(created, origin)));
}

/// The terminating Namespaces whose conditions blame something, with what the paste does not show of it.
fn causes_outside(store: &Store) -> Vec<(Key, Reported)> {
    let cause = |(key, namespace): (Key, &std::sync::Arc<Object>)| {
        let mut reported = Reported::of(namespace.conditions());
        let contents: Vec<_> = store.contents(key).collect();
        reported.resources.retain_mut(|(resource, count)| {
            let pasted = contents.iter().filter(|(content, _)| store.identity(*content).kind.resource() == *resource);
            *count = count.saturating_sub(pasted.count());
            *count > 0
        });
        if !contents.is_empty() {
            let is_unpasted = |name: &str| contents.iter().all(|(_, content)| !content.lifecycle.has(name));
            reported.finalizers.retain(|(name, _)| !reported.resources.is_empty() && is_unpasted(name));
            if !namespace.has_condition("NamespaceDeletionDiscoveryFailure") || !reported.dead_apis.is_empty() {
                reported.others.clear();
            }
        }
        (reported != Reported::default()).then_some((key, reported))
    };
    store.all_of(NAMESPACE).filter(|(_, namespace)| namespace.is_terminating()).filter_map(cause).collect()
}

fn add_dead_api(server: &mut ApiServer, name: &str) {
    let Some((kind, (version, group))) = server.store.kinds.find(API_SERVICE).zip(name.split_once('.')) else {
        return;
    };
    let identity = Identity::new(kind, "", name);
    if server.store.place(&identity).is_none() {
        let metadata = json!({"name": name, "resourceVersion": "1", "uid": fresh_uid(&server.store, &identity)});
        let api = json!({
            "apiVersion": kind.api_version, "kind": kind.name, "metadata": metadata,
            "spec": {"group": group, "version": version}, "status": {"conditions": [{"status": "False", "type": "Available"}]},
        });
        let key = server.store.reserve(identity);
        server.store.put(key, Some(Object::new(api, Origin::Implied)));
    }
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
