//! What a Pod's claims mean to the scheduler: they may hold the Pod back, rule nodes out, or wait for its node.

use super::binding::reserve;
use super::terms::{
    NO_PROVISIONER, SELECTED_NODE, class_in, may_be_served_outside, provisioner, volume_name, volume_of,
    waits_for_consumer,
};
use crate::apiserver::{Key, Object, Store, Verb};
use crate::controllers::action::Action;
use crate::controllers::cache::volumes::is_reachable_from;
use crate::controllers::cache::{Cache, pasted_node};
use crate::schema::kinds::CLAIM;
use serde_json::json;

/// The claims of a Pod that kubedry knows enough of. The others are taken to be bound.
pub struct PodClaims<'a> {
    store: &'a Store,
    cache: &'a Cache,
    bound: Vec<&'a Object>,
    /// Their class is `WaitForFirstConsumer`.
    waiting: Vec<(Key, &'a Object)>,
}

impl<'a> PodClaims<'a> {
    /// The error is the scheduler's message, if no node can take the Pod.
    pub fn of(store: &'a Store, cache: &'a Cache, namespace: &str, pod: &Object) -> Result<Self, String> {
        let mut claims = Self { store, cache, bound: Vec::new(), waiting: Vec::new() };
        let mut has_unbound = false;
        for (name, _) in pod.claims() {
            let Some((key, claim)) = store.find_builtin(CLAIM, namespace, &name) else {
                if store.lacks(CLAIM, namespace, &name) {
                    return Err(format!("persistentvolumeclaim \"{name}\" not found"));
                }
                continue;
            };
            if claim.phase() == "Lost" {
                let volume = volume_name(claim);
                return Err(format!(
                    "persistentvolumeclaim \"{name}\" bound to non-existent persistentvolume \"{volume}\""
                ));
            } else if claim.is_terminating() {
                return Err(format!("persistentvolumeclaim \"{name}\" is being deleted"));
            } else if claim.phase() == "Bound" {
                claims.bound.push(claim);
            } else if volume_name(claim).is_empty() && waits_for_consumer(store, claim) {
                claims.waiting.push((key, claim));
            } else {
                has_unbound |= !claim.is_ghost() && !may_be_served_outside(store, claim);
            }
        }
        if has_unbound { Err("pod has unbound immediate PersistentVolumeClaims".into()) } else { Ok(claims) }
    }

    pub fn objection(&self, node_name: &str) -> Option<&'static str> {
        let node = pasted_node(self.store, node_name);
        let mut volumes = self.bound.iter().filter_map(|claim| volume_of(self.store, claim));
        if node.is_some_and(|node| volumes.any(|(_, volume)| !is_reachable_from(volume, node))) {
            return Some("node(s) didn't match PersistentVolume's node affinity");
        }
        let can_be_served = |claim: &Object| {
            class_in(self.store, claim).is_some_and(|class| provisioner(class) != NO_PROVISIONER)
                || self.cache.volumes.best_free(self.store, claim, node).is_some()
        };
        let is_served = self.waiting.iter().all(|(_, claim)| can_be_served(claim));
        (!is_served).then_some("node(s) didn't find available persistent volumes to bind")
    }

    pub fn are_all_bound(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Starts the binding of the next claim that waits for the Pod's node. None while one is under way.
    pub fn start_binding(&self, pod: Key, node_name: &str) -> Option<Action> {
        let &(key, claim) = self.waiting.first()?;
        let free = self.cache.volumes.best_free(self.store, claim, pasted_node(self.store, node_name));
        if let Some(volume) = free {
            let why = "a Pod now needs the claim, and this is the smallest free volume that its node can reach";
            return Some(reserve(key, claim, volume, self.store.get(volume)?, why).on_behalf_of(pod));
        }
        if claim.annotations()[SELECTED_NODE].is_string() {
            return None;
        }
        let patch = json!({"metadata": {"annotations": {SELECTED_NODE: node_name}}});
        let node = node_name.to_string();
        let select = Action::new(key, Verb::merge(patch), move |step| {
            format!("Tells {} that {} is to run on {node}, so its volume can be made.", step.object(), step.owner())
        });
        Some(select.on_behalf_of(pod))
    }
}
