//! A Pod, of which little can change once it exists, and a PodTemplate.

mod app_armor;
mod endpoints;
mod spec;
mod status;
mod update;

use super::rules::{Deferred, DeleteStrategy, Generation, KindRules, Rollout, Selectable, StatusWrites};
use super::workload;
use crate::server::validation::node::Node;
use crate::server::validation::pod;
use crate::value::edit::{each, empty_map, fill, get, include, literal, put, put_in, set};
use crate::value::{Value, entries_of, items_of, text_of};
use serde_json::json;
use spec::check_as_a_whole;
pub use spec::quality_of_service;

pub const RULES: KindRules = KindRules {
    pod_spec: Some("spec"),
    recreation: |_, _| "Patch the template of its owner, or delete the Pod and create it again.",
    generation: Generation::SPEC,
    status_writes: StatusWrites::AllBut(&["spec", "metadata.deletionTimestamp", "metadata.ownerReferences"]),
    status_on_create: &["status.qosClass"],
    defaults,
    gated_defaults: |pod, release| pod::default_gated_spec(pod, release, "spec"),
    drop_gated: |pod, old, release| pod::drop_gated_spec(pod, old, release, "spec"),
    drop_gated_status: pod::drop_gated_status,
    prepare,
    prepare_status: |pod, old| fill(pod, "status.qosClass", get(old, "status.qosClass").clone()),
    check,
    check_status: status::check,
    check_endpoint: endpoints::check,
    deferred: Deferred::Subresources,
    endpoints: endpoints::ENDPOINTS,
    rollout: Some(
        |before, after| if images(before) == images(after) { Rollout::Untouched } else { Rollout::RestartsContainers },
    ),
    delete: DeleteStrategy::Pod,
    returns_deleted: true,
    selectable: &[
        Selectable::text("spec.nodeName"),
        Selectable::text("spec.restartPolicy"),
        Selectable::text("spec.schedulerName"),
        Selectable::text("spec.serviceAccountName"),
        Selectable::text("spec.hostNetwork").or("false"),
        Selectable::text("status.phase"),
        Selectable::text("status.podIP"),
        // The server takes this label, and finds it empty in every Pod.
        Selectable::text("status.podIPs").at("none"),
        Selectable::text("status.nominatedNodeName"),
    ],
    unchecked: &[pod::UNCHECKED],
    unchecked_status: &[status::UNCHECKED],
    ..workload::RULES
};

pub const TEMPLATE_RULES: KindRules = KindRules {
    generation: Generation::Follows(&["template"]),
    defaults: |object| each(object, "template.spec", &mut pod::default_spec),
    gated_defaults: |object, release| pod::default_gated_spec(object, release, "template.spec"),
    drop_gated: |object, old, release| pod::drop_gated_spec(object, old, release, "template.spec"),
    check: |object| {
        pod::check_template(object.get("template"));
        if !object.is_update() || object.get("template").changed() {
            pod::warn_of_template(object.get("template"));
        }
    },
    returns_deleted: true,
    ..workload::RULES
};

const GRACE: &str = "terminationGracePeriodSeconds";

fn defaults(object: &mut Value) {
    each(object, "status", &mut |status| {
        pair_addresses(status, "podIP", "podIPs");
    });
    let Some(spec) = object.get_mut("spec") else { return };
    pod::default_spec(spec);
    let uses_host_network = spec["hostNetwork"] == true;
    for list in ["containers[]", "initContainers[]"] {
        each(spec, list, &mut |container| {
            each(container, "resources", &mut |resources| request_limits(resources, |_| true));
            if uses_host_network {
                each(container, "ports[]", &mut |port| fill(port, "hostPort", port["containerPort"].clone()));
            }
        });
    }
    if !get(spec, "resources.limits").is_null() {
        request_for_pod(spec);
    }
    fill(spec, "enableServiceLinks", true);
    if spec[GRACE].as_i64().is_some_and(|seconds| seconds < 0) {
        set(spec, GRACE, 1);
    }
}

/// A limit without a request is also the request.
fn request_limits(resources: &mut Value, applies: fn(&str) -> bool) {
    let limits = resources["limits"].clone();
    for (name, limit) in entries_of(&limits).filter(|(name, _)| applies(name)) {
        if resources["requests"].get(name).is_none() {
            put_in(resources, "requests", name, limit.clone());
        }
    }
}

/// The Pod as a whole requests what its containers add up to, or else its limit.
fn request_for_pod(spec: &mut Value) {
    for name in ["cpu", "memory"] {
        if spec["resources"]["requests"][name].is_null()
            && let Some(total) = pod::total_amount(spec, "requests", name)
        {
            put_in(spec, "resources.requests", name, total.canonical().into());
        }
    }
    each(spec, "resources", &mut |resources| {
        request_limits(resources, |name| matches!(name, "cpu" | "memory") || name.starts_with("hugepages-"));
    });
}

/// The single address is the first of the list, and wins if they differ.
fn pair_addresses(status: &mut Value, single: &str, list: &str) {
    fill(status, single, status[list][0]["ip"].clone());
    if status[single] != status[list][0]["ip"] {
        let mut entry = empty_map();
        put(&mut entry, "ip", status[single].clone());
        set(status, list, vec![entry]);
    }
}

fn prepare(object: &mut Value, old: Option<&Value>) {
    if let Some(old) = old {
        for field in ["priority", "preemptionPolicy"] {
            each(object, "spec", &mut |spec| fill(spec, field, old["spec"][field].clone()));
        }
        return;
    }
    if get(object, "spec.priorityClassName").is_null() {
        fill(object, "spec.priority", 0);
        fill(object, "spec.preemptionPolicy", "PreemptLowerPriority");
    }
    app_armor::copy_annotations(object);
    merge_label_keys(object);
    set(object, "status.phase", "Pending");
    if !get(object, "spec.schedulingGates").is_null() {
        let mut condition = literal(
            r#"{"type":"PodScheduled","status":"False","lastProbeTime":null,"lastTransitionTime":null,
            "reason":"SchedulingGated","message":"Scheduling is blocked due to non-empty scheduling gates"}"#,
        );
        put(&mut condition, "lastTransitionTime", get(object, "metadata.creationTimestamp").clone());
        include(object, "status.conditions", condition);
    }
    fill(object, "status.qosClass", quality_of_service(&object["spec"]));
}

/// A new Pod's selectors gain its own value of each label that they name by key.
fn merge_label_keys(pod: &mut Value) {
    const TERMS: [&str; 5] = [
        "spec.topologySpreadConstraints[]",
        "spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[]",
        "spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm",
        "spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[]",
        "spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution[].podAffinityTerm",
    ];
    let labels = get(pod, "metadata.labels").clone();
    let mut merge = |term: &mut Value| {
        let mut requirements = items_of(get(term, "labelSelector.matchExpressions")).to_vec();
        for (field, operator) in [("matchLabelKeys", "In"), ("mismatchLabelKeys", "NotIn")] {
            for key in items_of(&term[field]) {
                if let Some(value) = labels.get(text_of(key)) {
                    requirements.push(json!({"key": key, "operator": operator, "values": [value]}));
                }
            }
        }
        if term["labelSelector"].is_object() && !requirements.is_empty() {
            set(term, "labelSelector.matchExpressions", requirements);
        }
    };
    for terms in TERMS {
        each(pod, terms, &mut merge);
    }
}

fn check(object: Node) {
    let spec = object.get("spec");
    check_as_a_whole(object);
    if object.is_update() {
        return update::check(spec);
    }
    spec.get("ephemeralContainers").forbid("cannot be set on create; use the ephemeralcontainers updates instead");
    if spec.has("schedulingGates") {
        spec.get("nodeName").forbid("cannot be set until all schedulingGates have been cleared");
    }
    workload::warn_of_name(object, "the Pod's hostname");
    pod::warn_of_template(object);
}

/// Of the containers that keep running: an ordinary init container has finished, and does not run again.
fn images(pod: &Value) -> Vec<&Value> {
    let sidecars = items_of(get(pod, "spec.initContainers")).iter().filter(|init| init["restartPolicy"] == "Always");
    items_of(get(pod, "spec.containers")).iter().chain(sidecars).map(|container| &container["image"]).collect()
}
