//! A Deployment's counts and conditions.

use super::sets::ReplicaSets;
use crate::controllers::action::Action;
use crate::controllers::conditions::{Conditions, FAILURE};
use crate::controllers::queue::RefusedCreation;
use crate::controllers::workload::{Workload, unless_zero};
use crate::value::{Value, text_of};
use serde_json::json;

const PROGRESSING: &str = "Progressing";
const COMPLETE: &str = "NewReplicaSetAvailable";
const UPDATED: &str = "ReplicaSetUpdated";
const PAUSED: &str = "DeploymentPaused";
const RESUMED: &str = "DeploymentResumed";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";

/// `refused` is the creation of its new ReplicaSet, if that has failed.
pub fn status(deployment: &Workload, refused: Option<&RefusedCreation>) -> Value {
    let sets = ReplicaSets::of(deployment);
    let ready = sets.total(|set| set.ready);
    let mut conditions = conditions_of(deployment);
    if ready >= sets.replicas - sets.max_unavailable {
        conditions.set("Available", "True", "MinimumReplicasAvailable", "Deployment has minimum availability.");
    } else {
        let message = "Deployment does not have minimum availability.";
        conditions.set("Available", "False", "MinimumReplicasUnavailable", message);
    }
    if progress_deadline(deployment).is_some() {
        match refused {
            Some(RefusedCreation { name, message }) => {
                let message = format!("Failed to create new replica set \"{name}\": {message}");
                conditions.set(PROGRESSING, "False", "ReplicaSetCreateError", &message);
            }
            None => note_progress(&sets, &mut conditions),
        }
    }
    copy_failure(&sets, &mut conditions);
    json!({
        "availableReplicas": unless_zero(ready),
        "conditions": conditions.list,
        "observedGeneration": deployment.object.lifecycle.generation,
        "readyReplicas": unless_zero(ready),
        "replicas": unless_zero(sets.total(|set| set.active)),
        "terminatingReplicas": deployment.terminating_replicas(sets.total(|set| set.stopping)),
        "updatedReplicas": unless_zero(sets.updated()),
        "unavailableReplicas": unless_zero((sets.total(|set| set.replicas) - ready).max(0)),
    })
}

/// That of the new ReplicaSet comes first.
fn copy_failure(sets: &ReplicaSets, conditions: &mut Conditions) {
    let mut failures = sets.new.iter().chain(&sets.old).map(|set| set.object.condition(FAILURE));
    match failures.find(|failure| !failure.is_null()) {
        Some(failure) => conditions.set(FAILURE, "True", text_of(&failure["reason"]), text_of(&failure["message"])),
        None => conditions.remove(FAILURE),
    }
}

fn note_progress(sets: &ReplicaSets, conditions: &mut Conditions) {
    let before = |field| sets.deployment.status[field].as_i64().unwrap_or(0);
    let outdated = sets.total(|set| set.active) - sets.updated();
    let has_moved = sets.updated() > before("updatedReplicas")
        || sets.total(|set| set.ready) > before("readyReplicas")
        || outdated < before("replicas") - before("updatedReplicas");
    let reason = conditions.reason(PROGRESSING);
    if reason == TIMED_OUT && !has_moved && !sets.is_complete() {
        return;
    }
    if sets.deployment.spec["paused"] == true {
        conditions.set(PROGRESSING, "Unknown", PAUSED, "Deployment is paused");
        return;
    }
    // Scaling, or losing a Pod, is no new rollout.
    if reason == COMPLETE && outdated == 0 {
        return;
    }
    if sets.is_complete() {
        conditions.set(PROGRESSING, "True", COMPLETE, &message(sets, "has successfully progressed"));
    } else if matches!(reason, PAUSED | RESUMED) && !has_moved {
        conditions.set(PROGRESSING, "Unknown", RESUMED, "Deployment is resumed");
    } else {
        conditions.set(PROGRESSING, "True", UPDATED, &message(sets, "is progressing"));
    }
}

/// For a Deployment in which nothing has moved for as long as its deadline allows.
pub fn time_out(deployment: &Workload) -> Option<Action> {
    let seconds = progress_deadline(deployment)?;
    let mut conditions = conditions_of(deployment);
    if !matches!(conditions.reason(PROGRESSING), UPDATED | RESUMED) {
        return None;
    }
    conditions.set(
        PROGRESSING,
        "False",
        TIMED_OUT,
        &message(&ReplicaSets::of(deployment), "has timed out progressing"),
    );
    Some(deployment.act(deployment.key, conditions.into_edit(), move |step| {
        let deployment = step.object();
        format!("Marks {deployment} with `{TIMED_OUT}`, after {seconds} s without progress. It does not roll back.")
    }))
}

/// In seconds. `None` if the Deployment's progress is not watched.
pub fn progress_deadline(deployment: &Workload) -> Option<i64> {
    let seconds = deployment.number("progressDeadlineSeconds", 600);
    let is_watched = seconds < i32::MAX.into() && !deployment.object.is_terminating();
    is_watched.then_some(seconds)
}

fn conditions_of(deployment: &Workload) -> Conditions {
    Conditions::of(deployment.object, deployment.now).stamping("lastUpdateTime")
}

fn message(sets: &ReplicaSets, news: &str) -> String {
    let subject = sets.deployment.store.identity(sets.new.map_or(sets.deployment.key, |new| new.key));
    format!("{} \"{}\" {news}.", subject.kind.name, subject.name)
}
