//! The DaemonSet controller: one Pod on each node that fits.

mod placement;

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::{Member, NODE_TERMS, State};
use super::controller::{Context, Controller};
use super::template::{REVISION_HASH, set_label};
use super::words::Wording;
use super::workload::revisions::{self, Revision};
use super::workload::{Adoption, Watch, Workload, unless_zero};
use crate::apiserver::names::hash_of;
use crate::apiserver::{Key, Object, Write};
use crate::schema::kinds::{DAEMON_SET, NODE, POD, REPLICA_SET};
use crate::server::validation::formats::Rounding;
use crate::value::edit::{include, set};
use crate::value::{Value, sort_by, text_of};
use placement::{Node, Placement};
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;

pub const GENERATION: &str = "deprecated.daemonset.template.generation";
pub const GENERATION_LABEL: &str = "pod-template-generation";

/// The node's troubles that a daemon puts up with, and the effect of their taints.
const TOLERATED: [(&str, &str); 6] = [
    ("not-ready", "NoExecute"),
    ("unreachable", "NoExecute"),
    ("disk-pressure", "NoSchedule"),
    ("memory-pressure", "NoSchedule"),
    ("pid-pressure", "NoSchedule"),
    ("unschedulable", "NoSchedule"),
];

pub static DAEMON_SET_CONTROLLER: Actor = Actor {
    name: "DaemonSet controller",
    user: "system:serviceaccount:kube-system:daemon-set-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

static ADOPTION: Adoption =
    Adoption { kind: DAEMON_SET, looks_at: |identity, _| !identity.kind.is(REPLICA_SET), accepts_name: |_, _| true };

#[derive(Clone, Debug, Default)]
pub struct DaemonSetController {
    watch: Watch,
    /// By the DaemonSet's uid. One is dropped when a Node or the DaemonSet's template changes.
    placements: HashMap<Arc<str>, Placement>,
}

impl Controller for DaemonSetController {
    fn actor(&self) -> &'static Actor {
        &DAEMON_SET_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        self.watch.wake(context, &ADOPTION, key);
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.watch.observe(context, &ADOPTION, write);
        let kind = &write.identity.kind;
        if kind.is(POD) {
            self.observe_pod(context, write);
        } else if kind.is(NODE) {
            self.placements.clear();
            for (key, _) in context.store.all_of(DAEMON_SET) {
                self.wake(context, key);
            }
        } else if kind.is(DAEMON_SET)
            && let Some(before) = &write.before
        {
            let template = &before.body["spec"]["template"];
            if write.after.as_ref().is_none_or(|after| after.body["spec"]["template"] != *template) {
                self.placements.remove(&before.uid);
            }
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let placements = &mut self.placements;
        self.watch.plan(context, &ADOPTION, &mut |daemon_set| plan_with(daemon_set, placements))
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        Watch::report(context, key, &mut |daemon_set| status(daemon_set, &mut self.placements))
    }

    fn restart(&mut self, _context: &mut Context) {
        self.watch.restart();
    }
}

impl DaemonSetController {
    fn observe_pod(&mut self, context: &Context, write: &Write) {
        let nodes = &context.cache.nodes;
        if let Some(pod) = &write.before
            && let Some(placement) = self.placement_with(pod)
        {
            placement.remove(nodes, pod, write.key);
        }
        if let Some(pod) = &write.after
            && let Some(placement) = self.placement_with(pod)
        {
            placement.add(nodes, pod, Member::of(write.key, &write.identity, pod));
        }
    }

    fn placement_with(&mut self, pod: &Object) -> Option<&mut Placement> {
        self.placements.get_mut(&pod.controller()?.uid)
    }
}

fn placement_of<'a>(
    daemon_set: &Workload,
    update: Revision,
    placements: &'a mut HashMap<Arc<str>, Placement>,
) -> &'a Placement {
    let revision = hash_of(update.label);
    let work_out = || Placement::of(daemon_set, &tolerant_spec(daemon_set), revision);
    let placement = placements.entry(daemon_set.object.uid.clone()).or_insert_with(work_out);
    if placement.revision != revision {
        *placement = work_out();
    }
    placement
}

fn tolerant_spec(daemon_set: &Workload) -> Value {
    let mut spec = daemon_set.spec["template"]["spec"].clone();
    let mut tolerated = TOLERATED.to_vec();
    if spec["hostNetwork"] == true {
        tolerated.push(("network-unavailable", "NoSchedule"));
    }
    for (trouble, effect) in tolerated {
        let key = format!("node.kubernetes.io/{trouble}");
        include(&mut spec, "tolerations", json!({"effect": effect, "key": key, "operator": "Exists"}));
    }
    spec
}

/// What the controller would do next, worked out afresh.
pub fn plan(daemon_set: &Workload) -> Vec<Action> {
    plan_with(daemon_set, &mut HashMap::new())
}

fn plan_with(daemon_set: &Workload, placements: &mut HashMap<Arc<str>, Placement>) -> Vec<Action> {
    if daemon_set.object.is_terminating() {
        return Vec::new();
    }
    let history = revisions::history(daemon_set);
    let Some(update) = revisions::latest(daemon_set, &history) else {
        return vec![revisions::make_latest(daemon_set, &history)];
    };
    let placement = placement_of(daemon_set, update, placements);
    let is_rolling = daemon_set.spec["updateStrategy"]["type"] != "OnDelete";
    let max_surge = daemon_set.share("updateStrategy.rollingUpdate.maxSurge", placement.desired, Rounding::Up);
    let mut pass = Pass {
        daemon_set,
        placement,
        update,
        max_surge: if is_rolling { max_surge } else { 0 },
        names: &mut daemon_set.pod_names(daemon_set.pod_prefix()),
        actions: Vec::new(),
    };
    pass.place();
    if pass.actions.is_empty() && is_rolling {
        pass.roll();
    }
    if pass.actions.is_empty() {
        return revisions::trim(daemon_set, &history, &[update.key]);
    }
    pass.actions
}

/// One look at a DaemonSet.
struct Pass<'a> {
    daemon_set: &'a Workload<'a>,
    placement: &'a Placement,
    update: Revision<'a>,
    max_surge: i64,
    names: &'a mut dyn Iterator<Item = String>,
    actions: Vec<Action>,
}

impl Pass<'_> {
    fn surges(&self) -> bool {
        self.max_surge > 0
    }

    /// Gives each node the Pod that it lacks, and deletes those that it should not have.
    fn place(&mut self) {
        let daemon_set = self.daemon_set;
        let most_on_a_node = if self.surges() { 2 } else { 1 };
        for node in self.placement.unsettled() {
            for pod in node.pods.iter().filter(|pod| pod.state == State::Ended) {
                self.actions.push(daemon_set.delete_ended(pod));
            }
            let kept = if node.keeps_pod { most_on_a_node } else { 0 };
            for pod in node.active_pods().skip(kept) {
                self.actions.push(daemon_set.delete(pod.key, |step| {
                    step.deletes(&format!("{} does not want it on {}", step.owner(), step.node()))
                }));
            }
            let has_room = node.pods.is_empty() || (self.surges() && node.active_pods().next().is_none());
            if node.wants_pod && has_room {
                self.create(node, |step| step.creates(&format!("{} has no Pod on a node that fits", step.owner())));
            }
        }
    }

    /// An old Pod that is not ready is replaced at once. The others are, while few enough nodes are under way.
    fn roll(&mut self) {
        let placement = self.placement;
        let mut under_way = 0;
        let mut waiting = Vec::new();
        for node in placement.unsettled().filter(|node| node.wants_pod || node.active_pods().next().is_some()) {
            let old = node.active_pods().find(|pod| pod.revision != placement.revision);
            let new = node.active_pods().find(|pod| pod.revision == placement.revision);
            match (old, new) {
                (Some(old), None) if old.is_ready() => waiting.push((node, old)),
                (Some(old), None) => {
                    self.replace(node, old);
                    if !self.surges() {
                        under_way += 1;
                    }
                }
                (Some(old), Some(new)) if new.is_ready() || !old.is_ready() => {
                    self.actions.push(self.daemon_set.delete_outdated(old));
                }
                (Some(_), Some(_)) => under_way += 1,
                (None, new) if !self.surges() && !new.is_some_and(Member::is_ready) => under_way += 1,
                (None, _) => {}
            }
        }
        let allowed = usize::try_from(self.most_under_way() - under_way).unwrap_or(0);
        waiting.extend(placement.outdated().take(allowed).map(|node| (node, &node.pods[0])));
        sort_by(&mut waiting, |(a, _), (b, _)| a.position.cmp(&b.position));
        for (node, old) in waiting.into_iter().take(allowed) {
            self.replace(node, old);
        }
    }

    fn most_under_way(&self) -> i64 {
        if self.surges() {
            return self.max_surge;
        }
        let field = "updateStrategy.rollingUpdate.maxUnavailable";
        self.daemon_set.share(field, self.placement.desired, Rounding::Up).max(1)
    }

    fn replace(&mut self, node: &Node, old: &Member) {
        if self.surges() {
            self.create(node, |step| {
                format!("Creates {} beside an old Pod of {}, as `maxSurge` allows.", step.object(), step.owner())
            });
        } else {
            self.actions.push(self.daemon_set.delete_outdated(old));
        }
    }

    /// The Pod is left to the scheduler, with an affinity for its one node.
    fn create(&mut self, node: &Node, words: fn(&Wording) -> String) {
        let daemon_set = self.daemon_set;
        let node_name = &daemon_set.cache.nodes.names()[node.position];
        let term = json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node_name]}]});
        let mut spec = tolerant_spec(daemon_set);
        set(&mut spec, NODE_TERMS, vec![term]);
        let mut pod = daemon_set.pod(&daemon_set.spec["template"], &self.names.next().unwrap_or_default());
        set_label(&mut pod, REVISION_HASH, self.update.label);
        set_label(&mut pod, GENERATION_LABEL, text_of(&daemon_set.object.annotations()[GENERATION]));
        set(&mut pod, "spec", spec);
        self.actions.push(daemon_set.create(pod, words));
    }
}

fn status(daemon_set: &Workload, placements: &mut HashMap<Arc<str>, Placement>) -> Value {
    let Some(update) = revisions::latest(daemon_set, &revisions::history(daemon_set)) else { return Value::Null };
    let placement = placement_of(daemon_set, update, placements);
    let mut updated = placement.done_count();
    let mut ready = updated + placement.outdated().len() as i64;
    let mut scheduled = ready;
    let mut misscheduled = 0;
    for node in placement.unsettled() {
        let Some(oldest) = node.pods.first() else { continue };
        if node.wants_pod {
            scheduled += 1;
            ready += i64::from(oldest.is_ready());
            updated += i64::from(oldest.revision == placement.revision);
        } else {
            misscheduled += 1;
        }
    }
    json!({
        "currentNumberScheduled": scheduled,
        "desiredNumberScheduled": placement.desired,
        "numberAvailable": unless_zero(ready),
        "numberMisscheduled": misscheduled,
        "numberReady": ready,
        "numberUnavailable": unless_zero(placement.desired - ready),
        "observedGeneration": daemon_set.object.lifecycle.generation,
        "updatedNumberScheduled": unless_zero(updated),
    })
}
