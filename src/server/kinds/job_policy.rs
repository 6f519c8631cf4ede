//! A Job's policies for failure, success and the replacement of Pods.

use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::value::edit::{each, fill_blank};
use crate::value::{Value, items_of};
use std::collections::HashSet;

const MAX_RULES: usize = 20;

pub fn defaults(spec: &mut Value) {
    each(spec, "podFailurePolicy.rules[].onPodConditions[]", &mut |pattern| fill_blank(pattern, "status", "True"));
}

pub fn check(spec: Node) {
    let rules = spec.get("podFailurePolicy.rules");
    rules.at_most_items(MAX_RULES);
    for rule in rules.items() {
        check_failure_rule(rule, spec);
    }
    if spec.has("successPolicy") && spec.text_at("completionMode") == "Indexed" {
        check_success_rules(spec.get("successPolicy.rules"), spec.get("completions").int());
    }
    let choices = if spec.has("podFailurePolicy") { &["Failed"][..] } else { &["Failed", "TerminatingOrFailed"] };
    spec.get("podReplacementPolicy").one_of(choices);
}

fn check_failure_rule(rule: Node, spec: Node) {
    let action = rule.get("action");
    if action.text() == "FailIndex" && !spec.has("backoffLimitPerIndex") {
        action.invalid("requires the backoffLimitPerIndex to be set");
    }
    check_choice(action, &["Count", "FailIndex", "FailJob", "Ignore"]);
    if rule.has("onExitCodes") {
        check_exit_codes(rule.get("onExitCodes"), spec.get("template.spec").value);
    }
    rule.get("onPodConditions").at_most_items(MAX_RULES);
    rule.each("onPodConditions", |pattern| {
        pattern.get("type").conforms(qualified_name);
        check_choice(pattern.get("status"), &["False", "True", "Unknown"]);
    });
    match rule.count_of(&["onExitCodes", "onPodConditions"]) {
        0 => rule.invalid_without_value("specifying one of OnExitCodes and OnPodConditions is required"),
        1 => {}
        _ => rule.invalid_without_value("specifying both OnExitCodes and OnPodConditions is not supported"),
    }
}

fn check_choice(field: Node, choices: &[&str]) {
    match field.text() {
        "" => field.required(&format!("valid values: [\"{}\"]", choices.join("\" \""))),
        _ => field.one_of(choices),
    }
}

fn check_exit_codes(requirement: Node, pod: &Value) {
    let operator = requirement.get("operator");
    let container = requirement.get("containerName");
    let values = requirement.get("values");
    check_choice(operator, &["In", "NotIn"]);
    let mut containers = items_of(&pod["containers"]).iter().chain(items_of(&pod["initContainers"]));
    if container.is_set() && !containers.any(|known| known["name"] == container.text()) {
        container.invalid("must be one of the container or initContainer names in the pod template");
    }
    if values.len() == 0 {
        values.invalid_as(Value::Null, "at least one value is required");
    }
    values.at_most_items(255);
    let mut seen = HashSet::new();
    for code in values.items() {
        if operator.text() == "In" && code.int() == 0 {
            code.invalid("must not be 0 for the In operator");
        }
        if !seen.insert(code.int()) {
            code.duplicate();
        }
    }
    if !values.items().map(|code| code.int()).is_sorted() {
        values.invalid("must be ordered");
    }
}

fn check_success_rules(rules: Node, completions: i64) {
    if rules.len() == 0 {
        rules.required("at least one rules must be specified when the successPolicy is specified");
    }
    rules.at_most_items(MAX_RULES);
    for rule in rules.items() {
        let indexes = rule.get("succeededIndexes");
        let count = rule.get("succeededCount");
        if !indexes.is_set() && !count.is_set() {
            rule.required("at least one of succeededCount or succeededIndexes must be specified");
        }
        let listed = count_indexes(indexes.text(), completions)
            .inspect_err(|reason| indexes.invalid(&format!("error parsing succeededIndexes: {reason}")));
        count.non_negative();
        if count.int() > completions {
            count
                .invalid(&format!("must be less than or equal to {completions} (the number of specified completions)"));
        }
        let listed = listed.unwrap_or(0);
        if indexes.is_set() && count.int() > listed {
            let meaning = "the number of indexes in the specified succeededIndexes field";
            count.invalid(&format!("must be less than or equal to {listed} ({meaning})"));
        }
    }
}

/// Of a list such as `1,3-5`.
pub fn count_indexes(text: &str, completions: i64) -> Result<i64, String> {
    if text.is_empty() {
        return Ok(0);
    }
    let mut count = 0;
    let mut last = -1;
    for interval in text.split(',') {
        if interval.matches('-').count() > 1 {
            return Err(format!(
                "the fragment \"{interval}\" violates the requirement that an index interval can have at most two parts separated by '-'"
            ));
        }
        for (place, digits) in interval.split('-').enumerate() {
            let index: i64 =
                digits.parse().map_err(|_| format!("cannot convert string to integer for index: \"{digits}\""))?;
            if index >= completions {
                return Err(format!("too large index: \"{digits}\""));
            }
            if index <= last {
                return Err(format!("non-increasing order, previous: {last}, current: {index}"));
            }
            count += if place == 0 { 1 } else { index - last };
            last = index;
        }
    }
    Ok(count)
}
