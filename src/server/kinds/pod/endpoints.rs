//! The two endpoints that change what an ordinary update of a Pod may not.

use super::spec::{LISTS, check_as_a_whole, quality_of_service};
use crate::report::Subresource;
use crate::schema::{Gate, Release};
use crate::server::kinds::rules::Endpoint;
use crate::server::validation::compare::same;
use crate::server::validation::node::Node;
use crate::value::edit::{clear, copy, get, put};
use crate::value::{Value, entries_of, go_quote, items_of, text_of};

pub const ENDPOINTS: &[Endpoint] = &[
    Endpoint {
        subresource: Subresource::Resize,
        field: "resources",
        only_adds: false,
        prepare: keep_all_but_resources,
    },
    Endpoint {
        subresource: Subresource::EphemeralContainers,
        field: "ephemeralContainers",
        only_adds: true,
        prepare: |pod, old, _| {
            let sent = take_back(pod, old);
            copy(pod, "spec.ephemeralContainers", &sent);
        },
    },
];

pub fn check(pod: Node, subresource: Subresource) {
    if subresource == Subresource::Resize {
        check_resize(pod);
    } else {
        check_debugging(pod);
    }
}

/// Makes the Pod the stored one again, and gives what was sent.
fn take_back(pod: &mut Value, old: &Value) -> Value {
    let sent = std::mem::replace(pod, old.clone());
    copy(pod, "metadata.managedFields", &sent);
    sent
}

fn keep_all_but_resources(pod: &mut Value, old: &Value, release: &Release) {
    // With a container more or less, the request stays as it is, and is refused.
    if LISTS.iter().any(|list| items_of(&pod["spec"][list]).len() != items_of(&old["spec"][list]).len()) {
        return;
    }
    let sent = take_back(pod, old);
    if release.is_on(Gate::InPlacePodLevelResourcesVerticalScaling) {
        copy(pod, "spec.resources", &sent);
    }
    for list in LISTS {
        let containers = pod.get_mut("spec").and_then(|spec| spec.get_mut(list)?.as_array_mut());
        for (container, sent) in containers.into_iter().flatten().zip(items_of(&sent["spec"][list])) {
            for field in ["name", "resources", "resizePolicy"] {
                put(container, field, sent[field].clone());
            }
        }
    }
}

fn is_static(pod: Node) -> bool {
    pod.old()["metadata"]["annotations"].get("kubernetes.io/config.mirror").is_some()
}

fn check_resize(pod: Node) {
    let spec = pod.get("spec");
    let own_resources = spec.get("resources");
    let has_own_resources = own_resources.is_set() || !own_resources.old().is_null();
    if has_own_resources && !own_resources.is_on(Gate::InPlacePodLevelResourcesVerticalScaling) {
        return spec.forbidden("pods with pod-level resources cannot be resized");
    }
    for (applies, kind) in [(is_static(pod), "static"), (get(spec.old(), "os.name") == "windows", "windows")] {
        if applies {
            return spec.named("[]").forbidden(&format!("{kind} pods cannot be resized"));
        }
    }
    check_as_a_whole(pod);
    let class = pod.old()["status"]["qosClass"].as_str().unwrap_or_else(|| quality_of_service(spec.old()));
    if class != quality_of_service(spec.value) {
        spec.invalid_as(class.into(), "Pod QOS Class may not change as a result of resizing");
    }
    // A kubelet that can resize reports the resources of a running container.
    let running = items_of(get(pod.old(), "status.containerStatuses"))
        .iter()
        .find(|status| !status["state"]["running"].is_null());
    if running.is_some_and(|status| status["resources"].is_null()) {
        spec.forbidden("Pod running on node without support for resize");
    }
    if has_own_resources {
        check_pod_level_resize(spec);
    }
    let faults = spec.fault_count();
    for field in LISTS {
        let list = spec.get(field);
        if list.len() != items_of(list.old()).len() {
            list.forbidden(&format!("{field} may not be added or removed on resize"));
            continue;
        }
        for container in list.items().filter(|container| container.get("name").changed()) {
            container.get("name").forbidden(&format!("{field} may not be renamed or reordered on resize"));
        }
    }
    if spec.fault_count() == faults {
        for field in LISTS {
            for container in spec.get(field).items() {
                check_container_resize(container, spec, field);
            }
        }
    }
}

fn check_pod_level_resize(spec: Node) {
    let resources = spec.get("resources");
    if !resources.is_set() {
        return resources.forbidden("pod-level resources cannot be removed");
    }
    check_amounts_kept(resources, "pod-level resource");
    if changes_other_resources(resources) {
        spec.forbidden("only cpu and memory resources are mutable at pod-level");
    }
}

fn check_container_resize(container: Node, spec: Node, list: &str) {
    if list == "initContainers" && container.text_at("restartPolicy") != "Always" {
        return check_init_resize(container, spec);
    }
    let resources = container.get("resources");
    check_amounts_kept(resources, "resource");
    if changes_other_resources(resources) {
        spec.forbidden("only cpu and memory resources are mutable");
    }
}

/// Of an init container that is no sidecar.
fn check_init_resize(container: Node, spec: Node) {
    let resources = container.get("resources");
    if !resources.changed() {
        return;
    }
    if !resources.is_on(Gate::InPlacePodVerticalScalingInitContainers) {
        return spec.forbidden("resources for non-sidecar init containers are immutable");
    }
    check_amounts_kept(resources, "resource");
    if changes_other_resources(resources) {
        container.forbidden("only cpu and memory resources for init or sidecar containers are mutable");
    }
    if container.get("resizePolicy").items().any(|policy| policy.text_at("restartPolicy") == "RestartContainer") {
        container.forbidden("non-sidecar init containers with a resize policy of RestartContainer cannot be resized");
    }
}

fn check_amounts_kept(resources: Node, noun: &str) {
    for side in ["requests", "limits"] {
        let amounts = resources.get(side);
        if entries_of(amounts.old()).any(|(name, _)| amounts.value.get(name).is_none()) {
            amounts.forbidden(&format!("{noun} {side} cannot be removed"));
        }
    }
}

/// Than cpu and memory.
fn changes_other_resources(resources: Node) -> bool {
    let [new, old] = [resources.value, resources.old()].map(|resources| {
        let mut rest = resources.clone();
        for side in ["requests", "limits"] {
            for name in ["cpu", "memory"] {
                clear(&mut rest, &format!("{side}.{name}"));
            }
            if entries_of(&rest[side]).next().is_none() {
                clear(&mut rest, side);
            }
        }
        rest
    });
    entries_of(&new).chain(entries_of(&old)).next().is_some() && !same(&new, &old)
}

fn check_debugging(pod: Node) {
    let containers = pod.get("spec.ephemeralContainers");
    if is_static(pod) {
        return containers.named("[]").forbidden("static pods do not support ephemeral containers");
    }
    check_as_a_whole(pod);
    for old in items_of(containers.old()) {
        let verb = match items_of(containers.value).iter().rfind(|container| container["name"] == old["name"]) {
            None => "removed",
            Some(new) if !same(new, old) => "changed",
            Some(_) => continue,
        };
        containers.forbidden(&format!(
            "existing ephemeral containers {} may not be {verb}\n",
            go_quote(text_of(&old["name"]))
        ));
    }
}
