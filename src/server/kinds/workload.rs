//! What the kinds that make Pods from a template have in common.

use super::rules::{KindRules, Rollout};
use crate::schema::Release;
use crate::server::validation::compare::same;
use crate::server::validation::formats::names::{dns_label, percent};
use crate::server::validation::node::Node;
use crate::server::validation::{pod, selector};
use crate::value::Value;
use crate::value::edit::{each, get};

pub const RULES: KindRules = KindRules {
    gated_defaults: |object, release| pod::default_gated_spec(object, release, POD_SPEC),
    drop_gated: drop_gated_template,
    unchecked: &[pod::UNCHECKED],
    assumed: &[pod::FEATURES],
    ..KindRules::MODELLED
};
pub const POD_SPEC: &str = "spec.template.spec";
pub const RECREATION: &str = "Run {orphan}, which keeps the Pods running, and create it again. What its selector no \
    longer matches stays behind, for you to delete.";

pub fn default_template(object: &mut Value) {
    each(object, POD_SPEC, &mut pod::default_spec);
}

pub fn drop_gated_template(object: &mut Value, old: &Value, release: &Release) {
    pod::drop_gated_spec(object, old, release, POD_SPEC);
}

/// Tells whether the selector is well formed. `kind` is the server's word for the workload.
pub fn check_selector(selector: Node, kind: &str) -> bool {
    let faults = selector.fault_count();
    selector::check_selector(selector);
    let is_well_formed = selector.fault_count() == faults;
    if !selector.is_set() {
        selector.required("");
    } else if selector::is_empty(selector.value) {
        selector.invalid(&format!("empty selector is invalid for {kind}"));
    }
    is_well_formed
}

pub fn check_selected(spec: Node) {
    let labels = spec.get("template.metadata.labels");
    if !selector::matches(&spec.value["selector"], labels.value) {
        labels.invalid_as(labels.value.clone(), "`selector` does not match template `labels`");
    }
}

/// The Pods of these workloads never finish.
pub fn check_endless(spec: Node, kind: &str) {
    let spec = spec.get("template.spec");
    spec.get("restartPolicy").one_of(&["Always"]);
    spec.get("activeDeadlineSeconds").forbid(&format!("activeDeadlineSeconds in {kind} is not Supported"));
}

/// The selector and template of a Deployment or a ReplicaSet.
pub fn check_replicated(spec: Node) {
    let selector = spec.get("selector");
    if !check_selector(selector, "deployment") {
        return selector.invalid("invalid label selector");
    }
    check_selected(spec);
    pod::check_template(spec.get("template"));
    check_endless(spec, "ReplicaSet");
}

/// The server repeats its warnings only when an update changes the spec.
pub fn warn_of_template(spec: Node) {
    if !spec.is_update() || spec.changed() {
        pod::warn_of_template(spec.get("template"));
    }
}

pub fn warn_of_name(root: Node, used_in: &str) {
    let name = root.get("metadata.name");
    let complaints = dns_label(name.text());
    if !root.is_update() && !complaints.is_empty() {
        let advice = "which can result in surprising behavior; a DNS label is recommended";
        name.warn(&format!("this is used in {used_in}, {advice}: [{}]", complaints.join(" ")));
    }
}

/// A number of Pods, or a percentage of them. Gives the number in either.
pub fn check_share(share: Node) -> i64 {
    if !share.value.is_string() {
        share.non_negative();
        return share.int();
    }
    share.conforms(percent);
    share.text().strip_suffix('%').unwrap_or(share.text()).parse().unwrap_or(0)
}

pub fn at_most_all(share: Node) {
    if share.text().strip_suffix('%').and_then(|digits| digits.parse::<u64>().ok()).is_some_and(|number| number > 100) {
        share.invalid("must not be greater than 100%");
    }
}

/// `limits` pairs a count with one that it cannot exceed, and the server's name for that one.
pub fn check_counts(status: Node, limits: &[(&str, &str, &str)]) {
    for (field, _) in status.entries() {
        status.property(field).non_negative();
    }
    for (field, limit, name) in limits {
        let count = status.get(field);
        if count.int() > status.get(limit).int() {
            count.invalid_as(count.int().into(), &format!("cannot be greater than {name}"));
        }
    }
    let collisions = status.get("collisionCount");
    if collisions.old().as_i64().is_some_and(|old| !collisions.is_set() || collisions.int() < old) {
        collisions.invalid_as(collisions.int().into(), "cannot be decremented");
    }
}

pub fn has_new_template(before: &Value, after: &Value) -> bool {
    !same(get(before, "spec.template"), get(after, "spec.template"))
}

/// For a kind that never replaces a running Pod.
pub fn for_new_pods(before: &Value, after: &Value) -> Rollout {
    if has_new_template(before, after) { Rollout::NewPodsOnly } else { Rollout::Untouched }
}

/// For a kind that has an `updateStrategy`.
pub fn by_update_strategy(before: &Value, after: &Value) -> Rollout {
    let strategy = get(after, "spec.updateStrategy");
    match get(strategy, "rollingUpdate.partition").as_i64() {
        _ if !has_new_template(before, after) => Rollout::Untouched,
        _ if strategy["type"] == "OnDelete" => Rollout::OnDelete,
        Some(first @ 1..) => Rollout::FromOrdinal(first),
        _ => Rollout::Rolling,
    }
}
