//! The scheduler: it deals new Pods out to the nodes that fit, in turn.

use super::action::{Action, Actor};
use super::cache::{Cache, Nodes, is_selected, node_of, pasted_node, tolerates, untolerated_taint};
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use super::taints::UNSCHEDULABLE;
use super::volumes::placing::PodClaims;
use crate::apiserver::{Edit, Event, Key, Object, Store, Write};
use crate::schema::kinds::{CLAIM, NODE, POD, STORAGE_CLASS, VOLUME};
use crate::value::items_of;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

pub static SCHEDULER: Actor =
    Actor { name: "scheduler", user: "system:kube-scheduler", field_manager: "kube-scheduler", is_workload: true };

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    /// The place of the node that is asked first for the next Pod.
    turn: usize,
    /// The Pods that no node has taken so far.
    unplaced: BTreeSet<Key>,
    /// A node, a class or a free volume has changed, so those deserve another look.
    has_news: bool,
}

impl Controller for Scheduler {
    fn actor(&self) -> &'static Actor {
        &SCHEDULER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(POD) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if write.after.is_none() {
            self.unplaced.remove(&write.key);
        }
        let kind = &write.identity.kind;
        let is_free_volume =
            kind.is(VOLUME) && write.after.as_ref().is_some_and(|volume| volume.phase() == "Available");
        self.has_news |= kind.is(NODE) || kind.is(STORAGE_CLASS) || is_free_volume;
        if kind.is(CLAIM) {
            context.queue.add_all(context.store.pods_naming(write.key).map(|(pod, _)| pod));
        }
    }

    /// A round ends with a write to a claim or a volume, which the next Pod has to see.
    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        if std::mem::take(&mut self.has_news) {
            context.queue.add_all(self.unplaced.iter().copied());
        }
        let mut actions = Vec::new();
        let mut next = Some(context.queue.pop()?);
        while let Some(key) = next {
            actions.extend(self.schedule(context.store, context.cache, key, context.now));
            let wrote_elsewhere = actions.last().is_some_and(|action: &Action| action.key != action.owner);
            next = if wrote_elsewhere { None } else { context.queue.pop() };
        }
        Some(actions)
    }
}

impl Scheduler {
    fn schedule(&mut self, store: &Store, cache: &Cache, key: Key, now: i64) -> Option<Action> {
        let pod = store.get(key).filter(|pod| awaits_node(pod))?;
        let nodes = &cache.nodes;
        let claims = match PodClaims::of(store, cache, &store.identity(key).namespace, pod) {
            Ok(claims) => claims,
            Err(why) => {
                let message = format!("0/{} nodes are available: {why}. not found", nodes.names().len());
                return self.leave_pending(key, pod, message, "one of its claims is missing or not bound", now);
            }
        };
        let objection = |name: &str| objection(store, nodes, name, pod).or_else(|| claims.objection(name));
        let Some(position) = self.choose_node(nodes, pod, &objection) else {
            let why = "each node is down, cordoned, tainted, not selected or out of its volumes' reach";
            return self.leave_pending(key, pod, why_unschedulable(nodes, &objection), why, now);
        };
        // A Pod that was pasted as unschedulable, and that would fit here, lacks something that the paste does not show.
        if is_marked(pod) && !self.unplaced.contains(&key) {
            return None;
        }
        if !claims.are_all_bound() {
            return claims.start_binding(key, &nodes.names()[position]);
        }
        Some(self.bind(store, nodes, key, position))
    }

    /// For a Pod that is known to run, whatever its claims look like.
    pub fn place(&mut self, store: &Store, nodes: &Nodes, key: Key) -> Option<Action> {
        let pod = store.get(key).filter(|pod| awaits_node(pod))?;
        let position = self.choose_node(nodes, pod, &|name| objection(store, nodes, name, pod))?;
        Some(self.bind(store, nodes, key, position))
    }

    fn bind(&mut self, store: &Store, nodes: &Nodes, key: Key, position: usize) -> Action {
        self.turn = position + 1;
        self.unplaced.remove(&key);
        let node = &nodes.names()[position];
        let identity = store.identity(key);
        let message = format!("Successfully assigned {}/{} to {node}", identity.namespace, identity.name);
        let bind = Action::new(key, Edit::Bind(node.clone()), |step| {
            format!("Places {} on {}, which is taken to have room.", step.object(), step.node())
        });
        bind.with_event(Event::normal("Scheduled", message))
    }

    fn leave_pending(
        &mut self,
        key: Key,
        pod: &Object,
        message: String,
        why: &'static str,
        now: i64,
    ) -> Option<Action> {
        self.unplaced.insert(key);
        if is_marked(pod) {
            return None;
        }
        let mut conditions = Conditions::of_pod(pod, now);
        conditions.set("PodScheduled", "False", "Unschedulable", &message);
        let mark = Action::new(key, conditions.into_edit(), move |step| {
            format!("Leaves {} Pending, because {why}.", step.object())
        });
        Some(mark.with_event(Event::warning("FailedScheduling", message)))
    }

    fn choose_node(&self, nodes: &Nodes, pod: &Object, objection: Objection) -> Option<usize> {
        let pinned = node_of(pod);
        if !pinned.is_empty() {
            return nodes.position(pinned);
        }
        let names = nodes.names();
        let mut positions = (self.turn..self.turn + names.len()).map(|turn| turn % names.len());
        positions.find(|position| objection(&names[*position]).is_none())
    }
}

/// Why the node of a name does not take the Pod.
type Objection<'a> = &'a dyn Fn(&str) -> Option<&'static str>;

fn is_marked(pod: &Object) -> bool {
    pod.condition("PodScheduled")["reason"] == "Unschedulable"
}

fn awaits_node(pod: &Object) -> bool {
    let spec = &pod.body["spec"];
    pod.node_name().is_empty()
        && !pod.is_terminating()
        && !pod.has_ended()
        && spec["schedulerName"].as_str().is_none_or(|name| name == "default-scheduler")
        && items_of(&spec["schedulingGates"]).is_empty()
        && spec["containers"].is_array()
}

/// Why a node does not take a Pod, by the first of the scheduler's filters that fails.
fn objection(store: &Store, nodes: &Nodes, name: &str, pod: &Object) -> Option<&'static str> {
    const TAINTED: &str = "node(s) had untolerated taint(s)";
    if nodes.down.contains(name) {
        return Some(TAINTED);
    }
    let node = pasted_node(store, name)?;
    let spec = &pod.body["spec"];
    let cordon = json!({"effect": "NoSchedule", "key": UNSCHEDULABLE});
    if node.body["spec"]["unschedulable"] == true
        && !items_of(&spec["tolerations"]).iter().any(|toleration| tolerates(toleration, &cordon))
    {
        Some("node(s) were unschedulable")
    } else if untolerated_taint(node, spec, &["NoSchedule", "NoExecute"]).is_some() {
        Some(TAINTED)
    } else if !is_selected(node, spec) {
        Some("node(s) didn't match Pod's node affinity/selector")
    } else {
        None
    }
}

fn why_unschedulable(nodes: &Nodes, objection: Objection) -> String {
    let total = nodes.names().len();
    if total == 0 {
        return "no nodes available to schedule pods".into();
    }
    let mut counts = BTreeMap::new();
    for name in nodes.names() {
        let why = objection(name).unwrap_or("node(s) didn't satisfy plugin(s) [NodeAffinity]");
        *counts.entry(why).or_insert(0) += 1;
    }
    let reasons: BTreeSet<String> = counts.iter().map(|(why, count)| format!("{count} {why}")).collect();
    format!(
        "0/{total} nodes are available: {}. no new claims to deallocate, preemption: 0/{total} nodes are available: \
         {total} Preemption is not helpful for scheduling.",
        Vec::from_iter(reasons).join(", ")
    )
}
