//! What a change to a workload does to its Pods.

use super::compare::same;
use crate::schema::resource_of;
use crate::value::edit::{get, text_at};
use crate::value::{Value, items_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rollout {
    /// The Pod template, or a Pod's images, did not change.
    Untouched,
    /// The Pods are replaced a few at a time.
    Rolling,
    /// All Pods are stopped, then new ones start.
    Recreate,
    /// Only a StatefulSet's Pods from this ordinal up are replaced.
    FromOrdinal(i64),
    /// The template changed, but the Deployment is paused.
    Paused,
    /// The template did not change, but the Deployment resumes, and rolls out what changed while it was paused.
    Resumed,
    /// The template changed, and a Pod gets it only when someone deletes that Pod.
    OnDelete,
    /// Running Pods stay as they are: a ReplicaSet, a ReplicationController or a Job.
    NewPodsOnly,
    /// A CronJob's next Job gets the new template.
    NextJob,
    /// The Pod stays, and the containers whose image changed restart.
    RestartsContainers,
}

/// `None` for a kind that has no Pods.
pub fn rolls_pods(before: &Value, after: &Value) -> Option<Rollout> {
    let differs = |field| !same(get(before, field), get(after, field));
    let is_paused = |object| get(object, "spec.paused") == true;
    let partition = get(after, "spec.updateStrategy.rollingUpdate.partition").as_i64().filter(|first| *first > 0);
    Some(match (resource_of(after)?.kind, differs("spec.template")) {
        ("Pod", _) if images(before) != images(after) => Rollout::RestartsContainers,
        ("CronJob", _) if differs("spec.jobTemplate.spec.template") => Rollout::NextJob,
        ("Deployment", true) if is_paused(after) => Rollout::Paused,
        ("Deployment", true) if text_at(after, "spec.strategy.type") == "Recreate" => Rollout::Recreate,
        ("Deployment", false) if is_paused(before) && !is_paused(after) => Rollout::Resumed,
        ("StatefulSet" | "DaemonSet", true) if text_at(after, "spec.updateStrategy.type") == "OnDelete" => {
            Rollout::OnDelete
        }
        ("Deployment" | "StatefulSet" | "DaemonSet", true) => partition.map_or(Rollout::Rolling, Rollout::FromOrdinal),
        ("ReplicaSet" | "ReplicationController" | "Job", true) => Rollout::NewPodsOnly,
        ("Pod" | "CronJob" | "Deployment" | "StatefulSet" | "DaemonSet", _)
        | ("ReplicaSet" | "ReplicationController" | "Job", _) => Rollout::Untouched,
        _ => return None,
    })
}

/// Of the containers that keep running: an ordinary init container has finished, and does not run again.
fn images(pod: &Value) -> Vec<&Value> {
    let sidecars = items_of(get(pod, "spec.initContainers")).iter().filter(|init| init["restartPolicy"] == "Always");
    items_of(get(pod, "spec.containers")).iter().chain(sidecars).map(|container| &container["image"]).collect()
}
