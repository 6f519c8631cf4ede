//! The disruption controller: it works out how many Pods each PodDisruptionBudget lets go.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use super::words::Wording;
use crate::apiserver::{Edit, Key, Object, Store, Write};
use crate::report::count;
use crate::schema::kinds::{BUDGET, DEPLOYMENT};
use crate::server::scale_of;
use crate::server::validation::formats::{Rounding, share_of};
use crate::value::edit::{get, put};
use crate::value::{Value, entries_of};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

static DISRUPTION_CONTROLLER: Actor = Actor {
    name: "disruption controller",
    user: "system:serviceaccount:kube-system:disruption-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

const ALLOWED: &str = "DisruptionAllowed";

#[derive(Clone, Debug, Default)]
pub struct DisruptionController {
    /// By budget. They are kept up to date Pod by Pod, since a drain asks after every eviction.
    tallies: BTreeMap<Key, Tally>,
}

#[derive(Clone, Debug, Default)]
struct Tally {
    pods: BTreeSet<Key>,
    healthy: BTreeSet<Key>,
    /// By the uid of their controller.
    controlled: BTreeMap<Arc<str>, BTreeSet<Key>>,
    /// What a pasted status counts beyond the Pods here.
    unpasted: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
struct Counts {
    expected: i64,
    healthy: i64,
}

impl Controller for DisruptionController {
    fn actor(&self) -> &'static Actor {
        &DISRUPTION_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(BUDGET) {
            context.queue.add_report(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if write.identity.kind.is(BUDGET) {
            let [before, after] = [&write.before, &write.after]
                .map(|version| version.as_ref().map(|budget| get(&budget.body, "spec.selector")));
            if before != after {
                self.tallies.remove(&write.key);
            }
        }
        for budget in context.cache.selections.touched_by(context.store, write, BUDGET) {
            context.queue.add_report(budget);
            let Some(tally) = self.tallies.get_mut(&budget) else { continue };
            if let Some(old) = &write.before {
                tally.remove(write.key, old);
            }
            if let Some(new) = write.after.as_ref().filter(|pod| context.cache.selections.selects(budget, pod)) {
                tally.add(write.key, new);
            }
        }
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let store = context.store;
        let budget = store.get(key).filter(|budget| !budget.is_ghost() && store.stranded(key).is_none())?;
        let tally = self.tallies.entry(key).or_insert_with(|| Tally::of(context, key, budget));
        let status = status(budget, tally.counts(store, &budget.body["spec"]), context.now);
        let is_current = entries_of(&status).all(|(field, value)| budget.body["status"][field] == *value);
        (!is_current).then(|| Action::new(key, Edit::Status(status), sentence))
    }
}

impl Tally {
    fn of(context: &Context, key: Key, budget: &Object) -> Self {
        let store = context.store;
        let mut tally = Self::default();
        for (pod_key, pod) in context.cache.selections.pods_of(store, key) {
            tally.add(pod_key, pod);
        }
        if !store.is_complete() && !store.was_changed(key) {
            let seen = tally.counts(store, &budget.body["spec"]).unwrap_or_default();
            let beyond = |field: &str, seen: i64| (budget.body["status"][field].as_i64().unwrap_or(0) - seen).max(0);
            tally.unpasted = Counts {
                expected: beyond("expectedPods", seen.expected),
                healthy: beyond("currentHealthy", seen.healthy),
            };
        }
        tally
    }

    fn add(&mut self, key: Key, pod: &Object) {
        self.pods.insert(key);
        if pod.is_ready() && !pod.is_terminating() {
            self.healthy.insert(key);
        }
        if let Some(controller) = pod.controller() {
            self.controlled.entry(controller.uid.clone()).or_default().insert(key);
        }
    }

    fn remove(&mut self, key: Key, pod: &Object) {
        self.pods.remove(&key);
        self.healthy.remove(&key);
        if let Some(pods) = pod.controller().and_then(|controller| self.controlled.get_mut(&controller.uid)) {
            pods.remove(&key);
        }
    }

    /// The error is the controller's message.
    fn counts(&self, store: &Store, spec: &Value) -> Result<Counts, String> {
        let counts_pods = spec["maxUnavailable"].is_null() && spec["minAvailable"].is_number();
        let expected = match () {
            () if counts_pods => self.pods.len() as i64,
            () if spec["maxUnavailable"].is_null() && spec["minAvailable"].is_null() => 0,
            () => self.replicas(store)?,
        };
        Ok(Counts {
            expected: expected + self.unpasted.expected,
            healthy: self.healthy.len() as i64 + self.unpasted.healthy,
        })
    }

    /// What the workloads of the Pods ask for. Of one that is not pasted, its Pods are counted.
    fn replicas(&self, store: &Store) -> Result<i64, String> {
        let mut scales = BTreeMap::new();
        for (uid, pods) in self.controlled.iter().filter(|(_, pods)| !pods.is_empty()) {
            let Some((key, workload)) = scaled_workload(store, uid) else { continue };
            let kind = &store.identity(key).kind;
            let definition = store.definition(kind, &kind.api_version);
            let replicas = match scale_of(store.release(), &workload.body, definition.as_deref()) {
                _ if workload.is_ghost() => pods.len() as i64,
                Some(scale) => scale["spec"]["replicas"].as_i64().unwrap_or(0),
                None => {
                    return Err(format!("{}.{} does not implement the scale subresource", kind.plural, kind.group()));
                }
            };
            scales.insert(key, replicas);
        }
        Ok(scales.values().sum())
    }
}

/// The controller with this uid or, for a ReplicaSet, its Deployment.
pub fn scaled_workload<'a>(store: &'a Store, uid: &str) -> Option<(Key, &'a Arc<Object>)> {
    let (key, workload) = store.find_uid(uid)?;
    let above = workload.controller().and_then(|owner| store.find_uid(&owner.uid));
    let deployment = above.filter(|(key, object)| store.identity(*key).kind.is(DEPLOYMENT) && !object.is_ghost());
    deployment.or(Some((key, workload)))
}

/// How many of the expected Pods have to stay ready.
pub fn desired_healthy(spec: &Value, expected: i64) -> i64 {
    match &spec["maxUnavailable"] {
        Value::Null => share_of(&spec["minAvailable"], expected, Rounding::Up),
        most => (expected - share_of(most, expected, Rounding::Up)).max(0),
    }
}

fn status(budget: &Object, counts: Result<Counts, String>, now: i64) -> Value {
    let mut conditions = Conditions::of(budget, now);
    let generation = get(&budget.body, "metadata.generation");
    let mut status = match counts {
        Ok(Counts { expected, healthy }) => {
            let desired = desired_healthy(&budget.body["spec"], expected);
            let allowed = if expected > 0 { (healthy - desired).max(0) } else { 0 };
            let (holds, reason) = if allowed > 0 { ("True", "SufficientPods") } else { ("False", "InsufficientPods") };
            conditions.set(ALLOWED, holds, reason, "");
            json!({
                "currentHealthy": healthy,
                "desiredHealthy": desired,
                "disruptedPods": null,
                "disruptionsAllowed": allowed,
                "expectedPods": expected,
                "observedGeneration": generation,
            })
        }
        Err(why) => {
            conditions.set(ALLOWED, "False", "SyncFailed", &why);
            json!({"disruptionsAllowed": 0})
        }
    };
    for condition in conditions.list.iter_mut().filter(|condition| condition["type"] == ALLOWED) {
        put(condition, "message", condition["message"].as_str().unwrap_or_default().to_string().into());
        put(condition, "observedGeneration", generation.clone());
    }
    put(&mut status, "conditions", conditions.list.into());
    status
}

fn sentence(step: &Wording) -> String {
    let status = step.after().map_or(&Value::Null, |budget| &budget.body["status"]);
    let number = |field: &str| status[field].as_u64().unwrap_or(0) as usize;
    format!(
        "Sets {} to allow {}, because it needs {} and has {}.",
        step.object(),
        count(number("disruptionsAllowed"), "eviction"),
        count(number("desiredHealthy"), "ready Pod"),
        number("currentHealthy")
    )
}
