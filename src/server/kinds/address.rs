//! Addresses and host names, as Services, Ingresses, Nodes and Pods list them.

use crate::server::validation::formats::ip::{is_link_local, is_link_local_multicast};
use crate::server::validation::formats::names::subdomain;
use crate::server::validation::formats::{cidr_warnings, parse_ip};
use crate::server::validation::node::Node;
use crate::value::Value;

pub fn check_host_name(name: Node) {
    name.conforms(subdomain);
    if parse_ip(name.text()).is_some() {
        name.invalid("must be a DNS name, not an IP address");
    }
}

/// An address that others are sent to.
pub fn check_reachable(address: Node) {
    match parse_ip(address.text()) {
        Some(ip) if ip.is_unspecified() => address.invalid(&format!("may not be unspecified ({})", address.text())),
        Some(ip) if ip.is_loopback() => address.invalid("may not be in the loopback range (127.0.0.0/8, ::1/128)"),
        Some(ip) if is_link_local(ip) => {
            address.invalid("may not be in the link-local range (169.254.0.0/16, fe80::/10)")
        }
        Some(ip) if is_link_local_multicast(ip) => {
            address.invalid("may not be in the link-local multicast range (224.0.0.0/24, ff02::/10)");
        }
        _ => {}
    }
}

/// A controller's name: `example.com/ingress`.
pub fn check_domain_prefixed_path(name: Node) {
    const PATH_SIGNS: &str = "/-._~%!$&'()*+,;=:";
    let Some(name) = name.require() else { return };
    let parts = name.text().split_once('/').filter(|(domain, path)| !domain.is_empty() && !path.is_empty());
    let Some((domain, path)) = parts else {
        return name.invalid("must be a domain-prefixed path (such as \"acme.io/foo\")");
    };
    name.text_conforms(domain, subdomain);
    if !path.chars().all(|sign| sign.is_ascii_alphanumeric() || PATH_SIGNS.contains(sign)) {
        name.invalid_as(path.into(), "Invalid path (regex used for validation is '[A-Za-z0-9/\\-._~%!$&'()*+,;=:]+')");
    }
}

pub fn warn_of_range(range: Node) {
    for warning in &cidr_warnings(range.text()) {
        range.warn(warning);
    }
}

/// A list of addresses or ranges holds one, or one of each IP family.
pub fn check_one_per_family(list: Node, text_of: fn(&Value) -> &str, noun: &str) {
    let is_v4 = |item: Node| Some(parse_ip(text_of(item.value).split('/').next()?)?.is_ipv4());
    let families: Option<Vec<_>> = list.items().map(is_v4).collect();
    if !matches!(families.as_deref(), None | Some([] | [_] | [true, false] | [false, true])) {
        list.invalid(&format!("may specify no more than one {noun} for each IP family"));
    }
}
