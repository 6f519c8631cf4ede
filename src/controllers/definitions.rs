//! The controller that deletes a CustomResourceDefinition's instances before the definition goes.

use super::action::{Action, Actor};
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use super::remains::Remains;
use crate::apiserver::{Edit, Key, Write};
use crate::schema::kinds::DEFINITION;
use crate::server::verbs::delete::CRD_CLEANUP;
use std::collections::HashMap;

static DEFINITION_CLEANUP: Actor = Actor {
    name: "CRD clean-up controller",
    user: "system:apiserver",
    field_manager: "kube-apiserver",
    is_workload: false,
};

#[derive(Clone, Debug, Default)]
pub struct DefinitionCleanup {
    /// Of each terminating definition.
    instances: HashMap<Key, Remains>,
}

impl Controller for DefinitionCleanup {
    fn actor(&self) -> &'static Actor {
        &DEFINITION_CLEANUP
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(DEFINITION) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if write.after.is_none() {
            self.instances.remove(&write.key);
        }
        if let Some((key, definition)) = context.store.definition_of(&write.identity.kind)
            && definition.is_terminating()
        {
            context.queue.add(key);
            if let Some(instances) = self.instances.get_mut(&key) {
                instances.observe(write);
            }
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let keys = context.queue.take_in_name_order(context.store)?;
        Some(keys.into_iter().flat_map(|key| self.examine(context, key)).collect())
    }
}

impl DefinitionCleanup {
    fn examine(&mut self, context: &Context, key: Key) -> Vec<Action> {
        let store = context.store;
        let Some(definition) = store.get(key) else { return Vec::new() };
        if !definition.is_terminating() || !definition.lifecycle.has(CRD_CLEANUP) {
            return Vec::new();
        }
        if !definition.has_condition("Terminating") {
            let mut conditions = Conditions::of(definition, context.now);
            let message = "CustomResource deletion is in progress";
            conditions.set("Terminating", "True", "InstanceDeletionInProgress", message);
            return vec![Action::new(key, conditions.into_edit(), |step| {
                format!("Notes on {} that the deletion of its instances is in progress.", step.object())
            })];
        }
        let instances = self.instances.entry(key).or_insert_with(|| Remains::of(store, key, None));
        if instances.resources.is_empty() {
            return vec![Action::new(key, Edit::DropFinalizer(CRD_CLEANUP), |step| {
                step.drops_finalizer(CRD_CLEANUP, "it has no instances left")
            })];
        }
        instances.delete(store, &instances.undeleted, |step| step.deletes("its definition is being deleted"))
    }
}
