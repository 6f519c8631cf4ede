//! Endpoints.

use super::address::check_reachable;
use super::rules::{Deferred, KindRules};
use crate::server::validation::addresses::check_ip;
use crate::server::validation::formats::names::{dns_label, qualified_name, subdomain};
use crate::server::validation::formats::parse_ip;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{PROTOCOLS, warn_of_ip};
use crate::value::Value;
use crate::value::edit::fill;

pub const RULES: KindRules = KindRules {
    defaults: |endpoints| fill(endpoints, "subsets[].ports[].protocol", "TCP"),
    check: |endpoints| endpoints.each("subsets", check_subset),
    deferred: Deferred::Main,
    deprecation: Some("v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"),
    creates_on_update: true,
    ..KindRules::MODELLED
};

fn check_subset(subset: Node) {
    const LISTS: [&str; 2] = ["addresses", "notReadyAddresses"];
    if subset.count_of(&LISTS) == 0 {
        subset.required("must specify `addresses` or `notReadyAddresses`");
    }
    for list in LISTS {
        subset.each(list, check_address);
    }
    let ports = subset.get("ports");
    for port in ports.items() {
        if ports.len() > 1 {
            port.get("name").require();
        }
        port.get("name").conforms(dns_label);
        port.get("port").between(1, 65535);
        port.get("protocol").one_of(&PROTOCOLS);
        port.get("appProtocol").conforms(qualified_name);
    }
}

fn check_address(address: Node) {
    let ip = address.get("ip");
    check_ip(ip, &Value::Null);
    address.get("hostname").conforms(dns_label);
    address.get("nodeName").conforms(subdomain);
    match parse_ip(ip.text()) {
        Some(_) => check_reachable(ip),
        None => ip.invalid("must be a valid IP address"),
    }
    warn_of_ip(ip);
}
