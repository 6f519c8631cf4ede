//! The fields that take an IP address or a range, which later releases read more strictly.

use super::formats::ip::{ambiguous_ip, ambiguous_range};
use super::formats::{ip_address, parse_cidr};
use super::node::Node;
use crate::schema::Gate;
use crate::value::{Value, entries_of, items_of};

/// What `stored` holds anywhere stays valid.
pub fn check_ip(address: Node, stored: &Value) {
    address.conforms(ip_address);
    refuse_if_strict(address, ambiguous_ip(address.text()), stored);
}

pub fn check_range(range: Node, stored: &Value) {
    if parse_cidr(range.text()).is_none() {
        range.invalid("must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)");
    }
    refuse_if_strict(range, ambiguous_range(range.text()), stored);
}

fn refuse_if_strict(node: Node, complaint: Option<&str>, stored: &Value) {
    if let Some(complaint) = complaint
        && !holds(stored, node.value)
        && node.is_on(Gate::StrictIPCIDRValidation)
    {
        node.invalid(complaint);
    }
}

fn holds(value: &Value, wanted: &Value) -> bool {
    let mut children = entries_of(value).map(|(_, child)| child).chain(items_of(value));
    value == wanted || children.any(|child| holds(child, wanted))
}
