//! A Service. Which of its fields apply, and which the server allocates, depends on its type.

mod allocate;
mod check;

use super::Kind;
use crate::server::validation::formats::names::dns_1035_label;
use crate::value::Value;
use crate::value::edit::{clear, each, empty_map, fill, put, text_at};

pub const RULES: Kind = Kind {
    name: dns_1035_label,
    defaults,
    prepare: allocate::prepare,
    check: check::check,
    check_status: check::check_status,
    unchecked: &[
        "whether a cluster IP or a node port is free",
        "New cluster IPs and node ports are made up; the cluster is taken to use IPv4 and ports 30000 to 32767.",
    ],
    unchecked_status: &[],
    ..Kind::PLAIN
};

/// A test of a Service's spec.
type Test = fn(&Value) -> bool;

fn needs_cluster_ip(spec: &Value) -> bool {
    spec.is_object() && spec["type"] != "ExternalName"
}

fn needs_node_ports(spec: &Value) -> bool {
    spec["type"] == "NodePort" || is_load_balancer(spec)
}

fn is_load_balancer(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer"
}

fn needs_health_check(spec: &Value) -> bool {
    is_load_balancer(spec) && spec["externalTrafficPolicy"] == "Local"
}

fn is_external(spec: &Value) -> bool {
    needs_node_ports(spec) || (spec["type"] == "ClusterIP" && !spec["externalIPs"].is_null())
}

fn is_headless(spec: &Value) -> bool {
    spec["clusterIP"] == "None"
}

fn defaults(service: &mut Value) {
    let Some(spec) = service.get_mut("spec") else { return };
    each(spec, "ports[]", &mut |port| {
        fill(port, "protocol", "TCP");
        if port["targetPort"] == 0 || port["targetPort"] == "" {
            put(port, "targetPort", port["port"].clone());
        }
    });
    fill(spec, "type", "ClusterIP");
    fill(spec, "sessionAffinity", "None");
    match text_at(spec, "sessionAffinity") {
        "None" => clear(spec, "sessionAffinityConfig"),
        "ClientIP" => {
            fill(spec, "sessionAffinityConfig", empty_map());
            fill(spec, "sessionAffinityConfig.clientIP", empty_map());
            fill(spec, "sessionAffinityConfig.clientIP.timeoutSeconds", 10800);
        }
        _ => {}
    }
    if is_external(spec) {
        fill(spec, "externalTrafficPolicy", "Cluster");
    }
    match needs_cluster_ip(spec) {
        true => fill(spec, "internalTrafficPolicy", "Cluster"),
        false => clear(spec, "internalTrafficPolicy"),
    }
    if is_load_balancer(spec) {
        fill(spec, "allocateLoadBalancerNodePorts", true);
        each(service, "status.loadBalancer.ingress[]", &mut |ingress| {
            if !ingress["ip"].is_null() {
                fill(ingress, "ipMode", "VIP");
            }
        });
    }
}
