//! The controller that deletes a CustomResourceDefinition's instances before the definition goes.

use super::{Action, Edit, Reason, condition, delete_each};
use crate::cluster::store::{Key, Store};
use crate::server::verbs::delete::{CRD_CLEANUP, time};

const IN_PROGRESS: &str = "InstanceDeletionInProgress";

pub fn plan(store: &Store, key: Key, now: i64) -> Vec<Action> {
    let Some(crd) = store.get(key).filter(|crd| crd.is_terminating() && crd.lifecycle.has(CRD_CLEANUP)) else {
        return Vec::new();
    };
    if !crd.conditions().iter().any(|old| old["type"] == "Terminating" && old["status"] == "True") {
        let message = "CustomResource deletion is in progress";
        let others = crd.conditions().iter().filter(|old| old["type"] != "Terminating").cloned();
        let conditions = others.chain([condition("Terminating", "True", IN_PROGRESS, message, &time::text(now))]);
        return vec![Action::new(
            key,
            Edit::Status(serde_json::json!({"conditions": Vec::from_iter(conditions)})),
            Reason::CleanupStarts,
        )];
    }
    let instances: Vec<_> = store.contents(key).map(|(instance, _)| instance).collect();
    if instances.is_empty() {
        return vec![Action::new(key, Edit::DropFinalizer(CRD_CLEANUP), Reason::InstancesGone)];
    }
    delete_each(store, instances, None, Reason::DefinitionGoes, now)
}
