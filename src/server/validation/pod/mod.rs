//! The Pod spec, which every workload shares.

mod container;
mod defaults;
mod env;
mod gates;
mod probe;
mod resources;
mod restart;
mod scheduling;
mod security;
mod spec;
mod volume;
mod warnings;

pub use container::PROTOCOLS;
pub use defaults::{default_gated_spec, default_spec, round_amounts};
pub use gates::{drop_gated_spec, drop_gated_status};
pub use resources::{
    check_amount, check_amounts, check_container_resource, check_overhead, check_resource_name, is_standard_resource,
    must_equal_limit, total_amount,
};
pub use scheduling::{check_node_selector, check_taint_effect, check_toleration};
pub use spec::{check_spec, check_special_annotations, check_template};
pub use volume::check_source as check_volume_source;

pub use warnings::{current_node_label, old_node_label, warn_of_ip, warn_of_node_label, warn_of_template};

use super::node::Node;

/// What the rules for Pod specs leave out.
pub const UNCHECKED: &str = "in the Pod spec: the fields of vendor-specific volume types, Windows options, \
                             and seccomp and AppArmor annotations";

pub const FEATURES: &str =
    "The cluster is taken to have the default feature gates, and to allow privileged containers.";

/// In the order in which the server's warnings visit them.
pub const CONTAINER_LISTS: [&str; 3] = ["initContainers", "containers", "ephemeralContainers"];

fn each_container(spec: Node, visit: &mut dyn FnMut(Node)) {
    for list in CONTAINER_LISTS {
        spec.get(list).items().for_each(&mut *visit);
    }
}

/// Checks the first of several alternatives that is set, and forbids the others. Tells whether any is set.
fn check_alternatives(node: Node, fields: &[&str], noun: &str, check: &dyn Fn(&str, Node)) -> bool {
    let mut present = fields.iter().filter(|field| node.has(field));
    let Some(first) = present.next() else { return false };
    check(first, node.get(first));
    for field in present {
        node.get(field).named(blamed_name(field)).forbidden(&format!("may not specify more than 1 {noun} type"));
    }
    true
}

fn blamed_name(alternative: &str) -> &str {
    match alternative {
        "cephfs" => "cephFS",
        "downwardAPI" => "downwarAPI",
        other => other,
    }
}

/// A port given by number or by name.
pub fn check_port_or_name(port: Node) {
    if port.value.is_string() {
        port.conforms(super::formats::names::port_name);
    } else {
        port.between(1, 65535);
    }
}
