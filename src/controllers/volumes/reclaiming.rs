//! What the PersistentVolume controller does for a volume: it is Available without a claim, and Released after one.

use super::binding::set_phase;
use super::terms::{BOUND_BY_CONTROLLER, PROVISIONED_BY, claim_name, claim_of, reclaim_policy, volume_name};
use crate::apiserver::{Event, Key, Object, Store, Verb};
use crate::controllers::action::Action;
use crate::schema::kinds::CLAIM;
use crate::value::edit::{get, text_at};
use serde_json::json;

/// What becomes of a Released volume and its disk.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Retained,
    DeletedByProvisioner,
    DeletedByController,
    /// Its files are removed, and it is Available again.
    Recycled,
    /// The policy is Delete, and the volume stays Failed with this Event.
    Fails(Event),
}

pub fn fate(volume: &Object) -> Fate {
    let spec = &volume.body["spec"];
    let host_path = spec["hostPath"]["path"].as_str();
    let fails = |reason, message: String| Fate::Fails(Event::warning(reason, message));
    match (reclaim_policy(volume), host_path) {
        ("Delete", _) if volume.annotations()[PROVISIONED_BY].is_string() => Fate::DeletedByProvisioner,
        ("Delete", _) if spec["csi"].is_object() => Fate::Retained,
        ("Delete", Some(path)) if path.trim_end_matches('/').contains("/tmp/") => Fate::DeletedByController,
        ("Delete", Some(path)) => {
            fails("VolumeFailedDelete", format!("host_path deleter only supports /tmp/.+ but received provided {path}"))
        }
        ("Delete", None) => fails(
            "VolumeFailedDelete",
            format!(
                "error getting deleter volume plugin for volume \"{}\": no deletable volume plugin matched",
                text_at(&volume.body, "metadata.name")
            ),
        ),
        ("Recycle", _) if host_path.is_some() || spec["nfs"].is_object() => Fate::Recycled,
        ("Recycle", _) => fails("VolumeFailedRecycle", "No recycler plugin found for the volume!".into()),
        _ => Fate::Retained,
    }
}

pub fn plan(store: &Store, key: Key, volume: &Object, now: i64) -> Option<Action> {
    let claim = claim_of(store, volume);
    if get(&volume.body, "spec.claimRef.uid").is_null() {
        let is_being_bound = claim.is_some_and(|(_, claim)| volume_name(claim) == store.identity(key).name);
        // A pasted volume may have been stripped of its `claimRef`, or of the uid in it.
        let is_as_pasted = volume.phase() == "Bound" && !store.is_complete();
        return (volume.phase() != "Available" && !is_being_bound && !is_as_pasted).then(|| {
            set_phase(key, "Available", "", now, |step| {
                format!("Marks {} as Available, because no claim is bound to it.", step.object())
            })
        });
    }
    if let Some((_, claim)) = claim {
        let is_bound_elsewhere = !["", &store.identity(key).name].contains(&volume_name(claim));
        return is_bound_elsewhere.then(|| unbind(key, volume, "its claim is bound to another volume"));
    }
    if matches!(volume.phase(), "Released" | "Failed") {
        return reclaim(key, volume, now);
    }
    let (namespace, name) = claim_name(volume);
    let is_gone = store.lacks(CLAIM, namespace, name) || store.find_builtin(CLAIM, namespace, name).is_some();
    let claim = name.to_string();
    is_gone.then(|| {
        set_phase(key, "Released", "", now, move |step| {
            format!(
                "Marks {} as Released, because its claim `{claim}` is gone. No other claim can take it.",
                step.object()
            )
        })
    })
}

fn reclaim(key: Key, volume: &Object, now: i64) -> Option<Action> {
    if volume.is_terminating() {
        return None;
    }
    match fate(volume) {
        Fate::DeletedByController => Some(Action::new(key, Verb::delete(None), |step| {
            step.deletes("it is Released and its reclaim policy is Delete, and the folder on its host goes too")
        })),
        Fate::Recycled => {
            Some(unbind(key, volume, "its reclaim policy is Recycle, and all its files have been removed"))
        }
        Fate::Fails(event) if volume.phase() != "Failed" => {
            let mark = set_phase(key, "Failed", &event.message, now, |step| {
                format!("Marks {} as Failed, because nothing can carry out its reclaim policy.", step.object())
            });
            Some(mark.with_event(event))
        }
        _ => None,
    }
}

/// A `claimRef` that a person wrote keeps its name.
fn unbind(key: Key, volume: &Object, why: &'static str) -> Action {
    let patch = if volume.annotations()[BOUND_BY_CONTROLLER].is_null() {
        json!({"spec": {"claimRef": {"uid": null}}})
    } else {
        json!({"metadata": {"annotations": {BOUND_BY_CONTROLLER: null}}, "spec": {"claimRef": null}})
    };
    Action::new(key, Verb::merge(patch), move |step| format!("Frees {}, because {why}.", step.object()))
}
