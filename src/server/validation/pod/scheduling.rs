//! Affinity, topology spread, tolerations and scheduling gates.

use crate::server::FaultKind;
use crate::server::validation::formats::names::{dns_label, label_value, qualified_name, subdomain};
use crate::server::validation::node::Node;
use crate::server::validation::selector::{check_operator, check_selector};
use crate::value::{entries_of, items_of, text_of};
use std::collections::HashSet;

pub const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
pub const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

pub fn check_affinity(affinity: Node) {
    affinity.with("nodeAffinity", |nodes| {
        nodes.with(REQUIRED, check_node_selector);
        nodes.each(PREFERRED, |preferred| {
            check_weight(preferred);
            check_node_term(preferred.get("preference"));
        });
    });
    for field in ["podAffinity", "podAntiAffinity"] {
        affinity.get(field).each(REQUIRED, check_pod_term);
        affinity.get(field).each(PREFERRED, |preferred| {
            check_weight(preferred);
            check_pod_term(preferred.get("podAffinityTerm"));
        });
    }
}

fn check_weight(preferred: Node) {
    let weight = preferred.get("weight");
    if !(1..=100).contains(&weight.int()) {
        weight.invalid("must be in the range 1-100");
    }
}

pub fn check_node_selector(selector: Node) {
    let terms = selector.get("nodeSelectorTerms");
    if terms.len() == 0 {
        terms.required("must have at least one node selector term");
    }
    for term in terms.items() {
        check_node_term(term);
        // A preference may hold any value, since it cannot keep a Pod from running.
        term.each("matchExpressions", |requirement| requirement.each("values", |value| value.conforms(label_value)));
    }
}

fn check_node_term(term: Node) {
    term.each("matchExpressions", |requirement| {
        match (requirement.text_at("operator"), requirement.get("values")) {
            ("Gt" | "Lt", values) if values.len() != 1 => {
                values.required("must be specified single value when `operator` is 'Lt' or 'Gt'");
            }
            ("Gt" | "Lt", _) => {}
            _ => check_operator(requirement),
        }
        requirement.get("key").conforms(qualified_name);
    });
    term.each("matchFields", |requirement| {
        match (requirement.text_at("operator"), requirement.get("values")) {
            ("In" | "NotIn", values) if values.len() != 1 => {
                values.required("must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
            }
            ("In" | "NotIn", _) => {}
            _ => requirement.get("operator").invalid("not a valid selector operator"),
        }
        match requirement.text_at("key") {
            "metadata.name" => requirement.each("values", |value| value.conforms(subdomain)),
            _ => requirement.get("key").invalid("not a valid field selector key"),
        }
    });
}

fn check_pod_term(term: Node) {
    term.with("labelSelector", check_selector);
    term.with("namespaceSelector", check_selector);
    for name in term.get("namespaces").named("namespace").items() {
        name.unnamed().conforms(dns_label);
    }
    check_label_keys(term, "matchLabelKeys");
    check_label_keys(term, "mismatchLabelKeys");
    let mismatched: HashSet<_> =
        items_of(&term.value["mismatchLabelKeys"]).iter().filter_map(|key| key.as_str()).collect();
    for key in term.get("matchLabelKeys").items().filter(|key| mismatched.contains(key.text())) {
        key.invalid("exists in both matchLabelKeys and mismatchLabelKeys");
    }
    let topology = term.get("topologyKey");
    if topology.text().is_empty() {
        topology.required("can not be empty");
    }
    topology.conforms(qualified_name);
}

fn check_label_keys(term: Node, field: &str) {
    let keys = term.get(field);
    if term.has("labelSelector") {
        for key in keys.items() {
            key.conforms(qualified_name);
        }
        if field == "matchLabelKeys" {
            check_selected_once(keys, term.get("labelSelector"));
        }
    } else {
        keys.forbid("must not be specified when labelSelector is not set");
    }
}

/// A Pod's selector has gained a requirement for each of the keys, so a second one is the user's own.
fn check_selected_once(keys: Node, selector: Node) {
    let mut seen: HashSet<_> = entries_of(&selector.value["matchLabels"]).map(|(key, _)| key.as_str()).collect();
    for requirement in items_of(&selector.value["matchExpressions"]) {
        let key = &requirement["key"];
        if !seen.insert(text_of(key))
            && let Some(index) = items_of(keys.value).iter().rposition(|listed| listed == key)
        {
            keys.unnamed().index(index).invalid("exists in both matchLabelKeys and labelSelector");
        }
    }
}

pub fn check_spread(constraints: Node) {
    let pair = |constraint: Node| {
        format!("{{{}, {}}}", constraint.text_at("topologyKey"), constraint.text_at("whenUnsatisfiable"))
    };
    let mut later = HashSet::new();
    let repeats: HashSet<_> =
        (0..constraints.len()).rev().filter(|index| !later.insert(pair(constraints.index(*index)))).collect();
    for (index, constraint) in constraints.items().enumerate() {
        let skew = constraint.get("maxSkew");
        let domains = constraint.get("minDomains");
        if skew.int() <= 0 {
            skew.invalid("must be greater than zero");
        }
        if constraint.text_at("topologyKey").is_empty() {
            constraint.get("topologyKey").required("can not be empty");
        }
        let action = constraint.get("whenUnsatisfiable");
        action.one_of(&["DoNotSchedule", "ScheduleAnyway"]);
        if repeats.contains(&index) {
            let field = constraint.suffixed("{topologyKey, whenUnsatisfiable}");
            field.report(FaultKind::Duplicate, Some(pair(constraint).into()), "");
        }
        if domains.is_set() && domains.int() <= 0 {
            domains.invalid("must be greater than zero");
        }
        if domains.is_set() && action.text() != "DoNotSchedule" {
            domains
                .invalid(&format!("can only use minDomains if whenUnsatisfiable=DoNotSchedule, not {}", action.text()));
        }
        constraint.get("nodeAffinityPolicy").one_of(&["Honor", "Ignore"]);
        constraint.get("nodeTaintsPolicy").one_of(&["Honor", "Ignore"]);
        check_label_keys(constraint, "matchLabelKeys");
        constraint.with("labelSelector", check_selector);
    }
}

pub fn check_toleration(toleration: Node) {
    let operator = toleration.get("operator");
    let effect = toleration.get("effect");
    let value = toleration.get("value");
    toleration.get("key").conforms(qualified_name);
    if !toleration.has("key") && operator.text() != "Exists" {
        operator.invalid("operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
    }
    if toleration.has("tolerationSeconds") && effect.text() != "NoExecute" {
        effect.invalid("effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    match (operator.text(), label_value(value.text())) {
        ("Equal" | "", complaints) if !complaints.is_empty() => value.named("operator").invalid(&complaints.join(";")),
        ("Exists", _) if value.is_set() => {
            value.named("operator").invalid("value must be empty when `operator` is 'Exists'");
        }
        _ => operator.one_of(&["Equal", "Exists"]),
    }
    check_taint_effect(effect);
}

pub fn check_taint_effect(effect: Node) {
    effect.one_of(&["NoSchedule", "PreferNoSchedule", "NoExecute"]);
}

pub fn check_gates(gates: Node) {
    let mut seen = HashSet::new();
    for gate in gates.items() {
        let name = gate.get("name").unnamed();
        name.conforms(qualified_name);
        name.unique(&mut seen);
    }
}
