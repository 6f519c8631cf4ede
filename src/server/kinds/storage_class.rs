//! A StorageClass.

use super::rules::{Deferred, KindRules};
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::value::edit::fill;

const TOPOLOGIES: &str = "the terms of `allowedTopologies`";

pub const RULES: KindRules = KindRules {
    recreation: |_, _| "Create another class, or delete this one and create it again, which leaves existing volumes alone.",
    defaults: |class| {
        fill(class, "reclaimPolicy", "Delete");
        fill(class, "volumeBindingMode", "Immediate");
    },
    check,
    deferred: Deferred::Main,
    unchecked: &[TOPOLOGIES],
    returns_deleted: true,
    ..KindRules::MODELLED
};

fn check(class: Node) {
    let provisioner = class.get("provisioner");
    provisioner.require_format(|name| qualified_name(&name.to_lowercase()));
    if !class.text_at("reclaimPolicy").is_empty() {
        class.get("reclaimPolicy").one_of(&["Delete", "Retain"]);
    }
    class.get("volumeBindingMode").one_of(&["Immediate", "WaitForFirstConsumer"]);
    for field in ["parameters", "provisioner", "reclaimPolicy"].into_iter().filter(|field| class.get(field).changed()) {
        class.get(field).forbidden(&format!("updates to {field} are forbidden."));
    }
    class.get("volumeBindingMode").immutable();
    class.get("allowedTopologies").doubt(TOPOLOGIES);
}
