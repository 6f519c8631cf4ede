//! The rules of a Pod spec as a whole.

use super::container::check_containers;
use super::{CONTAINER_LISTS, env, resources, scheduling, security, volume};
use crate::server::validation::addresses::check_ip;
use crate::server::validation::formats::names::{dns_label, qualified_name, search_domain, subdomain};
use crate::server::validation::metadata::{check_annotations, check_labels};
use crate::server::validation::node::Node;
use crate::value::Value;
use std::collections::HashSet;

const WINDOWS_OPTIONS: &str = "securityContext.windowsOptions";
const WINDOWS_RULES: &str = "the rules for Windows options";
/// The server has rules for these, which we do not.
const CHECKED_ANNOTATIONS: [&str; 5] = [
    "seccomp.security.alpha.kubernetes.io/",
    "container.seccomp.security.alpha.kubernetes.io/",
    "container.apparmor.security.beta.kubernetes.io/",
    "scheduler.alpha.kubernetes.io/tolerations",
    "kubernetes.io/config.mirror",
];

pub fn check_template(template: Node) {
    let metadata = template.get("metadata").unnamed();
    check_labels(metadata.get("labels"));
    check_annotations(metadata.get("annotations"));
    check_special_annotations(metadata.get("annotations"));
    check_spec(template.get("spec"));
    template.get("spec.ephemeralContainers").forbid("ephemeral containers not allowed in pod template");
}

pub fn check_special_annotations(annotations: Node) {
    let is_checked = |key: &str| CHECKED_ANNOTATIONS.iter().any(|prefix| key.starts_with(prefix));
    for (_, annotation) in annotations.entries().filter(|(key, _)| is_checked(key)) {
        annotation.doubt("the rules of this annotation");
    }
    let cost = annotations.key("controller.kubernetes.io/pod-deletion-cost");
    let is_padded = cost.text() != "0" && cost.text().starts_with(['+', '0']);
    if cost.is_set() && (is_padded || cost.text().parse::<i32>().is_err()) {
        cost.invalid("must be a 32bit integer");
    }
}

pub fn check_spec(spec: Node) {
    let volumes = volume::check_volumes(spec.get("volumes"));
    check_claims(spec.get("resourceClaims"));
    check_containers(spec, &volumes);
    resources::check_pod_resources(spec);
    check_host_ports(spec);
    spec.get("restartPolicy").one_of(&["Always", "OnFailure", "Never"]);
    spec.get("dnsPolicy").one_of(&["ClusterFirstWithHostNet", "ClusterFirst", "Default", "None"]);
    check_labels(spec.get("nodeSelector"));
    security::check_pod_security(spec);
    spec.with("affinity", scheduling::check_affinity);
    check_dns(spec);
    spec.each("readinessGates", |gate| gate.get("conditionType").conforms(qualified_name));
    scheduling::check_gates(spec.get("schedulingGates"));
    scheduling::check_spread(spec.get("topologySpreadConstraints"));
    security::check_host_users(spec);
    check_hostname_override(spec);
    spec.get("serviceAccountName").conforms(subdomain);
    spec.get("nodeName").conforms(subdomain);
    spec.get("activeDeadlineSeconds").between(1, i32::MAX.into());
    spec.get("hostname").conforms(dns_label);
    spec.get("subdomain").conforms(dns_label);
    spec.each("tolerations", scheduling::check_toleration);
    spec.each("hostAliases", |alias| {
        check_ip(alias.get("ip"), &Value::Null);
        alias.each("hostnames", |name| name.conforms(subdomain));
    });
    spec.get("priorityClassName").conforms(subdomain);
    spec.get("runtimeClassName").conforms(subdomain);
    spec.with("preemptionPolicy", |policy| policy.require_one_of(&["PreemptLowerPriority", "Never"]));
    resources::check_overhead(spec.get("overhead"));
    security::check_os(spec);
    env::check_file_volumes(spec);
    spec.with(WINDOWS_OPTIONS, |options| options.doubt(WINDOWS_RULES));
    for list in CONTAINER_LISTS.map(|list| spec.get(list)) {
        for container in list.items() {
            container.get(WINDOWS_OPTIONS).doubt_if_new(list, WINDOWS_OPTIONS, WINDOWS_RULES);
        }
    }
}

fn check_hostname_override(spec: Node) {
    let name = spec.get("hostnameOverride");
    for rival in ["setHostnameAsFQDN", "hostNetwork"] {
        if name.is_set() && spec.get(rival).is_true() {
            name.forbidden(&format!("may not be specified when {rival} is true"));
        }
    }
    if name.text().len() > 64 {
        name.too_long(64);
    }
    name.conforms(subdomain);
}

fn check_claims(claims: Node) {
    const SOURCES: [&str; 2] = ["resourceClaimName", "resourceClaimTemplateName"];
    let mut seen = HashSet::new();
    for claim in claims.items() {
        if let Some(name) = claim.get("name").require() {
            if seen.insert(name.text().to_owned()) {
                name.conforms(dns_label);
            } else {
                name.duplicate();
            }
        }
        match claim.count_of(&SOURCES) {
            0 => claim.invalid("must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"),
            1 => {}
            _ => claim.invalid("at most one of `resourceClaimName` or `resourceClaimTemplateName` may be specified"),
        }
        for source in SOURCES {
            claim.get(source).conforms(subdomain);
        }
    }
}

fn check_host_ports(spec: Node) {
    if spec.get("hostNetwork").is_true() {
        spec.each("containers", |container| {
            container.each("ports", |port| {
                let host = port.get("hostPort");
                if host.is_set() && host.int() != port.get("containerPort").int() {
                    host.invalid("must match `containerPort` when `hostNetwork` is true");
                }
            });
        });
    }
}

fn check_dns(spec: Node) {
    let config = spec.get("dnsConfig");
    let servers = config.get("nameservers");
    let searches = config.get("searches");
    if spec.text_at("dnsPolicy") == "None" {
        if !config.is_set() {
            return config.required("must provide `dnsConfig` when `dnsPolicy` is None");
        }
        if !servers.is_set() {
            return servers.required("must provide at least one DNS nameserver when `dnsPolicy` is None");
        }
    }
    if servers.len() > 3 {
        servers.invalid("must not have more than 3 nameservers");
    }
    for server in servers.items() {
        check_ip(server, &Value::Null);
    }
    if searches.len() > 32 {
        searches.invalid("must not have more than 32 search paths");
    }
    if searches.items().map(|domain| domain.text().len() + 1).sum::<usize>() > 2049 {
        searches.invalid("must not have more than 2048 characters (including spaces) in the search list");
    }
    for domain in searches.items().filter(|domain| domain.text() != ".") {
        domain.text_conforms(domain.text().strip_suffix('.').unwrap_or(domain.text()), search_domain);
    }
    for option in config.get("options").items().filter(|option| !option.has("name")) {
        option.required("must not be empty");
    }
}
