mod events;
mod names;
mod pastes;
pub mod properties;
mod workloads;

use super::{Cluster, load};
use crate::apiserver::{Key, MissingOwners};
use crate::value::Value;
use serde_json::json;

pub const SHOP: &str = include_str!("../../../tests/samples/shop-list.yaml");

/// An object in namespace `demo` whose uid is its name. Owners are `Kind/name`, with `?` after one that is not blocked.
pub fn object(id: &str, owners: &[&str], finalizers: &[&str]) -> Value {
    let parts =
        |id: &str| id.trim_end_matches('?').split_once('/').map(|(a, b)| (a.to_string(), b.to_string())).unwrap();
    let version = |kind: &str| if kind == "Widget" { "example.com/v1" } else { "v1" };
    let reference = |owner: &&str| {
        let (kind, name) = parts(owner);
        let blocks = !owner.ends_with('?');
        json!({"apiVersion": version(&kind), "kind": kind, "name": name, "uid": name, "blockOwnerDeletion": blocks})
    };
    let (kind, name) = parts(id);
    let owners: Vec<_> = owners.iter().map(reference).collect();
    let metadata =
        json!({"name": name, "namespace": "demo", "uid": name, "ownerReferences": owners, "finalizers": finalizers});
    json!({"apiVersion": version(&kind), "kind": kind, "metadata": metadata})
}

pub fn text_of_all(objects: &[Value]) -> String {
    objects.iter().map(Value::to_string).collect::<Vec<_>>().join("\n---\n")
}

pub fn simulate(objects: &[Value]) -> Cluster {
    load(&text_of_all(objects), MissingOwners::Present).unwrap().cluster
}

pub fn run(cluster: &mut Cluster, command: &str) -> crate::kubectl::Reply {
    crate::kubectl::run(cluster, command, Default::default())
}

/// Runs a command that must succeed, and settles.
pub fn play(cluster: &mut Cluster, command: &str) {
    assert_eq!(run(cluster, command).error.map(|error| error.problem), None, "{command}");
    cluster.settle();
}

pub fn key_of(cluster: &Cluster, name: &str) -> Key {
    cluster.store().keys().find(|key| cluster.store().identity(*key).name == name).unwrap()
}

/// The names of the stored objects that are no ghosts.
pub fn names(cluster: &Cluster) -> Vec<String> {
    let given = cluster.store().objects().filter(|(_, object)| object.is_given());
    given.map(|(key, _)| cluster.store().identity(key).name.clone()).collect()
}
