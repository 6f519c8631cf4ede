//! A Service. Which of its fields apply, and which the server allocates, depends on its type.

mod allocate;
mod check;
mod types;

use super::rules::{Deferred, KindRules, Selectable};
use crate::schema::Gate;
use crate::server::validation::formats::names::{dns_1035_label, dns_label};
use crate::value::Value;
use crate::value::edit::{clear, each, empty_map, fill, put, text_at};
use types::{is_external, is_load_balancer, needs_cluster_ip};

pub const RULES: KindRules = KindRules {
    recreation: |_, _| "Delete it and create it again. It then gets a new address, and a new load balancer if it has one.",
    name: dns_1035_label,
    relaxed_name: Some((Gate::RelaxedServiceNameValidation, dns_label)),
    defaults,
    prepare: |service, _| {
        if !needs_cluster_ip(&service["spec"]) {
            clear(service, "spec.internalTrafficPolicy");
        }
    },
    allocate: allocate::allocate,
    check_free: allocate::check_free,
    check: check::check,
    check_status: check::check_status,
    returns_deleted: true,
    selectable: &[Selectable::text("spec.clusterIP"), Selectable::text("spec.type")],
    unchecked_alone: Some("whether a cluster IP or a node port is free"),
    assumed: &[
        "New cluster IPs and node ports are made up; the cluster is taken to use IPv4 and ports 30000 to 32767.",
    ],
    creates_on_update: true,
    deferred: Deferred::All,
    ..KindRules::MODELLED
};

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
    if needs_cluster_ip(spec) {
        fill(spec, "internalTrafficPolicy", "Cluster");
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
