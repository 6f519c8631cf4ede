//! The fields of a Pod that are behind a feature gate. They stay if the stored Pod uses the feature anywhere.

use super::defaults::each_container;
use crate::schema::{Gate, Release};
use crate::value::edit::{clear, each, empty_map, get, put};
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashSet;

struct GatedField {
    gate: Gate,
    parent: &'static str,
    name: &'static str,
}

const fn gated(gate: Gate, parent: &'static str, name: &'static str) -> GatedField {
    GatedField { gate, parent, name }
}

const IN_CONTAINER: &[GatedField] = &[
    gated(Gate::ContainerRestartRules, "", "restartPolicyRules"),
    gated(Gate::EnvFiles, "env[].valueFrom", "fileKeyRef"),
];
const IN_SPEC: &[GatedField] = &[
    gated(Gate::HostnameOverride, "", "hostnameOverride"),
    gated(Gate::ClusterTrustBundleProjection, "volumes[].projected.sources[]", "clusterTrustBundle"),
    gated(Gate::PodCertificateRequest, "volumes[].projected.sources[]", "podCertificate"),
];
const IN_STATUS: &[GatedField] = &[
    gated(Gate::DRAExtendedResource, "", "extendedResourceClaimStatus"),
    gated(Gate::ResourceHealthStatus, "containerStatuses[]", "allocatedResourcesStatus"),
    gated(Gate::ResourceHealthStatus, "initContainerStatuses[]", "allocatedResourcesStatus"),
    gated(Gate::ResourceHealthStatus, "ephemeralContainerStatuses[]", "allocatedResourcesStatus"),
];

/// `place` is where both objects have their Pod spec.
pub fn drop_gated_spec(object: &mut Value, old: &Value, release: &Release, place: &str) {
    let old = get(old, place);
    each(object, place, &mut |spec| {
        drop_unused(spec, IN_SPEC, old, release);
        each_container(spec, &mut |container| drop_unused(container, IN_CONTAINER, old, release));
        if !release.is_on(Gate::ContainerStopSignals) && !mentions(old, "stopSignal") {
            each_container(spec, &mut drop_stop_signal);
        }
        if !release.is_on(Gate::ContainerRestartRules) && !mentions(&old["containers"], "restartPolicy") {
            drop_restart_policies(spec);
        }
        if !release.is_on(Gate::ImageVolume) && !mentions(&old["volumes"], "image") {
            drop_image_volumes(spec);
        }
    });
}

pub fn drop_gated_status(pod: &mut Value, old: &Value, release: &Release) {
    each(pod, "status", &mut |status| drop_unused(status, IN_STATUS, &old["status"], release));
}

fn drop_unused(value: &mut Value, fields: &[GatedField], old: &Value, release: &Release) {
    for field in fields.iter().filter(|field| !release.is_on(field.gate)) {
        // Searching the stored Pod is slow, and seldom needed.
        let mut is_in_use = None;
        each(value, field.parent, &mut |parent| {
            if !parent[field.name].is_null() && !*is_in_use.get_or_insert_with(|| mentions(old, field.name)) {
                clear(parent, field.name);
            }
        });
    }
}

fn drop_stop_signal(container: &mut Value) {
    if container["lifecycle"].get("stopSignal").is_none() {
        return;
    }
    clear(container, "lifecycle.stopSignal");
    if container["lifecycle"] == empty_map() {
        clear(container, "lifecycle");
    }
}

/// A sidecar's `Always` needs no gate.
fn drop_restart_policies(spec: &mut Value) {
    for list in ["containers[]", "ephemeralContainers[]"] {
        each(spec, list, &mut |container| clear(container, "restartPolicy"));
    }
    each(spec, "initContainers[]", &mut |container| {
        if container["restartPolicy"] != "Always" {
            clear(container, "restartPolicy");
        }
    });
}

/// The whole volume goes, and its mounts with it.
fn drop_image_volumes(spec: &mut Value) {
    let images = items_of(&spec["volumes"]).iter().filter(|volume| !volume["image"].is_null());
    let names: HashSet<_> = images.map(|volume| text_of(&volume["name"]).to_owned()).collect();
    if !names.is_empty() {
        drop_items(spec, "volumes", &|volume| !volume["image"].is_null());
        each_container(spec, &mut |container| {
            drop_items(container, "volumeMounts", &|mount| names.contains(text_of(&mount["name"])));
        });
    }
}

fn drop_items(owner: &mut Value, list: &str, is_dropped: &dyn Fn(&Value) -> bool) {
    let kept: Vec<_> = items_of(&owner[list]).iter().filter(|item| !is_dropped(item)).cloned().collect();
    put(owner, list, if kept.is_empty() { Value::Null } else { kept.into() });
}

fn mentions(value: &Value, field: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| mentions(item, field)),
        _ => entries_of(value).any(|(key, child)| key == field || mentions(child, field)),
    }
}
