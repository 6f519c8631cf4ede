//! A Lease.

use super::kind::{Kind, Versioning};
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::value::Value;
use crate::value::edit::{clear, get};

pub const RULES: Kind =
    Kind { finalizers: Finalizers::Any, versioning: Versioning::Required, prepare, check, ..Kind::MODELLED };

/// Coordinated leader election is a feature that is off.
fn prepare(lease: &mut Value, old: Option<&Value>) {
    for field in ["spec.strategy", "spec.preferredHolder"] {
        if old.is_none_or(|old| get(old, field).is_null()) {
            clear(lease, field);
        }
    }
}

fn check(lease: Node) {
    let duration = lease.get("spec.leaseDurationSeconds");
    if duration.is_set() && duration.int() <= 0 {
        duration.invalid("must be greater than 0");
    }
    lease.get("spec.leaseTransitions").non_negative();
}
