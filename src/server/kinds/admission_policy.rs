//! A ValidatingAdmissionPolicy and its binding.

use super::admission_match::{REQUEST_VARIABLES, TYPES, check_conditions, check_expression, check_rule};
use super::rules::{Deferred, Generation, KindRules, StatusWrites, Versioning};
use crate::server::validation::formats::names::{qualified_name, subdomain};
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::server::validation::selector::check_selector;
use crate::value::Value;
use crate::value::edit::{each, empty_map, fill};
use std::collections::HashSet;

const SHARED_RULES: KindRules = KindRules {
    generation: Generation::SPEC,
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    status_writes: StatusWrites::NO_METADATA,
    deferred: Deferred::Main,
    ..KindRules::MODELLED
};

pub const VALIDATING_RULES: KindRules =
    KindRules { defaults: default_policy, check: check_validating, unchecked: &[TYPES], ..SHARED_RULES };

pub const VALIDATING_BINDING_RULES: KindRules = KindRules {
    defaults: |binding| each(binding, "spec.matchResources", &mut default_match),
    check: |binding| {
        check_binding(binding.get("spec"));
        check_actions(binding.get("spec.validationActions"));
    },
    ..SHARED_RULES
};

fn default_policy(policy: &mut Value) {
    fill(policy, "spec.failurePolicy", "Fail");
    each(policy, "spec.matchConstraints", &mut default_match);
}

fn default_match(resources: &mut Value) {
    fill(resources, "matchPolicy", "Equivalent");
    fill(resources, "namespaceSelector", empty_map());
    fill(resources, "objectSelector", empty_map());
    fill(resources, "resourceRules[].scope", "*");
    fill(resources, "excludeResourceRules[].scope", "*");
}

fn check_validating(policy: Node) {
    let spec = policy.get("spec");
    let declared = check_policy(spec);
    let declared: Vec<_> = declared.iter().map(String::as_str).collect();
    let validations = spec.get("validations");
    let annotations = spec.get("auditAnnotations");
    if validations.len() + annotations.len() == 0 {
        for list in [validations, annotations] {
            list.required("validations or auditAnnotations must contain at least one item");
        }
    }
    for validation in validations.items() {
        check_validation(validation, &declared);
    }
    let mut keys = HashSet::new();
    for annotation in annotations.items() {
        let key = annotation.get("key");
        key.text_conforms(&format!("{}/{}", policy.text_at("metadata.name"), key.text()), qualified_name);
        check_expression(annotation.get("valueExpression"), &declared, "valueExpression is not specified");
        key.unique(&mut keys);
    }
}

/// Gives the names that its expressions may use.
fn check_policy(spec: Node) -> Vec<String> {
    spec.get("failurePolicy").one_of(&["Fail", "Ignore"]);
    let mut declared = REQUEST_VARIABLES.to_vec();
    if spec.has("paramKind") {
        spec.get("paramKind").require_all(&["apiVersion", "kind"]);
        declared.push("params");
    }
    let constraints = spec.get("matchConstraints");
    check_match(constraints);
    if !constraints.is_set() {
        constraints.required("");
    } else if constraints.get("resourceRules").len() == 0 {
        constraints.get("resourceRules").required("");
    }
    check_conditions(spec.get("matchConditions"), &declared);
    let mut declared: Vec<_> = declared.into_iter().map(String::from).collect();
    for variable in spec.get("variables").items() {
        let name = variable.get("name");
        if name.text().trim().is_empty() {
            name.required("name is not specified");
        } else if !is_identifier(name.text()) {
            name.invalid("must be a valid CEL identifier");
        }
        let earlier: Vec<_> = declared.iter().map(String::as_str).collect();
        check_expression(variable.get("expression"), &earlier, "expression is not specified");
        declared.push(format!("variables.{}", name.text()));
    }
    declared
}

fn is_identifier(name: &str) -> bool {
    !name.starts_with(|letter: char| letter.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn check_validation(validation: Node, declared: &[&str]) {
    check_expression(validation.get("expression"), declared, "expression is not specified");
    let message_expression = validation.get("messageExpression");
    if !message_expression.text().trim().is_empty() {
        check_expression(message_expression, declared, "");
    } else if message_expression.is_set() {
        message_expression.invalid("must be non-empty if specified");
    }
    let message = validation.get("message");
    if message.is_set() && message.text().trim().is_empty() {
        message.invalid("must be non-empty if specified");
    } else if message.text().trim().contains(['\n', '\r']) {
        message.invalid("must not contain line breaks");
    }
    validation.get("reason").one_of(&["Forbidden", "Invalid", "RequestEntityTooLarge"]);
}

fn check_match(resources: Node) {
    resources.get("matchPolicy").one_of(&["Equivalent", "Exact"]);
    resources.with("namespaceSelector", check_selector);
    resources.with("objectSelector", check_selector);
    resources.each("resourceRules", check_rule);
    resources.each("excludeResourceRules", check_rule);
}

fn check_binding(spec: Node) {
    spec.get("policyName").require_format(subdomain);
    spec.with("paramRef", check_param_reference);
    spec.with("matchResources", check_match);
}

fn check_param_reference(reference: Node) {
    match (reference.has("name"), reference.has("selector")) {
        (true, true) => {
            reference.get("name").forbidden("name and selector are mutually exclusive");
            reference.get("selector").forbidden("name and selector are mutually exclusive");
        }
        (false, false) => reference.required("one of name or selector must be specified"),
        _ => {}
    }
    reference.with("selector", check_selector);
    reference.get("parameterNotFoundAction").require_one_of(&["Deny", "Allow"]);
}

fn check_actions(actions: Node) {
    let mut seen = HashSet::new();
    for action in actions.items() {
        action.one_of(&["Audit", "Deny", "Warn"]);
        action.unique(&mut seen);
    }
    if seen.contains("Deny") && seen.contains("Warn") {
        actions.invalid(
            "must not contain both Deny and Warn (repeating the same validation failure information in the API \
             response and headers serves no purpose)",
        );
    }
    if seen.is_empty() {
        actions.required("at least one validation action is required");
    }
}
