//! The part of the HorizontalPodAutoscaler controller that needs no metrics: it keeps a workload within its bounds.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use crate::apiserver::{Key, Object, Store, Verb, Write};
use crate::report::Subresource;
use crate::schema::kinds::AUTOSCALER;
use crate::value::text_of;
use serde_json::json;

static AUTOSCALER_CONTROLLER: Actor = Actor {
    name: "autoscaler",
    user: "system:serviceaccount:kube-system:horizontal-pod-autoscaler",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

const PERIOD_SECONDS: i64 = 15;
const LATER: &str = "An autoscaler looks at its target every 15 seconds, so a command may come before it.";

#[derive(Clone, Debug)]
pub struct Autoscaler;

impl Controller for Autoscaler {
    fn actor(&self) -> &'static Actor {
        &AUTOSCALER_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(AUTOSCALER) {
            context.queue.set_timer(key, context.now + PERIOD_SECONDS);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        let replicas = write.after.as_deref().and_then(replicas_of);
        if replicas.is_none() || replicas == write.before.as_deref().and_then(replicas_of) {
            return;
        }
        let store = context.store;
        for (key, autoscaler) in store.all_in(AUTOSCALER, &write.identity.namespace) {
            if autoscaler.body["spec"]["scaleTargetRef"]["name"] == write.identity.name {
                self.wake(context, key);
            }
        }
    }

    fn on_timer(&mut self, context: &mut Context, key: Key) -> Vec<Action> {
        Vec::from_iter(rescale(context.store, key))
    }
}

fn replicas_of(workload: &Object) -> Option<i64> {
    workload.body["spec"]["replicas"].as_i64()
}

fn rescale(store: &Store, key: Key) -> Option<Action> {
    let spec = &store.get(key)?.body["spec"];
    let reference = &spec["scaleTargetRef"];
    let kind = store.kinds.of(reference).filter(|kind| kind.definition.is_none())?;
    let (target, workload) = store.find(kind, &store.identity(key).namespace, text_of(&reference["name"]))?;
    let replicas = replicas_of(workload)?;
    let bounded = replicas.max(spec["minReplicas"].as_i64().unwrap_or(1)).min(spec["maxReplicas"].as_i64()?);
    // Scaling to zero switches the autoscaler off.
    if replicas == 0 || replicas == bounded {
        return None;
    }
    let bound = if bounded < replicas { "maxReplicas" } else { "minReplicas" };
    let action = Action::new(target, Verb::merge(json!({"spec": {"replicas": bounded}})), move |step| {
        format!("Scales {} from {replicas} to {bounded}, the `{bound}` of {}.", step.object(), step.owner())
    });
    Some(action.on_subresource(Subresource::Scale).on_behalf_of(key).with_race(Some(LATER)))
}
