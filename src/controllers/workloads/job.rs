//! The Job controller. Its finalizer keeps each Pod until the Job has counted how it ended.

use super::index::{Member, State, count};
use super::replica_set::least_useful_first;
use super::template::{JOB_INDEX, JOB_TRACKING, set_label};
use super::workload::{BURST, Workload, unless_zero};
use crate::apiserver::edit::Edit;
use crate::controllers::action::{Action, Motive, Race};
use crate::controllers::conditions::Conditions;
use crate::server::validation::formats::time;
use crate::value::edit::{each, include, put_in, set};
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::BTreeSet;

const UNCOUNTED: &str = "uncountedTerminatedPods";
const NOT_RUN: [&str; 5] =
    ["activeDeadlineSeconds", "ttlSecondsAfterFinished", "podFailurePolicy", "successPolicy", "backoffLimitPerIndex"];

pub fn plan(job: &Workload) -> Vec<Action> {
    if !is_ours(job) {
        return Vec::new();
    }
    let mut actions = count_ended(job);
    if actions.is_empty() && !job.object.is_terminating() && !is_finished(job) {
        actions = conclude(job).unwrap_or_else(|| manage(job));
    }
    let race = NOT_RUN.iter().any(|field| !job.spec[field].is_null()).then_some(Race::NotRun);
    actions.into_iter().map(|action| Action { race, ..action }).collect()
}

fn is_ours(job: &Workload) -> bool {
    job.spec["managedBy"].as_str().is_none_or(|manager| manager == "kubernetes.io/job-controller")
}

fn is_finished(job: &Workload) -> bool {
    job.object.has_condition("Complete") || job.object.has_condition("Failed")
}

fn counted(job: &Workload, outcome: &str) -> i64 {
    job.status[outcome].as_i64().unwrap_or(0).clamp(0, i32::MAX.into())
}

/// By default a Pod counts as failed, and is replaced, as soon as it is deleted.
fn occupies(job: &Workload, pod: &Member) -> bool {
    pod.is_active() || (pod.state == State::Stopping && job.spec["podReplacementPolicy"] == "Failed")
}

fn untrack(job: &Workload, pod: &Member, motive: Motive) -> Action {
    job.act(pod.key, Edit::DropFinalizer(JOB_TRACKING).into(), motive)
}

/// In three writes, so that no Pod is counted twice: note it, take the finalizer off, and add it to the count.
fn count_ended(job: &Workload) -> Vec<Action> {
    let tracked = job.pods().iter().filter(|pod| pod.is_tracked);
    if is_finished(job) || job.object.is_terminating() {
        return tracked.map(|pod| untrack(job, pod, Motive::NoJobCounts)).collect();
    }
    let ended: Vec<_> = tracked.filter(|pod| !occupies(job, pod)).collect();
    let noted = |outcome| items_of(&job.status[UNCOUNTED][outcome]);
    if ended.is_empty() {
        let total = |outcome| unless_zero(counted(job, outcome) + noted(outcome).len() as i64);
        let fields = json!({"failed": total("failed"), "succeeded": total("succeeded"), UNCOUNTED: {}});
        let is_due = noted("failed").len() + noted("succeeded").len() > 0;
        return Vec::from_iter(job.report(fields, Motive::Counts).filter(|_| is_due));
    }
    let (mut notes, mut indexes) = (json!({}), completed_indexes(job));
    ["succeeded", "failed"].iter().for_each(|outcome| set(&mut notes, outcome, job.status[UNCOUNTED][outcome].clone()));
    for (member, pod) in ended.iter().take(BURST).filter_map(|pod| Some((pod, job.store.get(pod.key)?))) {
        let (uid, has_succeeded) = (Value::from(&*pod.uid), pod.phase() == "Succeeded");
        let is_noted = noted("failed").contains(&uid) || noted("succeeded").contains(&uid);
        if !is_noted && (!has_succeeded || !is_indexed(job) || indexes.insert(member.order)) {
            include(&mut notes, if has_succeeded { "succeeded" } else { "failed" }, uid);
        }
    }
    let note = job.report(json!({"completedIndexes": intervals(&indexes), UNCOUNTED: notes}), Motive::NotesEnded);
    note.into_iter().chain(ended.iter().take(BURST).map(|pod| untrack(job, pod, Motive::Counted))).collect()
}

/// `None` while the Job has neither failed nor succeeded.
fn conclude(job: &Workload) -> Option<Vec<Action>> {
    let (succeeded, pods) = (counted(job, "succeeded"), job.pods());
    let (interim, last, reason, message) =
        if job.object.has_condition("FailureTarget") || counted(job, "failed") > job.number("backoffLimit", 6) {
            ("FailureTarget", "Failed", "BackoffLimitExceeded", "Job has reached the specified backoff limit")
        } else if succeeded >= job.number("completions", 1) && !pods.iter().any(Member::is_active) {
            ("SuccessCriteriaMet", "Complete", "CompletionsReached", "Reached expected number of succeeded pods")
        } else {
            return None;
        };
    let mut conditions = Conditions::of(job.object, job.now).stamping("lastProbeTime");
    let mut fields = status(job);
    if !job.object.has_condition(interim) {
        conditions.set(interim, "True", reason, message);
    } else if pods.iter().any(|pod| pod.is_active() || pod.state == State::Stopping) {
        return Some(least_useful_first(pods).map(|pod| job.delete(pod.key, Motive::JobFailed)).collect());
    } else {
        let cause = job.object.condition(interim);
        conditions.set(last, "True", text_of(&cause["reason"]), text_of(&cause["message"]));
        set(&mut fields, "completionTime", (last == "Complete").then(|| time::text(job.now)));
    }
    set(&mut fields, "conditions", conditions.list);
    Some(Vec::from_iter(job.report(fields, Motive::JobEnds { has_failed: last == "Failed" })))
}

fn manage(job: &Workload) -> Vec<Action> {
    let (has, succeeded) = (count(job.pods(), Member::is_active), counted(job, "succeeded"));
    let is_suspended = job.spec["suspend"] == true;
    let wants = match job.spec["completions"].as_i64() {
        _ if is_suspended => 0,
        Some(completions) => job.number("parallelism", 1).min(completions.saturating_sub(succeeded)).max(0),
        None if succeeded > 0 => has,
        None => job.number("parallelism", 1),
    };
    if has > wants {
        let motive = if is_suspended { Motive::Suspended } else { Motive::TooMany { has, wants } };
        let remove = |(_, pod): (i64, &Member)| [untrack(job, pod, Motive::NotAFailure), job.delete(pod.key, motive)];
        return (wants..has).zip(least_useful_first(job.pods())).flat_map(remove).collect();
    }
    let mut taken = completed_indexes(job);
    taken.extend(job.pods().iter().filter(|pod| occupies(job, pod)).map(|pod| pod.order));
    let mut free = (0..).filter(|index| !taken.contains(index));
    let mut names = job.pod_names(format!("{}-", job.identity().name));
    let create = |has| {
        let mut pod = match free.next().filter(|_| is_indexed(job)) {
            Some(index) => indexed_pod(job, index),
            None => job.pod(&job.spec["template"], &names.next().unwrap_or_default()),
        };
        include(&mut pod, "metadata.finalizers", JOB_TRACKING.into());
        job.create(pod, Motive::TooFew { has, wants })
    };
    (count(job.pods(), |pod| occupies(job, pod))..wants).take(BURST).map(create).collect()
}

fn is_indexed(job: &Workload) -> bool {
    job.spec["completionMode"] == "Indexed"
}

fn indexed_pod(job: &Workload, index: i64) -> Value {
    let (host, index) = (format!("{}-{index}", job.identity().name), index.to_string());
    let mut pod = job.pod(&job.spec["template"], &job.pod_names(format!("{host}-")).next().unwrap_or_default());
    set(&mut pod, "metadata.generateName", format!("{host}-"));
    set(&mut pod, "spec.hostname", host);
    set_label(&mut pod, JOB_INDEX, &index);
    put_in(&mut pod, "metadata.annotations", JOB_INDEX, index.into());
    let source = json!({"fieldRef": {"fieldPath": format!("metadata.labels['{JOB_INDEX}']")}});
    for containers in ["spec.initContainers[]", "spec.containers[]"] {
        each(&mut pod, containers, &mut |container| {
            include(container, "env", json!({"name": "JOB_COMPLETION_INDEX", "valueFrom": source}));
        });
    }
    pod
}

/// From `0-2,5`.
fn completed_indexes(job: &Workload) -> BTreeSet<i64> {
    // The API allows an indexed Job no more Pods at once.
    const MOST: usize = 100_000;
    let interval = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some(first.parse::<i64>().ok()?..=last.parse().ok()?)
    };
    text_of(&job.status["completedIndexes"]).split(',').filter_map(interval).flatten().take(MOST).collect()
}

fn intervals(indexes: &BTreeSet<i64>) -> Option<String> {
    let indexes = Vec::from_iter(indexes);
    let interval = |run: &[&i64]| match run {
        [first, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(|index| index.to_string()).collect::<Vec<_>>().join(","),
    };
    let runs: Vec<_> = indexes.chunk_by(|a, b| **b - **a == 1).map(interval).collect();
    (!runs.is_empty()).then(|| runs.join(","))
}

pub fn status(job: &Workload) -> Value {
    if is_finished(job) || !is_ours(job) {
        return Value::Null;
    }
    let pods = job.pods();
    let mut conditions = Conditions::of(job.object, job.now).stamping("lastProbeTime");
    let mut started = job.status["startTime"].as_str().map(String::from);
    if job.spec["suspend"] == true {
        conditions.set("Suspended", "True", "JobSuspended", "Job suspended");
    } else if job.object.has_condition("Suspended") || started.is_none() {
        if job.object.has_condition("Suspended") {
            conditions.set("Suspended", "False", "JobResumed", "Job resumed");
        }
        started = Some(time::text(job.now));
    }
    json!({
        "active": unless_zero(count(pods, Member::is_active)),
        "conditions": Some(conditions.list).filter(|list| !list.is_empty()), "ready": count(pods, Member::is_ready),
        "startTime": started, "terminating": count(pods, |pod| pod.state == State::Stopping),
    })
}
