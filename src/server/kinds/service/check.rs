//! A Service's validation and warnings.

use super::allocate::{ADDRESS_PREFIX, NODE_PORTS, PORT_TAKEN, family_of, is_bare_headless, refuse_health_check_port};
use super::types::{
    is_external, is_headless, is_load_balancer, needs_cluster_ip, needs_health_check, needs_node_ports,
};
use crate::schema::Gate;
use crate::server::kinds::address::{check_host_name, check_one_per_family, check_reachable, warn_of_range};
use crate::server::validation::addresses::{check_ip, check_range};
use crate::server::validation::formats::names::{dns_label, qualified_name, subdomain};
use crate::server::validation::metadata::check_labels;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{PROTOCOLS, check_port_or_name, warn_of_ip};
use crate::value::edit::{empty_map, put};
use crate::value::{items_of, text_of};
use std::collections::{HashMap, HashSet};

const ONLY_BALANCERS: &str = "may only be used when `type` is 'LoadBalancer'";
const TOPOLOGY_HINTS: &str = "service.kubernetes.io/topology-aware-hints";
const PORT_RANGE: &str = "whether the cluster has the default range of node ports, which its dry run does not check";
const SET_ONCE: &str = "may not change once set";

pub fn check(service: Node) {
    let spec = service.get("spec");
    // The server allocates before it validates, and stops at the first stage that fails.
    let stages: [fn(Node); 3] = [check_addresses, check_stack, check_port_range];
    for stage in stages {
        let faults = spec.fault_count();
        stage(spec);
        if spec.fault_count() > faults {
            return;
        }
    }
    check_spec(spec);
    check_annotations(service.get("metadata.annotations"), spec);
    warn(service);
}

fn check_addresses(spec: Node) {
    if !needs_cluster_ip(spec.value) {
        return;
    }
    let addresses = spec.get("clusterIPs");
    let families = spec.get("ipFamilies");
    if spec.has("clusterIP") && addresses.index(0).text() != spec.text_at("clusterIP") {
        addresses.invalid("first value must match `clusterIP`");
    } else if !spec.has("clusterIP") && addresses.is_set() {
        addresses.invalid("must be empty when `clusterIP` is not specified");
    }
    let mut seen = HashSet::new();
    for family in families.items() {
        family.one_of(&["IPv4", "IPv6"]);
        family.unique(&mut seen);
    }
    spec.get("ipFamilyPolicy").one_of(&["PreferDualStack", "RequireDualStack", "SingleStack"]);
    for (index, address) in addresses.items().enumerate() {
        let wanted = families.index(index);
        let found = family_of(address.value);
        if index == 0 && address.text() == "None" {
            if addresses.len() > 1 {
                addresses.invalid("'None' must be the first and only value");
            }
            continue;
        }
        check_ip(address, addresses.old());
        if found.is_some() && matches!(wanted.text(), "IPv4" | "IPv6") && found != Some(wanted.text()) {
            address.invalid(&format!("expected an {} value as indicated by `ipFamilies[{index}]`", wanted.text()));
        }
    }
    if addresses.len() > 2 {
        addresses.invalid("may only hold up to 2 values");
    } else {
        check_one_per_family(addresses, text_of, "IP");
    }
    let host = spec.text_at("clusterIP").strip_prefix(ADDRESS_PREFIX);
    let is_in_range = host.is_some_and(|host| !matches!(host, "0.0" | "255.255"));
    if !is_headless(spec.value) && addresses.old().is_null() && !is_in_range {
        spec.get("clusterIP").doubt("whether the address is in the cluster's range for Services");
    }
}

/// The cluster is taken to have the families that the stored Service has, and IPv4.
fn check_stack(spec: Node) {
    if !needs_cluster_ip(spec.value) {
        return;
    }
    let policy = spec.get("ipFamilyPolicy");
    let families = spec.get("ipFamilies");
    for (list, noun) in [("clusterIPs", "cluster IPs"), ("ipFamilies", "IP families")] {
        if policy.text() == "SingleStack" && spec.get(list).len() == 2 {
            return policy.invalid(&format!(
                "must be 'RequireDualStack' or 'PreferDualStack' when multiple {noun} are specified"
            ));
        }
    }
    if policy.text() != "SingleStack" && items_of(families.old()).len() > families.len() {
        return policy.invalid("must be 'SingleStack' to release the secondary IP family");
    }
    let shows_dual_stack = !is_bare_headless(spec.old()) && items_of(families.old()).contains(&"IPv6".into());
    if is_bare_headless(spec.value) || shows_dual_stack {
        return;
    }
    if policy.text() == "RequireDualStack" {
        policy.invalid("this cluster is not configured for dual-stack services");
    }
    for family in families.items().filter(|family| family.text() == "IPv6") {
        family.invalid("not configured on this cluster");
    }
}

/// The server stops at the first port that it cannot give.
fn check_port_range(spec: Node) {
    const OUTSIDE: &str = "provided port is not in the valid range. The range of valid ports is 30000-32767";
    if !needs_node_ports(spec.value) {
        return;
    }
    let stored: HashSet<_> =
        items_of(&spec.old()["ports"]).iter().filter_map(|port| port["nodePort"].as_i64()).collect();
    let mut given = HashMap::new();
    for port in spec.get("ports").items() {
        let node_port = port.get("nodePort");
        if !node_port.is_set() || stored.contains(&node_port.int()) {
            continue;
        }
        if !NODE_PORTS.contains(&node_port.int()) {
            node_port.doubt(PORT_RANGE);
            return node_port.invalid(OUTSIDE);
        }
        // Two entries of a new Service share a node port only if they share their port.
        let number = port.get("port").int();
        if *given.entry(node_port.int()).or_insert(number) != number && !spec.is_update() {
            return node_port.invalid(PORT_TAKEN);
        }
    }
    let health = spec.get("healthCheckNodePort");
    if needs_health_check(spec.value) && health.is_set() && health.old().is_null() {
        if !NODE_PORTS.contains(&health.int()) {
            health.doubt(PORT_RANGE);
            refuse_health_check_port(health, OUTSIDE);
        } else if given.contains_key(&health.int()) {
            refuse_health_check_port(health, PORT_TAKEN);
        }
    }
}

fn check_spec(spec: Node) {
    check_kept(spec);
    check_type(spec);
    check_ports(spec);
    check_labels(spec.get("selector"));
    spec.get("sessionAffinity").one_of(&["ClientIP", "None"]);
    let timeout = spec.get("sessionAffinityConfig.clientIP.timeoutSeconds");
    if spec.text_at("sessionAffinity") == "ClientIP" && !(1..=86400).contains(&timeout.int()) {
        timeout.invalid("must be greater than 0 and less than 86400");
    }
    spec.each("externalIPs", |address| {
        check_ip(address, &address.old_object()["spec"]["externalIPs"]);
        check_reachable(address);
    });
    spec.get("type").one_of(&["ClusterIP", "ExternalName", "LoadBalancer", "NodePort"]);
    check_balancer(spec);
    check_traffic(spec);
}

fn check_kept(spec: Node) {
    let new = spec.value;
    let old = spec.old();
    if needs_cluster_ip(new) && needs_cluster_ip(old) {
        let is_bare = is_headless(new) && is_headless(old);
        for list in [spec.get("clusterIPs"), spec.get("ipFamilies")]
            .into_iter()
            .take(if is_bare || is_headless(new) != is_headless(old) { 1 } else { 2 })
        {
            for item in list.items().filter(|item| !item.old().is_null() && item.changed()) {
                item.invalid_as(list.value.clone(), SET_ONCE);
            }
        }
    }
    let class = spec.get("loadBalancerClass");
    let health = spec.get("healthCheckNodePort");
    if is_load_balancer(new) && is_load_balancer(old) && class.changed() {
        class.invalid_as(class.value.clone(), SET_ONCE);
    }
    if needs_health_check(new) && needs_health_check(old) && health.changed() {
        health.forbidden("field is immutable");
    }
}

fn check_type(spec: Node) {
    let kind = spec.text_at("type");
    if !spec.has("ports") && !is_headless(spec.value) && kind != "ExternalName" {
        spec.get("ports").required("");
    }
    if needs_node_ports(spec.value) && is_headless(spec.value) {
        spec.get("clusterIPs").index(0).invalid(&format!("may not be set to 'None' for {kind} services"));
    }
    if kind == "ExternalName" {
        for field in ["clusterIPs", "ipFamilies", "ipFamilyPolicy"] {
            spec.get(field).forbid("may not be set for ExternalName services");
        }
        let name = spec.get("externalName");
        match name.text().strip_suffix('.').unwrap_or(name.text()) {
            "" => name.required(""),
            text => name.text_conforms(text, subdomain),
        }
    }
}

fn check_ports(spec: Node) {
    let ports = spec.get("ports");
    let mut names = HashSet::new();
    for port in ports.items() {
        let name = port.get("name");
        if name.is_set() {
            name.conforms(dns_label);
            name.unique(&mut names);
        } else if ports.len() > 1 {
            name.required("");
        }
        port.get("port").between(1, 65535);
        port.get("protocol").one_of(&PROTOCOLS);
        check_port_or_name(port.get("targetPort"));
        port.get("appProtocol").conforms(qualified_name);
        if spec.text_at("type") == "ClusterIP" {
            port.get("nodePort").forbid("may not be used when `type` is 'ClusterIP'");
        }
    }
    let mut seen = HashSet::new();
    for port in ports.items() {
        let mut is_repeat =
            |field: &str| !seen.insert(format!("{field} {} {}", port.text_at("protocol"), port.get(field).int()));
        if port.has("nodePort") && is_repeat("nodePort") {
            port.get("nodePort").duplicate();
        }
        if is_repeat("port") {
            let mut key = empty_map();
            for field in ["protocol", "port"] {
                put(&mut key, field, port.value[field].clone());
            }
            port.holding(&key).duplicate();
        }
    }
}

fn check_balancer(spec: Node) {
    let ranges = spec.get("loadBalancerSourceRanges").named("LoadBalancerSourceRanges");
    if !is_load_balancer(spec.value) {
        ranges.forbid(ONLY_BALANCERS);
        spec.get("allocateLoadBalancerNodePorts").forbid(ONLY_BALANCERS);
        spec.get("loadBalancerClass").forbid(ONLY_BALANCERS);
    }
    for range in ranges.items() {
        check_range(range.holding(&range.text().trim().into()), ranges.old());
    }
    if is_load_balancer(spec.value) {
        spec.get("loadBalancerClass").conforms(qualified_name);
    }
}

fn check_annotations(annotations: Node, spec: Node) {
    let ranges = annotations.key("service.beta.kubernetes.io/load-balancer-source-ranges");
    if ranges.is_set() && !spec.has("loadBalancerSourceRanges") {
        if !is_load_balancer(spec.value) {
            ranges.forbidden(ONLY_BALANCERS);
        }
        if !ranges.text().trim().is_empty() {
            for range in ranges.text().split(',') {
                check_range(ranges.holding(&range.trim().into()), ranges.old());
            }
        }
    }
    let hints = annotations.key(TOPOLOGY_HINTS);
    let mode = annotations.key("service.kubernetes.io/topology-mode");
    if hints.is_set() && mode.is_set() && hints.value != mode.value {
        mode.invalid(&format!("must match annotations[{TOPOLOGY_HINTS}] when both are specified"));
    }
}

fn check_traffic(spec: Node) {
    let policy = spec.get("externalTrafficPolicy");
    let health = spec.get("healthCheckNodePort");
    if is_external(spec.value) {
        policy.one_of(&["Cluster", "Local"]);
    } else if policy.is_set() {
        policy.invalid("may only be set for externally-accessible services");
    }
    if health.is_set() && !needs_health_check(spec.value) {
        health.invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
    } else {
        health.between(1, 65535);
    }

    spec.get("internalTrafficPolicy").one_of(&["Cluster", "Local"]);
    spec.get("trafficDistribution").one_of(&["PreferClose", "PreferSameZone", "PreferSameNode"]);
}

fn warn(service: Node) {
    let spec = service.get("spec");
    if service.get("metadata.annotations").key(TOPOLOGY_HINTS).is_set() {
        service.warn_plainly(
            "annotation service.kubernetes.io/topology-aware-hints is deprecated, please use \
             service.kubernetes.io/topology-mode instead",
        );
    }
    spec.each("clusterIPs", warn_of_ip);
    spec.each("externalIPs", warn_of_ip);
    spec.each("loadBalancerSourceRanges", warn_of_range);
    warn_of_ip(spec.get("loadBalancerIP"));

    let is_headless = is_headless(spec.value);
    let is_alias = !needs_cluster_ip(spec.value);
    let ignored = [
        (is_headless && spec.has("loadBalancerIP"), "loadBalancerIP is ignored for headless services"),
        (is_headless && spec.has("externalIPs"), "externalIPs is ignored for headless services"),
        (is_headless && spec.text_at("sessionAffinity") != "None", "SessionAffinity is ignored for headless services"),
        (is_alias && spec.has("externalIPs"), "externalIPs is ignored when spec.type is \"ExternalName\""),
        (!is_alias && spec.has("externalName"), "externalName is ignored when spec.type is not \"ExternalName\""),
    ];
    for (_, warning) in ignored.iter().filter(|(applies, _)| *applies) {
        service.warn_plainly(&format!("spec.{warning}"));
    }
    warn_of_deprecations(spec);
}

fn warn_of_deprecations(spec: Node) {
    let addresses = spec.get("externalIPs");
    let is_used = addresses.is_set() && !is_headless(spec.value) && needs_cluster_ip(spec.value);
    if is_used && addresses.is_on(Gate::DeprecatedExternalIPs) {
        spec.warn_plainly("spec.externalIPs is deprecated and may no longer be implemented in some clusters");
    }
    let distribution = spec.get("trafficDistribution");
    if distribution.text() == "PreferClose" && distribution.is_on(Gate::DeprecatedPreferClose) {
        distribution.warn("\"PreferClose\" is deprecated; use \"PreferSameZone\"");
    }
}

pub fn check_status(status: Node) {
    let ingress = status.get("loadBalancer.ingress");
    if !is_load_balancer(&status.object()["spec"]) {
        return ingress.forbid("may only be used when `spec.type` is 'LoadBalancer'");
    }
    for entry in ingress.items() {
        let mode = entry.get("ipMode");
        check_ip(entry.get("ip"), ingress.old());
        if entry.has("ip") {
            mode.one_of(&["Proxy", "VIP"]);
        } else {
            mode.forbid("may not be specified when `ip` is not set");
        }
        check_host_name(entry.get("hostname"));
        warn_of_ip(entry.get("ip"));
    }
}
