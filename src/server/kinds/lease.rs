//! A Lease.

use super::rules::{Deferred, KindRules, Versioning};
use crate::schema::{Gate, Release};
use crate::server::validation::gates::drop_gated_field;
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::value::Value;

pub const RULES: KindRules = KindRules {
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    drop_gated,
    check,
    creates_on_update: true,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

fn drop_gated(lease: &mut Value, old: &Value, release: &Release) {
    if !release.is_on(Gate::CoordinatedLeaderElection) {
        drop_gated_field(lease, old, "spec.strategy");
        drop_gated_field(lease, old, "spec.preferredHolder");
    }
}

fn check(lease: Node) {
    let duration = lease.get("spec.leaseDurationSeconds");
    if duration.is_set() && duration.int() <= 0 {
        duration.invalid("must be greater than 0");
    }
    lease.get("spec.leaseTransitions").non_negative();
}
