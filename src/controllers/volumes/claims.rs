//! What the PersistentVolume controller does for a claim: it finds it a volume, asks for one, or gives it up for lost.

use super::binding::bind;
use super::terms::{
    BIND_COMPLETED, NO_PROVISIONER, SELECTED_NODE, STORAGE_PROVISIONER, claim_of, class_in, may_be_served_outside,
    provisioner, volume_name, volume_of, waits_for_consumer,
};
use crate::apiserver::admission::default_storage_class;
use crate::apiserver::{Edit, Event, Key, Object, Verb};
use crate::controllers::action::Action;
use crate::controllers::cache::volumes::{class_of, mismatch};
use crate::controllers::controller::Context;
use crate::value::edit::get;
use serde_json::json;

const BETA_PROVISIONER: &str = "volume.beta.kubernetes.io/storage-provisioner";

pub fn plan(context: &mut Context, key: Key, claim: &Object) -> Vec<Action> {
    if !volume_name(claim).is_empty() {
        return with_named_volume(context, key, claim);
    }
    if claim.phase() == "Bound" || claim.is_terminating() {
        return Vec::new();
    }
    let store = context.store;
    let volumes = &context.cache.volumes;
    if let Some(volume) = volumes.reserved_for(store, key) {
        return bind(store, key, volume, "the volume names that claim", context.now);
    }
    let waits = waits_for_consumer(store, claim);
    if !waits && let Some(volume) = volumes.best_free(store, claim, None) {
        return bind(store, key, volume, "it is the smallest free volume that fits the claim", context.now);
    }
    let asked = if waits && claim.annotations()[SELECTED_NODE].is_null() {
        Err(Event::normal("WaitForFirstConsumer", "waiting for first consumer to be created before binding"))
    } else {
        ask_for_volume(context, key, claim)
    };
    asked.unwrap_or_else(|event| {
        if !may_be_served_outside(store, claim) {
            context.record(key, event);
        }
        Vec::new()
    })
}

/// The Event says why nobody can be asked.
fn ask_for_volume(context: &Context, key: Key, claim: &Object) -> Result<Vec<Action>, Event> {
    let name = class_of(claim);
    if name.is_empty() {
        let names_none = get(&claim.body, "spec.storageClassName").is_null();
        let default = if names_none { default_storage_class(context.store) } else { None };
        let Some(default) = default else {
            let message = "no persistent volumes available for this claim and no storage class is set";
            return Err(Event::normal("FailedBinding", message));
        };
        return Ok(vec![Action::new(key, Verb::merge(json!({"spec": {"storageClassName": default}})), |step| {
            format!("Gives {} the default StorageClass, because it names none and has no volume.", step.object())
        })]);
    }
    let failure = |why: String| Event::warning("ProvisioningFailed", why);
    let class = class_in(context.store, claim)
        .ok_or_else(|| failure(format!("storageclass.storage.k8s.io \"{name}\" not found")))?;
    let provisioner = provisioner(class).to_string();
    if provisioner == NO_PROVISIONER {
        return Err(failure(format!("no volume plugin matched name: {provisioner}")));
    }
    if claim.annotations()[STORAGE_PROVISIONER] == provisioner {
        return Ok(Vec::new());
    }
    let waiting = format!(
        "Waiting for a volume to be created either by the external provisioner '{provisioner}' or manually by the \
         system administrator. If volume creation is delayed, please verify that the provisioner is running and \
         correctly registered."
    );
    let patch = json!({"metadata": {"annotations": {BETA_PROVISIONER: provisioner, STORAGE_PROVISIONER: provisioner}}});
    let ask = Action::new(key, Verb::merge(patch), move |step| {
        format!("Asks the provisioner `{provisioner}` for a volume for {}, because no free one fits.", step.object())
    });
    Ok(vec![ask.with_event(Event::normal("ExternalProvisioning", waiting))])
}

fn with_named_volume(context: &mut Context, key: Key, claim: &Object) -> Vec<Action> {
    let store = context.store;
    let name = volume_name(claim);
    let was_bound = claim.phase() == "Bound" || !claim.annotations()[BIND_COMPLETED].is_null();
    let Some((volume_key, volume)) = volume_of(store, claim) else {
        if !was_bound || may_be_served_outside(store, claim) {
            return Vec::new();
        }
        let message = "Bound claim has lost its PersistentVolume. Data on the volume is lost!";
        return lose(key, claim, "its volume is gone", Event::warning("ClaimLost", message));
    };
    let is_free = get(&volume.body, "spec.claimRef").is_null();
    if !is_free && claim_of(store, volume).is_none_or(|(holder, _)| holder != key) {
        if was_bound {
            let message = "Two claims are bound to the same volume, this one is bound incorrectly";
            return lose(key, claim, "its volume is kept for another claim", Event::warning("ClaimMisbound", message));
        }
        context.record(
            key,
            Event::warning("FailedBinding", format!("volume \"{name}\" already bound to a different claim.")),
        );
        return Vec::new();
    }
    if is_free
        && !was_bound
        && let Some(why) = mismatch(volume, claim)
    {
        let message = format!("Cannot bind to requested volume \"{name}\": {why}");
        context.record(key, Event::warning("VolumeMismatch", message));
        return Vec::new();
    }
    bind(store, key, volume_key, "the claim names that volume", context.now)
}

fn lose(key: Key, claim: &Object, why: &'static str, event: Event) -> Vec<Action> {
    if claim.phase() == "Lost" {
        return Vec::new();
    }
    let status = json!({"accessModes": null, "capacity": null, "phase": "Lost"});
    let mark =
        Action::new(key, Edit::Status(status), move |step| format!("Marks {} as Lost, because {why}.", step.object()));
    vec![mark.with_event(event)]
}
