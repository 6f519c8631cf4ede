//! The ephemeral volume controller: it creates the claim of each `ephemeral` volume, and makes the Pod its owner.

use crate::apiserver::{Key, Object, Store, Verb, Write};
use crate::controllers::action::{Action, Actor, CONTROLLER_MANAGER};
use crate::controllers::controller::{Context, Controller};
use crate::controllers::workload::controller_reference;
use crate::schema::kinds::{CLAIM, POD};
use crate::value::edit::{copy, get};
use crate::value::{Value, items_of, text_of};
use serde_json::json;

static EPHEMERAL_CONTROLLER: Actor = Actor {
    name: "ephemeral volume controller",
    user: "system:serviceaccount:kube-system:ephemeral-volume-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

#[derive(Clone, Debug)]
pub struct EphemeralClaims;

impl Controller for EphemeralClaims {
    fn actor(&self) -> &'static Actor {
        &EPHEMERAL_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(POD) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        if write.before.is_none() {
            self.wake(context, write.key);
        } else if write.after.is_none() && write.identity.kind.is(CLAIM) {
            context.queue.add_all(context.store.pods_naming(write.key).map(|(pod, _)| pod));
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        let store = context.store;
        // The claims of a Pod that is on its node exist, even if they are not pasted.
        let pod = store
            .get(key)
            .filter(|pod| pod.node_name().is_empty() && store.takes_new_objects(key) && !pod.is_terminating());
        let Some(pod) = pod else { return Some(Vec::new()) };
        let volumes = items_of(get(&pod.body, "spec.volumes")).iter();
        Some(volumes.filter_map(|volume| create_claim(store, key, pod, volume)).collect())
    }
}

fn create_claim(store: &Store, key: Key, pod: &Object, volume: &Value) -> Option<Action> {
    let template = volume.get("ephemeral")?.get("volumeClaimTemplate")?;
    let identity = store.identity(key);
    let name = format!("{}-{}", identity.name, text_of(&volume["name"]));
    if store.find_builtin(CLAIM, &identity.namespace, &name).is_some() {
        return None;
    }
    let owner = controller_reference(identity, pod);
    let metadata = json!({"name": name, "namespace": *identity.namespace, "ownerReferences": [owner]});
    let mut claim = json!({"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": metadata});
    for field in ["metadata.annotations", "metadata.labels", "spec"] {
        copy(&mut claim, field, template);
    }
    Some(Action::new(key, Verb::Create(claim), |step| {
        format!("Creates {} for an ephemeral volume of {}, which owns it.", step.object(), step.owner())
    }))
}
