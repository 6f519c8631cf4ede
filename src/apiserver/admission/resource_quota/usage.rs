//! What one object counts for, under the names that a quota has for it.

use crate::apiserver::admission::claim_resize::class_of;
use crate::apiserver::admission::pods::{Amounts, amounts_of, pod_amounts};
use crate::apiserver::store::Store;
use crate::schema::kinds::{CLAIM, Kind, POD, SERVICE};
use crate::server::validation::formats::Quantity;
use crate::value::edit::{get, text_at};
use crate::value::{Value, items_of};

/// These also count under their bare plural.
const COUNTED_BY_PLURAL: [&str; 6] =
    ["configmaps", "persistentvolumeclaims", "replicationcontrollers", "resourcequotas", "secrets", "services"];
const COMPUTING: [&str; 3] = ["cpu", "memory", "ephemeral-storage"];
const OF_CLASS: &str = ".storageclass.storage.k8s.io/";

pub fn usage(kind: &Kind, object: &Value) -> Amounts {
    let resource = kind.resource();
    let mut usage = Amounts::from([(format!("count/{resource}"), Quantity::whole(1))]);
    if COUNTED_BY_PLURAL.contains(&resource.as_str()) {
        usage.insert(resource, Quantity::whole(1));
    }
    if kind.is(POD) && !matches!(text_at(object, "status.phase"), "Succeeded" | "Failed") {
        add_pod(&mut usage, &object["spec"]);
    } else if kind.is(SERVICE) {
        add_service(&mut usage, &object["spec"]);
    } else if kind.is(CLAIM) {
        add_claim(&mut usage, object);
    }
    usage
}

/// Whether anything could count under this name. A quota's status leaves the others out.
pub fn is_counted(store: &Store, name: &str) -> bool {
    match name.strip_prefix("count/") {
        Some(resource) => store.kinds.iter().any(|kind| kind.resource() == resource),
        None => !name.contains('/') || name.starts_with("requests.") || name.contains(OF_CLASS),
    }
}

pub fn add(sum: &mut Amounts, name: &str, amount: &Quantity) {
    let total = sum.remove(name).unwrap_or(Quantity::whole(0)).plus(amount);
    sum.insert(name.into(), total);
}

fn add_pod(usage: &mut Amounts, spec: &Value) {
    let mut requests = pod_amounts(spec, "requests");
    let mut limits = pod_amounts(spec, "limits");
    for (name, overhead) in &amounts_of(&spec["overhead"]) {
        add(&mut requests, name, overhead);
        if limits.contains_key(name) {
            add(&mut limits, name, overhead);
        }
    }
    usage.insert("pods".into(), Quantity::whole(1));
    for (name, request) in requests {
        usage.insert(format!("requests.{name}"), request.clone());
        if !name.contains('/') {
            usage.insert(name, request);
        }
    }
    for (name, limit) in limits {
        if COMPUTING.contains(&name.as_str()) {
            usage.insert(format!("limits.{name}"), limit);
        }
    }
}

fn add_service(usage: &mut Amounts, spec: &Value) {
    let is_balancer = spec["type"] == "LoadBalancer";
    if !is_balancer && spec["type"] != "NodePort" {
        return;
    }
    let allocates = spec["allocateLoadBalancerNodePorts"] != false;
    let node_ports = items_of(&spec["ports"]).iter().filter(|port| allocates || !port["nodePort"].is_null()).count();
    usage.insert("services.nodeports".into(), Quantity::whole(node_ports as i64));
    usage.insert("services.loadbalancers".into(), Quantity::whole(is_balancer.into()));
}

fn add_claim(usage: &mut Amounts, claim: &Value) {
    let sizes = ["status.allocatedResources.storage", "spec.resources.requests.storage"];
    let size = sizes.iter().filter_map(|field| Quantity::of(get(claim, field))).max_by_key(|size| size.nanos);
    let size = size.unwrap_or(Quantity::whole(0));
    let class = class_of(claim);
    if !class.is_empty() {
        usage.insert(format!("{class}{OF_CLASS}persistentvolumeclaims"), Quantity::whole(1));
        usage.insert(format!("{class}{OF_CLASS}requests.storage"), size.clone());
    }
    usage.insert("requests.storage".into(), size);
}
