//! Addresses and host names, as Services, Ingresses, Nodes and Pods list them.

use crate::server::validation::formats::names::subdomain;
use crate::server::validation::formats::{cidr_warnings, parse_cidr, parse_ip};
use crate::server::validation::node::Node;
use crate::value::Value;

pub fn check_host_name(name: Node) {
    name.conforms(subdomain);
    if parse_ip(name.text()).is_some() {
        name.invalid("must be a DNS name, not an IP address");
    }
}

pub fn check_range(range: Node) {
    let text = range.text().trim();
    if parse_cidr(text).is_none() {
        range.invalid_as(text.into(), "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
    }
}

pub fn warn_of_range(range: Node) {
    cidr_warnings(range.text()).iter().for_each(|warning| range.warn(warning));
}

/// A list of addresses or ranges holds one, or one of each IP family.
pub fn check_one_per_family(list: Node, text_of: fn(&Value) -> &str, noun: &str) {
    let is_v4 = |item: Node| Some(parse_ip(text_of(item.value).split('/').next()?)?.is_ipv4());
    let families: Option<Vec<_>> = list.items().map(is_v4).collect();
    if !matches!(families.as_deref(), None | Some([] | [_] | [true, false] | [false, true])) {
        list.invalid(&format!("may specify no more than one {noun} for each IP family"));
    }
}
