//! What policies and webhook configurations share: the rules for which requests they see, and CEL expressions.

use crate::server::custom::{NOT_LOADED, engine};
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::value::items_of;
use std::collections::HashSet;

pub const TYPES: &str = "the types in its CEL expressions";
pub const REQUEST_VARIABLES: [&str; 5] = ["object", "oldObject", "request", "namespaceObject", "authorizer"];

pub fn check_rule(rule: Node) {
    for (field, noun) in [("operations", "operations"), ("apiGroups", "API groups"), ("apiVersions", "API versions")] {
        let list = rule.get(field);
        if list.len() == 0 {
            list.required("");
        } else if list.len() > 1 && list.items().any(|item| item.text() == "*") {
            list.invalid(&format!("if '*' is present, must not specify other {noun}"));
        }
    }
    rule.each("operations", |operation| operation.one_of(&["*", "CONNECT", "CREATE", "DELETE", "UPDATE"]));
    rule.each("apiVersions", |version| _ = version.require());
    check_resources(rule.get("resources"));
    rule.get("scope").one_of(&["*", "Cluster", "Namespaced"]);
}

fn check_resources(resources: Node) {
    if resources.len() == 0 {
        resources.required("");
    }
    let mut earlier = HashSet::new();
    let mut last_whole = "";
    for (entry, value) in resources.items().zip(items_of(resources.value)) {
        let text = crate::value::text_of(value);
        if entry.require().is_none() {
            continue;
        }
        let Some((resource, subresource)) = text.split_once('/') else {
            earlier.insert(text.to_owned());
            last_whole = text;
            continue;
        };
        for wildcard in [format!("{resource}/*"), format!("*/{subresource}")].iter().filter(|w| earlier.contains(*w)) {
            entry.invalid(&format!("if '{wildcard}' is present, must not specify {text}"));
        }
        earlier.insert(text.to_owned());
    }
    if resources.len() > 1 && earlier.contains("*/*") {
        resources.invalid("if '*/*' is present, must not specify other resources");
    }
    // The server looks only at the last entry without a subresource.
    if earlier.contains("*") && last_whole != "*" {
        resources.invalid("if '*' is present, must not specify other resources without subresources");
    }
}

/// `declared` has the names that the expressions may use.
pub fn check_conditions(conditions: Node, declared: &[&str]) {
    let mut names = HashSet::new();
    conditions.at_most_items(64);
    for condition in conditions.items() {
        check_expression(condition.get("expression"), declared, "");
        if let Some(name) = condition.get("name").require() {
            name.conforms(qualified_name);
            name.unique(&mut names);
        }
    }
}

pub fn check_expression(expression: Node, declared: &[&str], when_absent: &str) {
    if expression.text().trim().is_empty() {
        return expression.required(when_absent);
    }
    let Some(engine) = engine() else {
        return expression.doubt(&format!("whether it compiles, since {NOT_LOADED}"));
    };
    if let Some(error) = (engine.compile_error)(expression.text(), declared) {
        expression.invalid(&format!("compilation failed: {error}"));
    }
}
