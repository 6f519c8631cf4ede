//! Containers, with their ports and mounts.

use super::resources::{self, Claims};
use super::volume::{PULL_POLICIES, Volumes};
use super::{env, probe, restart, security};
use crate::server::validation::formats::names::{descending_path, dns_label, no_backsteps, port_name};
use crate::server::validation::node::Node;
use crate::value::items_of;
use std::collections::HashSet;

pub const PROTOCOLS: [&str; 3] = ["SCTP", "TCP", "UDP"];

/// What a container's rules need to know of its Pod.
struct Pod<'a> {
    spec: Node<'a>,
    volumes: &'a Volumes<'a>,
    claims: Claims<'a>,
}

pub fn check_containers(spec: Node, volumes: &Volumes) {
    let claims = Claims::of(spec.value);
    let pod = Pod { spec, volumes, claims };
    let containers = spec.get("containers");
    let mut names = HashSet::new();
    let mut host_ports = HashSet::new();
    if containers.len() == 0 {
        containers.required("");
    }
    for container in containers.items() {
        check_common(container, &pod);
        container.get("name").unique(&mut names);
        probe::check_hooks_and_probes(container, pod.spec);
        restart::check(container);
    }
    for container in containers.items() {
        check_host_port_conflicts(container, &mut host_ports);
    }
    for container in spec.get("initContainers").items() {
        check_common(container, &pod);
        restart::check_init(container);
        if !container.text_at("name").is_empty() {
            container.get("name").unique(&mut names);
        }
        // Init containers run one at a time, so they may share a host port.
        check_host_port_conflicts(container.named("[0]"), &mut HashSet::new());
        if container.text_at("restartPolicy") == "Always" {
            probe::check_hooks_and_probes(container, pod.spec);
        } else {
            for field in ["lifecycle", "livenessProbe", "readinessProbe", "startupProbe"] {
                container.get(field).forbid("may not be set for init containers without restartPolicy=Always");
            }
        }
    }
    for container in spec.get("ephemeralContainers").items() {
        check_common(container, &pod);
        container.get("name").unique(&mut names);
        check_ephemeral(container, spec);
    }
}

fn check_ephemeral(container: Node, spec: Node) {
    const RULE: &str = "cannot be set for an Ephemeral Container";
    let target = container.get("targetContainerName");
    if target.is_set()
        && !["containers", "initContainers"].iter().any(|list| texts_of(spec, list, "name").contains(target.text()))
    {
        target.not_found();
    }
    for field in
        ["ports", "resizePolicy", "restartPolicy", "livenessProbe", "readinessProbe", "startupProbe", "lifecycle"]
    {
        container.get(field).forbid(RULE);
    }
    if container.get("resources").entries().next().is_some() {
        container.get("resources").forbidden(RULE);
    }
    container.each("volumeMounts", |mount| {
        for field in ["subPath", "subPathExpr"] {
            mount.get(field).forbid(RULE);
        }
    });
}

fn check_common(container: Node, pod: &Pod) {
    container.get("name").require_format(dns_label);
    container.get("image").require();
    container.get("terminationMessagePolicy").one_of(&["File", "FallbackToLogsOnError"]);
    check_ports(container.get("ports"));
    container.each("env", env::check_variable);
    container.each("envFrom", env::check_source);
    check_mounts(container, pod.volumes);
    check_devices(container, pod.volumes);
    container.get("imagePullPolicy").one_of(&PULL_POLICIES);
    resources::check_requirements(container.get("resources"));
    pod.claims.check(container.get("resources.claims"));
    check_resize_policy(container.get("resizePolicy"), pod.spec);
    security::check_container_security(container.get("securityContext"), pod.spec);
}

fn check_ports(ports: Node) {
    let mut names = HashSet::new();
    for port in ports.items() {
        port.get("name").conforms(port_name);
        if port_name(port.text_at("name")).is_empty() {
            port.get("name").unique(&mut names);
        }
        match port.get("containerPort") {
            number if number.int() == 0 => number.required(""),
            number => number.between(1, 65535),
        }
        port.get("hostPort").between(1, 65535);
        port.get("protocol").one_of(&PROTOCOLS);
    }
}

fn check_host_port_conflicts(container: Node, taken: &mut HashSet<String>) {
    for port in container.get("ports").items().filter(|port| port.has("hostPort")) {
        let host = port.get("hostPort");
        let address = format!("{}/{}/{}", port.text_at("protocol"), port.text_at("hostIP"), host.int()).into();
        host.holding(&address).unique(taken);
    }
}

fn texts_of<'a>(container: Node<'a>, list: &str, field: &str) -> HashSet<&'a str> {
    items_of(&container.value[list]).iter().filter_map(|item| item[field].as_str()).collect()
}

fn check_mounts(container: Node, volumes: &Volumes) {
    let devices = texts_of(container, "volumeDevices", "name");
    let device_paths = texts_of(container, "volumeDevices", "devicePath");
    let mut paths = HashSet::new();
    let mounts = container.get("volumeMounts");
    for mount in mounts.items() {
        let name = mount.get("name");
        let path = mount.get("mountPath");
        name.require();
        if !volumes.contains_key(name.text()) {
            name.not_found();
        }
        path.require();
        if !paths.insert(mount.text_at("mountPath")) {
            path.invalid("must be unique");
        }
        if devices.contains(name.text()) {
            name.invalid("must not already exist in volumeDevices");
        }
        if device_paths.contains(path.text()) {
            path.invalid("must not already exist as a path in volumeDevices");
        }
        mount.unnamed().get("subPath").conforms(descending_path);
        if mount.has("subPath") && mount.has("subPathExpr") {
            mount.get("subPathExpr").invalid("subPathExpr and subPath are mutually exclusive");
        }
        mount.unnamed().get("subPathExpr").conforms(descending_path);
        check_mount_options(mount.unnamed(), container);
    }
}

fn check_mount_options(mount: Node, container: Node) {
    let propagation = mount.get("mountPropagation");
    let recursive = mount.get("recursiveReadOnly");
    propagation.one_of(&["Bidirectional", "HostToContainer", "None"]);
    if propagation.text() == "Bidirectional" && !container.get("securityContext.privileged").is_true() {
        propagation.forbidden("Bidirectional mount propagation is available only to privileged containers");
    }
    recursive.one_of(&["Disabled", "Enabled", "IfPossible"]);
    if matches!(recursive.text(), "Enabled" | "IfPossible") {
        if !mount.get("readOnly").is_true() {
            recursive.forbidden("may only be specified when readOnly is true");
        }
        if propagation.is_set() && propagation.text() != "None" {
            recursive.forbidden("may only be specified when mountPropagation is None or not specified");
        }
    }
}

fn check_devices(container: Node, volumes: &Volumes) {
    let devices = container.get("volumeDevices");
    let mounts = texts_of(container, "volumeMounts", "name");
    let mount_paths = texts_of(container, "volumeMounts", "mountPath");
    let mut names = HashSet::new();
    let mut paths = HashSet::new();
    for device in devices.items() {
        let name = device.get("name");
        let path = device.get("devicePath");
        name.require();
        if !names.insert(device.text_at("name")) && !name.text().is_empty() {
            name.invalid("must be unique");
        }
        match volumes.get(name.text()) {
            None => name.not_found(),
            Some(volume) if volume["persistentVolumeClaim"].is_null() && volume["ephemeral"].is_null() => {
                name.invalid("can only use volume source type of PersistentVolumeClaim or Ephemeral for block mode");
            }
            Some(_) => {}
        }
        path.require();
        if !paths.insert(device.text_at("devicePath")) {
            path.invalid("must be unique");
        }
        if !no_backsteps(path.text()).is_empty() {
            path.invalid("can not contain backsteps ('..')");
        }
        if mounts.contains(name.text()) {
            name.invalid("must not already exist in volumeMounts");
        }
        if mount_paths.contains(path.text()) {
            path.invalid("must not already exist as a path in volumeMounts");
        }
    }
}

fn check_resize_policy(policies: Node, spec: Node) {
    let mut seen = HashSet::new();
    for policy in policies.items() {
        policy.get("resourceName").unnamed().unique(&mut seen);
        let policy = policy.unnamed();
        let restart = policy.get("restartPolicy").unnamed();
        policy.get("resourceName").unnamed().require_one_of(&["cpu", "memory"]);
        restart.require_one_of(&["NotRequired", "RestartContainer"]);
        if spec.text_at("restartPolicy") == "Never" && restart.text() != "NotRequired" {
            restart.invalid("must be 'NotRequired' when `restartPolicy` is 'Never'");
        }
    }
}
