//! The controllers that keep a claim while a Pod uses it, and a volume while it is bound.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use crate::apiserver::edit::Edit;
use crate::apiserver::object::ClaimUse;
use crate::apiserver::{Key, Object, Store, Write};
use crate::schema::kinds::{CLAIM, POD, VOLUME};

pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";

static CLAIM_CONTROLLER: Actor = Actor {
    name: "claim protection controller",
    user: "system:serviceaccount:kube-system:pvc-protection-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

static VOLUME_CONTROLLER: Actor = Actor {
    name: "volume protection controller",
    user: "system:serviceaccount:kube-system:pv-protection-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

/// A finalizer that every live object of a kind has, and that is taken off once nothing uses the object.
struct Protection {
    finalizer: &'static str,
    noun: &'static str,
    is_in_use: fn(&Store, Key) -> bool,
    why_unused: &'static str,
}

static OF_CLAIMS: Protection = Protection {
    finalizer: CLAIM_PROTECTION,
    noun: "claim",
    is_in_use: |store, claim| users_of_claim(store, claim).next().is_some(),
    why_unused: "no Pod on a node uses it",
};

static OF_VOLUMES: Protection = Protection {
    finalizer: VOLUME_PROTECTION,
    noun: "volume",
    is_in_use: |store, volume| store.get(volume).is_some_and(|volume| volume.phase() == "Bound"),
    why_unused: "it is not bound",
};

#[derive(Clone, Debug)]
pub struct ClaimProtection;

impl Controller for ClaimProtection {
    fn actor(&self) -> &'static Actor {
        &CLAIM_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(CLAIM) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if !write.identity.kind.is(POD) {
            return;
        }
        for (name, _) in write.before.iter().chain(&write.after).flat_map(|pod| pod.claims()) {
            if let Some((claim, _)) = context.store.find_builtin(CLAIM, &write.identity.namespace, &name) {
                context.queue.add(claim);
            }
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        OF_CLAIMS.plan(context)
    }
}

#[derive(Clone, Debug)]
pub struct VolumeProtection;

impl Controller for VolumeProtection {
    fn actor(&self) -> &'static Actor {
        &VOLUME_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(VOLUME) {
            context.queue.add(key);
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        OF_VOLUMES.plan(context)
    }
}

impl Protection {
    fn plan(&'static self, context: &mut Context) -> Option<Vec<Action>> {
        let keys = context.queue.take_in_name_order(context.store)?;
        Some(keys.into_iter().filter_map(|key| self.examine(context.store, key)).collect())
    }

    fn examine(&'static self, store: &Store, key: Key) -> Option<Action> {
        let object = store.get(key)?;
        if store.stranded(key).is_some() {
            return None;
        }
        let is_protected = object.lifecycle.has(self.finalizer);
        if !object.is_terminating() && !is_protected {
            return Some(Action::new(key, Edit::AddFinalizer(self.finalizer), |step| {
                format!("Puts `{}` on {}, as on every live {}.", self.finalizer, step.object(), self.noun)
            }));
        }
        if object.is_terminating() && is_protected && !(self.is_in_use)(store, key) {
            return Some(Action::new(key, Edit::DropFinalizer(self.finalizer), |step| {
                step.drops_finalizer(self.finalizer, self.why_unused)
            }));
        }
        None
    }
}

/// A Pod on a node uses the claims that it names, even when it has finished or is terminating.
pub fn users_of_claim(store: &Store, claim: Key) -> impl Iterator<Item = Key> {
    store.pods_naming(claim).filter(move |(_, pod)| uses(store, pod, claim)).map(|(key, _)| key)
}

fn uses(store: &Store, pod: &Object, claim: Key) -> bool {
    if pod.node_name().is_empty() {
        return false;
    }
    let mut mentions = pod.claims().filter(|(name, _)| *name == store.identity(claim).name);
    mentions.any(|(_, usage)| match usage {
        ClaimUse::Named => true,
        ClaimUse::Ephemeral => {
            let owns = store.get(claim).is_some_and(|claim| claim.owners.iter().any(|owner| owner.uid == pod.uid));
            let has_shut_down = pod.is_terminating() && pod.lifecycle.grace == Some(0);
            owns && !has_shut_down
        }
    })
}
