//! A Node.

use super::address::{check_one_per_family, warn_of_range};
use super::rules::{Deferred, KindRules, Selectable};
use crate::server::validation::addresses::check_range;
use crate::server::validation::formats::names::{label_value, qualified_name};
use crate::server::validation::formats::parse_cidr;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{check_amount, check_amounts, check_taint_effect, round_amounts};
use crate::value::edit::{clear, each, fill, get, include, literal, set};
use crate::value::{Value, text_of};
use std::collections::HashSet;

const LEGACY: &str = "`configSource` and the annotations that the scheduler once read";

pub const RULES: KindRules = KindRules {
    status_on_create: &["status"],
    defaults: default_node,
    prepare: |node, old| {
        if old.is_none() {
            include(node, "spec.taints", literal(r#"{"key":"node.kubernetes.io/not-ready","effect":"NoSchedule"}"#));
        }
    },
    prepare_status: |node, old| {
        if get(old, "status.config").is_null() {
            clear(node, "status.config");
        }
    },
    check,
    check_status,
    deferred: Deferred::All,
    selectable: &[Selectable::text("spec.unschedulable").or("false")],
    unchecked: &[LEGACY],
    ..KindRules::MODELLED
};

fn default_node(node: &mut Value) {
    round_amounts(node, &["status.capacity", "status.allocatable"]);
    fill(node, "status.allocatable", get(node, "status.capacity").clone());
    // The single range is the first of the list, and wins if they differ.
    each(node, "spec", &mut |spec| {
        fill(spec, "podCIDR", spec["podCIDRs"][0].clone());
        if spec["podCIDR"] != spec["podCIDRs"][0] {
            set(spec, "podCIDRs", vec![spec["podCIDR"].clone()]);
        }
    });
}

fn check(node: Node) {
    let spec = node.get("spec");
    check_taints(spec.unnamed().get("taints").named("metadata.taints"));
    if !node.is_update() {
        check_resources(node.get("status"));
        let metadata = node.suffixed("metadata");
        let swap = metadata.get("status.nodeInfo.swap.capacity").named("nodeSwapStatus.capacity");
        if swap.is_set() && swap.int() <= 0 {
            swap.invalid("must be greater than zero");
        }
    }
    spec.get("configSource").doubt(LEGACY);
    for key in ["scheduler.alpha.kubernetes.io/taints", "scheduler.alpha.kubernetes.io/preferAvoidPods"] {
        node.get("metadata.annotations").key(key).doubt(LEGACY);
    }
    spec.each("podCIDRs", |range| check_range(range, &Value::Null));
    spec.each("podCIDRs", warn_of_range);
    let ranges = spec.get("podCIDRs");
    if ranges.len() > 1 {
        for range in ranges.items().filter(|range| parse_cidr(range.text()).is_none()) {
            range.doubt("what else the server says of a list with this range");
        }
    }
    check_one_per_family(ranges, text_of, "CIDR");
    for (field, name) in [("podCIDRs", "podCIDR"), ("providerID", "providerID")] {
        let field = spec.get(field);
        if field.changed() && !field.old().is_null() {
            field.forbidden(&format!("node updates may not change {name} except from \"\" to valid"));
        }
    }
    if spec.get("externalID").changed() {
        spec.get("externalID").forbidden("may not be updated");
    }
}

fn check_taints(taints: Node) {
    let mut seen = HashSet::new();
    for taint in taints.items() {
        taint.get("key").conforms(qualified_name);
        let complaints = label_value(taint.text_at("value"));
        if !complaints.is_empty() {
            taint.get("value").invalid(&complaints.join(";"));
        }
        if let Some(effect) = taint.get("effect").require() {
            check_taint_effect(effect);
        }
        if !seen.insert(format!("{} {}", taint.text_at("key"), taint.text_at("effect"))) {
            let rule = "taints must be unique by key and effect pair";
            taint.report(crate::server::validation::FaultKind::Duplicate, Some(taint.value.clone()), rule);
        }
    }
}

fn check_resources(status: Node) {
    for amounts in [status.get("capacity"), status.get("allocatable")] {
        for (name, _) in amounts.entries() {
            check_amount(name, amounts.property(name));
        }
    }
}

fn check_status(status: Node) {
    check_amounts(status.get("capacity"));
    check_amounts(status.get("allocatable"));
    let mut seen = HashSet::new();
    for address in status.get("addresses").items() {
        if !seen.insert(format!("{} {}", address.text_at("type"), address.text_at("address"))) {
            address.duplicate();
        }
    }
}
