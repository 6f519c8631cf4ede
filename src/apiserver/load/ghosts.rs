//! The objects that a paste implies without holding them: its owners, Namespaces and definitions.

use super::warnings::{Topic, Warnings};
use crate::apiserver::names::fresh_uid;
use crate::apiserver::object::{Identity, Object, Origin, Reference};
use crate::apiserver::state::ApiServer;
use crate::apiserver::store::{Key, Store};
use crate::schema::kinds::{DEFINITION, Kind, NAMESPACE};
use crate::schema::{group_of, version_of};
use crate::value::Value;
use crate::value::edit::{literal, set};
use serde_json::json;
use std::collections::{HashMap, HashSet};

const BUILTIN_NAMESPACES: [&str; 4] = ["default", "kube-node-lease", "kube-public", "kube-system"];

/// A reference whose uid is nowhere in the paste, and whose name is not taken by another object.
pub struct MissingOwner {
    dependent: Key,
    reference: Reference,
}

pub fn missing_owners(store: &Store) -> Vec<MissingOwner> {
    let mut missing = Vec::new();
    for (dependent, object) in store.objects() {
        let namespace = &store.identity(dependent).namespace;
        for reference in object.owners.iter().filter(|reference| store.place_of_uid(&reference.uid).is_none()) {
            let kind = store.kinds.of_owner(&reference.value);
            if kind.and_then(|kind| store.find(kind, namespace, reference.name())).is_none() {
                missing.push(MissingOwner { dependent, reference: reference.clone() });
            }
        }
    }
    missing
}

pub fn add_owners(server: &mut ApiServer, missing: &[MissingOwner], warnings: &mut Warnings) {
    define_kinds(&mut server.store, missing, warnings);
    for owner in missing {
        add_owner(server, owner);
    }
}

/// A custom kind is cluster-scoped if one owner of it has dependents outside a single namespace.
fn define_kinds(store: &mut Store, missing: &[MissingOwner], warnings: &mut Warnings) {
    let mut first_namespaces = HashMap::new();
    let mut cluster_scoped = Vec::new();
    let mut namespaced = Vec::new();
    for owner in missing {
        let namespace = &store.identity(owner.dependent).namespace;
        let first = *first_namespaces.entry(&owner.reference.uid).or_insert(namespace);
        if namespace.is_empty() || namespace != first {
            cluster_scoped.push(owner);
        } else {
            namespaced.push(owner);
        }
    }
    for owner in cluster_scoped {
        define_kind(store, owner, false, warnings);
    }
    for owner in namespaced {
        define_kind(store, owner, true, warnings);
    }
}

fn define_kind(store: &mut Store, owner: &MissingOwner, namespaced: bool, warnings: &mut Warnings) {
    let MissingOwner { dependent, reference } = owner;
    let release = store.release();
    if store.kinds.of_owner(&reference.value).is_some() || release.is_builtin_group(group_of(reference.api_version())) {
        return;
    }
    store.kinds.define(release.guess_kind(reference.api_version(), reference.kind(), namespaced));
    warnings.add(Topic::UnknownKind, Some(*dependent), || {
        format!(
            "{} names an owner of an unknown kind, {} in `{}`, which is taken to be installed. If it is not, the \
             collector never deletes this dependent.",
            store.label(*dependent),
            reference.kind(),
            reference.api_version()
        )
    });
}

fn add_owner(server: &mut ApiServer, owner: &MissingOwner) {
    let reference = &owner.reference;
    let dependent = server.store.identity(owner.dependent);
    let Some(kind) = server.store.kinds.of_owner(&reference.value) else { return };
    let is_out_of_reach = kind.namespaced && !dependent.kind.namespaced;
    if is_out_of_reach || server.store.place_of_uid(&reference.uid).is_some() {
        return;
    }
    let identity = Identity::new(kind, &dependent.namespace, reference.name());
    if server.store.place(&identity).is_none() {
        let (created, _) = server.make(bare_manifest(kind), &identity, &reference.uid);
        let key = server.store.reserve(identity);
        server.store.put(key, Some(Object::new(created, Origin::MissingOwner)));
    }
}

/// Every namespaced object lives in a Namespace, and every custom resource has a definition.
pub fn add_namespaces_and_definitions(server: &mut ApiServer) {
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

fn add_namespace(server: &mut ApiServer, name: &str) {
    if let Some(namespaces) = server.store.kinds.find(NAMESPACE) {
        add_implied(server, Identity::new(namespaces, "", name), bare_manifest(namespaces));
    }
}

fn add_definition(server: &mut ApiServer, kind: &Kind) {
    if let Some(name) = &kind.definition
        && let Some(definitions) = server.store.kinds.find(DEFINITION)
    {
        add_implied(server, Identity::new(definitions, "", name), definition_for(kind, kind.group()));
    }
}

fn add_implied(server: &mut ApiServer, identity: Identity, manifest: Value) {
    if server.store.place(&identity).is_some() {
        return;
    }
    let (created, _) = server.make(manifest, &identity, &fresh_uid(&server.store, &identity));
    let key = server.store.reserve(identity);
    server.store.put(key, Some(Object::new(created, Origin::Implied)));
}

fn bare_manifest(kind: &Kind) -> Value {
    json!({"apiVersion": kind.api_version, "kind": kind.name, "metadata": {}})
}

/// A definition of the kind in `group`, which takes any fields.
pub fn definition_for(kind: &Kind, group: &str) -> Value {
    let mut version = literal(
        r#"{"name": "", "served": true, "storage": true,
            "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}"#,
    );
    set(&mut version, "name", version_of(&kind.api_version));
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": format!("{}.{group}", kind.plural)},
        "spec": {
            "group": group,
            "scope": if kind.namespaced { "Namespaced" } else { "Cluster" },
            "names": {"kind": kind.name, "plural": kind.plural},
            "versions": [version],
        },
    })
}
