//! kubedry's own: a write that is accepted may lead to Pods that are not. This finds out by a dry run of one, which
//! passes every other plugin, and leaves what it finds in the answer. It refuses nothing.

mod claims;
mod obstacle;
mod other_pods;
mod own_pods;
mod room;
#[cfg(test)]
mod tests;
mod workload;

use super::plugin::{Attributes, Operation, Plugin, Review};
use crate::apiserver::request::User;
use crate::report::Subresource;
use crate::schema::kinds::{
    LIMIT_RANGE, NAMESPACE, POD, PRIORITY_CLASS, RESOURCE_QUOTA, RUNTIME_CLASS, SERVICE_ACCOUNT,
};
use crate::server::{Answer, Status};
use crate::value::Value;
use crate::value::edit::{get, set};
use workload::{KINDS, Workload};

pub struct PodForecast;

impl Plugin for PodForecast {
    fn name(&self) -> &'static str {
        "PodForecast"
    }

    fn handles(&self, attributes: &Attributes) -> bool {
        let kind = &attributes.identity.kind;
        let is_any = |kinds: &[(&str, &str)]| kinds.iter().any(|other| kind.is(*other));
        let bears_on_pods = if attributes.operation == Operation::Delete {
            is_any(&[POD, SERVICE_ACCOUNT, PRIORITY_CLASS, RUNTIME_CLASS])
        } else if attributes.writes_whole_object() {
            is_any(&KINDS)
                || is_any(&[NAMESPACE, RESOURCE_QUOTA, LIMIT_RANGE])
                || kind.group() == "admissionregistration.k8s.io"
        } else {
            attributes.request.subresource == Some(Subresource::Scale) && is_any(&KINDS)
        };
        bears_on_pods && attributes.request.user == User::Person && has_company(attributes)
    }

    fn validate(&self, object: &Value, review: &mut Review) -> Result<(), Status> {
        let attributes = &review.attributes;
        let Attributes { server, identity, request, .. } = *attributes;
        if request.subresource == Some(Subresource::Scale) {
            if let Some((_, stored)) = server.store().find(&identity.kind, &identity.namespace, &identity.name) {
                foretell_scale(attributes, &stored.body, object, review.answer);
            }
        } else if KINDS.iter().any(|kind| identity.kind.is(*kind)) {
            own_pods::foretell(server, Workload { identity, object, old: review.old }, review.answer);
        } else if identity.kind.is(POD) {
            other_pods::foretell_comeback(attributes, review.old.unwrap_or(&Value::Null), review.answer);
        } else if changes_the_rules(attributes, object, review.old) {
            other_pods::foretell(attributes, object, review.answer);
        }
        Ok(())
    }
}

/// Without another object, nothing is known that could refuse a Pod.
fn has_company(attributes: &Attributes) -> bool {
    let store = attributes.store();
    let mut given = store.objects().filter(|(_, object)| !object.is_ghost());
    attributes.server.store().is_complete() || given.any(|(key, _)| store.identity(key).id != attributes.identity.id)
}

fn changes_the_rules(attributes: &Attributes, object: &Value, old: Option<&Value>) -> bool {
    if !attributes.identity.kind.is(NAMESPACE) {
        return object.is_null()
            || old.is_none_or(|old| ["spec", "webhooks"].iter().any(|part| old[part] != object[part]));
    }
    old.is_some_and(|old| get(old, "metadata.labels") != get(object, "metadata.labels"))
}

/// A Scale cannot carry a mend, so that is told as a command.
fn foretell_scale(attributes: &Attributes, stored: &Value, scale: &Value, answer: &mut Answer) {
    let mut object = stored.clone();
    set(&mut object, "spec.replicas", get(scale, "spec.replicas").as_i64().unwrap_or(0));
    let workload = Workload { identity: attributes.identity, object: &object, old: Some(stored) };
    own_pods::foretell(attributes.server, workload, answer);
    for forecast in &mut answer.forecasts {
        forecast.mend = None;
        forecast.message += &std::mem::take(&mut forecast.follow_up);
    }
}
