//! How the controller of one kind of workload finds out what is due, and takes its turn.

use super::adoption::Adoption;
use super::view::Workload;
use crate::apiserver::admission::object_limit::objects_wanted;
use crate::apiserver::{Key, Object, Write};
use crate::controllers::action::Action;
use crate::controllers::cache::is_adoptable;
use crate::controllers::controller::Context;
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT};
use crate::value::Value;
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Debug, Default)]
pub struct Watch {
    /// The Pods, ReplicaSets and ControllerRevisions that may have to be adopted or released.
    dependents: BTreeSet<Key>,
    /// How many objects each workload has created since a user last wrote.
    created: HashMap<Key, i64>,
}

impl Watch {
    pub fn wake(&mut self, context: &mut Context, adoption: &Adoption, key: Key) {
        wake_workload(context, adoption, key);
        let identity = context.store.identity(key);
        let Some(object) = context.store.get(key) else { return };
        let may_be_ours = || object.controller().is_none_or(|owner| owner.kind() == adoption.kind.1);
        if is_adoptable(&identity.kind) && may_be_ours() {
            self.dependents.insert(key);
        }
    }

    pub fn observe(&mut self, context: &mut Context, adoption: &Adoption, write: &Write) {
        self.wake(context, adoption, write.key);
        for object in write.before.iter().chain(&write.after) {
            wake_owners(context, adoption, object);
        }
        if write.identity.kind.is(adoption.kind)
            && write.before.is_none()
            && let Some(workload) = &write.after
        {
            let selector = &workload.body["spec"]["selector"];
            self.dependents.extend(context.cache.index.orphans_for(&write.identity.namespace, selector));
        }
    }

    pub fn restart(&mut self) {
        self.created.clear();
    }

    /// Adoptions come first. Then one workload gets a round, which `plan` works out.
    pub fn plan(
        &mut self,
        context: &mut Context,
        adoption: &Adoption,
        plan: &mut dyn FnMut(&Workload) -> Vec<Action>,
    ) -> Option<Vec<Action>> {
        let store = context.store;
        if !self.dependents.is_empty() {
            let dependents = std::mem::take(&mut self.dependents).into_iter();
            return Some(dependents.filter_map(|key| adoption.plan(store, &context.cache.index, key)).collect());
        }
        let key = context.queue.pop()?;
        // It tries again, and what was refused is no sign of a fight.
        if context.queue.refused.remove(&key).is_some() {
            context.queue.end_stall(key);
            self.created.remove(&key);
        }
        let Some(workload) = Workload::at(store, context.cache, key, context.now) else { return Some(Vec::new()) };
        let mut actions = plan(&workload);
        if store.namespace_of(key).is_some_and(|(_, namespace)| namespace.is_terminating()) {
            actions.retain(|action| !action.is_creation());
        }
        if self.is_fighting(&workload, &actions) {
            let why = format!(
                "The controllers fight: what {} creates is released or deleted at once, so it creates more. A real \
                 cluster would go on for ever, and kubedry has stopped it. Check that its selector matches what it \
                 creates.",
                store.label(key)
            );
            context.queue.stall(key, why);
            actions.clear();
        }
        Some(actions)
    }

    /// The write of the counts that `status` works out.
    pub fn report(context: &Context, key: Key, status: &mut dyn FnMut(&Workload) -> Value) -> Option<Action> {
        let workload = Workload::at(context.store, context.cache, key, context.now)?;
        if workload.object.is_ghost() {
            return None;
        }
        workload.update_counts(status(&workload))
    }

    /// A workload that goes on creating far more than it wants is having its work undone.
    fn is_fighting(&mut self, workload: &Workload, actions: &[Action]) -> bool {
        let creations = actions.iter().filter(|action| action.is_creation()).count();
        if creations == 0 {
            return false;
        }
        let kind = &workload.identity().kind;
        let wanted = if kind.is(DEPLOYMENT) {
            1
        } else if kind.is(DAEMON_SET) {
            workload.cache.nodes.names().len() as i64
        } else {
            objects_wanted(workload.spec)
        };
        let created = self.created.entry(workload.key).or_default();
        *created += creations as i64;
        *created > 3 * wanted + 2
    }
}

fn wake_workload(context: &mut Context, adoption: &Adoption, key: Key) {
    if context.store.identity(key).kind.is(adoption.kind) {
        context.queue.add(key);
        context.queue.add_report(key);
    }
}

/// The object's controller, and the controller of that: a Deployment goes by its ReplicaSets' Pods.
fn wake_owners(context: &mut Context, adoption: &Adoption, object: &Object) {
    let store = context.store;
    let controller_of = |object: &Object| store.find_uid(&object.controller()?.uid);
    let Some((key, owner)) = controller_of(object) else { return };
    wake_workload(context, adoption, key);
    if let Some((key, _)) = controller_of(owner) {
        wake_workload(context, adoption, key);
    }
}
