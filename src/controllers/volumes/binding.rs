//! The four writes that bind a claim and a volume to each other.

use super::terms::{BIND_COMPLETED, BOUND_BY_CONTROLLER, reference_to, volume_name};
use crate::apiserver::{Edit, Key, Object, Store, Verb};
use crate::controllers::action::{Action, Words};
use crate::server::validation::formats::time;
use crate::value::edit::{get, put_in};
use serde_json::json;

/// Those that have not been made yet. `why` says how the volume was chosen.
pub fn bind(store: &Store, claim_key: Key, volume_key: Key, why: &'static str, now: i64) -> Vec<Action> {
    let (Some(claim), Some(volume)) = (store.get(claim_key), store.get(volume_key)) else { return Vec::new() };
    let mut actions = Vec::new();
    if get(&volume.body, "spec.claimRef.uid").is_null() {
        actions.push(reserve(claim_key, claim, volume_key, volume, why));
    }
    if volume.phase() != "Bound" {
        actions.push(set_phase(volume_key, "Bound", "", now, |step| {
            format!("Marks {} as Bound, because it is kept for {}.", step.object(), step.owner())
        }));
    }
    if claim.phase() != "Bound" {
        let mut patch = json!({"metadata": {"annotations": {BIND_COMPLETED: "yes"}}});
        if volume_name(claim).is_empty() {
            put_in(&mut patch, "metadata.annotations", BOUND_BY_CONTROLLER, "yes".into());
            put_in(&mut patch, "spec", "volumeName", store.identity(volume_key).name.as_str().into());
        }
        actions.push(Action::new(claim_key, Verb::merge(patch), move |step| {
            format!("Binds {} to {}, which is kept for it.", step.object(), step.store.label(volume_key))
        }));
        let offer = &volume.body["spec"];
        let status = json!({"accessModes": offer["accessModes"], "capacity": offer["capacity"], "phase": "Bound"});
        actions.push(Action::new(claim_key, Edit::Status(status), |step| {
            format!("Marks {} as Bound, with the size of its volume.", step.object())
        }));
    }
    actions.into_iter().map(|action| action.on_behalf_of(claim_key)).collect()
}

pub fn reserve(claim_key: Key, claim: &Object, volume_key: Key, volume: &Object, why: &'static str) -> Action {
    let mut patch = json!({"metadata": {}, "spec": {"claimRef": reference_to(claim)}});
    if get(&volume.body, "spec.claimRef").is_null() {
        put_in(&mut patch, "metadata.annotations", BOUND_BY_CONTROLLER, "yes".into());
    }
    Action::new(volume_key, Verb::merge(patch), move |step| {
        format!("Writes {} into the `claimRef` of {}, because {why}.", step.store.label(claim_key), step.object())
    })
}

pub fn set_phase(volume: Key, phase: &str, message: &str, now: i64, words: impl Words) -> Action {
    let message = Some(message).filter(|message| !message.is_empty());
    let status = json!({"lastPhaseTransitionTime": time::text(now), "message": message, "phase": phase});
    Action::new(volume, Edit::Status(status), words)
}
