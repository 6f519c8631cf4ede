//! A DaemonSet.

use super::rules::{Deferred, Generation, KindRules};
use super::workload;
use crate::server::validation::compare::same;
use crate::server::validation::node::Node;
use crate::server::validation::{pod, selector};
use crate::value::edit::{each, empty_map, fill, get, put_in};
use crate::value::{Value, text_of};

pub const RULES: KindRules = KindRules {
    pod_spec: Some(workload::POD_SPEC),
    recreation: |_, _| workload::RECREATION,
    generation: Generation::SPEC,
    defaults,
    convert: |set| {
        // The stand-in value shows only in who owns the annotation.
        let is_untracked =
            !get(set, "metadata.creationTimestamp").is_null() && get(set, "metadata.managedFields").is_null();
        if !is_untracked && get(set, "metadata.annotations")[TEMPLATE_GENERATION].is_null() {
            put_in(set, "metadata.annotations", TEMPLATE_GENERATION, "0".into());
        }
    },
    prepare: count_templates,
    prepare_status: |set, old| count_templates(set, Some(old)),
    check,
    rollout: Some(workload::by_update_strategy),
    check_status: |status| workload::check_counts(status, &[]),
    deferred: Deferred::All,
    ..workload::RULES
};

const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

fn defaults(set: &mut Value) {
    workload::default_template(set);
    each(set, "spec.updateStrategy", &mut |strategy| {
        fill(strategy, "type", "RollingUpdate");
        if strategy["type"] == "RollingUpdate" {
            fill(strategy, "rollingUpdate", empty_map());
            fill(strategy, "rollingUpdate.maxUnavailable", 1);
            fill(strategy, "rollingUpdate.maxSurge", 0);
        }
    });
    fill(set, "spec.revisionHistoryLimit", 10);
}

/// An annotation that the server keeps, and raises with each new template.
fn count_templates(set: &mut Value, old: Option<&Value>) {
    let count = |set| text_of(&get(set, "metadata.annotations")[TEMPLATE_GENERATION]).parse::<i64>().ok();
    // It stays for `check` to see.
    if count(set).is_none() && !get(set, "metadata.annotations")[TEMPLATE_GENERATION].is_null() {
        return;
    }
    let next = match old {
        None => count(set).unwrap_or(1).max(1),
        Some(old) if !same(get(set, "spec.template"), get(old, "spec.template")) => {
            count(old).unwrap_or(0).saturating_add(1)
        }
        Some(old) => match count(old) {
            Some(count) => count,
            None => return,
        },
    };
    put_in(set, "metadata.annotations", TEMPLATE_GENERATION, next.to_string().into());
}

fn check(set: Node) {
    let spec = set.get("spec");
    let selector = spec.get("selector");
    selector.immutable();
    let faults = set.fault_count();
    selector::check_selector(selector);
    if set.fault_count() == faults {
        workload::check_selected(spec);
    }
    if selector::is_empty(selector.value) {
        selector.invalid("empty selector is invalid for daemonset");
    }
    pod::check_template(spec.get("template"));
    workload::check_endless(spec, "DaemonSet");
    spec.get("minReadySeconds").non_negative();
    check_strategy(spec.get("updateStrategy"));
    spec.get("revisionHistoryLimit").non_negative();
    let annotations = set.get("metadata.annotations");
    let generation = annotations.key(TEMPLATE_GENERATION);
    if generation.text().parse::<i64>().is_err() {
        generation.doubt("whether the server can read it as a number");
    }
    workload::warn_of_template(spec);
}

fn check_strategy(strategy: Node) {
    match strategy.text_at("type") {
        "OnDelete" => {}
        "RollingUpdate" => {
            let unavailable = strategy.get("rollingUpdate.maxUnavailable");
            let surge = strategy.get("rollingUpdate.maxSurge");
            let shares = [unavailable, surge].map(workload::check_share);
            workload::at_most_all(unavailable);
            workload::at_most_all(surge);
            match shares {
                [0, 0] => unavailable.required("cannot be 0 when maxSurge is 0"),
                [0, _] | [_, 0] => {}
                _ => surge.invalid("may not be set when maxUnavailable is non-zero"),
            }
        }
        _ => strategy.unsupported(&["RollingUpdate", "OnDelete"]),
    }
}
