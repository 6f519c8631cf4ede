//! A PriorityClass.

use super::rules::{Deferred, Generation, KindRules};
use crate::server::validation::node::Node;
use crate::value::edit::fill;

pub const RULES: KindRules = KindRules {
    generation: Generation::Follows(&[]),
    defaults: |class| fill(class, "preemptionPolicy", "PreemptLowerPriority"),
    check,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

const HIGHEST_FOR_USERS: i64 = 1_000_000_000;

fn check(class: Node) {
    let name = class.get("metadata.name");
    let value = class.get("value");
    let policy = class.get("preemptionPolicy");
    if value.changed() {
        value.forbidden("may not be changed in an update.");
    }
    policy.immutable();
    if class.is_update() || matches!(name.text(), "system-node-critical" | "system-cluster-critical") {
        return;
    }
    if name.text().starts_with("system-") {
        let rule = "priority class names with 'system-' prefix are reserved for system use only.";
        name.forbidden(&format!("{rule} error: {} is not a known system priority class", name.text()));
    } else if value.int() > HIGHEST_FOR_USERS {
        value.forbidden(&format!("maximum allowed value of a user defined priority is {HIGHEST_FOR_USERS}"));
    }
    policy.require_one_of(&["PreemptLowerPriority", "Never"]);
}
