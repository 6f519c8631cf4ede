//! How a workload stands once the controllers are at rest.

use crate::apiserver::{Identity, Key, Object, Store};
use crate::report::{code, count, digits, distinct, listing};
use crate::schema::kinds::{DAEMON_SET, DEPLOYMENT, JOB, POD, REPLICA_SET, STATEFUL_SET};
use crate::value::edit::get;
use crate::value::{Value, items_of, text_of};

/// The Pods that a workload asks for, and those that its status counts.
struct Replicas {
    wanted: usize,
    updated: usize,
    ready: usize,
}

impl Replicas {
    fn of(identity: &Identity, workload: &Object) -> Self {
        let number = |field| get(&workload.body, field).as_u64().unwrap_or(0) as usize;
        if identity.kind.is(DAEMON_SET) {
            return Self {
                wanted: number("status.desiredNumberScheduled"),
                updated: number("status.updatedNumberScheduled"),
                ready: number("status.numberReady"),
            };
        }
        Self {
            wanted: number("spec.replicas"),
            updated: number("status.updatedReplicas"),
            ready: number("status.readyReplicas"),
        }
    }
}

pub fn rolls_out(identity: &Identity) -> bool {
    [DEPLOYMENT, STATEFUL_SET, DAEMON_SET].into_iter().any(|kind| identity.kind.is(kind))
}

/// Whether it has fewer updated or ready Pods than it asks for. A pause or a partition holds a rollout on purpose.
pub fn is_stalled(identity: &Identity, workload: &Object) -> bool {
    let spec = &workload.body["spec"];
    if !rolls_out(identity) || workload.is_terminating() || workload.is_ghost() || spec["paused"] == true {
        return false;
    }
    let Replicas { wanted, updated, ready } = Replicas::of(identity, workload);
    let updates_all = !identity.kind.is(STATEFUL_SET) && spec["updateStrategy"]["type"] != "OnDelete";
    let status = &workload.body["status"];
    let has_unavailable_pods =
        ["unavailableReplicas", "numberUnavailable"].iter().any(|name| status[name].as_u64() > Some(0));
    ready < wanted || has_unavailable_pods || (updates_all && updated < wanted)
}

/// Its images and its ready Pods, in a sentence or two. None for anything but a workload that nothing controls.
pub fn describe(store: &Store, key: Key, runs_pods: bool) -> Option<String> {
    let identity = store.identity(key);
    let workload = store.get(key)?;
    let is_workload = rolls_out(identity) || identity.kind.is(REPLICA_SET) || identity.kind.is(JOB);
    let spec = &workload.body["spec"];
    let images = images_of(&spec["template"]["spec"]);
    if !is_workload || images.is_empty() || workload.is_terminating() || workload.controller().is_some() {
        return None;
    }
    let opening = format!("{} has {}", identity.label(), listing(&images));
    if !runs_pods {
        return Some(opening + ".");
    }
    if identity.kind.is(JOB) {
        return Some(format!("{opening}, and {}.", job_state(workload)));
    }
    let has_images = |pod: &&Object| images.iter().all(|image| images_of(&pod.body["spec"]).contains(image));
    let (current, old): (Vec<_>, Vec<_>) = ready_pods(store, workload).into_iter().partition(has_images);
    let wanted = count(Replicas::of(identity, workload).wanted, "Pod");
    let mut sentences = format!("{opening}, with {} of {wanted} ready.", digits(current.len()));
    if !old.is_empty() {
        let old_images = distinct(old.iter().flat_map(|pod| images_of(&pod.body["spec"])));
        sentences += &format!(" It still has {} with {}.", count(old.len(), "ready Pod"), listing(&old_images));
    }
    if spec["paused"] == true {
        sentences += " It is paused.";
    }
    Some(sentences)
}

fn job_state(job: &Object) -> &'static str {
    if job.has_condition("Complete") {
        "is complete"
    } else if job.has_condition("Failed") {
        "has failed"
    } else {
        "has not finished"
    }
}

/// Each as code.
fn images_of(pod_spec: &Value) -> Vec<String> {
    distinct(items_of(&pod_spec["containers"]).iter().map(|container| code(text_of(&container["image"]))))
}

/// Its own, and those of its ReplicaSets.
fn ready_pods<'a>(store: &'a Store, workload: &Object) -> Vec<&'a Object> {
    let mut below: Vec<_> = store.dependents(workload).collect();
    for (key, replica_set) in store.dependents(workload) {
        if store.identity(key).kind.is(REPLICA_SET) {
            below.extend(store.dependents(replica_set));
        }
    }
    below.retain(|(key, pod)| store.identity(*key).kind.is(POD) && pod.is_ready() && !pod.is_terminating());
    below.into_iter().map(|(_, pod)| &**pod).collect()
}
