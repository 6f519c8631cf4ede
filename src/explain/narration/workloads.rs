//! The steps of the workload controllers, the scheduler and the kubelet.

use super::words::{fate, listing, still};
use crate::cluster::{Halt, Key, Motive, Object, Store, Write};
use crate::report::count;
use crate::value::{Value, items_of, text_of};

/// The counts of a status that are worth saying, in the words of `kubectl get`.
const COUNTS: [(&str, &str); 10] = [
    ("desiredNumberScheduled", "desired"),
    ("replicas", "in all"),
    ("active", "active"),
    ("updatedReplicas", "up to date"),
    ("updatedNumberScheduled", "up to date"),
    ("readyReplicas", "ready"),
    ("numberReady", "ready"),
    ("ready", "ready"),
    ("succeeded", "succeeded"),
    ("failed", "failed"),
];

pub fn describe(store: &Store, write: &Write, workload: Key, motive: Motive) -> String {
    let (object, owner, after) = (write.identity.label(), store.label(workload), write.after.as_deref());
    let last = after.or(write.before.as_deref());
    let node = last.map_or("", Object::node_name);
    let size = |object: Option<&Object>| object.and_then(|it| it.body["spec"]["replicas"].as_i64());
    let deletes = |why: &str| format!("Deletes {object}, because {why}; {}.", fate(after));
    let untracks = |why: &str| {
        let rest = if after.is_none_or(Object::is_terminating) { format!("; {}", still(after)) } else { String::new() };
        format!("Takes `batch.kubernetes.io/job-tracking` off {object}, {why}{rest}.")
    };
    let scales = |why: &str| {
        let (from, to) = (size(write.before.as_deref()).unwrap_or(0), size(after).unwrap_or(0));
        if from == to {
            format!("Leaves {object} at {to}{why}.")
        } else {
            format!("Scales {object} from {from} to {to}{why}.")
        }
    };
    match motive {
        Motive::Adopts => {
            format!("Adopts {object} for {owner}, because it has no controller and matches the selector.")
        }
        Motive::Releases => {
            format!("Releases {object} from {owner}, because it no longer matches the selector. It stays.")
        }
        Motive::Counts => format!("Updates the Pod counts in the status of {object}: {}.", counts(last)),
        Motive::TooFew { has, wants } => format!("Creates {object}, because {owner} wants {wants} and has {has}."),
        Motive::TooMany { has, wants } => deletes(&format!("{owner} wants {wants} and has {has}")),
        Motive::Ended => deletes(&format!("it has ended and {owner} has to replace it")),
        Motive::Outdated => deletes(&format!("it has an old template of {owner}")),

        Motive::NewTemplate => {
            let (kind, start) =
                (&write.identity.kind.name, size(after).map(|size| format!(" It asks for {}.", pods(size))));
            format!("Creates {object}, because {owner} has no {kind} with its template.{}", start.unwrap_or_default())
        }
        Motive::Revives(number) => format!("Makes {object} revision {number}, because it has the template of {owner}."),
        Motive::Inherits => format!("Copies the annotations and `minReadySeconds` of {owner} to {object}."),
        Motive::NotesRevision(number) => format!("Notes on {object} that it is at revision {number}."),
        Motive::HistoryLimit(limit) => deletes(&format!("the `revisionHistoryLimit` of {owner} is {limit}")),

        Motive::Scales => scales(&format!(", as {owner} asks")),
        Motive::InProportion => {
            scales(&format!(": {owner} was scaled during a rollout, and each ReplicaSet keeps its share"))
        }
        Motive::Surges { most } => scales(&format!(", because `maxSurge` lets {owner} have {} in all", pods(most))),
        Motive::Retires { least } => {
            scales(&format!(", because it is old and {owner} needs only {} to stay ready", pods(least)))
        }
        Motive::DropsUnready => scales(", because it is old and those Pods are not ready anyway"),
        Motive::Recreates => {
            scales(&format!(", because {owner} uses Recreate: every old Pod goes before a new one comes"))
        }
        Motive::Deadline(seconds) => format!(
            "Marks {object} with `ProgressDeadlineExceeded`, after {seconds} s without progress. It does not roll back."
        ),

        Motive::Ordinal => format!("Creates {object}, because {owner} has no Pod with that number."),
        Motive::BelowPartition => {
            format!("Creates {object} from the old template, because the update of {owner} stops above it.")
        }
        Motive::Surplus => deletes(&format!("its number is beyond the replicas of {owner}")),
        Motive::Claims => format!("Creates {object} from the `volumeClaimTemplates` of {owner}."),
        Motive::Retention(Some(holder)) => {
            format!(
                "Makes {} the owner of {object}, because the retention policy says Delete: they go together.",
                store.label(holder)
            )
        }
        Motive::Retention(None) => format!("Takes the owner off {object}, because {owner} is to retain it."),

        Motive::NodeLacks => format!("Creates {object}, because {owner} has no Pod on a node that fits."),
        Motive::BesideOld => format!("Creates {object} beside an old Pod of {owner}, as `maxSurge` allows."),
        Motive::Misplaced => deletes(&format!("{owner} does not want it on {node}")),

        Motive::NotesEnded => format!("Notes on {object} which Pods have ended. A deleted Pod counts as failed."),
        Motive::Counted => untracks(&format!("because {owner} has noted its end")),
        Motive::NoJobCounts => untracks("because no Job is going to count it"),
        Motive::NotAFailure => untracks("so that its deletion does not count as a failure"),
        Motive::Suspended => deletes(&format!("{owner} is suspended")),
        Motive::JobFailed => deletes(&format!("{owner} has failed")),
        Motive::JobEnds { has_failed } => {
            let why = if has_failed { "more Pods failed than `backoffLimit` allows" } else { "enough Pods succeeded" };
            let condition = last.and_then(|job| job.conditions().last()).map_or("", |it| text_of(&it["type"]));
            format!("Marks {object} with `{condition}`, because {why}.")
        }

        Motive::Places => format!("Places {object} on {node}, which is taken to have room."),
        Motive::NoNodeFits => {
            format!("Leaves {object} Pending, because each node is down, cordoned, tainted or not selected.")
        }
        Motive::Starts => format!("Starts {object} on {node}, and it turns ready."),
        Motive::CannotPull => {
            format!("Cannot start {object}, because {} is marked as broken. It never turns ready.", unpulled(last))
        }
        Motive::Stops => format!("Stops the containers of {object}, because it is Terminating."),
        Motive::HasStopped => {
            format!("Ends the grace period of {object}, because its containers have stopped; {}.", still(after))
        }
        Motive::NodeGone => format!("Deletes {object} by force, because Node {node} is gone; {}.", still(after)),
    }
}

fn pods(number: i64) -> String {
    count(number.try_into().unwrap_or(0), "Pod")
}

fn counts(workload: Option<&Object>) -> String {
    let status = workload.map_or(&Value::Null, |workload| &workload.body["status"]);
    let counts = COUNTS.iter().filter_map(|(field, word)| Some((status[field].as_i64()?, word)));
    let said: Vec<_> = counts.filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}")).collect();
    if said.is_empty() { "no Pods".into() } else { said.join(", ") }
}

fn unpulled(pod: Option<&Object>) -> String {
    let containers = pod.map_or(&[][..], |pod| items_of(&pod.body["status"]["containerStatuses"]));
    let waiting = containers.iter().filter(|it| it["state"]["waiting"]["reason"] == "ImagePullBackOff");
    match listing(waiting.map(|container| format!("`{}`", text_of(&container["image"])))) {
        images if images.is_empty() => "the image of an init container".into(),
        images => images,
    }
}

pub fn describe_halt(store: &Store, halt: &Halt) -> String {
    match halt {
        Halt::Fight(key) => format!(
            "The controllers fight: what {} creates is released or deleted at once, so it creates more. A real cluster \
             would go on for ever, and kubedry has stopped it. Check that its selector matches what it creates.",
            store.label(*key)
        ),
        Halt::Refused(key, message) => {
            format!("{} cannot go on, because a request of its controller is refused: {message}", store.label(*key))
        }
        Halt::Endless(steps) => {
            format!(
                "The controllers fight: they had not come to rest after {steps} steps, so kubedry has stopped them."
            )
        }
    }
}
