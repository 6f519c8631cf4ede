//! The controller that deletes a CustomResourceDefinition's instances before the definition goes.

use super::action::{Action, Reason};
use super::conditions::Conditions;
use super::remains::Remains;
use crate::apiserver::edit::Edit;
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store};
use crate::server::verbs::delete::CRD_CLEANUP;
use serde_json::json;

/// For a terminating definition.
pub fn plan(store: &Store, key: Key, crd: &Object, instances: &Remains, now: i64) -> Vec<Action> {
    if !crd.lifecycle.has(CRD_CLEANUP) {
        return Vec::new();
    }
    if !crd.has_condition("Terminating") {
        let mut conditions = Conditions::of(crd, now);
        conditions.set("Terminating", "True", "InstanceDeletionInProgress", "CustomResource deletion is in progress");
        return vec![Action::new(key, Edit::Status(json!({"conditions": conditions.list})), Reason::CleanupStarts)];
    }
    if instances.resources.is_empty() {
        return vec![Action::new(key, Edit::DropFinalizer(CRD_CLEANUP), Reason::InstancesGone)];
    }
    instances.delete(store, &instances.undeleted, Reason::DefinitionGoes)
}
