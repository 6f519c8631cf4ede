//! The server silently drops the fields of a feature that is off, unless the stored object already uses that feature.

use super::defaults::each_container;
use crate::value::edit::{clear, each, empty_map, put};
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashSet;

/// Each gated field with the place of its parent.
const IN_CONTAINER: [(&str, &str); 2] = [("", "restartPolicyRules"), ("env[].valueFrom", "fileKeyRef")];
const IN_SPEC: [(&str, &str); 3] = [
    ("", "hostnameOverride"),
    ("volumes[].projected.sources[]", "clusterTrustBundle"),
    ("volumes[].projected.sources[]", "podCertificate"),
];
const IN_STATUS: [(&str, &str); 4] = [
    ("", "extendedResourceClaimStatus"),
    ("containerStatuses[]", "allocatedResourcesStatus"),
    ("initContainerStatuses[]", "allocatedResourcesStatus"),
    ("ephemeralContainerStatuses[]", "allocatedResourcesStatus"),
];

pub fn drop_gated_fields(spec: &mut Value, old: &Value) {
    drop_unused(spec, &IN_SPEC, old);
    let keeps_signals = mentions(old, "stopSignal");
    each_container(spec, &mut |container| {
        drop_unused(container, &IN_CONTAINER, old);
        if !keeps_signals && container["lifecycle"].get("stopSignal").is_some() {
            clear(container, "lifecycle.stopSignal");
            if container["lifecycle"] == empty_map() {
                clear(container, "lifecycle");
            }
        }
    });
    let keeps_policies = mentions(&old["containers"], "restartPolicy");
    if !keeps_policies {
        for list in ["containers[]", "ephemeralContainers[]"] {
            each(spec, list, &mut |container| clear(container, "restartPolicy"));
        }
    }
    each(spec, "initContainers[]", &mut |container| {
        if container["restartPolicy"] != "Always" && !keeps_policies {
            clear(container, "restartPolicy");
        }
    });
    if !mentions(&old["volumes"], "image") {
        drop_image_volumes(spec);
    }
}

pub fn drop_gated_status(status: &mut Value, old: &Value) {
    drop_unused(status, &IN_STATUS, old);
}

fn drop_unused(value: &mut Value, gated: &[(&str, &str)], old: &Value) {
    for (parent, field) in gated {
        let mut is_in_use = None;
        each(value, parent, &mut |parent| {
            if !parent[field].is_null() && !*is_in_use.get_or_insert_with(|| mentions(old, field)) {
                clear(parent, field);
            }
        });
    }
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

fn drop_items(owner: &mut Value, list: &str, goes: &dyn Fn(&Value) -> bool) {
    let kept: Vec<_> = items_of(&owner[list]).iter().filter(|item| !goes(item)).cloned().collect();
    put(owner, list, if kept.is_empty() { Value::Null } else { kept.into() });
}

fn mentions(value: &Value, field: &str) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| mentions(item, field)),
        _ => entries_of(value).any(|(key, child)| key == field || mentions(child, field)),
    }
}
