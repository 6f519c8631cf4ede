//! What a Service's type implies.

use crate::value::Value;

/// A test of a Service's spec.
pub type Test = fn(&Value) -> bool;

pub fn needs_cluster_ip(spec: &Value) -> bool {
    spec.is_object() && spec["type"] != "ExternalName"
}

pub fn needs_node_ports(spec: &Value) -> bool {
    spec["type"] == "NodePort" || is_load_balancer(spec)
}

pub fn is_load_balancer(spec: &Value) -> bool {
    spec["type"] == "LoadBalancer"
}

pub fn needs_health_check(spec: &Value) -> bool {
    is_load_balancer(spec) && spec["externalTrafficPolicy"] == "Local"
}

pub fn is_external(spec: &Value) -> bool {
    needs_node_ports(spec) || (spec["type"] == "ClusterIP" && !spec["externalIPs"].is_null())
}

pub fn is_headless(spec: &Value) -> bool {
    spec["clusterIP"] == "None"
}
