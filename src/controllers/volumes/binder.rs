//! The PersistentVolume controller: it looks at a claim or a volume whenever the other side of its binding changes.

use super::terms::{claim_name, volume_of};
use super::{claims, reclaiming};
use crate::apiserver::{Key, Write};
use crate::controllers::action::{Action, Actor, CONTROLLER_MANAGER};
use crate::controllers::cache::Cache;
use crate::controllers::controller::{Context, Controller};
use crate::schema::kinds::{CLAIM, STORAGE_CLASS, VOLUME};
use std::collections::BTreeSet;
use std::sync::Arc;

static VOLUME_BINDER: Actor = Actor {
    name: "PersistentVolume controller",
    user: "system:serviceaccount:kube-system:persistent-volume-binder",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

#[derive(Clone, Debug, Default)]
pub struct Binder {
    /// The claims for which there was nothing to do, and no volume.
    unbound: BTreeSet<Key>,
    /// A volume has become free or a class has come, so those deserve another look.
    has_news: bool,
}

impl Controller for Binder {
    fn actor(&self) -> &'static Actor {
        &VOLUME_BINDER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        let kind = &context.store.identity(key).kind;
        if kind.is(CLAIM) || kind.is(VOLUME) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        let store = context.store;
        let kind = &write.identity.kind;
        for version in write.before.iter().chain(&write.after) {
            if kind.is(CLAIM) {
                context.queue.add_all(context.cache.volumes.naming(store, write.key));
                context.queue.add_all(volume_of(store, version).map(|(key, _)| key));
            } else if kind.is(VOLUME) {
                let (namespace, name) = claim_name(version);
                context.queue.add_all(store.place_of_builtin(CLAIM, namespace, name));
            }
        }
        let is_free = kind.is(VOLUME) && write.after.as_ref().is_some_and(|volume| volume.phase() == "Available");
        self.has_news |= is_free || kind.is(STORAGE_CLASS);
    }

    fn update_cache(&self, cache: &mut Arc<Cache>, write: &Write) {
        if write.identity.kind.is(VOLUME) {
            Arc::make_mut(cache).volumes.observe(write);
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        if context.queue.is_empty() && std::mem::take(&mut self.has_news) {
            context.queue.add_all(std::mem::take(&mut self.unbound));
        }
        let key = context.queue.pop()?;
        let store = context.store;
        let Some(object) = store.get(key).filter(|object| !object.is_ghost() && store.stranded(key).is_none()) else {
            return Some(Vec::new());
        };
        if store.identity(key).kind.is(VOLUME) {
            return Some(Vec::from_iter(reclaiming::plan(store, key, object, context.now)));
        }
        let actions = claims::plan(context, key, object);
        if actions.is_empty() && object.phase() != "Bound" {
            self.unbound.insert(key);
        }
        Some(actions)
    }
}
