//! The DaemonSet controller: one Pod on each node that fits.

use super::index::{Member, State};
use super::nodes::node_of;
use super::revisions::{self, Revision};
use super::template::{REVISION_HASH, hash_of, set_label};
use super::workload::{Workload, unless_zero};
use crate::controllers::action::{Action, Motive};
use crate::value::edit::{include, set};
use crate::value::{Value, text_of};
use serde_json::json;
use std::collections::HashMap;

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

/// One node, with the DaemonSet's Pods there, the oldest first.
struct Post<'a> {
    node: &'a str,
    is_wanted: bool,
    may_stay: bool,
    pods: Vec<Member>,
}

impl Post<'_> {
    fn active(&self) -> impl Iterator<Item = &Member> {
        self.pods.iter().filter(|pod| pod.is_active())
    }
}

fn posts<'a>(daemons: &Workload<'a>, spec: &Value) -> Vec<Post<'a>> {
    let mut by_node: HashMap<&str, Vec<Member>> = HashMap::new();
    for pod in daemons.pods().iter().rev().filter(|pod| pod.state != State::Leaving) {
        by_node.entry(daemons.store.get(pod.key).map_or("", |pod| node_of(pod))).or_default().push(*pod);
    }
    let post = |node: &'a String| {
        let fits = |effects| daemons.nodes.takes_daemon(daemons.store, daemons.object, node, spec, effects);
        let (is_wanted, may_stay) = (fits(&["NoSchedule", "NoExecute"]), fits(&["NoExecute"]));
        Post { node, is_wanted, may_stay, pods: by_node.remove(node.as_str()).unwrap_or_default() }
    };
    daemons.nodes.names.iter().map(post).collect()
}

fn tolerant_spec(daemons: &Workload) -> Value {
    let mut spec = daemons.spec["template"]["spec"].clone();
    let on_host = (spec["hostNetwork"] == true).then_some(("network-unavailable", "NoSchedule"));
    for (trouble, effect) in TOLERATED.into_iter().chain(on_host) {
        let key = format!("node.kubernetes.io/{trouble}");
        include(&mut spec, "tolerations", json!({"effect": effect, "key": key, "operator": "Exists"}));
    }
    spec
}

pub fn plan(daemons: &Workload) -> Vec<Action> {
    let history = revisions::history(daemons);
    let update = match revisions::latest(daemons, &history) {
        Ok(update) => update,
        Err(action) => return vec![*action],
    };
    let spec = tolerant_spec(daemons);
    let posts = posts(daemons, &spec);
    let desired = posts.iter().filter(|post| post.is_wanted).count() as i64;
    let is_rolling = daemons.spec["updateStrategy"]["type"] != "OnDelete";
    let surge = if is_rolling { daemons.share("updateStrategy.rollingUpdate.maxSurge", desired, 99) } else { 0 };
    let mut names = daemons.pod_names(format!("{}-", daemons.identity().name));
    let mut create = |post: &Post, motive| {
        daemons.create(pod(daemons, &spec, update, post.node, &names.next().unwrap_or_default()), motive)
    };
    let mut actions = Vec::new();
    for post in &posts {
        let ended = post.pods.iter().filter(|pod| pod.state == State::Ended);
        actions.extend(ended.map(|pod| daemons.delete(pod.key, Motive::Ended)));
        let room = if post.may_stay { 1 + usize::from(surge > 0) } else { 0 };
        actions.extend(post.active().skip(room).map(|pod| daemons.delete(pod.key, Motive::Misplaced)));
        if post.is_wanted && (post.pods.is_empty() || (surge > 0 && post.active().next().is_none())) {
            actions.push(create(post, Motive::NodeLacks));
        }
    }
    if actions.is_empty() && is_rolling {
        let unavailable = daemons.share("updateStrategy.rollingUpdate.maxUnavailable", desired, 99).max(1);
        let (allowed, wanted) = (if surge > 0 { surge } else { unavailable }, hash_of(update.label));
        let mut replace = |post: &Post, old: &Member| match surge {
            0 => daemons.delete(old.key, Motive::Outdated),
            _ => create(post, Motive::BesideOld),
        };
        actions = roll(daemons, &posts, wanted, (allowed, surge > 0), &mut replace);
    }
    if actions.is_empty() { revisions::trim(daemons, &history, &[update.key]) } else { actions }
}

/// An old Pod that is not ready is replaced at once. The others are, while fewer nodes than `allowed` are under way.
fn roll(
    daemons: &Workload,
    posts: &[Post],
    wanted: u64,
    (mut allowed, surges): (i64, bool),
    replace: &mut dyn FnMut(&Post, &Member) -> Action,
) -> Vec<Action> {
    let (mut actions, mut waiting) = (Vec::new(), Vec::new());
    for post in posts.iter().filter(|post| post.is_wanted || post.active().next().is_some()) {
        let find = |is_new: bool| post.active().find(|pod| (pod.revision == wanted) == is_new);
        match (find(false), find(true)) {
            (Some(old), None) if old.is_ready() => waiting.push((post, old)),
            (Some(old), None) => {
                actions.push(replace(post, old));
                allowed -= i64::from(!surges);
            }
            (Some(old), Some(new)) if new.is_ready() || !old.is_ready() => {
                actions.push(daemons.delete(old.key, Motive::Outdated));
            }
            (Some(_), Some(_)) => allowed -= 1,
            (None, new) => allowed -= i64::from(!surges && !new.is_some_and(Member::is_ready)),
        }
    }
    actions.extend((0..allowed).zip(waiting).map(|(_, (post, old))| replace(post, old)));
    actions
}

/// The Pod is left to the scheduler, with an affinity for its one node.
fn pod(daemons: &Workload, spec: &Value, revision: Revision, node: &str, name: &str) -> Value {
    let mut pod = daemons.pod(&daemons.spec["template"], name);
    set_label(&mut pod, REVISION_HASH, revision.label);
    set_label(&mut pod, GENERATION_LABEL, text_of(&daemons.object.annotations()[GENERATION]));
    set(&mut pod, "spec", spec.clone());
    let term = json!({"matchFields": [{"key": "metadata.name", "operator": "In", "values": [node]}]});
    let terms = "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";
    set(&mut pod, terms, vec![term]);
    pod
}

pub fn status(daemons: &Workload) -> Value {
    let Ok(update) = revisions::latest(daemons, &revisions::history(daemons)) else { return Value::Null };
    let (posts, wanted) = (posts(daemons, &tolerant_spec(daemons)), hash_of(update.label));
    let nodes = |test: &dyn Fn(&Post) -> bool| posts.iter().filter(|post| test(post)).count() as i64;
    let with = |test: &dyn Fn(&Member) -> bool| nodes(&|post| post.is_wanted && post.pods.first().is_some_and(test));
    let (desired, ready) = (nodes(&|post| post.is_wanted), with(&Member::is_ready));
    json!({
        "currentNumberScheduled": with(&|_| true), "desiredNumberScheduled": desired,
        "numberAvailable": unless_zero(ready), "numberMisscheduled": nodes(&|post| !post.is_wanted && !post.pods.is_empty()),
        "numberReady": ready, "numberUnavailable": unless_zero(desired - ready),
        "observedGeneration": daemons.object.lifecycle.generation,
        "updatedNumberScheduled": unless_zero(with(&|pod| pod.revision == wanted)),
    })
}
