//! A request as HTTP carries it.

use super::request::{Request, Selectors, Verb};
use crate::report::PatchType;
use crate::schema::group_of;
use crate::server::FieldValidation;
use crate::server::verbs::delete::DeleteOptions;
use crate::text::percent_encoded;
use crate::value::Value;
use crate::value::edit::{empty_map, set};
use serde_json::json;

pub const JSON: &str = "application/json";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HttpRequest {
    pub method: String,
    /// With its query.
    pub path: String,
    pub content_type: Option<String>,
    pub body: String,
}

impl Request {
    pub fn http(&self) -> HttpRequest {
        let body = match &self.verb {
            Verb::Get | Verb::List(_) | Verb::Edit(_) => None,
            Verb::Create(body) | Verb::Update(body) | Verb::Patch(_, body) | Verb::Finalize(body) => {
                Some(body.to_string())
            }
            Verb::Delete(options) if options.evicts => {
                let metadata = json!({"name": self.identity.name, "namespace": *self.identity.namespace});
                let options = delete_body(options, self.is_dry_run());
                let eviction = json!({"kind": "Eviction", "apiVersion": "policy/v1", "metadata": metadata, "deleteOptions": options});
                Some(eviction.to_string())
            }
            Verb::Delete(options) | Verb::DeleteCollection(_, options) => {
                Some(delete_body(options, self.is_dry_run()).to_string())
            }
        };
        let content_type = match &self.verb {
            Verb::Patch(patch_type, _) => patch_type.content_type(),
            _ => JSON,
        };
        HttpRequest {
            method: self.method().into(),
            path: self.url() + &self.query(),
            content_type: body.is_some().then(|| content_type.into()),
            body: body.unwrap_or_default(),
        }
    }

    pub fn method(&self) -> &'static str {
        match self.verb {
            Verb::Get | Verb::List(_) => "GET",
            Verb::Create(_) | Verb::Delete(DeleteOptions { evicts: true, .. }) => "POST",
            Verb::Update(_) | Verb::Finalize(_) => "PUT",
            Verb::Patch(..) | Verb::Edit(_) => "PATCH",
            Verb::Delete(_) | Verb::DeleteCollection(..) => "DELETE",
        }
    }

    /// The path without its query.
    pub fn url(&self) -> String {
        let identity = &self.identity;
        let api_version = self.api_version();
        let mut segments = vec!["", if group_of(api_version).is_empty() { "api" } else { "apis" }, api_version];
        if !identity.namespace.is_empty() {
            segments.extend(["namespaces", &identity.namespace]);
        }
        segments.push(&identity.kind.plural);
        if !matches!(self.verb, Verb::List(_) | Verb::Create(_) | Verb::DeleteCollection(..)) {
            segments.push(&identity.name);
        }
        if matches!(self.verb, Verb::Finalize(_)) {
            segments.push("finalize");
        }
        if self.verb.is_eviction() {
            segments.push("eviction");
        }
        segments.extend(self.subresource.map(|subresource| subresource.name()));
        segments.join("/")
    }

    /// Clients sort the parameters by name.
    fn query(&self) -> String {
        let parameters = match &self.verb {
            Verb::Get | Verb::Delete(_) => Vec::new(),
            Verb::List(selectors) | Verb::DeleteCollection(selectors, _) => selector_parameters(selectors),
            _ => self.write_parameters(),
        };
        let pairs: Vec<_> =
            parameters.iter().map(|(name, value)| format!("{name}={}", percent_encoded(value))).collect();
        if pairs.is_empty() { String::new() } else { format!("?{}", pairs.join("&")) }
    }

    fn write_parameters(&self) -> Vec<(&'static str, &str)> {
        let mut parameters = Vec::new();
        if self.dry_run {
            parameters.push(("dryRun", "All"));
        }
        if let Some(manager) = &self.field_manager {
            parameters.push(("fieldManager", manager));
        }
        match self.validation {
            FieldValidation::Strict => parameters.push(("fieldValidation", "Strict")),
            FieldValidation::Ignore => parameters.push(("fieldValidation", "Ignore")),
            FieldValidation::Warn => {}
        }
        if matches!(self.verb, Verb::Patch(PatchType::Apply, _)) {
            parameters.push(("force", if self.force { "true" } else { "false" }));
        }
        parameters
    }
}

fn selector_parameters(selectors: &Selectors) -> Vec<(&'static str, &str)> {
    let mut parameters = vec![("fieldSelector", selectors.fields.as_str()), ("labelSelector", &selectors.labels)];
    parameters.retain(|(_, selector)| !selector.is_empty());
    parameters
}

fn delete_body(options: &DeleteOptions, is_dry_run: bool) -> Value {
    let mut body = empty_map();
    if let Some(seconds) = options.grace {
        body["gracePeriodSeconds"] = seconds.into();
    }
    if let Some(uid) = &options.uid {
        set(&mut body, "preconditions.uid", uid.as_str());
    }
    if let Some(version) = &options.resource_version {
        set(&mut body, "preconditions.resourceVersion", version.as_str());
    }
    if let Some(policy) = options.policy {
        body["propagationPolicy"] = policy.name().into();
    }
    if is_dry_run {
        body["dryRun"] = vec!["All"].into();
    }
    body
}
