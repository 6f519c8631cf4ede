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
    if class.is_update() {
        return;
    }
    if name.text().starts_with("system-") {
        let rule = "priority class names with 'system-' prefix are reserved for system use only.";
        if let Some(why) = unlike_system_class(class) {
            name.forbidden(&format!("{rule} error: {why}"));
        }
    } else if value.int() > HIGHEST_FOR_USERS {
        value.forbidden(&format!("maximum allowed value of a user defined priority is {HIGHEST_FOR_USERS}"));
    }
    policy.require_one_of(&["PreemptLowerPriority", "Never"]);
}

fn unlike_system_class(class: Node) -> Option<String> {
    let name = class.text_at("metadata.name");
    let value = match name {
        "system-node-critical" => 2_000_001_000,
        "system-cluster-critical" => 2_000_000_000,
        _ => return Some(format!("{name} is not a known system priority class")),
    };
    if class.get("value").int() != value {
        return Some(format!("value of {name} PriorityClass must be {value}"));
    }
    class.get("globalDefault").is_true().then(|| format!("globalDefault of {name} PriorityClass must be false"))
}
