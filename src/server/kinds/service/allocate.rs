//! The addresses and ports that the server gives a Service, keeps for it, and takes back.

use super::types::{
    Test, is_external, is_headless, is_load_balancer, needs_cluster_ip, needs_health_check, needs_node_ports,
};
use crate::server::kinds::rules::IsTaken;
use crate::server::validation::FaultKind;
use crate::server::validation::formats::parse_ip;
use crate::server::validation::node::Node;
use crate::value::edit::{clear, each, empty_map, fill, set, text_at};
use crate::value::{Value, items_of, text_of};
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

pub const NODE_PORTS: RangeInclusive<i64> = 30000..=32767;
/// Of the addresses that kubedry gives out.
pub const ADDRESS_PREFIX: &str = "10.96.";
pub const PORT_TAKEN: &str = "provided port is already allocated";

/// Fields that go when the Service stops passing the test, unless the request changed them.
const TYPE_DEPENDENT: [(Test, &str); 6] = [
    (needs_cluster_ip, "ipFamilies"),
    (needs_cluster_ip, "ipFamilyPolicy"),
    (needs_health_check, "healthCheckNodePort"),
    (is_load_balancer, "allocateLoadBalancerNodePorts"),
    (is_load_balancer, "loadBalancerClass"),
    (is_external, "externalTrafficPolicy"),
];

pub fn allocate(service: &mut Value, old: Option<&Value>, is_taken: IsTaken) {
    let old = &old.unwrap_or(&Value::Null)["spec"];
    let seed =
        text_at(service, "metadata.uid").bytes().fold(0u16, |seed, byte| seed.wrapping_mul(31) ^ u16::from(byte));
    let Some(spec) = service.get_mut("spec") else { return };
    keep_allocated(spec, old);
    pair_cluster_ips(spec, old);
    if needs_cluster_ip(spec) {
        choose_families(spec, old);
        allocate_ip(spec, old, seed, is_taken);
    }
    allocate_ports(spec, seed, is_taken);
    drop_unneeded(spec, old);
    if is_load_balancer(old) && !is_load_balancer(spec) {
        set(service, "status.loadBalancer", empty_map());
    }
}

/// The server stops at the first address or port that it cannot give.
pub fn check_free(service: Node, is_taken: IsTaken) {
    let spec = service.get("spec");
    let addresses = spec.get("clusterIPs");
    let is_new = |address: &Node| address.text() != "None" && !items_of(addresses.old()).contains(address.value);
    if let Some(address) = addresses.items().filter(is_new).find(|address| is_taken(address.text())) {
        return addresses
            .invalid(&format!("failed to allocate IP {}: provided IP is already allocated", address.text()));
    }
    let held = node_ports(spec.old());
    let is_refused = |port: &Node| port.is_set() && !held.contains(&port.int()) && is_taken(&port.int().to_string());
    let ports = spec.get("ports");
    let health = spec.get("healthCheckNodePort");
    if let Some(port) = ports.items().find(|port| needs_node_ports(spec.value) && is_refused(&port.get("nodePort"))) {
        port.get("nodePort").invalid(PORT_TAKEN);
    } else if needs_health_check(spec.value) && health.old().is_null() && is_refused(&health) {
        refuse_health_check_port(health, PORT_TAKEN);
    }
}

pub fn refuse_health_check_port(port: Node, why: &str) {
    let detail = format!("failed to allocate requested HealthCheck NodePort {}: {why}", port.int());
    port.report(FaultKind::Internal, None, &detail);
}

fn node_ports(spec: &Value) -> HashSet<i64> {
    items_of(&spec["ports"]).iter().filter_map(|port| port["nodePort"].as_i64()).collect()
}

/// A request need not repeat what was allocated. Node ports follow the ports' names.
fn keep_allocated(spec: &mut Value, old: &Value) {
    for (test, field) in [
        (needs_cluster_ip as Test, "clusterIP"),
        (needs_cluster_ip, "clusterIPs"),
        (needs_health_check, "healthCheckNodePort"),
    ] {
        if test(spec) && test(old) {
            fill(spec, field, old[field].clone());
        }
    }
    if wants_node_ports(spec) && wants_node_ports(old) {
        let taken = node_ports(spec);
        let by_name: HashMap<_, _> =
            items_of(&old["ports"]).iter().map(|port| (text_of(&port["name"]), &port["nodePort"])).collect();
        each(spec, "ports[]", &mut |port| {
            let kept = by_name.get(text_of(&port["name"])).and_then(|number| number.as_i64());
            fill(port, "nodePort", kept.filter(|number| !taken.contains(number)));
        });
    }
}

fn wants_node_ports(spec: &Value) -> bool {
    needs_node_ports(spec) && !(is_load_balancer(spec) && spec["allocateLoadBalancerNodePorts"] == false)
}

/// A client that knows only `clusterIP` has the list follow it.
fn pair_cluster_ips(spec: &mut Value, old: &Value) {
    let is_list_stale = spec["clusterIP"] != old["clusterIP"] && spec["clusterIPs"] == old["clusterIPs"];
    if is_list_stale || spec["clusterIPs"].is_null() {
        let only = spec.get("clusterIP").map(|address| vec![address.clone()]);
        set(spec, "clusterIPs", only);
    }
}

pub fn is_bare_headless(spec: &Value) -> bool {
    is_headless(spec) && spec["selector"].is_null()
}

pub fn family_of(address: &Value) -> Option<&'static str> {
    parse_ip(text_of(address)).map(|address| if address.is_ipv4() { "IPv4" } else { "IPv6" })
}

fn choose_families(spec: &mut Value, old: &Value) {
    fill(spec, "ipFamilyPolicy", old["ipFamilyPolicy"].clone());
    fill(spec, "ipFamilyPolicy", if is_bare_headless(spec) { "RequireDualStack" } else { "SingleStack" });
    let is_single = spec["ipFamilyPolicy"] == "SingleStack";
    for field in ["clusterIPs", "ipFamilies"] {
        if is_single && spec[field] == old[field] && items_of(&old[field]).len() > 1 {
            set(spec, field, vec![old[field][0].clone()]);
        }
    }
    let is_shrinking = items_of(&spec["ipFamilies"]).len() == 1 && items_of(&old["ipFamilies"]).len() > 1;
    let mut families = items_of(&spec["ipFamilies"]).to_vec();
    for family in items_of(&spec["clusterIPs"]).iter().skip(families.len()).filter_map(family_of).map(Value::from) {
        if !families.contains(&family) {
            families.push(family);
        }
    }
    if families.is_empty() {
        families.push("IPv4".into());
    }
    if is_bare_headless(spec) && !is_single && families.len() == 1 && !is_shrinking {
        families.push(if families.contains(&"IPv4".into()) { "IPv6" } else { "IPv4" }.into());
    }
    set(spec, "ipFamilies", families);
}

fn allocate_ip(spec: &mut Value, old: &Value, seed: u16, is_taken: IsTaken) {
    if spec["clusterIPs"].is_null() && !needs_cluster_ip(old) {
        let candidates = (0..=u16::MAX).map(|step| seed.wrapping_add(step));
        let mut addresses =
            candidates.map(|number| format!("{ADDRESS_PREFIX}{}.{}", number / 256, (number % 256).clamp(2, 254)));
        let Some(address) = addresses.find(|address| !is_taken(address)) else { return };
        set(spec, "clusterIP", address.as_str());
        set(spec, "clusterIPs", vec![Value::from(address)]);
    }
}

fn allocate_ports(spec: &mut Value, seed: u16, is_taken: IsTaken) {
    let taken = node_ports(spec);
    let candidates = NODE_PORTS.cycle().skip(usize::from(seed) % NODE_PORTS.count()).take(NODE_PORTS.count());
    let mut free = candidates.filter(|number| !taken.contains(number) && !is_taken(&number.to_string()));
    if wants_node_ports(spec) {
        each(spec, "ports[]", &mut |port| fill(port, "nodePort", free.next()));
    }
    if needs_health_check(spec) {
        fill(spec, "healthCheckNodePort", free.next());
    }
}

fn drop_unneeded(spec: &mut Value, old: &Value) {
    let ends = |test: Test, spec: &Value| test(old) && !test(spec);
    if ends(needs_cluster_ip, spec) && ["clusterIP", "clusterIPs"].iter().all(|field| spec[field] == old[field]) {
        clear(spec, "clusterIP");
        clear(spec, "clusterIPs");
    }
    if ends(needs_node_ports, spec) && node_ports(spec).is_subset(&node_ports(old)) {
        each(spec, "ports[]", &mut |port| clear(port, "nodePort"));
    }
    for (test, field) in TYPE_DEPENDENT {
        if ends(test, spec) && spec[field] == old[field] {
            clear(spec, field);
        }
    }
}
