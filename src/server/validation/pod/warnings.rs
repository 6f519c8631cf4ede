//! What the server accepts in a Pod or a template, with a warning.

use super::each_container;
use super::scheduling::{PREFERRED, REQUIRED};
use crate::server::validation::claim::{warn_of_fraction, warn_of_fractional_storage};
use crate::server::validation::formats::ip_warning;
use crate::server::validation::formats::names::label_value;
use crate::server::validation::node::Node;
use crate::value::{Value, go_quote, items_of, text_of};
use std::collections::{HashMap, HashSet};

const OLD_NODE_LABELS: [(&str, &str, &str); 5] = [
    ("beta.kubernetes.io/arch", "14", "kubernetes.io/arch"),
    ("beta.kubernetes.io/os", "14", "kubernetes.io/os"),
    ("failure-domain.beta.kubernetes.io/region", "17", "topology.kubernetes.io/region"),
    ("failure-domain.beta.kubernetes.io/zone", "17", "topology.kubernetes.io/zone"),
    ("beta.kubernetes.io/instance-type", "17", "node.kubernetes.io/instance-type"),
];
/// Each with the minor version that deprecated it, and the one that removed it.
const OLD_VOLUMES: [(&str, u8, u8); 8] = [
    ("photonPersistentDisk", 11, 16),
    ("scaleIO", 16, 22),
    ("flocker", 22, 25),
    ("storageos", 22, 25),
    ("quobyte", 22, 25),
    ("glusterfs", 25, 26),
    ("cephfs", 28, 31),
    ("rbd", 28, 31),
];
/// Clashes are reported in pairs, so each entry is compared with only this many others.
const MAX_COMPARED: usize = 100;

/// `template` is a Pod template or a Pod.
pub fn warn_of_template(template: Node) {
    let spec = template.get("spec");
    warn_of_scheduling(spec);
    warn_of_annotations(template.get("metadata.annotations"), spec);
    spec.each("volumes", warn_of_volume);
    warn_of_repeats(spec.get("hostAliases"), "ip");
    warn_of_repeats(spec.get("imagePullSecrets"), "name");
    for secret in spec.get("imagePullSecrets").items().filter(|secret| !secret.has("name")) {
        secret.get("name").warn("invalid empty name \"\"");
    }
    warn_of_fractional_bytes(spec.get("overhead"));
    let mut ports = Ports::default();
    each_container(spec, &mut |container| {
        warn_of_fractional_bytes(container.get("resources.limits"));
        warn_of_fractional_bytes(container.get("resources.requests"));
        warn_of_hidden_variables(container.get("env"));
        for port in container.get("ports").items() {
            ports.add(port);
        }
    });
    let grace = spec.get("terminationGracePeriodSeconds");
    if grace.int() < 0 {
        grace.warn("must be >= 0; negative values are invalid and will be treated as 1");
    }
    spec.each("dnsConfig.nameservers", warn_of_ip);
    spec.each("hostAliases", |alias| warn_of_ip(alias.get("ip")));
}

pub fn warn_of_ip(address: Node) {
    if let Some(warning) = ip_warning(address.text()) {
        address.warn(&warning);
    }
}

pub fn old_node_label(key: &str) -> Option<String> {
    if key == "node-role.kubernetes.io/master" {
        return Some("use \"node-role.kubernetes.io/control-plane\" instead".into());
    }
    let (_, minor, successor) = OLD_NODE_LABELS.iter().find(|(old, ..)| *old == key)?;
    Some(format!("deprecated since v1.{minor}; use \"{successor}\" instead"))
}

/// The label that replaced a beta one.
pub fn current_node_label(key: &str) -> Option<&'static str> {
    OLD_NODE_LABELS.iter().find(|(old, ..)| *old == key).map(|(.., successor)| *successor)
}

/// `key` holds the name of a node label.
pub fn warn_of_node_label(key: Node) {
    if let Some(warning) = old_node_label(key.text()) {
        key.warn(&format!("{} is {warning}", key.text()));
    }
}

fn warn_of_scheduling(spec: Node) {
    for (key, value) in spec.get("nodeSelector").entries() {
        if let Some(warning) = old_node_label(key) {
            value.warn(&warning);
        }
    }
    let warn_of_keys =
        |term: Node| term.each("matchExpressions", |requirement| warn_of_node_label(requirement.get("key")));
    let nodes = spec.get("affinity.nodeAffinity");
    nodes.get(REQUIRED).each("nodeSelectorTerms", warn_of_keys);
    for preferred in nodes.get(PREFERRED).items() {
        warn_of_keys(preferred.get("preference"));
        preferred.each("preference.matchExpressions", |requirement| {
            requirement.each("values", |value| {
                for complaint in label_value(value.text()) {
                    value.warn(&format!("{} is invalid, {complaint}", value.text()));
                }
            });
        });
    }
    spec.each("topologySpreadConstraints", |constraint| {
        warn_of_node_label(constraint.get("topologyKey"));
        warn_of_null_selector(constraint);
    });
    for field in ["affinity.podAffinity", "affinity.podAntiAffinity"] {
        spec.get(field).each(REQUIRED, warn_of_null_selector);
        spec.get(field).each(PREFERRED, |preferred| warn_of_null_selector(preferred.get("podAffinityTerm")));
    }
}

fn warn_of_null_selector(term: Node) {
    if !term.has("labelSelector") {
        term.get("labelSelector").warn("a null labelSelector results in matching no pod");
    }
}

fn warn_of_annotations(annotations: Node, spec: Node) {
    if !annotations.is_set() {
        return;
    }
    let warn = |key: &str, since: &str, field: &str| {
        if annotations.key(key).is_set() {
            annotations.key(key).warn(&format!("{since}; use the \"{field}\" field instead"));
        }
    };
    warn("scheduler.alpha.kubernetes.io/critical-pod", "non-functional in v1.16+", "priorityClassName");
    warn("security.alpha.kubernetes.io/sysctls", "non-functional in v1.11+", "sysctls");
    warn("security.alpha.kubernetes.io/unsafe-sysctls", "non-functional in v1.11+", "sysctls");
    let warn_of_seccomp = |owner: Node, key: &str| {
        if !owner.has("securityContext.seccompProfile") {
            warn(key, "non-functional in v1.27+", "seccompProfile");
        }
    };
    warn_of_seccomp(spec, "seccomp.security.alpha.kubernetes.io/pod");
    each_container(spec, &mut |container| {
        let name = container.text_at("name");
        warn_of_seccomp(container, &format!("container.seccomp.security.alpha.kubernetes.io/{name}"));
        // A Pod's container has got the field from the annotation.
        let has_own_profile = container.has("securityContext.appArmorProfile") && spec.object()["kind"] != "Pod";
        if !has_own_profile && !spec.has("securityContext.appArmorProfile") {
            let key = format!("container.apparmor.security.beta.kubernetes.io/{name}");
            warn(&key, "deprecated since v1.30", "appArmorProfile");
        }
    });
}

fn warn_of_volume(volume: Node) {
    for (field, deprecated, removed) in OLD_VOLUMES.into_iter().filter(|(field, ..)| volume.has(field)) {
        let source = volume.get(field).named(if field == "storageos" { "storageOS" } else { field });
        source.warn(&format!("deprecated in v1.{deprecated}, non-functional in v1.{removed}+"));
    }
    volume.with("gitRepo", |source| source.warn("deprecated in v1.11, and disabled by default in v1.33+"));
    volume.with("ephemeral.volumeClaimTemplate.spec", warn_of_fractional_storage);
    let name = go_quote(volume.text_at("name"));
    for (label, paths) in file_sources(volume.value) {
        let files: Vec<_> = paths.into_iter().map(|path| (path, String::new())).collect();
        warn_of_overlaps(volume, &format!("volume {name} ({label})"), &files);
    }
    let mut files = Vec::new();
    for source in volume.get("projected.sources").items() {
        if source.entries().next().is_none() {
            volume.warn_plainly(&format!("volume {name} (Projected) has no sources provided"));
        }
        for (label, paths) in file_sources(source.value) {
            files.extend(paths.into_iter().map(|path| (path, format!(" ({label})"))));
        }
    }
    warn_of_overlaps(volume, &format!("volume {name} (Projected)"), &files);
}

/// The sources in a volume or a projection that list files, each with the server's label for it.
fn file_sources(owner: &Value) -> Vec<(String, Vec<String>)> {
    let path_of = |file: &Value| text_of(&file["path"]).trim_end_matches('/').to_owned();
    let labels = [
        ("configMap", "ConfigMap"),
        ("secret", "Secret"),
        ("downwardAPI", "DownwardAPI"),
        ("serviceAccountToken", "ServiceAccountToken"),
    ];
    let describe = |(field, label): (&str, &str)| {
        let source = owner.get(field)?;
        let name = source["name"].as_str().or(source["secretName"].as_str());
        let files =
            if field == "serviceAccountToken" { std::slice::from_ref(source) } else { items_of(&source["items"]) };
        Some((
            name.map_or(label.into(), |name| format!("{label} {}", go_quote(name))),
            files.iter().map(path_of).collect(),
        ))
    };
    labels.into_iter().filter_map(describe).collect()
}

fn warn_of_overlaps(volume: Node, subject: &str, files: &[(String, String)]) {
    let is_within = |inner: &str, outer: &str| {
        inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
    };
    for (index, (path, source)) in files.iter().enumerate() {
        for (other, other_source) in files.iter().take(index.min(MAX_COMPARED)) {
            if is_within(path, other) || is_within(other, path) {
                let pair = format!("{}{source} with {}{other_source}", go_quote(path), go_quote(other));
                volume.warn_plainly(&format!("{subject}: overlapping paths: {pair}"));
            }
        }
    }
}

fn warn_of_repeats(list: Node, field: &str) {
    let mut seen = HashSet::new();
    for item in list.items().filter(|item| !seen.insert(item.text_at(field))) {
        item.get(field).warn(&format!("duplicate {field} {}", go_quote(item.text_at(field))));
    }
}

fn warn_of_fractional_bytes(amounts: Node) {
    warn_of_fraction(amounts.key("memory"));
    warn_of_fraction(amounts.key("ephemeral-storage"));
}

/// A repeat that builds on the earlier value, as in `PATH=$(PATH):/bin`, is fine.
fn warn_of_hidden_variables(variables: Node) {
    let mut seen = HashSet::new();
    for variable in variables.items().filter(|variable| !seen.insert(variable.text_at("name"))) {
        let name = variable.text_at("name");
        let value = variable.text_at("value");
        let reference = format!("$({name})");
        if value == reference || !value.contains(&reference) {
            variable.warn(&format!(
                "hides previous definition of {}, which may be dropped when using apply",
                go_quote(name)
            ));
        }
    }
}

/// The ports seen so far in a Pod, by number and protocol, and by name.
#[derive(Default)]
struct Ports {
    bindings: HashMap<String, Vec<Binding>>,
    named: HashMap<String, String>,
}

struct Binding {
    field: String,
    host_ip: String,
    host_port: i64,
}

impl Ports {
    fn add(&mut self, port: Node) {
        let name = port.text_at("name");
        let number = port.get("containerPort").int();
        let protocol = port.text_at("protocol");
        let host_ip = port.text_at("hostIP");
        let host_port = port.get("hostPort").int();
        if !host_ip.is_empty() && host_port == 0 {
            let dump = format!("Name:{name} HostPort:0 ContainerPort:{number} Protocol:{protocol} HostIP:{host_ip}");
            port.warn(&format!("hostIP set without hostPort: {{{dump}}}"));
        }
        let others = self.bindings.entry(format!("{number}/{protocol}")).or_default();
        for other in others.iter().take(MAX_COMPARED) {
            let clash = match host_port == other.host_port {
                true if host_ip == other.host_ip => "duplicate",
                _ if host_port == 0 || other.host_port == 0 => "overlapping",
                true if host_ip.is_empty() != other.host_ip.is_empty() => "dangerously ambiguous",
                _ => continue,
            };
            port.warn(&format!("{clash} port definition with {}", other.field));
        }
        others.push(Binding { field: port.field(), host_ip: host_ip.into(), host_port });
        match self.named.get(name) {
            _ if name.is_empty() => {}
            Some(first) => port.warn(&format!(
                "duplicate port name {} with {first}, services and probes that select ports by name will use {first}",
                go_quote(name)
            )),
            None => drop(self.named.insert(name.into(), port.field())),
        }
    }
}
