//! A harmless copy of a stored object for a real cluster, with the run's name in every name that is shared.

use crate::apiserver::{Identity, Key, Object, Reference, Store};
use crate::cluster::load::definition_for;
use crate::patch::LAST_APPLIED;
use crate::scenario::manifests::minimal;
use crate::schema::kinds::{DEFINITION, DEPLOYMENT, Kind, NAMESPACE, POD};
use crate::server::verbs::delete::namespace_finalizers;
use crate::shell::quote;
use crate::value::edit::set;
use crate::value::{Map, Path, Step, Value, entries_of, items_of};
use serde_json::json;
use std::sync::Arc;

/// A private-use character. Between two of them, a number stands for that object's uid, and nothing for the run.
const MARK: char = '\u{e000}';
const RUN: &str = "\u{e000}\u{e000}";
const NAMESPACE_ROOM: usize = 45;

/// One shell word. Nothing in the text can become anything but the run's name or a uid.
pub fn word(text: &str) -> String {
    let mut word = String::new();
    for (position, piece) in text.split(MARK).enumerate() {
        let is_marked = position % 2 == 1;
        if is_marked && piece.is_empty() {
            word += "\"$run\"";
        } else if is_marked && let Ok(index) = piece.parse::<usize>() {
            word += &format!("\"${{uid[{index}]:-gone}}\"");
        } else if !piece.is_empty() {
            word += &quote(piece);
        }
    }
    word
}

/// Custom kinds, and built-in ones that have no harmless manifest, become custom kinds of the run's own groups.
pub fn kind(real: &Arc<Kind>) -> Arc<Kind> {
    if real.is(DEFINITION) || (real.definition.is_none() && minimal(real, Value::Null).is_some()) {
        return real.clone();
    }
    let group = if real.group().is_empty() { "core" } else { real.group() };
    Arc::new(Kind::custom(&format!("{group}.{RUN}.test/v1"), &real.name, real.namespaced))
}

fn defined_by<'a>(store: &'a Store, crd: &Identity) -> Option<&'a Arc<Kind>> {
    store.kinds.iter().find(|kind| crd.kind.is(DEFINITION) && kind.definition.as_deref() == Some(&crd.name))
}

pub fn identity(store: &Store, real: &Identity) -> Identity {
    let scoped =
        |name: &str| format!("{RUN}-{}", name.get(..NAMESPACE_ROOM).unwrap_or(name).trim_end_matches(['-', '.']));
    let name = match defined_by(store, real) {
        Some(defined) => kind(defined).resource(),
        None if real.kind.namespaced => real.name.clone(),
        None => scoped(&real.name),
    };
    Identity::new(&kind(&real.kind), &scoped(&real.namespace), &name)
}

pub fn definition(real: &Arc<Kind>) -> Value {
    let copy = kind(real);
    let mut crd = definition_for(&copy, copy.group());
    set(&mut crd, "metadata.labels", json!({"kubedry-run": RUN}));
    crd
}

/// Without its references, which can only be added once their owners exist.
pub fn manifest(store: &Store, key: Key, object: &Object) -> Option<Value> {
    let real = store.identity(key);
    let copy = identity(store, real);
    let mut manifest = match defined_by(store, real) {
        Some(defined) => definition(defined),
        None => minimal(&copy.kind, json!({"name": copy.name, "labels": {"kubedry-run": RUN}}))?,
    };
    if copy.kind.namespaced {
        set(&mut manifest, "metadata.namespace", &*copy.namespace);
    }
    if !object.lifecycle.finalizers.is_empty() {
        set(&mut manifest, "metadata.finalizers", object.lifecycle.finalizers.clone());
    }
    if copy.kind.is(NAMESPACE) {
        set(&mut manifest, "spec.finalizers", namespace_finalizers(&object.body));
    } else if copy.kind.is(POD) {
        copy_pod_fields(&mut manifest, object);
    }
    Some(manifest)
}

/// What a command can change on a stand-in, beside its owners and finalizers. A Deployment's is paused, so it starts
/// nothing whatever its replicas and images.
pub fn changeable(identity: &Identity, object: &Object) -> Value {
    let without = |map: &Value, own: &str| -> Map {
        entries_of(map).filter(|(key, _)| *key != own).map(|(key, value)| (key.clone(), value.clone())).collect()
    };
    let labels = without(object.labels(), "kubedry-run");
    let annotations = without(object.annotations(), LAST_APPLIED);
    let mut fields = json!({"metadata": {"labels": labels, "annotations": annotations}});
    if identity.kind.is(DEPLOYMENT) {
        let spec = &object.body["spec"];
        let containers = items_of(&spec["template"]["spec"]["containers"]).iter();
        let images = containers.map(|container| json!({"name": container["name"], "image": container["image"]}));
        set(&mut fields, "spec.replicas", spec["replicas"].clone());
        set(&mut fields, "spec.template.spec.containers", images.collect::<Value>());
    }
    fields
}

/// Whether a change at `path` has no counterpart on the stand-in.
pub fn lacks(identity: &Identity, path: &Path) -> bool {
    let is_under = |fields: &[&str]| path.starts_with(&Path::of(fields));
    let is_image =
        is_under(&["spec", "template", "spec", "containers"]) && path.0.last() == Some(&Step::Key("image".into()));
    let is_of_deployment = identity.kind.is(DEPLOYMENT) && (is_image || is_under(&["spec", "replicas"]));
    !is_under(&["metadata"]) && !is_under(&["status", "phase"]) && !is_of_deployment
}

fn copy_pod_fields(manifest: &mut Value, pod: &Object) {
    let spec = &pod.body["spec"];
    match pod.node_name() {
        "" => set(manifest, "spec.schedulingGates", json!([{"name": "kubedry.test/never"}])),
        _ => set(manifest, "spec.nodeName", format!("{RUN}-no-such-node")),
    }
    if let Some(seconds) = spec["terminationGracePeriodSeconds"].as_i64() {
        set(manifest, "spec.terminationGracePeriodSeconds", seconds);
    }
    let is_claim = |volume: &&Value| volume["persistentVolumeClaim"].is_object() || volume["ephemeral"].is_object();
    set(manifest, "spec.volumes", items_of(&spec["volumes"]).iter().filter(is_claim).cloned().collect::<Value>());
}

/// `controller` is left out, so that no workload controller takes an interest.
pub fn reference(store: &Store, dependent: Key, reference: &Reference) -> Value {
    let served = store
        .kinds
        .of(&reference.value)
        .filter(|kind| kind.definition.is_some() || store.serves_version(kind, reference.api_version()));
    let namespace = &store.identity(dependent).namespace;
    let (api_version, name) = match served {
        Some(kind) => {
            let owner = identity(store, &Identity::new(kind, namespace, reference.name()));
            (owner.kind.api_version.clone(), owner.name)
        }
        None => (format!("unserved.{RUN}.test/v1"), reference.name().into()),
    };
    let uid = match store.place_of_uid(&reference.uid) {
        Some(owner) => format!("{MARK}{}{MARK}", owner.index()),
        None => reference.uid.to_string(),
    };
    json!({
        "apiVersion": api_version,
        "kind": reference.kind(),
        "name": name,
        "uid": uid,
        "blockOwnerDeletion": reference.blocking,
    })
}
