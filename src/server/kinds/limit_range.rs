//! A LimitRange.

use super::rules::{Deferred, KindRules};
use crate::server::validation::formats::Quantity;
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::server::validation::pod::{check_container_resource, check_resource_name, must_equal_limit, round_amounts};
use crate::value::edit::{each, put_in};
use crate::value::{Value, entries_of};
use std::collections::HashSet;

pub const RULES: KindRules = KindRules {
    defaults: |range| each(range, "spec.limits[]", &mut default_limit),
    check,
    deferred: Deferred::Main,
    creates_on_update: true,
    ..KindRules::MODELLED
};

const LISTS: [&str; 5] = ["max", "min", "default", "defaultRequest", "maxLimitRequestRatio"];
/// The list to blame and the one whose value to show, then two lists of which the first may not be the greater.
const ORDER: [[&str; 4]; 6] = [
    ["min", "min", "min", "max"],
    ["defaultRequest", "defaultRequest", "min", "defaultRequest"],
    ["defaultRequest", "defaultRequest", "defaultRequest", "max"],
    ["defaultRequest", "defaultRequest", "defaultRequest", "default"],
    ["default", "min", "min", "default"],
    ["default", "max", "default", "max"],
];

/// A container's default limit is its maximum, and its default request that limit or else its minimum.
fn default_limit(limit: &mut Value) {
    round_amounts(limit, &LISTS);
    if limit["type"] != "Container" {
        return;
    }
    for (source, target) in [("max", "default"), ("default", "defaultRequest"), ("min", "defaultRequest")] {
        for (name, amount) in entries_of(&limit[source].clone()) {
            if limit[target][name].is_null() {
                put_in(limit, target, name, amount.clone());
            }
        }
    }
}

fn check(range: Node) {
    let mut types = HashSet::new();
    for limit in range.get("spec.limits").items() {
        let kind = limit.get("type");
        kind.conforms(qualified_name);
        let is_standard = matches!(kind.text(), "Pod" | "Container" | "PersistentVolumeClaim");
        if !is_standard && !kind.text().contains('/') && qualified_name(kind.text()).is_empty() {
            kind.invalid("must be a standard limit type or fully qualified");
        }
        kind.unique(&mut types);
        if kind.text() == "PersistentVolumeClaim" && limit.count_of(&["min.storage", "max.storage"]) == 0 {
            limit
                .get("limits")
                .required("either minimum or maximum storage value is required, but neither was provided");
        }
        let mut counted = limit.value.clone();
        for field in LISTS {
            let list = limit.get(field);
            if kind.text() == "Pod" && field.starts_with("default") {
                list.forbid("may not be specified when `type` is 'Pod'");
                crate::value::edit::clear(&mut counted, field);
                continue;
            }
            for (name, amount) in list.entries() {
                match kind.text() {
                    "Pod" | "Container" => check_container_resource(name, amount),
                    _ => drop(check_resource_name(name, amount)),
                }
            }
        }
        check_order(limit.holding(&counted));
    }
}

fn check_order(limit: Node) {
    let amount = |list: &str, name: &str| Quantity::of(&limit.value[list][name]).map(|amount| amount.nanos);
    let text = |list: &str, name: &str| crate::value::text_of(&limit.value[list][name]);
    for [blamed, shown, low, high] in ORDER {
        let noun = |list| match list {
            "defaultRequest" => "default request",
            "default" if low == "defaultRequest" => "default limit",
            other => other,
        };
        for (name, entry) in limit.get(blamed).entries() {
            if amount(high, name).is_some_and(|most| amount(low, name) > Some(most)) {
                let [low, high] = [low, high].map(|list| format!("{} value {}", noun(list), text(list, name)));
                entry.invalid_as(text(shown, name).into(), &format!("{low} is greater than {high}"));
            }
        }
    }
    for (name, entry) in limit.get("maxLimitRequestRatio").entries() {
        let ratio = Quantity::nanos_of(entry.value) as f64 / 1e9;
        if ratio < 1.0 {
            entry.invalid(&format!("ratio {} is less than 1", entry.text()));
        }
        let widest = amount("max", name).zip(amount("min", name)).map(|(max, min)| max as f64 / min as f64);
        if let Some(widest) = widest.filter(|widest| ratio > *widest) {
            let millionths = (widest * 1e6).round() as i64;
            let sign = if widest < 0.0 { "-" } else { "" };
            let whole = millionths.abs() / 1_000_000;
            let fraction = millionths.abs() % 1_000_000;
            entry.invalid(&format!("ratio {} is greater than max/min = {sign}{whole}.{fraction:06}", entry.text()));
        }
    }
    for (name, request) in limit.get("defaultRequest").entries().filter(|(name, _)| must_equal_limit(name)) {
        if amount("default", name).is_some_and(|default| Some(default) != amount("defaultRequest", name)) {
            let default = text("default", name);
            request.invalid(&format!(
                "default value {default} must equal to defaultRequest value {} in {name}",
                request.text()
            ));
        }
    }
}
