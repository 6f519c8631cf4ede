//! A PodDisruptionBudget.

use super::rules::{Deferred, Generation, KindRules, Versioning};
use super::workload;
use crate::server::validation::formats::names::path_segment;
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::server::validation::selector::check_selector;

const CONDITIONS: &str = "the fields of `conditions`";

pub const RULES: KindRules = KindRules {
    name: path_segment,
    generation: Generation::SPEC,
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    check,
    check_status: |status| {
        status.all_non_negative(&["disruptionsAllowed", "currentHealthy", "desiredHealthy", "expectedPods"]);
        status.get("conditions").doubt(CONDITIONS);
    },
    unchecked_status: &[CONDITIONS],
    deferred: Deferred::All,
    ..KindRules::MODELLED
};

fn check(budget: Node) {
    const SHARES: [&str; 2] = ["minAvailable", "maxUnavailable"];
    let spec = budget.get("spec");
    if spec.count_of(&SHARES) == 2 {
        spec.invalid("minAvailable and maxUnavailable cannot be both set");
    }
    for share in SHARES.map(|field| spec.get(field)) {
        workload::check_share(share);
        workload::at_most_all(share);
    }
    spec.with("selector", check_selector);
    spec.get("unhealthyPodEvictionPolicy").one_of(&["AlwaysAllow", "IfHealthyBudget"]);
}
