//! A ValidatingAdmissionPolicy, a MutatingAdmissionPolicy, and their bindings.

use super::admission_match::{ExpressionChecks, TYPES, check_rule};
use super::rules::{Deferred, Generation, KindRules, StatusWrites, Versioning};
use crate::server::custom::Role;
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

pub const MUTATING_RULES: KindRules = KindRules { check: check_mutating, ..VALIDATING_RULES };

pub const MUTATING_BINDING_RULES: KindRules = KindRules {
    check: |binding| {
        check_binding(binding.get("spec"));
        check_mutable_operations(binding.get("spec.matchResources"));
    },
    ..VALIDATING_BINDING_RULES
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
    let mut expressions = check_policy(spec, |_| {});
    let validations = spec.get("validations");
    let annotations = spec.get("auditAnnotations");
    if validations.len() + annotations.len() == 0 {
        for list in [validations, annotations] {
            list.required("validations or auditAnnotations must contain at least one item");
        }
    }
    for validation in validations.items() {
        check_validation(validation, &mut expressions);
    }
    let mut keys = HashSet::new();
    for annotation in annotations.items() {
        let key = annotation.get("key");
        key.text_conforms(&format!("{}/{}", policy.text_at("metadata.name"), key.text()), qualified_name);
        expressions.check(annotation.get("valueExpression"), Role::Annotation, "valueExpression is not specified");
        key.unique(&mut keys);
    }
}

fn check_mutating(policy: Node) {
    let spec = policy.get("spec");
    let mut expressions = check_policy(spec, check_mutable_operations);
    let mutations = spec.get("mutations");
    if mutations.len() == 0 {
        mutations.required("mutations must contain at least one item");
    }
    for mutation in mutations.items() {
        check_mutation(mutation, &mut expressions);
    }
    spec.get("reinvocationPolicy").require_one_of(&["IfNeeded", "Never"]);
}

fn check_mutation(mutation: Node, expressions: &mut ExpressionChecks) {
    let patch_type = mutation.get("patchType");
    let (own, other, role) = match patch_type.text() {
        "JSONPatch" => ("jsonPatch", "applyConfiguration", Role::JsonPatch),
        "ApplyConfiguration" => ("applyConfiguration", "jsonPatch", Role::ApplyConfiguration),
        _ => return patch_type.require_one_of(&["ApplyConfiguration", "JSONPatch"]),
    };
    let when = format!("specified when patchType is {}", patch_type.text());
    if mutation.has(own) {
        expressions.check(mutation.get(own).get("expression"), role, "");
    } else {
        mutation.get(own).required(&format!("must be {when}"));
    }
    if mutation.has(other) {
        mutation.get(other).invalid_as(format!("{{{other}}}").into(), &format!("must not be {when}"));
    }
}

/// A DELETE has no object to mutate. The server names the field without the rule's index.
fn check_mutable_operations(resources: Node) {
    const MUTABLE: [&str; 4] = ["*", "CONNECT", "CREATE", "UPDATE"];
    for rule in resources.get("resourceRules").items() {
        for operation in rule.get("operations").items() {
            resources.get("resourceRules.operations").holding(operation.value).one_of(&MUTABLE);
        }
    }
}

/// What both kinds have. Gives the means to check their other expressions, which may use the variables.
fn check_policy(spec: Node, check_constraints: fn(Node)) -> ExpressionChecks {
    spec.get("failurePolicy").one_of(&["Fail", "Ignore"]);
    if spec.has("paramKind") {
        spec.get("paramKind").require_all(&["apiVersion", "kind"]);
    }
    let constraints = spec.get("matchConstraints");
    check_match(constraints);
    if !constraints.is_set() {
        constraints.required("");
    } else if constraints.get("resourceRules").len() == 0 {
        constraints.get("resourceRules").required("");
    }
    check_constraints(constraints);
    let mut expressions = ExpressionChecks::new(spec.has("paramKind"));
    expressions.check_conditions(spec.get("matchConditions"));
    for variable in spec.get("variables").items() {
        let name = variable.get("name");
        if name.text().trim().is_empty() {
            name.required("name is not specified");
        } else if !is_identifier(name.text()) {
            name.invalid("must be a valid CEL identifier");
        }
        expressions.check(variable.get("expression"), Role::Variable(name.text()), "expression is not specified");
    }
    expressions
}

fn is_identifier(name: &str) -> bool {
    !name.starts_with(|letter: char| letter.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn check_validation(validation: Node, expressions: &mut ExpressionChecks) {
    expressions.check(validation.get("expression"), Role::Condition, "expression is not specified");
    let message_expression = validation.get("messageExpression");
    if !message_expression.text().trim().is_empty() {
        expressions.check(message_expression, Role::Message, "");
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
