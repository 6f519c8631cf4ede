//! The IPv4 EndpointSlices of a Service.

use super::backends::{Backends, address, are_alike, gist_of_ports};
use crate::apiserver::{Key, Object, Verb};
use crate::controllers::action::Action;
use crate::controllers::workload::controller_reference;
use crate::schema::kinds::ENDPOINT_SLICE;
use crate::value::edit::{all_at, set};
use crate::value::{Value, items_of};
use serde_json::json;

pub const SERVICE_NAME: &str = "kubernetes.io/service-name";
const MANAGED_BY: (&str, &str) = ("endpointslice.kubernetes.io/managed-by", "endpointslice-controller.k8s.io");
const MOST_PER_SLICE: usize = 100;

pub fn writes(backends: &Backends) -> Vec<Action> {
    let families = all_at(&backends.service.body, "spec.ipFamilies[]");
    if families.first().is_some_and(|family| **family != "IPv4") {
        return Vec::new();
    }
    let (keys, stored): (Vec<Key>, Vec<Value>) = stored(backends).into_iter().unzip();
    let lacks_labels =
        |key: &&Key| backends.store.get(**key).is_some_and(|slice| !backends.has_passed_labels_to(slice));
    if let Some(key) = keys.iter().find(lacks_labels) {
        let patch = json!({"metadata": {"labels": backends.service.labels()}});
        return vec![Action::new(*key, Verb::merge(patch), |step| {
            format!("Gives {} the labels of {}.", step.object(), step.owner())
        })];
    }
    let wanted = wanted(backends);
    if !stored.is_empty() && are_alike(&stored, &wanted, gist) {
        return Vec::new();
    }
    let sentence = backends.sentence();
    let mut writes = Vec::new();
    for (position, content) in wanted.iter().enumerate() {
        let Some(key) = keys.get(position) else {
            writes.push(Action::new(backends.key, Verb::Create(new_slice(backends, content.clone())), sentence));
            continue;
        };
        if !are_alike(&stored[position..=position], &wanted[position..=position], gist) {
            writes.push(Action::new(*key, Verb::merge(content.clone()), sentence));
        }
    }
    for surplus in keys.iter().skip(wanted.len()) {
        let why = "the Service's Pods fit into fewer slices";
        writes.push(Action::new(*surplus, Verb::delete(None), move |step| step.deletes(why)));
    }
    writes
}

/// The endpoints and ports of each of the controller's own slices.
fn stored(backends: &Backends) -> Vec<(Key, Value)> {
    let is_ours = |key: Key, slice: &Object| {
        backends.store.identity(key).kind.is(ENDPOINT_SLICE)
            && slice.labels()[MANAGED_BY.0] == MANAGED_BY.1
            && slice.body["addressType"] == "IPv4"
            && !slice.is_terminating()
    };
    let slices = backends.store.dependents(backends.service).filter(|(key, slice)| is_ours(*key, slice));
    slices
        .map(|(key, slice)| (key, json!({"endpoints": slice.body["endpoints"], "ports": slice.body["ports"]})))
        .collect()
}

/// A Service without Pods keeps one empty slice.
fn wanted(backends: &Backends) -> Vec<Value> {
    let mut slices = Vec::new();
    for group in backends.groups() {
        for pods in group.pods.chunks(MOST_PER_SLICE) {
            let endpoints: Value = pods.iter().map(|pod| endpoint(backends, pod)).collect();
            slices.push(json!({"endpoints": endpoints, "ports": group.ports}));
        }
    }
    if slices.is_empty() {
        slices.push(json!({"endpoints": null, "ports": null}));
    }
    slices
}

fn endpoint(backends: &Backends, pod: &Object) -> Value {
    let mut endpoint = backends.entry(pod);
    let conditions =
        json!({"ready": backends.gets_traffic(pod), "serving": pod.is_ready(), "terminating": pod.is_terminating()});
    set(&mut endpoint, "addresses", vec![address(pod)]);
    set(&mut endpoint, "conditions", conditions);
    endpoint
}

fn new_slice(backends: &Backends, mut slice: Value) -> Value {
    let service = backends.identity;
    let metadata = json!({
        "generateName": format!("{}-", service.name),
        "labels": backends.labels_with(&[MANAGED_BY, (SERVICE_NAME, &service.name)]),
        "namespace": *service.namespace,
        "ownerReferences": [controller_reference(service, backends.service)],
    });
    set(&mut slice, "addressType", "IPv4");
    set(&mut slice, "apiVersion", "discovery.k8s.io/v1");
    set(&mut slice, "kind", "EndpointSlice");
    set(&mut slice, "metadata", metadata);
    slice
}

fn gist(slice: &Value) -> Vec<String> {
    let ports = gist_of_ports(slice);
    let of_endpoint = |endpoint: &Value| {
        let conditions = &endpoint["conditions"];
        format!("{ports} {} {} {}", endpoint["addresses"], conditions["ready"], conditions["terminating"])
    };
    items_of(&slice["endpoints"]).iter().map(of_endpoint).collect()
}
