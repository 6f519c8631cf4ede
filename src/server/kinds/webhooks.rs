//! A MutatingWebhookConfiguration and a ValidatingWebhookConfiguration.

use super::admission_match::{ExpressionChecks, TYPES, check_rule};
use super::rules::{Deferred, Generation, KindRules, Versioning};
use super::webhook_client::{check_client, check_review_versions};
use crate::server::validation::formats::names::subdomain;
use crate::server::validation::metadata::Finalizers;
use crate::server::validation::node::Node;
use crate::server::validation::selector::check_selector;
use crate::value::Value;
use crate::value::edit::{each, empty_map, fill};
use std::collections::HashSet;

pub const VALIDATING_RULES: KindRules = KindRules {
    generation: Generation::Follows(&["webhooks"]),
    finalizers: Finalizers::Any,
    versioning: Versioning::Required,
    defaults,
    check,
    deferred: Deferred::Main,
    unchecked: &[TYPES],
    ..KindRules::MODELLED
};

pub const MUTATING_RULES: KindRules = KindRules {
    defaults: |configuration| {
        defaults(configuration);
        fill(configuration, "webhooks[].reinvocationPolicy", "Never");
    },
    ..VALIDATING_RULES
};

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
    webhook.with("matchConditions", |conditions| ExpressionChecks::new(false).check_conditions(conditions));
    webhook.get("matchConditions").doubt(TYPES);
    check_review_versions(webhook.get("admissionReviewVersions"), "must specify one of v1, v1beta1");
}
