//! The columns of Services, and of what leads to them.

use super::column::{AGE, Column, NAME, code, form, text};
use crate::apiserver::display::{endpoint_list, host_and_port, is_set, listed, values_at};
use crate::value::{Value, go_format, items_of, text_of};
use std::collections::BTreeSet;

pub const SERVICE: &[Column] = &[
    NAME,
    form("Type", "{spec.type}"),
    form("Cluster-IP", "{spec.clusterIP|<none>}"),
    code("External-IP", external_addresses),
    code("Port(s)", service_ports),
    AGE,
    form("Selector", "{spec.selector:pairs|<none>}").wide(),
];

pub const ENDPOINTS: &[Column] = &[NAME, code("Endpoints", endpoints), AGE];

pub const ENDPOINT_SLICE: &[Column] = &[
    NAME,
    form("AddressType", "{addressType}"),
    code("Ports", |slice| first_few(slice, "ports[].port")),
    code("Endpoints", |slice| first_few(slice, "endpoints[].addresses[]")),
    AGE,
];

pub const INGRESS: &[Column] = &[
    NAME,
    form("Class", "{spec.ingressClassName|<none>}"),
    code("Hosts", hosts),
    code("Address", |ingress| balancer_addresses(ingress).join(",")),
    code("Ports", |ingress| if is_set(&ingress["spec"]["tls"]) { "80, 443".into() } else { "80".into() }),
    AGE,
];

pub const INGRESS_CLASS: &[Column] =
    &[NAME, form("Controller", "{spec.controller}"), code("Parameters", class_parameters), AGE];

pub const NETWORK_POLICY: &[Column] = &[NAME, form("Pod-Selector", "{spec.podSelector:selector|<none>}"), AGE];

pub const SERVICE_CIDR: &[Column] = &[NAME, form("CIDRs", "{spec.cidrs}"), AGE];

pub const IP_ADDRESS: &[Column] = &[NAME, code("ParentRef", parent)];

fn balancer_addresses(object: &Value) -> Vec<String> {
    let points = items_of(&object["status"]["loadBalancer"]["ingress"]).iter();
    let addresses: BTreeSet<&str> =
        points.filter_map(|point| point["ip"].as_str().or(point["hostname"].as_str())).collect();
    addresses.into_iter().map(String::from).collect()
}

fn external_addresses(service: &Value) -> String {
    match text_of(&service["spec"]["type"]) {
        "ExternalName" => text("{spec.externalName}", service),
        "LoadBalancer" => {
            let mut addresses = balancer_addresses(service);
            addresses.extend(items_of(&service["spec"]["externalIPs"]).iter().map(go_format));
            if addresses.is_empty() { "<pending>".into() } else { addresses.join(",") }
        }
        _ => text("{spec.externalIPs|<none>}", service),
    }
}

fn service_ports(service: &Value) -> String {
    let port_text = |port: &Value| {
        text(if port["nodePort"].is_null() { "{port}/{protocol}" } else { "{port}:{nodePort}/{protocol}" }, port)
    };
    listed(items_of(&service["spec"]["ports"]).iter().map(port_text).collect())
}

fn endpoints(endpoints: &Value) -> String {
    let subsets = items_of(&endpoints["subsets"]);
    let mut items = Vec::new();
    for subset in subsets {
        let addresses = values_at(subset, "addresses[].ip");
        if !is_set(&subset["ports"]) {
            items.extend(addresses.iter().copied().map(go_format));
        }
        for port in values_at(subset, "ports[].port") {
            items.extend(addresses.iter().map(|address| host_and_port(text_of(address), &go_format(port))));
        }
    }
    if subsets.is_empty() { "<none>".into() } else { endpoint_list(&items) }
}

fn first_few(object: &Value, path: &str) -> String {
    let items: Vec<String> = values_at(object, path).into_iter().map(go_format).collect();
    if items.is_empty() { "<unset>".into() } else { endpoint_list(&items) }
}

fn hosts(ingress: &Value) -> String {
    let hosts: Vec<String> = values_at(ingress, "spec.rules[].host").into_iter().map(go_format).collect();
    if hosts.is_empty() { "*".into() } else { endpoint_list(&hosts) }
}

fn class_parameters(class: &Value) -> String {
    match &class["spec"]["parameters"] {
        Value::Null => "<none>".into(),
        parameters if parameters["apiGroup"].is_null() => text("{kind}/{name}", parameters),
        parameters => text("{kind}.{apiGroup}/{name}", parameters),
    }
}

fn parent(address: &Value) -> String {
    let parent = &address["spec"]["parentRef"];
    [text("{resource}", parent), text(".{group?}", parent), text("/{namespace?}", parent), text("/{name}", parent)]
        .concat()
}
