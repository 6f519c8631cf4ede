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

pub fn next_write(backends: &Backends) -> Option<Action> {
    let families = all_at(&backends.service.body, "spec.ipFamilies[]");
    if families.first().is_some_and(|family| **family != "IPv4") {
        return None;
    }
    let (keys, stored): (Vec<Key>, Vec<Value>) = stored(backends).into_iter().unzip();
    let lacks_labels =
        |key: &&Key| backends.store.get(**key).is_some_and(|slice| !backends.has_passed_labels_to(slice));
    if let Some(key) = keys.iter().find(lacks_labels) {
        let patch = json!({"metadata": {"labels": backends.service.labels()}});
        return Some(Action::new(*key, Verb::merge(patch), |step| {
            format!("Gives {} the labels of {}.", step.object(), step.owner())
        }));
    }
    let wanted = wanted(backends);
    if !stored.is_empty() && are_alike(&stored, &wanted, gist) {
        return None;
    }
    for (position, content) in wanted.iter().enumerate() {
        let Some(key) = keys.get(position) else { return Some(create(backends, content.clone())) };
        if !are_alike(&stored[position..=position], &wanted[position..=position], gist) {
            return Some(Action::new(*key, Verb::merge(content.clone()), backends.sentence()));
        }
    }
    let surplus = keys.get(wanted.len())?;
    Some(Action::new(*surplus, Verb::delete(None), |step| step.deletes("the Service's Pods fit into fewer slices")))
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

fn create(backends: &Backends, mut slice: Value) -> Action {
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
    Action::new(backends.key, Verb::Create(slice), backends.sentence())
}

fn gist(slice: &Value) -> Vec<String> {
    let ports = gist_of_ports(slice);
    let of_endpoint = |endpoint: &Value| {
        let conditions = &endpoint["conditions"];
        format!("{ports} {} {} {}", endpoint["addresses"], conditions["ready"], conditions["terminating"])
    };
    items_of(&slice["endpoints"]).iter().map(of_endpoint).collect()
}
