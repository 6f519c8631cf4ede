//! For a write to what governs Pods, such as a quota or a label: which workloads it shuts out. Admission leaves the
//! Pods that run alone, so nothing shows until one has to be replaced.

use super::obstacle::{Obstacle, Trial};
use super::workload::{KINDS, Plan, Workload};
use crate::apiserver::admission::plugin::Attributes;
use crate::apiserver::admission::resource_quota::ledger;
use crate::apiserver::object::{Object, Origin};
use crate::apiserver::state::ApiServer;
use crate::apiserver::store::{Key, Store};
use crate::report::{Caveat, count};
use crate::schema::kinds::{CRON_JOB, NAMESPACE, RESOURCE_QUOTA};
use crate::server::{Answer, Forecast, Mend};
use crate::value::edit::get;
use crate::value::{Path, Value, entries_of};

/// Each costs a few dry runs.
const MAX_TRIED: usize = 100;
const MAX_TOLD: usize = 5;

/// `object` is null for a deletion.
pub fn foretell(attributes: &Attributes, object: &Value, answer: &mut Answer) {
    let mut keys = workloads_under(attributes);
    if keys.is_empty() {
        return;
    }
    if keys.len() > MAX_TRIED {
        let untried = count(keys.split_off(MAX_TRIED).len(), "further workload");
        answer.caveats.push(Caveat::Unchecked(format!("whether the Pods of {untried} would still be admitted")));
    }
    let before = attributes.server;
    let after = with_write(attributes, object);
    let mut untold = 0;
    for key in keys {
        let Some(workload) = stored_workload(before.store(), key) else { continue };
        let Some((trial, obstacle)) = new_obstacle(before, &after, workload) else { continue };
        if answer.forecasts.len() < MAX_TOLD {
            answer.forecasts.push(shut_out(attributes, &trial, &obstacle));
        } else {
            untold += 1;
        }
    }
    if untold > 0
        && let Some(last) = answer.forecasts.last_mut()
    {
        last.message += &format!(" It also affects {}.", count(untold, "other workload"));
    }
}

/// For the deletion of a Pod that a workload will try to replace.
pub fn foretell_comeback(attributes: &Attributes, pod: &Value, answer: &mut Answer) {
    let server = attributes.server;
    let store = server.store();
    let controller_of = |object: &Object| store.find_uid(&object.controller()?.uid);
    let Some((_, pod)) = pod["metadata"]["uid"].as_str().and_then(|uid| store.find_uid(uid)) else { return };
    let Some((key, owner)) = controller_of(pod) else { return };
    let Some(workload) = stored_workload(store, key).filter(|workload| workload.wanted(server) > 0) else { return };
    if pod.has_ended() || pod.is_terminating() {
        return;
    }
    if let Some(obstacle) = (Trial { server, workload, plan: Plan::COMEBACK }).obstacle() {
        let name = store.label(controller_of(owner).map_or(key, |(top, _)| top));
        let cause = obstacle.refusal.cause();
        let message = format!("A deleted Pod of {name} will not come back. Its replacement will be refused {cause}.");
        answer.forecasts.push(Forecast { is_refusal: true, message, ..Forecast::default() });
    }
}

fn stored_workload(store: &Store, key: Key) -> Option<Workload<'_>> {
    let identity = store.identity(key);
    let object = store.get(key)?;
    let is_workload = KINDS.iter().any(|kind| identity.kind.is(*kind)) && !object.is_ghost();
    if !is_workload || object.is_terminating() {
        return None;
    }
    Some(Workload { identity, object: &object.body, old: Some(&object.body) })
}

/// Those in the write's namespace, or in all of them, that no other workload speaks for.
fn workloads_under(attributes: &Attributes) -> Vec<Key> {
    let store = attributes.store();
    let identity = attributes.identity;
    let namespace = if identity.kind.is(NAMESPACE) { identity.name.as_str() } else { &*identity.namespace };
    let has_workload_above = |object: &Object| {
        let owner = object.controller().and_then(|owner| store.find_uid(&owner.uid));
        owner.is_some_and(|(key, _)| stored_workload(store, key).is_some())
    };
    let all = KINDS.into_iter().flat_map(|kind| store.all_of(kind));
    let in_reach = all.filter(|(key, _)| namespace.is_empty() || *store.identity(*key).namespace == *namespace);
    in_reach.filter(|(_, object)| !has_workload_above(object)).map(|(key, _)| key).collect()
}

fn with_write(attributes: &Attributes, object: &Value) -> ApiServer {
    let mut server = attributes.server.clone();
    let key = server.store.reserve(attributes.identity.clone());
    let next = if object.is_null() { None } else { Some(Object::new(object.clone(), Origin::Given)) };
    let write = server.store.put(key, next);
    ledger::note(&mut server.store, &write);
    server
}

/// What the write puts in the way of a replaced Pod, or else of a rollout.
fn new_obstacle<'a>(before: &ApiServer, after: &'a ApiServer, workload: Workload<'a>) -> Option<(Trial<'a>, Obstacle)> {
    if workload.wanted(after) == 0 {
        return None;
    }
    let of_pod = workload.try_pod(after)?;
    let mut plans = vec![Plan { old: workload.running(after).min(1), ..Plan::COMEBACK }];
    if workload.replaces_pods() {
        plans.push(workload.rollout(after));
    }
    let mut trials = plans.into_iter().map(|plan| Trial { server: after, workload, plan });
    let (trial, obstacle) = trials.find_map(|trial| Some((trial, trial.obstacle_in(&of_pod)?)))?;
    let earlier = Trial { server: before, ..trial }.obstacle();
    if earlier.is_some_and(|earlier| earlier.refusal.by == obstacle.refusal.by) {
        return None;
    }
    Some((trial, obstacle))
}

fn shut_out(attributes: &Attributes, trial: &Trial, obstacle: &Obstacle) -> Forecast {
    let workload = trial.workload.identity.label();
    let cause = obstacle.refusal.cause();
    let mut message = if trial.workload.is(CRON_JOB) {
        format!("This is accepted, but the next Pods of {workload} will be refused {cause}.")
    } else if trial.plan.new > 1 || trial.plan.unavailable == 0 {
        format!("This is accepted, but the next rollout of {workload} will stall. Its Pods will be refused {cause}.")
    } else {
        format!(
            "This is accepted, but the Pods of {workload} would not come back. Those that run now stay, and their \
             replacements will be refused {cause}."
        )
    };
    if let Some(mend) = trial.tried_mend(obstacle) {
        message += &trial.follow_up(&mend);
    }
    let is_quota = attributes.identity.kind.is(RESOURCE_QUOTA);
    let mend = if is_quota && obstacle.refusal.by == attributes.identity.label() { raised(obstacle) } else { None };
    let path = if attributes.identity.kind.is(NAMESPACE) { Path::of(&["metadata", "labels"]) } else { Path::root() };
    Forecast { is_refusal: true, message, path, mend, follow_up: String::new() }
}

/// The workaround for a lack of room, as a mend of the quota that is being written.
fn raised(obstacle: &Obstacle) -> Option<Mend> {
    let hard = get(obstacle.refusal.workaround.as_ref()?.patch.as_ref()?, "spec.hard");
    let fields = entries_of(hard).map(|(name, amount)| (Path::of(&["spec", "hard", name]), amount.clone())).collect();
    Some(Mend { label: "Leave room for it".into(), fields })
}
