//! What policies and webhook configurations share: the rules for which requests they see, and CEL expressions.

use crate::server::custom::{Compiler, NOT_LOADED, Role, engine};
use crate::server::validation::formats::names::qualified_name;
use crate::server::validation::node::Node;
use crate::value::items_of;
use std::collections::HashSet;

pub const TYPES: &str = "the functions and most of the types in its CEL expressions";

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

/// Checks the expressions of one policy or webhook in turn. It is empty until the code for CEL has been loaded.
pub struct ExpressionChecks(Option<Box<dyn Compiler>>);

impl ExpressionChecks {
    pub fn new(has_params: bool) -> Self {
        let mut compiler = engine().map(|engine| (engine.new_compiler)());
        if has_params && let Some(compiler) = &mut compiler {
            compiler.declare_params();
        }
        Self(compiler)
    }

    pub fn check_conditions(&mut self, conditions: Node) {
        let mut names = HashSet::new();
        conditions.at_most_items(64);
        for condition in conditions.items() {
            self.check(condition.get("expression"), Role::Condition, "");
            if let Some(name) = condition.get("name").require() {
                name.conforms(qualified_name);
                name.unique(&mut names);
            }
        }
    }

    pub fn check(&mut self, expression: Node, role: Role, when_absent: &str) {
        let mut source = expression.text();
        if source.trim().is_empty() {
            return expression.required(when_absent);
        }
        let Some(compiler) = &mut self.0 else {
            return expression.doubt(&format!("whether it compiles, since {NOT_LOADED}"));
        };
        if matches!(role, Role::JsonPatch | Role::ApplyConfiguration) {
            source = source.trim();
        }
        if let Err(error) = compiler.check(source, role) {
            expression.invalid_as(source.into(), &error);
        }
    }
}
