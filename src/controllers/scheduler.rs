//! The scheduler: it deals new Pods out to the nodes that fit, in turn.

use super::action::{Action, Actor};
use super::cache::{Nodes, is_selected, node_of, pasted_node, untolerated_taint};
use super::conditions::Conditions;
use super::controller::{Context, Controller};
use crate::apiserver::{Edit, Event, Key, Object, Store, Write};
use crate::schema::kinds::{NODE, POD};
use crate::value::items_of;
use std::collections::{BTreeMap, BTreeSet};

pub static SCHEDULER: Actor =
    Actor { name: "scheduler", user: "system:kube-scheduler", field_manager: "kube-scheduler", is_workload: true };

#[derive(Clone, Debug, Default)]
pub struct Scheduler {
    /// The place of the node that is asked first for the next Pod.
    turn: usize,
    /// The Pods that no node has taken so far.
    unplaced: BTreeSet<Key>,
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
        if write.identity.kind.is(NODE) {
            context.queue.add_all(self.unplaced.iter().copied());
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let pods = context.queue.take()?;
        let schedule = |key| self.schedule(context.store, &context.cache.nodes, key, context.now);
        Some(pods.into_iter().filter_map(schedule).collect())
    }
}

impl Scheduler {
    pub fn schedule(&mut self, store: &Store, nodes: &Nodes, key: Key, now: i64) -> Option<Action> {
        let pod = store.get(key).filter(|pod| awaits_node(pod))?;
        let is_marked = pod.condition("PodScheduled")["reason"] == "Unschedulable";
        // A Pod that was pasted as unschedulable lacks something that the paste does not show.
        if is_marked && !self.unplaced.contains(&key) {
            return None;
        }
        if let Some(position) = self.choose_node(store, nodes, pod) {
            self.turn = position + 1;
            let node = &nodes.names()[position];
            let identity = store.identity(key);
            let message = format!("Successfully assigned {}/{} to {node}", identity.namespace, identity.name);
            let bind = Action::new(key, Edit::Bind(node.clone()), |step| {
                format!("Places {} on {}, which is taken to have room.", step.object(), step.node())
            });
            return Some(bind.with_event(Event::normal("Scheduled", message)));
        }
        self.unplaced.insert(key);
        if is_marked {
            return None;
        }
        let mut conditions = Conditions::of(pod, now);
        let message = why_unschedulable(store, nodes, pod);
        conditions.set("PodScheduled", "False", "Unschedulable", &message);
        let mark = Action::new(key, conditions.into_edit(), |step| {
            format!("Leaves {} Pending, because each node is down, cordoned, tainted or not selected.", step.object())
        });
        Some(mark.with_event(Event::warning("FailedScheduling", message)))
    }

    fn choose_node(&self, store: &Store, nodes: &Nodes, pod: &Object) -> Option<usize> {
        let pinned = node_of(pod);
        if !pinned.is_empty() {
            return nodes.position(pinned);
        }
        let names = nodes.names();
        let mut positions = (self.turn..self.turn + names.len()).map(|turn| turn % names.len());
        positions.find(|position| objection(store, nodes, &names[*position], pod).is_none())
    }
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
    if node.body["spec"]["unschedulable"] == true {
        Some("node(s) were unschedulable")
    } else if untolerated_taint(node, spec, &["NoSchedule", "NoExecute"]).is_some() {
        Some(TAINTED)
    } else if !is_selected(node, spec) {
        Some("node(s) didn't match Pod's node affinity/selector")
    } else {
        None
    }
}

fn why_unschedulable(store: &Store, nodes: &Nodes, pod: &Object) -> String {
    let total = nodes.names().len();
    if total == 0 {
        return "no nodes available to schedule pods".into();
    }
    let mut counts = BTreeMap::new();
    for name in nodes.names() {
        let why = objection(store, nodes, name, pod).unwrap_or("node(s) didn't satisfy plugin(s) [NodeAffinity]");
        *counts.entry(why).or_insert(0) += 1;
    }
    let reasons: BTreeSet<String> = counts.iter().map(|(why, count)| format!("{count} {why}")).collect();
    format!(
        "0/{total} nodes are available: {}. no new claims to deallocate, preemption: 0/{total} nodes are available: \
         {total} Preemption is not helpful for scheduling.",
        Vec::from_iter(reasons).join(", ")
    )
}
