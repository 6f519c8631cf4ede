//! The StatefulSet controller: one Pod for each ordinal, created upwards, and deleted and updated downwards.

mod claims;

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::{Member, State, count, ordinal};
use super::controller::{Context, Controller};
use super::template::{REVISION_HASH, set_label};
use super::workload::revisions::{self, Revision};
use super::workload::{Adoption, BURST, Watch, Workload, unless_zero};
use crate::apiserver::names::hash_of;
use crate::apiserver::{Key, Write};
use crate::schema::Gate;
use crate::schema::kinds::{CLAIM, POD, REPLICA_SET, STATEFUL_SET};
use crate::server::validation::formats::Rounding;
use crate::value::Value;
use crate::value::edit::set;
use serde_json::json;
use std::collections::HashMap;
use std::ops::Range;

pub static STATEFUL_SET_CONTROLLER: Actor = Actor {
    name: "StatefulSet controller",
    user: "system:serviceaccount:kube-system:statefulset-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

static ADOPTION: Adoption = Adoption {
    kind: STATEFUL_SET,
    looks_at: |identity, _| !identity.kind.is(REPLICA_SET),
    accepts_name: |set, dependent| !dependent.kind.is(POD) || ordinal(&set.name, &dependent.name).is_some(),
};

#[derive(Clone, Debug, Default)]
pub struct StatefulSetController {
    watch: Watch,
    /// Up to which ordinal each set's claims have been checked since a user last wrote.
    checked: HashMap<Key, i64>,
}

impl Controller for StatefulSetController {
    fn actor(&self) -> &'static Actor {
        &STATEFUL_SET_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        self.watch.wake(context, &ADOPTION, key);
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.watch.observe(context, &ADOPTION, write);
        let (Some(removed), None) = (&write.before, &write.after) else { return };
        let kind = &write.identity.kind;
        // Its name may be one that a StatefulSet waits for.
        if kind.is(CLAIM) || (kind.is(POD) && removed.controller().is_none()) {
            for (key, _) in context.store.all_of(STATEFUL_SET) {
                self.wake(context, key);
            }
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        self.watch.plan(context, &ADOPTION, &mut |set| plan(set, self.checked.entry(set.key).or_default()))
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        Watch::report(context, key, &mut status)
    }

    fn restart(&mut self, _context: &mut Context) {
        self.watch.restart();
        self.checked.clear();
    }
}

/// The claims of the ordinals below `checked` are known to have the right owners, which spares a look at each.
pub fn plan(set: &Workload, checked: &mut i64) -> Vec<Action> {
    if set.object.is_terminating() {
        return Vec::new();
    }
    let history = revisions::history(set);
    let Some(update) = revisions::latest(set, &history) else { return vec![revisions::make_latest(set, &history)] };
    let current = current_revision(set, &history).unwrap_or(update);
    let start = set.number("ordinals.start", 0);
    let pass = Pass {
        set,
        ordinals: start..start + set.number("replicas", 1),
        is_ordered: set.spec["podManagementPolicy"] != "Parallel",
        current,
        update,
    };
    let actions = pass.fill(checked).or_else(|| pass.shrink()).unwrap_or_else(|| pass.roll());
    if actions.is_empty() {
        return revisions::trim(set, &history, &[current.key, update.key]);
    }
    actions
}

fn current_revision<'a>(set: &Workload, history: &[Revision<'a>]) -> Option<Revision<'a>> {
    history.iter().find(|revision| set.status["currentRevision"] == revision.label).copied()
}

fn updates_on_delete(set: &Workload) -> bool {
    set.spec["updateStrategy"]["type"] == "OnDelete"
}

/// One look at a set, in stages. A stage gives `Some` to end the pass, with no writes if it has to wait.
struct Pass<'a> {
    set: &'a Workload<'a>,
    ordinals: Range<i64>,
    is_ordered: bool,
    current: Revision<'a>,
    update: Revision<'a>,
}

impl Pass<'_> {
    /// Sees to it that each ordinal has a Pod.
    fn fill(&self, checked: &mut i64) -> Option<Vec<Action>> {
        let mut pods = self.set.pods().iter().skip_while(|pod| pod.order < self.ordinals.start).peekable();
        let mut actions = Vec::new();
        let mut is_waiting = false;
        for ordinal in self.ordinals.clone() {
            match pods.next_if(|pod| pod.order == ordinal) {
                None => actions.extend(self.create(ordinal)),
                Some(pod) if pod.state == State::Ended => actions.push(self.set.delete_ended(pod)),
                Some(pod) if pod.state == State::Leaving || (self.is_ordered && !pod.is_ready()) => {}
                Some(_) if ordinal < *checked => continue,
                Some(pod) => {
                    actions.extend(claims::set_owners(self.set, pod.key, claims::owner_while_wanted(self.set)));
                    if actions.is_empty() && !is_waiting {
                        *checked = ordinal + 1;
                    }
                    continue;
                }
            }
            is_waiting = true;
            if self.is_ordered || actions.len() >= BURST {
                break;
            }
        }
        // In parallel, what is missing holds up neither scaling down nor an update.
        let ends_pass = !actions.is_empty() || (is_waiting && self.is_ordered);
        ends_pass.then_some(actions)
    }

    fn create(&self, ordinal: i64) -> Vec<Action> {
        let name = format!("{}-{ordinal}", self.set.identity().name);
        let Some(mut actions) = claims::create(self.set, &name) else { return Vec::new() };
        let revision = if ordinal < self.first_updated() { self.current } else { self.update };
        let mut pod = self.set.pod(revision.template, &name);
        set_label(&mut pod, "apps.kubernetes.io/pod-index", &ordinal.to_string());
        set_label(&mut pod, REVISION_HASH, revision.label);
        set_label(&mut pod, "statefulset.kubernetes.io/pod-name", &name);
        set(&mut pod, "spec.hostname", name.as_str());
        set(&mut pod, "spec.subdomain", self.set.spec["serviceName"].clone());
        set(&mut pod, "spec.volumes", claims::volumes(self.set, &name, &revision.template["spec"]["volumes"]));
        actions.push(if revision.key == self.update.key {
            self.set.create(pod, |step| step.creates(&format!("{} has no Pod with that number", step.owner())))
        } else {
            self.set.create(pod, |step| {
                let pod = step.object();
                format!("Creates {pod} from the old template, because the update of {} stops above it.", step.owner())
            })
        });
        actions
    }

    /// A new Pod with a lower ordinal gets the old template.
    fn first_updated(&self) -> i64 {
        if !self.set.spec["updateStrategy"]["rollingUpdate"].is_null() {
            return self.partition();
        }
        if updates_on_delete(self.set) {
            return self.ordinals.start;
        }
        let old = hash_of(self.current.label);
        self.ordinals.start + count(self.set.pods(), |pod| pod.is_active() && pod.revision == old)
    }

    /// The lowest ordinal that an update reaches.
    fn partition(&self) -> i64 {
        self.ordinals.start + self.set.number("updateStrategy.rollingUpdate.partition", 0)
    }

    /// Deletes the Pods beyond the ordinals.
    fn shrink(&self) -> Option<Vec<Action>> {
        let pods = self.set.pods();
        let mut surplus = pods.iter().rev().filter(|pod| pod.order >= 0 && !self.ordinals.contains(&pod.order));
        if !self.is_ordered {
            let actions: Vec<Action> =
                surplus.filter(|pod| !pod.is_terminating()).flat_map(|pod| self.remove(pod)).collect();
            return if actions.is_empty() { None } else { Some(actions) };
        }
        let highest = surplus.next()?;
        let is_first_unready = pods.iter().find(|pod| !pod.is_ready()).is_some_and(|pod| pod.key == highest.key);
        let is_due = !highest.is_terminating() && (highest.is_ready() || is_first_unready);
        Some(if is_due { self.remove(highest) } else { Vec::new() })
    }

    fn remove(&self, pod: &Member) -> Vec<Action> {
        let mut actions = claims::set_owners(self.set, pod.key, claims::owner_once_surplus(self.set, pod.key));
        actions.push(
            self.set.delete(pod.key, |step| {
                step.deletes(&format!("its number is beyond the replicas of {}", step.owner()))
            }),
        );
        actions
    }

    /// Deletes the highest Pod with an old template, once all above it are ready.
    fn roll(&self) -> Vec<Action> {
        if updates_on_delete(self.set) {
            return Vec::new();
        }
        if self.set.store.release().is_on(Gate::MaxUnavailableStatefulSet) {
            return self.roll_several();
        }
        let mut pods = self.set.pods().iter().rev().skip_while(|pod| pod.order >= self.ordinals.end);
        let wanted = hash_of(self.update.label);
        for ordinal in (self.partition()..self.ordinals.end).rev() {
            let Some(pod) = pods.next().filter(|pod| pod.order == ordinal) else { break };
            if pod.revision != wanted && pod.is_active() {
                return vec![self.set.delete_outdated(pod)];
            }
            if !pod.is_ready() {
                break;
            }
        }
        Vec::new()
    }

    /// Deletes the old Pods that are not ready, and of the others the highest, as many as `maxUnavailable` allows.
    fn roll_several(&self) -> Vec<Action> {
        let replicas = self.ordinals.end - self.ordinals.start;
        let allowed = self.set.share("updateStrategy.rollingUpdate.maxUnavailable", replicas, Rounding::Down).max(1);
        let ready = count(self.set.pods(), |pod| pod.is_ready() && self.ordinals.contains(&pod.order));
        let mut spare = allowed - (replicas - ready);
        let reached = self.partition()..self.ordinals.end;
        let wanted = hash_of(self.update.label);
        let is_outdated = |pod: &&Member| reached.contains(&pod.order) && pod.revision != wanted && pod.is_active();
        let mut actions = Vec::new();
        for pod in self.set.pods().iter().rev().filter(is_outdated) {
            if !pod.is_ready() || spare > 0 {
                spare -= i64::from(pod.is_ready());
                actions.push(self.set.delete_outdated(pod));
            }
        }
        actions
    }
}

fn status(set: &Workload) -> Value {
    let history = revisions::history(set);
    let Some(update) = revisions::latest(set, &history) else { return Value::Null };
    let pods = set.pods();
    let pods_of = |revision: Revision| {
        let hash = hash_of(revision.label);
        count(pods, |pod| pod.revision == hash && !pod.is_terminating())
    };
    let replicas = pods.len() as i64;
    let ready = count(pods, Member::is_ready);
    let updated = pods_of(update);
    let wanted = set.number("replicas", 1);
    let is_update_over = !updates_on_delete(set) && updated == wanted && ready == wanted && replicas == wanted;
    let current = if is_update_over { update } else { current_revision(set, &history).unwrap_or(update) };
    json!({
        "availableReplicas": ready,
        "collisionCount": set.status["collisionCount"].as_i64().unwrap_or(0),
        "currentReplicas": unless_zero(pods_of(current)),
        "currentRevision": current.label,
        "observedGeneration": set.object.lifecycle.generation,
        "readyReplicas": unless_zero(ready),
        "replicas": replicas,
        "updateRevision": update.label,
        "updatedReplicas": unless_zero(updated),
    })
}
