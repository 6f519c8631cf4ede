//! A controller adopts the orphans that its selector matches, and releases what it no longer matches.

use super::view::controller_reference;
use crate::apiserver::{Edit, Identity, Key, Object, Store};
use crate::controllers::action::Action;
use crate::controllers::cache::Index;
use crate::server::validation::selector;

/// What the workloads of one kind take for their own.
#[derive(Debug)]
pub struct Adoption {
    pub kind: (&'static str, &'static str),
    /// Whether the controller looks at such a Pod, ReplicaSet or ControllerRevision at all.
    pub looks_at: fn(&Identity, &Object) -> bool,
    /// What a workload asks of a dependent's name, besides its labels.
    pub accepts_name: fn(workload: &Identity, dependent: &Identity) -> bool,
}

impl Adoption {
    pub(super) fn plan(&self, store: &Store, index: &Index, key: Key) -> Option<Action> {
        let dependent = store.get(key)?;
        if !(self.looks_at)(store.identity(key), dependent) || store.stranded(key).is_some() {
            return None;
        }
        if let Some(reference) = dependent.controller() {
            let (owner, _) = store.find_uid(&reference.uid)?;
            return self.release(store, owner, key, dependent);
        }
        if dependent.is_terminating() {
            return None;
        }
        let candidates = index.selecting(&store.identity(key).namespace, dependent.labels());
        candidates.into_iter().find_map(|owner| self.adopt(store, owner, key, dependent))
    }

    fn adopt(&self, store: &Store, owner: Key, key: Key, dependent: &Object) -> Option<Action> {
        let workload = self.live_workload(store, owner)?;
        if !self.selects(store, owner, workload, key, dependent) {
            return None;
        }
        Some(Action::new(key, Edit::AddOwner(controller_reference(store.identity(owner), workload)), move |step| {
            let owner = step.store.label(owner);
            format!("Adopts {} for {owner}, because it has no controller and matches the selector.", step.object())
        }))
    }

    fn release(&self, store: &Store, owner: Key, key: Key, dependent: &Object) -> Option<Action> {
        let workload = self.live_workload(store, owner)?;
        if self.selects(store, owner, workload, key, dependent) {
            return None;
        }
        Some(Action::new(key, Edit::DropOwners(vec![workload.uid.clone()]), move |step| {
            let owner = step.store.label(owner);
            format!("Releases {} from {owner}, because it no longer matches the selector. It stays.", step.object())
        }))
    }

    fn live_workload<'a>(&self, store: &'a Store, key: Key) -> Option<&'a Object> {
        let workload = store.get(key)?;
        let is_run = store.identity(key).kind.is(self.kind) && workload.body["spec"]["selector"].is_object();
        if is_run && !workload.is_terminating() { Some(workload) } else { None }
    }

    fn selects(&self, store: &Store, owner: Key, workload: &Object, key: Key, dependent: &Object) -> bool {
        selector::matches(&workload.body["spec"]["selector"], dependent.labels())
            && (self.accepts_name)(store.identity(owner), store.identity(key))
    }
}
