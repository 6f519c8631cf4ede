//! A ResourceQuota.

use super::rules::{Deferred, KindRules};
use crate::server::validation::node::Node;
use crate::server::validation::pod::{check_amount, check_resource_name, is_standard_resource, round_amounts};
use crate::value::{Value, items_of, text_of};

pub const RULES: KindRules = KindRules {
    defaults: |quota| round_amounts(quota, &["spec.hard", "status.hard", "status.used"]),
    check,
    check_status,
    deferred: Deferred::All,
    returns_deleted: true,
    ..KindRules::MODELLED
};

/// The first five only exist or do not; the others have values.
const SCOPES: [&str; 7] = [
    "BestEffort",
    "NotBestEffort",
    "Terminating",
    "NotTerminating",
    "CrossNamespacePodAffinity",
    "PriorityClass",
    "VolumeAttributesClass",
];

fn is_for_quota(name: &str) -> bool {
    is_standard_resource(name) && name != "storage"
}

fn check(quota: Node) {
    let spec = quota.get("spec");
    let hard = spec.get("hard");
    let scopes = spec.get("scopes");
    let selector = spec.get("scopeSelector");
    check_amounts(hard);
    let listed: Vec<_> = items_of(scopes.value).iter().map(text_of).collect();
    if !listed.iter().all(|scope| SCOPES.contains(scope)) {
        scopes.invalid("unsupported scope");
    }
    check_scopes(scopes, &listed, hard);
    let expressions = selector.get("matchExpressions");
    expressions.items().map(Node::unnamed).for_each(check_expression);
    let selected: Vec<_> =
        items_of(expressions.value).iter().map(|expression| text_of(&expression["scopeName"])).collect();
    check_scopes(expressions, &selected, hard);
    let old: Vec<_> = items_of(scopes.old()).iter().map(text_of).collect();
    if quota.is_update()
        && !(old.iter().all(|scope| listed.contains(scope)) && listed.iter().all(|scope| old.contains(scope)))
    {
        scopes.invalid_as(scopes.value.clone(), "field is immutable");
    }
}

fn check_status(status: Node) {
    check_amounts(status.get("hard"));
    check_amounts(status.get("used"));
}

fn check_amounts(amounts: Node) {
    for (name, amount) in amounts.entries() {
        check_resource_name(name, amount);
        if !name.contains('/') && !is_for_quota(name) {
            amount.invalid_as(name.into(), "must be a standard resource for quota");
        }
        check_amount(name, amount);
    }
}

fn check_scopes(blamed: Node, scopes: &[&str], hard: Node) {
    let counts = |scope: &str, name: &str| match scope {
        "BestEffort" => name == "pods",
        "VolumeAttributesClass" => matches!(name, "persistentvolumeclaims" | "requests.storage"),
        _ => {
            let computing = name.strip_prefix("requests.").or(name.strip_prefix("limits.")).unwrap_or(name);
            !SCOPES.contains(&scope) || name == "pods" || matches!(computing, "cpu" | "memory")
        }
    };
    if hard.entries().any(|(name, _)| is_for_quota(name) && !scopes.iter().all(|scope| counts(scope, name))) {
        blamed.invalid("unsupported scope applied to resource");
    }
    if SCOPES[..4].chunks(2).any(|pair| pair.iter().all(|scope| scopes.contains(scope))) {
        blamed.invalid_as(blamed.object()["spec"]["scopes"].clone(), "conflicting scopes");
    }
}

fn check_expression(expression: Node) {
    let scope = expression.get("scopeName");
    let operator = expression.get("operator");
    let values = expression.get("values");
    if !SCOPES.contains(&scope.text()) {
        scope.invalid("unsupported scope");
    }
    if SCOPES[..5].contains(&scope.text()) && operator.text() != "Exists" {
        operator.invalid(
            "must be 'Exists' when scope is any of ResourceQuotaScopeTerminating, ResourceQuotaScopeNotTerminating, \
             ResourceQuotaScopeBestEffort, ResourceQuotaScopeNotBestEffort or ResourceQuotaScopeCrossNamespacePodAffinity",
        );
    }
    match (operator.text(), values.value) {
        ("In" | "NotIn", Value::Null) => {
            values.required("must be at least one value when `operator` is 'In' or 'NotIn' for scope selector");
        }
        ("Exists" | "DoesNotExist", Value::Array(_)) => {
            values.invalid("must be no value when `operator` is 'Exist' or 'DoesNotExist' for scope selector");
        }
        ("In" | "NotIn" | "Exists" | "DoesNotExist", _) => {}
        _ => operator.invalid("not a valid selector operator"),
    }
}
