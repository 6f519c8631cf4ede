//! Keeps the cache of the workload controllers up to date. It never writes.

use super::action::{Actor, CONTROLLER_MANAGER};
use super::cache::Cache;
use super::controller::Controller;
use crate::apiserver::Write;
use std::sync::Arc;

static INFORMER: Actor = Actor {
    name: "informer",
    user: "system:kube-controller-manager",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

#[derive(Clone, Debug)]
pub struct Informer;

impl Controller for Informer {
    fn actor(&self) -> &'static Actor {
        &INFORMER
    }

    fn update_cache(&self, cache: &mut Arc<Cache>, write: &Write) {
        let cache = Arc::make_mut(cache);
        cache.index.observe(write);
        cache.nodes.observe(write);
        cache.selections.observe(write);
    }
}
