//! A MutatingWebhookConfiguration and a ValidatingWebhookConfiguration.

use super::rules::{Deferred, Generation, KindRules, Versioning};
use super::webhook_client::{check_client, check_review_versions};
use crate::server::validation::formats::names::{qualified_name, subdomain};
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::server::validation::selector::check_selector;
use crate::value::edit::{each, empty_map, fill};
use crate::value::{Value, items_of};
use std::collections::HashSet;

pub const VALIDATING_RULES: KindRules = KindRules {
    generation: Generation::Follows(&["webhooks"]),
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    defaults,
    check,
    deferred: Deferred::Main,
    unchecked: &[CONDITIONS],
    ..KindRules::MODELLED
};

pub const MUTATING_RULES: KindRules = KindRules {
    defaults: |configuration| {
        defaults(configuration);
        fill(configuration, "webhooks[].reinvocationPolicy", "Never");
    },
    ..VALIDATING_RULES
};

const CONDITIONS: &str = "whether the expressions of `matchConditions` compile";

fn defaults(configuration: &mut Value) {
    each(configuration, "webhooks[]", &mut |webhook| {
        fill(webhook, "clientConfig.service.port", 443);
        fill(webhook, "rules[].scope", "*");
        fill(webhook, "failurePolicy", "Fail");
        fill(webhook, "matchPolicy", "Equivalent");
        fill(webhook, "namespaceSelector", empty_map());
        fill(webhook, "objectSelector", empty_map());
        fill(webhook, "timeoutSeconds", 10);
    });
}

fn check(configuration: Node) {
    let mut names = HashSet::new();
    for webhook in configuration.get("webhooks").items() {
        check_webhook(webhook);
        if !webhook.text_at("name").is_empty() {
            webhook.get("name").unique(&mut names);
        }
    }
}

fn check_webhook(webhook: Node) {
    if let Some(name) = webhook.get("name").require() {
        match subdomain(name.text()).join(",") {
            complaints if !complaints.is_empty() => name.invalid(&complaints),
            _ if name.text().split('.').count() < 3 => {
                name.invalid("should be a domain with at least three segments separated by dots");
            }
            _ => {}
        }
    }
    webhook.each("rules", check_rule);
    webhook.get("failurePolicy").one_of(&["Fail", "Ignore"]);
    webhook.get("matchPolicy").one_of(&["Equivalent", "Exact"]);
    let effects = webhook.get("sideEffects");
    let timeout = webhook.get("timeoutSeconds");
    if !effects.is_set() {
        effects.required("must specify one of None, NoneOnDryRun");
    }
    effects.one_of(&["None", "NoneOnDryRun"]);
    if !(1..=30).contains(&timeout.int()) {
        timeout.invalid("the timeout value must be between 1 and 30 seconds");
    }
    webhook.with("namespaceSelector", check_selector);
    webhook.with("objectSelector", check_selector);
    webhook.get("reinvocationPolicy").one_of(&["IfNeeded", "Never"]);
    check_client(webhook.get("clientConfig"));
    check_conditions(webhook.get("matchConditions"));
    check_review_versions(webhook.get("admissionReviewVersions"), "must specify one of v1, v1beta1");
}

fn check_rule(rule: Node) {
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

fn check_conditions(conditions: Node) {
    let mut names = HashSet::new();
    conditions.at_most_items(64);
    for condition in conditions.items() {
        let expression = condition.get("expression");
        match expression.text().trim() {
            "" => expression.required(""),
            _ => expression.doubt(CONDITIONS),
        }
        if let Some(name) = condition.get("name").require() {
            name.conforms(qualified_name);
            name.unique(&mut names);
        }
    }
}
