//! A Deployment's counts and conditions.

use super::sets::Sets;
use crate::controllers::action::{Action, Motive};
use crate::controllers::conditions::Conditions;
use crate::controllers::workloads::workload::{Workload, unless_zero};
use crate::value::Value;
use serde_json::json;

const PROGRESSING: &str = "Progressing";
const COMPLETE: &str = "NewReplicaSetAvailable";
const UPDATED: &str = "ReplicaSetUpdated";
const PAUSED: &str = "DeploymentPaused";
const RESUMED: &str = "DeploymentResumed";
const TIMED_OUT: &str = "ProgressDeadlineExceeded";

pub fn status(deployment: &Workload) -> Value {
    let sets = Sets::of(deployment);
    let (active, ready) = (sets.total(|set| set.active), sets.total(|set| set.ready));
    let updated = sets.new.map_or(0, |new| new.active);
    let mut conditions = Conditions::of(deployment.object, deployment.now).stamping("lastUpdateTime");
    if ready >= sets.replicas - sets.max_unavailable {
        conditions.set("Available", "True", "MinimumReplicasAvailable", "Deployment has minimum availability.");
    } else {
        let message = "Deployment does not have minimum availability.";
        conditions.set("Available", "False", "MinimumReplicasUnavailable", message);
    }
    let before = |field| deployment.status[field].as_i64().unwrap_or(0);
    let has_moved = updated > before("updatedReplicas")
        || ready > before("readyReplicas")
        || active - updated < before("replicas") - before("updatedReplicas");
    match conditions.reason(PROGRESSING) {
        _ if deadline_of(deployment).is_none() || deployment.object.is_terminating() => {}
        TIMED_OUT if !has_moved && !sets.is_complete() => {}
        _ if deployment.spec["paused"] == true => {
            conditions.set(PROGRESSING, "Unknown", PAUSED, "Deployment is paused");
        }
        // Scaling, or losing a Pod, is no new rollout.
        COMPLETE if active == updated => {}
        _ if sets.is_complete() => {
            conditions.set(PROGRESSING, "True", COMPLETE, &about(&sets, "has successfully progressed"));
        }
        PAUSED | RESUMED if !has_moved => conditions.set(PROGRESSING, "Unknown", RESUMED, "Deployment is resumed"),
        _ => conditions.set(PROGRESSING, "True", UPDATED, &about(&sets, "is progressing")),
    }
    json!({
        "availableReplicas": unless_zero(ready), "conditions": conditions.list,
        "observedGeneration": deployment.object.lifecycle.generation, "readyReplicas": unless_zero(ready),
        "replicas": unless_zero(active), "updatedReplicas": unless_zero(updated),
        "unavailableReplicas": unless_zero((sets.total(|set| set.replicas) - ready).max(0)),
    })
}

/// For when nothing else is due: a rollout that is not over will not move again, and its time runs out.
pub fn deadline(deployment: &Workload) -> Option<(Action, i64)> {
    let seconds = deadline_of(deployment).filter(|_| !deployment.object.is_terminating())?;
    let mut conditions = Conditions::of(deployment.object, deployment.now + seconds).stamping("lastUpdateTime");
    if ![UPDATED, RESUMED].contains(&conditions.reason(PROGRESSING)) {
        return None;
    }
    conditions.set(PROGRESSING, "False", TIMED_OUT, &about(&Sets::of(deployment), "has timed out progressing"));
    Some((deployment.report(json!({"conditions": conditions.list}), Motive::Deadline(seconds))?, seconds))
}

fn deadline_of(deployment: &Workload) -> Option<i64> {
    Some(deployment.number("progressDeadlineSeconds", 600)).filter(|seconds| *seconds < i32::MAX.into())
}

fn about(sets: &Sets, news: &str) -> String {
    let subject = sets.deployment.store.identity(sets.new.map_or(sets.deployment.key, |new| new.key));
    format!("{} \"{}\" {news}.", subject.kind.name, subject.name)
}
