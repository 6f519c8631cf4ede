//! The values of every Secret that a cluster held or was sent.

use super::history::History;
use super::runbook::Execution;
use crate::apiserver::{Store, Write};
use crate::kubectl::SentRequest;
use crate::patch::LAST_APPLIED;
use crate::schema::kinds::SECRET;
use crate::text;
use crate::value::{Value, text_of, unescape_token};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::collections::BTreeSet;

/// Any other field counts as data, since a slip in spelling or indentation puts values there.
const PUBLIC_FIELDS: [&str; 5] = ["apiVersion", "kind", "metadata", "type", "immutable"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SecretValue {
    /// Its key in the Secret's data.
    pub key: String,
    /// Decoded, unless it is no text in base64.
    pub text: String,
}

#[derive(Clone, Debug, Default)]
pub struct SecretValues(BTreeSet<SecretValue>);

impl SecretValues {
    pub fn of_history(history: &History) -> Self {
        let mut values = Self::default();
        values.add_store(history.start());
        for command in history.commands() {
            values.add_execution(&command.execution);
        }
        values
    }

    pub fn add_store(&mut self, store: &Store) {
        for (_, secret) in store.all_of(SECRET) {
            self.add_secret(&secret.body);
        }
    }

    /// What it stored, and what it sent in a dry run or in vain.
    pub fn add_execution(&mut self, execution: &Execution) {
        for Write { identity, after, .. } in execution.writes() {
            if let Some(secret) = after
                && identity.kind.is(SECRET)
            {
                self.add_secret(&secret.body);
            }
        }
        // The body of a DELETE holds its options.
        let requests =
            execution.reply.requests.iter().filter(|request| is_for_secrets(request) && request.method != "DELETE");
        for body in requests.filter_map(|request| request.body.as_deref()) {
            for document in text::read_value(body).map(|reading| reading.documents).unwrap_or_default() {
                self.add_secret(&document);
            }
        }
    }

    /// A Secret, or a patch for one.
    pub fn add_secret(&mut self, secret: &Value) {
        visit_secret_values(&mut secret.clone(), &mut |field, key, value| {
            let written = value.as_str().map_or_else(|| value.to_string(), String::from);
            let decoded = if field == "data" { decoded(&written) } else { None };
            let text = decoded.unwrap_or(written);
            if !text.is_empty() {
                self.0.insert(SecretValue { key: key.into(), text });
            }
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = &SecretValue> {
        self.0.iter()
    }
}

fn decoded(base64: &str) -> Option<String> {
    String::from_utf8(BASE64_STANDARD.decode(base64.replace(['\n', '\r'], "")).ok()?).ok()
}

pub fn is_for_secrets(request: &SentRequest) -> bool {
    let path = request.path.split('?').next().unwrap_or_default();
    let segments: Vec<_> = path.split('/').skip(1).collect();
    matches!(segments[..], ["api", _, "secrets", ..] | ["api", _, "namespaces", _, "secrets", ..])
}

/// Takes a value's top-level field, its key, and the value, which it may replace.
type Visit<'a> = &'a mut dyn FnMut(&str, &str, &mut Value);

/// Visits each value of a Secret, or of a patch of any type for one. So it does in the last-applied annotation.
pub fn visit_secret_values(secret: &mut Value, visit: Visit) {
    match secret {
        Value::Object(fields) => {
            for (field, value) in fields {
                visit_at(&[field.as_str()], value, visit);
            }
        }
        Value::Array(operations) => {
            for operation in operations {
                let path: Vec<_> = text_of(&operation["path"]).split_terminator('/').map(unescape_token).collect();
                let keys: Vec<_> = path.iter().map(String::as_str).skip_while(|key| key.is_empty()).collect();
                if let Some(value) = operation.get_mut("value") {
                    visit_at(&keys, value, visit);
                }
            }
        }
        _ => {}
    }
}

fn visit_at(path: &[&str], value: &mut Value, visit: Visit) {
    match (path, value) {
        (["metadata", "annotations", LAST_APPLIED], Value::String(annotation)) => visit_in_copy(annotation, visit),
        (["metadata"] | ["metadata", "annotations"], Value::Object(fields)) => {
            for (key, inner) in fields {
                visit_at(&[path, &[key.as_str()]].concat(), inner, visit);
            }
        }
        ([field, ..], _) if PUBLIC_FIELDS.contains(field) || field.starts_with('$') => {}
        (_, Value::Null) | ([_], Value::Bool(_)) => {}
        (_, Value::Object(fields)) => {
            for (key, inner) in fields {
                visit_at(&[path, &[key.as_str()]].concat(), inner, visit);
            }
        }
        (_, Value::Array(items)) => {
            for item in items {
                visit_at(path, item, visit);
            }
        }
        (_, value) => visit(path.first().unwrap_or(&""), path.last().unwrap_or(&""), value),
    }
}

fn visit_in_copy(annotation: &mut String, visit: Visit) {
    let Ok(mut copy) = serde_json::from_str::<Value>(annotation) else { return };
    visit_secret_values(&mut copy, visit);
    *annotation = format!("{copy}\n");
}
