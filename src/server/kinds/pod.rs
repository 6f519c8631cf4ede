//! A Pod, of which little can change once it exists, and a PodTemplate.

use super::address::check_one_per_family;
use super::{Generation, Kind, StatusWrites, workload};
use crate::server::compare::{differences, same};
use crate::server::validation::formats::names::{qualified_name, subdomain};
use crate::server::validation::formats::{Quantity, ip_address};
use crate::server::validation::node::Node;
use crate::server::validation::pod;
use crate::value::edit::{clear, copy, each, empty_map, fill, get, include, literal, put, put_in, set, text_at};
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashSet;

pub const RULES: Kind = Kind {
    generation: Generation::SPEC,
    status_writes: StatusWrites::AllBut(&["spec", "metadata.deletionTimestamp", "metadata.ownerReferences"]),
    defaults,
    prepare,
    prepare_status: |pod, old| {
        fill(pod, "status.qosClass", get(old, "status.qosClass").clone());
        each(pod, "status", &mut |status| pod::drop_gated_status(status, &old["status"]));
    },
    check,
    check_status,
    unchecked: &[
        pod::UNCHECKED,
        pod::FEATURES,
        "what admission adds to a new Pod: a service account, tolerations, its class's priority",
    ],
    unchecked_status: &["the states of containers and their transitions"],
    ..Kind::PLAIN
};

pub const TEMPLATE_RULES: Kind = Kind {
    generation: Generation::Follows(&["template"]),
    defaults: |object| each(object, "template.spec", &mut pod::default_spec),
    prepare: |object, old| {
        let old = get(old.unwrap_or(&Value::Null), "template.spec");
        each(object, "template.spec", &mut |spec| pod::drop_gated_fields(spec, old));
    },
    check: |object| {
        pod::check_template(object.get("template"));
        if !object.is_update() || object.get("template").changed() {
            pod::warn_of_template(object.get("template"));
        }
    },
    unchecked: workload::UNCHECKED,
    ..Kind::PLAIN
};

const LISTS: [&str; 2] = ["containers", "initContainers"];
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
        if let Some(total) = pod::total_request(spec, name).filter(|_| spec["resources"]["requests"][name].is_null()) {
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
    let stored = get(old.unwrap_or(&Value::Null), "spec");
    each(object, "spec", &mut |spec| pod::drop_gated_fields(spec, stored));
    if old.is_some() {
        for field in ["priority", "preemptionPolicy"] {
            each(object, "spec", &mut |spec| fill(spec, field, stored[field].clone()));
        }
        return;
    }
    if get(object, "spec.priorityClassName").is_null() {
        fill(object, "spec.priority", 0);
        fill(object, "spec.preemptionPolicy", "PreemptLowerPriority");
    }
    set(object, "status.phase", "Pending");
    if !get(object, "spec.schedulingGates").is_null() {
        let mut condition = literal(
            r#"{"type":"PodScheduled","status":"False","lastProbeTime":null,"lastTransitionTime":null,
            "reason":"SchedulingGated","message":"Scheduling is blocked due to non-empty scheduling gates"}"#,
        );
        put(&mut condition, "lastTransitionTime", get(object, "metadata.creationTimestamp").clone());
        include(object, "status.conditions", condition);
    }
    set(object, "status.qosClass", quality_of_service(&object["spec"]));
}

fn quality_of_service(spec: &Value) -> &'static str {
    let containers = LISTS.iter().flat_map(|list| items_of(&spec[list]));
    let owners: Vec<_> =
        if entries_of(&spec["resources"]).next().is_some() { vec![spec] } else { containers.collect() };
    let amounts = |owner: &Value, name: &str| {
        ["requests", "limits"].map(|side| Quantity::nanos_of(&owner["resources"][side][name]))
    };
    let pairs: Vec<_> = owners.iter().flat_map(|owner| [amounts(owner, "cpu"), amounts(owner, "memory")]).collect();
    match () {
        () if pairs.iter().all(|pair| *pair == [0, 0]) => "BestEffort",
        () if pairs.iter().all(|[request, limit]| request == limit && *limit > 0) => "Guaranteed",
        () => "Burstable",
    }
}

fn check(object: Node) {
    let spec = object.get("spec");
    pod::check_special_annotations(object.get("metadata.annotations"));
    pod::check_spec(spec);
    for list in LISTS {
        spec.each(list, |container| {
            let image = container.get("image");
            if image.text().trim() != image.text() {
                image.invalid("must not have leading or trailing whitespace");
            }
        });
    }
    if object.is_update() {
        return check_update(spec);
    }
    spec.get("ephemeralContainers").forbid("cannot be set on create; use the ephemeralcontainers updates instead");
    if spec.has("schedulingGates") {
        spec.get("nodeName").forbid("cannot be set until all schedulingGates have been cleared");
    }
    workload::warn_of_name(object, "the Pod's hostname");
    pod::warn_of_template(object);
}

fn check_update(spec: Node) {
    for list in LISTS.map(|list| spec.get(list)) {
        if list.len() != items_of(list.old()).len() {
            return list.forbidden("pod updates may not add or remove containers");
        }
    }
    let deadline = spec.get("activeDeadlineSeconds");
    match (deadline.value.as_i64(), deadline.old().as_i64()) {
        (Some(new), _) if i32::try_from(new).is_err() || new < 0 => return deadline.between(0, i32::MAX.into()),
        (Some(new), Some(old)) if new > old => return deadline.invalid("must be less than or equal to previous value"),
        (None, Some(_)) => deadline.invalid_as(Value::Null, "must not update from a positive integer to nil value"),
        _ => {}
    }
    check_tolerations_kept(spec.get("tolerations"));
    let gates = spec.get("schedulingGates");
    let old_gates: HashSet<_> = items_of(gates.old()).iter().map(|gate| text_of(&gate["name"])).collect();
    for gate in gates.items().filter(|gate| !old_gates.contains(gate.text_at("name"))) {
        let rule = format!("only deletion is allowed, but found new scheduling gate '{}'", gate.text_at("name"));
        gate.get("name").forbidden(&rule);
    }
    if !old_gates.is_empty() {
        check_narrowing(spec);
    }
    let (new, old) = (fixed_part(spec.value, spec.old()), fixed_part(spec.old(), spec.old()));
    if let Some(place) = differences(&new, &old).first().filter(|_| !same(&new, &old)) {
        let rule = "pod updates may not change fields other than `spec.containers[*].image`,\
            `spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing \
            tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)";
        spec.forbidden_for(place, rule);
    }
}

/// A spec without what an update may change.
fn fixed_part(spec: &Value, old: &Value) -> Value {
    let mut spec = spec.clone();
    for list in ["containers[]", "initContainers[]"] {
        each(&mut spec, list, &mut |container| clear(container, "image"));
    }
    for field in ["activeDeadlineSeconds", "schedulingGates", "tolerations"] {
        clear(&mut spec, field);
    }
    if !old["schedulingGates"].is_null() {
        copy(&mut spec, "nodeSelector", old);
        clear(&mut spec, "affinity.nodeAffinity");
        fill(&mut spec, "affinity", empty_map());
    }
    spec
}

fn check_tolerations_kept(tolerations: Node) {
    let identity =
        |toleration: &Value| ["key", "operator", "value", "effect"].map(|field| text_at(toleration, field)).join("\n");
    let kept: HashSet<_> = items_of(tolerations.value).iter().map(identity).collect();
    if !items_of(tolerations.old()).iter().all(|old| kept.contains(&identity(old))) {
        tolerations.forbidden("existing toleration can not be modified except its tolerationSeconds");
    }
}

/// While a Pod is gated, the choice of nodes may get narrower.
fn check_narrowing(spec: Node) {
    let selector = spec.get("nodeSelector");
    if entries_of(selector.old()).any(|(key, old)| selector.value[key] != *old) {
        let rule = "only additions to spec.nodeSelector are allowed (no mutations or deletions)";
        selector.invalid_as(selector.value.clone(), rule);
    }
    let terms = spec.get("affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms");
    if !terms.old().is_null() && terms.len() != items_of(terms.old()).len() {
        let rule = "no additions/deletions to non-empty NodeSelectorTerms list are allowed";
        return terms.invalid_as(terms.value.clone(), rule);
    }
    for term in terms.items().filter(|term| !term.old().is_null()) {
        let extends = |field| items_of(&term.value[field]).starts_with(items_of(&term.old()[field]));
        if !extends("matchExpressions") || !extends("matchFields") {
            term.invalid("only additions are allowed (no mutations or deletions)");
        }
    }
}

fn check_status(status: Node) {
    status.each("conditions", |condition| condition.get("type").named("Type").conforms(qualified_name));
    status.get("observedGeneration").non_negative();
    status.get("nominatedNodeName").conforms(subdomain);
    status.get("qosClass").immutable();
    let claims = items_of(&status.object()["spec"]["resourceClaims"]);
    let claims: HashSet<_> = claims.iter().map(|claim| text_of(&claim["name"])).collect();
    for claim in status.get("resourceClaimStatuses").items().filter(|claim| !claims.contains(claim.text_at("name"))) {
        claim.get("name").invalid("must match the name of an entry in `spec.resourceClaims`");
    }
    let first_host = status.get("hostIPs");
    if first_host.is_set() && first_host.index(0).text_at("ip") != status.text_at("hostIP") {
        first_host.index(0).get("ip").invalid("must be equal to `hostIP`");
    }
    for list in ["podIPs", "hostIPs"] {
        status.each(list, |address| address.get("ip").unnamed().conforms(ip_address));
        check_one_per_family(status.get(list), |address| text_of(&address["ip"]), "IP");
    }
}
