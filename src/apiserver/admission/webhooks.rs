//! Webhooks are never called. One that matches a request is a doubt, and one whose Service is gone fails as it does on
//! a real server. A request may also bring the patch that a mutating webhook answers it with.

use super::dynamic::{GROUP, Match, any_rule_matches, conditions_hold, is_exempt, selectors_match, with_expressions};
use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::request::{Request, Verb};
use crate::apiserver::state::ApiServer;
use crate::apiserver::store::Key;
use crate::patch::{self, Dialect};
use crate::report::{PatchType, code};
use crate::schema::kinds;
use crate::schema::kinds::SERVICE;
use crate::server::custom::Failure;
use crate::server::{Cause, Refusal, Status};
use crate::text::excerpt;
use crate::value::edit::text_at;
use crate::value::{Value, go_quote, items_of, text_of};

const MUTATING: &str = kinds::MUTATING_WEBHOOKS.1;
const VALIDATING: &str = kinds::VALIDATING_WEBHOOKS.1;

pub struct MutatingAdmissionWebhook;
pub struct ValidatingAdmissionWebhook;

/// One entry of a configuration's `webhooks`.
pub struct Webhook<'a> {
    pub configuration: Key,
    pub index: usize,
    identity: &'a Identity,
    spec: &'a Value,
}

impl Plugin for MutatingAdmissionWebhook {
    fn name(&self) -> &'static str {
        "MutatingAdmissionWebhook"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        attributes.request.webhook_patch.is_some() || !webhooks_for(MUTATING, attributes).is_empty()
    }

    fn mutate(&self, object: &mut Value, review: &mut Review) -> Result<(), Status> {
        if review.reinvocation.has_begun {
            return Ok(());
        }
        let Some(operations) = &review.attributes.request.webhook_patch else {
            return call_all(MUTATING, object, review);
        };
        let layout = review.attributes.server.release().layout_of(object, None);
        let outcome = patch::apply(PatchType::Json, object, operations, Dialect::Kubernetes, layout);
        review.answer.trace = outcome.trace;
        review.answer.merged = outcome.result.as_ref().ok().cloned();
        *object =
            outcome.result.map_err(|error| Status::internal(&error.to_string(), Cause::Patch(Box::new(error))))?;
        Ok(())
    }

    /// For the writes that kubedry does not take through the mutating stage.
    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        if review.attributes.operation == Operation::Delete || review.attributes.request.verb.is_edit() {
            return call_all(MUTATING, object, review);
        }
        Ok(())
    }
}

impl Plugin for ValidatingAdmissionWebhook {
    fn name(&self) -> &'static str {
        "ValidatingAdmissionWebhook"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        !webhooks_for(VALIDATING, attributes).is_empty()
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        call_all(VALIDATING, object, review)
    }
}

/// The first webhook that cannot be reached, and so refuses this update or DELETE of a stored object.
pub fn dead_webhook<'a>(server: &'a ApiServer, request: &'a Request, stored: &Object) -> Option<Webhook<'a>> {
    let is_delete = matches!(request.verb, Verb::Delete(_));
    let operation = if is_delete { Operation::Delete } else { Operation::Update };
    let attributes = Attributes { server, request, identity: &request.identity, operation };
    let object = if is_delete { &Value::Null } else { &*stored.body };
    let mut webhooks = [MUTATING, VALIDATING].into_iter().flat_map(|kind| webhooks_for(kind, &attributes));
    webhooks.find(|webhook| {
        !webhook.ignores_failures()
            && webhook.failure(server).is_some()
            && webhook.matches(&attributes, object, Some(&stored.body)).is_ok_and(|matched| matched == Match::Yes)
    })
}

/// Those whose rules match, in the order of their configurations' names.
fn webhooks_for<'a>(kind: &str, attributes: &Attributes<'a>) -> Vec<Webhook<'a>> {
    let store = attributes.store();
    let mut webhooks = Vec::new();
    for (key, configuration) in store.all_of((GROUP, kind)) {
        for (index, spec) in items_of(&configuration.body["webhooks"]).iter().enumerate() {
            if any_rule_matches(spec, "rules", attributes) && !is_exempt(attributes) {
                webhooks.push(Webhook { configuration: key, index, identity: store.identity(key), spec });
            }
        }
    }
    webhooks.sort_by_key(|webhook| &webhook.identity.name);
    webhooks
}

fn call_all(kind: &str, object: &Value, review: &mut Review) -> Result<(), Status> {
    for webhook in webhooks_for(kind, &review.attributes) {
        let matched = webhook.matches(&review.attributes, object, review.old)?;
        if matched != Match::No {
            webhook.call(matched, review)?;
        }
    }
    Ok(())
}

impl Webhook<'_> {
    pub fn name(&self) -> &str {
        text_of(&self.spec["name"])
    }

    /// `namespace/name`
    pub fn service(&self) -> String {
        let service = &self.spec["clientConfig"]["service"];
        format!("{}/{}", text_of(&service["namespace"]), text_of(&service["name"]))
    }

    fn failure(&self, server: &ApiServer) -> Option<String> {
        unreachable(server, &self.spec["clientConfig"], self.spec["timeoutSeconds"].as_i64().unwrap_or(10))
    }

    fn ignores_failures(&self) -> bool {
        self.spec["failurePolicy"] == "Ignore"
    }

    fn matches(&self, attributes: &Attributes, object: &Value, old: Option<&Value>) -> Result<Match, Status> {
        let matched = selectors_match(self.spec, attributes, object, old);
        if matched == Match::No || items_of(&self.spec["matchConditions"]).is_empty() {
            return Ok(matched);
        }
        let mut holds = Ok(true);
        let loaded = with_expressions(attributes, object, old, &mut |expressions| {
            expressions.with_condition_scope(&Value::Null, &mut |scope| holds = conditions_hold(self.spec, scope));
        });
        match holds {
            Ok(true) if loaded.is_ok() => Ok(matched),
            Ok(true) | Err(Failure::NotRun(_)) => Ok(Match::Unknown),
            Err(Failure::Error(why)) if !self.ignores_failures() => Err(attributes.forbid(&why)),
            Ok(false) | Err(Failure::Error(_)) => Ok(Match::No),
        }
    }

    fn call(&self, matched: Match, review: &mut Review) -> Result<(), Status> {
        match self.failure(review.attributes.server) {
            Some(_) if self.ignores_failures() => Ok(()),
            Some(why) if matched == Match::Yes => {
                let why = format!("failed calling webhook {}: failed to call webhook: {why}", go_quote(self.name()));
                let rule = format!(
                    "its webhook {} has to see this write, and the Service behind it, {}, is gone",
                    code(&excerpt(self.name())),
                    excerpt(&self.service())
                );
                Err(Status::internal(&why, Cause::Refused(Box::new(Refusal::new(self.identity.label(), rule)))))
            }
            _ => {
                let verbs = if self.identity.kind.name == MUTATING { "change or refuse" } else { "refuse" };
                let name = code(&excerpt(self.name()));
                let configuration = excerpt(&self.identity.label());
                review
                    .doubt(format!("the webhook {name} of {configuration}, which is not called, and may {verbs} this"));
                Ok(())
            }
        }
    }
}

/// The server's error for a call to a webhook whose Service is known to be gone.
pub fn unreachable(server: &ApiServer, client: &Value, timeout_seconds: i64) -> Option<String> {
    let service = client.get("service")?;
    let name = text_at(service, "name");
    let namespace = text_at(service, "namespace");
    if !server.store().is_known_absent(&Identity::new(server.store().kinds.find(SERVICE)?, namespace, name)) {
        return None;
    }
    let port = service["port"].as_i64().unwrap_or(443);
    let path = service["path"].as_str().unwrap_or("/");
    let url = format!("https://{name}.{namespace}.svc:{port}{path}?timeout={timeout_seconds}s");
    Some(format!("Post \"{url}\": service {} not found", go_quote(name)))
}
