//! The Job controller. Its finalizer keeps each Pod until the Job has counted how it ended.

mod indexes;

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::{Member, count, least_useful_first};
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use super::template::JOB_TRACKING;
use super::words::Wording;
use super::workload::{Adoption, BURST, Watch, Workload, unless_zero};
use crate::apiserver::{Edit, Event, Key, Object, Store, Write};
use crate::schema::Gate;
use crate::schema::kinds::{JOB, POD};
use crate::server::validation::formats::time;
use crate::value::edit::{include, set};
use crate::value::{Value, items_of, text_of};
use indexes::is_indexed;
use serde_json::json;
use std::collections::BTreeSet;

const UNCOUNTED: &str = "uncountedTerminatedPods";

/// The fields of a Job's spec that this controller does not act on.
const NOT_RUN: [&str; 4] = ["activeDeadlineSeconds", "podFailurePolicy", "successPolicy", "backoffLimitPerIndex"];
const HAS_FIELD_NOT_RUN: &str = "A real cluster may differ: kubedry does not act on this Job's deadline, time to \
                                 live, or failure and success policies.";

pub static JOB_CONTROLLER: Actor = Actor {
    name: "Job controller",
    user: "system:serviceaccount:kube-system:job-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

static ADOPTION: Adoption =
    Adoption { kind: JOB, looks_at: |identity, _| identity.kind.is(POD), accepts_name: |_, _| true };

#[derive(Clone, Debug, Default)]
pub struct JobController {
    watch: Watch,
    /// The Pods that have the finalizer, and no Job that is going to count them.
    strays: BTreeSet<Key>,
}

impl Controller for JobController {
    fn actor(&self) -> &'static Actor {
        &JOB_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        self.watch.wake(context, &ADOPTION, key);
        self.note_stray(context.store, key);
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.watch.observe(context, &ADOPTION, write);
        self.note_stray(context.store, write.key);
        if let (Some(removed), None) = (&write.before, &write.after) {
            for pod in context.cache.index.pods(removed) {
                self.note_stray(context.store, pod.key);
            }
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        // Strays come last, since a Job may yet adopt one.
        self.watch.plan(context, &ADOPTION, &mut plan).or_else(|| self.untrack_strays(context.store))
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        Watch::report(context, key, &mut status)
    }

    fn restart(&mut self, _context: &mut Context) {
        self.watch.restart();
    }
}

impl JobController {
    fn note_stray(&mut self, store: &Store, key: Key) {
        if is_stray(store, key) {
            self.strays.insert(key);
        }
    }

    fn untrack_strays(&mut self, store: &Store) -> Option<Vec<Action>> {
        if self.strays.is_empty() {
            return None;
        }
        let strays = std::mem::take(&mut self.strays).into_iter().filter(|key| is_stray(store, *key));
        Some(strays.map(|key| Action::new(key, Edit::DropFinalizer(JOB_TRACKING), no_job_counts)).collect())
    }
}

fn is_stray(store: &Store, key: Key) -> bool {
    let Some(pod) = store.get(key) else { return false };
    if !pod.lifecycle.has(JOB_TRACKING) || !store.identity(key).kind.is(POD) || store.stranded(key).is_some() {
        return false;
    }
    match pod.controller().and_then(|reference| store.find_uid(&reference.uid)) {
        // A Job that is only taken to exist counts nothing, and must not hold up a deletion.
        Some((owner, job)) if store.identity(owner).kind.is(JOB) => job.is_ghost() && pod.is_terminating(),
        _ => true,
    }
}

pub fn plan(job: &Workload) -> Vec<Action> {
    if !is_ours(job) {
        return Vec::new();
    }
    let mut actions;
    if is_finished(job) || job.object.is_terminating() {
        let tracked = job.pods().iter().filter(|pod| pod.is_tracked);
        actions = tracked.map(|pod| untrack(job, pod, no_job_counts)).collect();
    } else {
        actions = count_ended(job);
        if actions.is_empty() {
            actions = conclude(job).unwrap_or_else(|| manage_pods(job));
        }
    }
    let race = NOT_RUN.iter().any(|field| !job.spec[field].is_null()).then_some(HAS_FIELD_NOT_RUN);
    actions.into_iter().map(|action| action.with_race(race)).collect()
}

fn is_ours(job: &Workload) -> bool {
    job.spec["managedBy"].as_str().is_none_or(|manager| manager == "kubernetes.io/job-controller")
}

fn is_finished(job: &Workload) -> bool {
    job.object.has_condition("Complete") || job.object.has_condition("Failed")
}

/// How many Pods the status counts as `succeeded` or `failed`.
fn counted(job: &Workload, outcome: &str) -> i64 {
    job.status[outcome].as_i64().unwrap_or(0).clamp(0, i32::MAX.into())
}

/// The uids of the Pods that are noted as `succeeded` or `failed`, and not yet counted.
fn noted<'a>(job: &Workload<'a>, outcome: &str) -> &'a [Value] {
    items_of(&job.status[UNCOUNTED][outcome])
}

/// By default a Pod counts as failed, and is replaced, as soon as it is deleted.
fn occupies_place(job: &Workload, pod: &Member) -> bool {
    pod.is_active() || (pod.is_stopping() && job.spec["podReplacementPolicy"] == "Failed")
}

fn untrack(job: &Workload, pod: &Member, words: fn(&Wording) -> String) -> Action {
    job.act(pod.key, Edit::DropFinalizer(JOB_TRACKING), words)
}

fn untracks(step: &Wording, why: &str) -> String {
    let deed = format!("Takes `{JOB_TRACKING}` off {}, {why}", step.object());
    if step.after().is_none_or(Object::is_terminating) {
        format!("{deed}; {}.", step.stays_or_goes())
    } else {
        format!("{deed}.")
    }
}

fn no_job_counts(step: &Wording) -> String {
    untracks(step, "because no Job is going to count it")
}

/// In three writes, so that no Pod is counted twice: note it, take the finalizer off, and add it to the count.
fn count_ended(job: &Workload) -> Vec<Action> {
    let ended = job.pods().iter().filter(|pod| pod.is_tracked && !occupies_place(job, pod));
    let ended: Vec<&Member> = ended.take(BURST).collect();
    if ended.is_empty() {
        return add_noted_to_counts(job).into_iter().collect();
    }
    let mut actions: Vec<Action> = note_ended(job, &ended).into_iter().collect();
    for pod in ended {
        actions.push(untrack(job, pod, |step| untracks(step, &format!("because {} has noted its end", step.owner()))));
    }
    actions
}

fn note_ended(job: &Workload, ended: &[&Member]) -> Option<Action> {
    let mut notes = json!({});
    for outcome in ["succeeded", "failed"] {
        set(&mut notes, outcome, job.status[UNCOUNTED][outcome].clone());
    }
    let mut completed = indexes::completed(job);
    for member in ended {
        let Some(pod) = job.store.get(member.key) else { continue };
        let uid = Value::from(&*pod.uid);
        if noted(job, "failed").contains(&uid) || noted(job, "succeeded").contains(&uid) {
            continue;
        }
        if pod.phase() != "Succeeded" {
            include(&mut notes, "failed", uid);
        } else if !is_indexed(job) || completed.insert(member.order) {
            include(&mut notes, "succeeded", uid);
        }
    }
    job.update_status(json!({"completedIndexes": indexes::intervals(&completed), UNCOUNTED: notes}), |step| {
        format!("Notes on {} which Pods have ended. A deleted Pod counts as failed.", step.object())
    })
}

fn add_noted_to_counts(job: &Workload) -> Option<Action> {
    if noted(job, "failed").is_empty() && noted(job, "succeeded").is_empty() {
        return None;
    }
    let total = |outcome| unless_zero(counted(job, outcome) + noted(job, outcome).len() as i64);
    job.update_counts(json!({"failed": total("failed"), "succeeded": total("succeeded"), UNCOUNTED: {}}))
}

/// One way in which a Job ends.
struct Ending {
    /// The condition that it has while Pods are left.
    interim: &'static str,
    condition: &'static str,
    reason: &'static str,
    message: &'static str,
    why: &'static str,
}

static FAILURE: Ending = Ending {
    interim: "FailureTarget",
    condition: "Failed",
    reason: "BackoffLimitExceeded",
    message: "Job has reached the specified backoff limit",
    why: "more Pods failed than `backoffLimit` allows",
};

static SUCCESS: Ending = Ending {
    interim: "SuccessCriteriaMet",
    condition: "Complete",
    reason: "CompletionsReached",
    message: "Reached expected number of succeeded pods",
    why: "enough Pods succeeded",
};

fn ending(job: &Workload) -> Option<&'static Ending> {
    if job.object.has_condition(FAILURE.interim) || counted(job, "failed") > job.number("backoffLimit", 6) {
        return Some(&FAILURE);
    }
    let has_enough = counted(job, "succeeded") >= job.number("completions", 1);
    (has_enough && !job.pods().iter().any(Member::is_active)).then_some(&SUCCESS)
}

/// `None` while the Job has neither failed nor succeeded.
fn conclude(job: &Workload) -> Option<Vec<Action>> {
    let ending = ending(job)?;
    let is_announced = job.object.has_condition(ending.interim);
    if is_announced && job.pods().iter().any(|pod| pod.is_active() || pod.is_stopping()) {
        let delete = |pod: &Member| job.delete(pod.key, |step| step.deletes(&format!("{} has failed", step.owner())));
        return Some(least_useful_first(job.pods()).map(delete).collect());
    }
    let mut conditions = conditions_of(job);
    let mut fields = status(job);
    let condition = if is_announced { ending.condition } else { ending.interim };
    if is_announced {
        let cause = job.object.condition(ending.interim);
        conditions.set(condition, "True", text_of(&cause["reason"]), text_of(&cause["message"]));
    } else {
        conditions.set(condition, "True", ending.reason, ending.message);
    }
    if condition == SUCCESS.condition {
        set(&mut fields, "completionTime", time::text(job.now));
    }
    set(&mut fields, "conditions", conditions.list);
    let mark = job.update_status(fields, move |step| {
        format!("Marks {} with `{condition}`, because {}.", step.object(), ending.why)
    });
    if !is_announced {
        return Some(Vec::from_iter(mark));
    }
    let event = if condition == SUCCESS.condition {
        Event::normal("Completed", "Job completed")
    } else {
        Event::warning(ending.reason, ending.message)
    };
    Some(Vec::from_iter(mark.map(|mark| mark.with_event(event))))
}

fn manage_pods(job: &Workload) -> Vec<Action> {
    let active = count(job.pods(), Member::is_active);
    let wants = pods_wanted(job, active);
    if active > wants { delete_pods(job, wants, active) } else { create_pods(job, wants) }
}

fn pods_wanted(job: &Workload, active: i64) -> i64 {
    if job.spec["suspend"] == true {
        return 0;
    }
    let parallelism = job.number("parallelism", 1);
    let succeeded = counted(job, "succeeded");
    match job.spec["completions"].as_i64() {
        Some(completions) => parallelism.min(completions.saturating_sub(succeeded)).max(0),
        // Without a number of completions, the first success stops new Pods and lets the others finish.
        None if succeeded > 0 => active,
        None => parallelism,
    }
}

fn delete_pods(job: &Workload, wants: i64, active: i64) -> Vec<Action> {
    let mut actions = Vec::new();
    for pod in least_useful_first(job.pods()).take((active - wants) as usize) {
        actions.push(untrack(job, pod, |step| untracks(step, "so that its deletion does not count as a failure")));
        actions.push(if job.spec["suspend"] == true {
            job.delete(pod.key, |step| step.deletes(&format!("{} is suspended", step.owner())))
        } else {
            job.delete_surplus(pod, wants, active)
        });
    }
    actions
}

fn create_pods(job: &Workload, wants: i64) -> Vec<Action> {
    let occupying: Vec<&Member> = job.pods().iter().filter(|pod| occupies_place(job, pod)).collect();
    let mut taken = indexes::completed(job);
    taken.extend(occupying.iter().map(|pod| pod.order));
    let free_indexes = (0..).filter(|index| !taken.contains(index));
    let mut names = job.pod_names(job.pod_prefix());
    let mut actions = Vec::new();
    for (has, index) in (occupying.len() as i64..wants).zip(free_indexes).take(BURST) {
        let mut pod = if is_indexed(job) {
            indexes::pod(job, index)
        } else {
            job.pod(&job.spec["template"], &names.next().unwrap_or_default())
        };
        include(&mut pod, "metadata.finalizers", JOB_TRACKING.into());
        actions.push(job.create_missing(pod, wants, has));
    }
    actions
}

fn conditions_of(job: &Workload) -> Conditions {
    Conditions::of(job.object, job.now).stamping("lastProbeTime")
}

fn status(job: &Workload) -> Value {
    if is_finished(job) || !is_ours(job) {
        return Value::Null;
    }
    let mut conditions = conditions_of(job);
    let mut start_time = job.status["startTime"].as_str().map(String::from);
    if job.spec["suspend"] == true {
        conditions.set("Suspended", "True", "JobSuspended", "Job suspended");
        if job.store.release().is_on(Gate::MutableSchedulingDirectivesForSuspendedJobs) {
            start_time = None;
        }
    } else if job.object.has_condition("Suspended") {
        conditions.set("Suspended", "False", "JobResumed", "Job resumed");
        start_time = Some(time::text(job.now));
    } else if start_time.is_none() {
        start_time = Some(time::text(job.now));
    }
    let pods = job.pods();
    json!({
        "active": unless_zero(count(pods, Member::is_active)),
        "conditions": if conditions.list.is_empty() { None } else { Some(conditions.list) },
        "ready": count(pods, Member::is_ready),
        "startTime": start_time,
        "terminating": count(pods, Member::is_stopping),
    })
}
