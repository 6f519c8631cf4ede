//! The columns of accounts and role bindings, and of admission's policies and webhooks.

use super::column::{AGE, Column, NAME, code, form, text};
use crate::value::{Value, items_of};

pub const SERVICE_ACCOUNT: &[Column] = &[NAME, form("Secrets", "{secrets:count|0}"), AGE];

pub const BINDING: &[Column] = &[
    NAME,
    form("Role", "{roleRef.kind}/{roleRef.name}"),
    AGE,
    code("Users", |binding| subjects(binding, "User", "{name}")).wide(),
    code("Groups", |binding| subjects(binding, "Group", "{name}")).wide(),
    code("ServiceAccounts", |binding| subjects(binding, "ServiceAccount", "{namespace}/{name}")).wide(),
];

pub const WEBHOOKS: &[Column] = &[NAME, form("Webhooks", "{webhooks:count|0}"), AGE];

const PARAMETER_KIND: Column = code("ParamKind", parameter_kind);

pub const VALIDATING_POLICY: &[Column] =
    &[NAME, form("Validations", "{spec.validations:count|0}"), PARAMETER_KIND, AGE];

pub const MUTATING_POLICY: &[Column] = &[NAME, form("Mutations", "{spec.mutations:count|0}"), PARAMETER_KIND, AGE];

pub const POLICY_BINDING: &[Column] =
    &[NAME, form("PolicyName", "{spec.policyName}"), code("ParamRef", parameters), AGE];

fn subjects(binding: &Value, kind: &str, form: &str) -> String {
    let subjects = items_of(&binding["subjects"]).iter().filter(|subject| subject["kind"] == kind);
    subjects.map(|subject| text(form, subject)).collect::<Vec<_>>().join(", ")
}

fn parameter_kind(policy: &Value) -> String {
    match &policy["spec"]["paramKind"] {
        Value::Null => "<unset>".into(),
        kind => text("{apiVersion}/{kind}", kind),
    }
}

fn parameters(binding: &Value) -> String {
    match &binding["spec"]["paramRef"] {
        Value::Null => "<unset>".into(),
        reference if reference["name"].is_string() => text("{namespace|*}/{name}", reference),
        reference => text("{selector:selector}", reference),
    }
}
