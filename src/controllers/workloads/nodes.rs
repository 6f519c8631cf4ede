//! The nodes that the paste shows, and the scheduler that puts Pods on them.

use crate::apiserver::edit::Edit;
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store};
use crate::controllers::action::{Action, Actor, Motive, Reason};
use crate::controllers::conditions::Conditions;
use crate::schema::kinds::NODE;
use crate::server::validation::selector;
use crate::value::edit::get;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

const TERMS: &str = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    /// Of pasted Nodes, and of those that Pods are on.
    pub names: Vec<String>,
    pub down: HashSet<String>,
    /// For each pasted DaemonSet, by uid: which it runs on of the nodes that are only known by name.
    pub daemons: HashMap<Arc<str>, HashSet<String>>,
    /// Pods are dealt out in turn.
    turn: usize,
    /// The Pods that no node has taken so far.
    unplaced: BTreeSet<Key>,
}

/// Where a Pod is, or the one node that it is meant for.
pub fn node_of(pod: &Object) -> &str {
    let pinned = || text_of(&get(&pod.body["spec"], TERMS)[0]["matchFields"][0]["values"][0]);
    Some(pod.node_name()).filter(|node| !node.is_empty()).unwrap_or_else(pinned)
}

impl Nodes {
    pub fn add(&mut self, name: &str) {
        if !name.is_empty() && !self.names.iter().any(|known| known == name) {
            self.names.push(name.into());
        }
    }

    /// Adds a node that is up, and gives its name.
    pub fn make_up(&mut self) -> String {
        let mut names = (self.names.len() + 1..).map(|number| format!("node-{number}"));
        let name = names.find(|name| !self.names.contains(name) && !self.down.contains(name)).unwrap_or_default();
        self.names.push(name.clone());
        name
    }

    pub fn takes_daemon(&self, store: &Store, daemons: &Object, name: &str, spec: &Value, effects: &[&str]) -> bool {
        match store.find_builtin(NODE, "", name).filter(|(_, node)| !node.is_ghost()) {
            Some((_, node)) => fits(node, spec, effects),
            None => self.daemons.get(&daemons.uid).is_none_or(|nodes| nodes.contains(name)),
        }
    }

    pub fn schedule(&mut self, store: &Store, key: Key, now: i64) -> Option<Action> {
        let pod =
            store.get(key).filter(|pod| pod.node_name().is_empty() && !pod.is_terminating() && !pod.has_ended())?;
        let spec = &pod.body["spec"];
        let is_ours = spec["schedulerName"].as_str().is_none_or(|name| name == "default-scheduler");
        // A Pod that was pasted as unschedulable lacks something that the paste does not show.
        let was_refused = pod.condition("PodScheduled")["reason"] == "Unschedulable" && !self.unplaced.contains(&key);
        if !is_ours || was_refused || !items_of(&spec["schedulingGates"]).is_empty() || !spec["containers"].is_array() {
            return None;
        }
        let takes = |name: &str| {
            let node = store.find_builtin(NODE, "", name).filter(|(_, node)| !node.is_ghost());
            let is_open = |node: &Object| {
                node.body["spec"]["unschedulable"] != true && fits(node, spec, &["NoSchedule", "NoExecute"])
            };
            !self.down.contains(name) && node.is_none_or(|(_, node)| is_open(node))
        };
        let mut turns = (self.turn..self.turn + self.names.len()).map(|turn| turn % self.names.len());
        let chosen = turns.find(|turn| match node_of(pod) {
            "" => takes(&self.names[*turn]),
            pinned => self.names[*turn] == pinned,
        });
        let Some(chosen) = chosen else {
            let mut conditions = Conditions::of(pod, now);
            conditions.set("PodScheduled", "False", "Unschedulable", "");
            let report = Edit::Status(json!({"conditions": conditions.list}));
            let reason = Reason::Workload(Actor::Scheduler, key, Motive::NoNodeFits);
            return self.unplaced.insert(key).then(|| Action::new(key, report, reason));
        };
        self.unplaced.remove(&key);
        self.turn = chosen + 1;
        let reason = Reason::Workload(Actor::Scheduler, key, Motive::Places);
        Some(Action::new(key, Edit::Bind(self.names[chosen].clone()), reason))
    }
}

/// By the node's labels, and those of its taints that have one of the `effects`.
fn fits(node: &Object, spec: &Value, effects: &[&str]) -> bool {
    let name = json!({"metadata.name": node.body["metadata"]["name"]});
    let meets = |term: &Value| {
        selector::matches(term, node.labels())
            && selector::matches(&json!({"matchExpressions": term["matchFields"]}), &name)
    };
    let is_tolerated = |taint: &Value| {
        items_of(&spec["tolerations"]).iter().any(|toleration| {
            let agrees = |field| text_of(&toleration[field]).is_empty() || toleration[field] == taint[field];
            let has_value =
                toleration["operator"] == "Exists" || text_of(&toleration["value"]) == text_of(&taint["value"]);
            agrees("key") && agrees("effect") && has_value
        })
    };
    // Admission puts this on every new Node. One that is written by hand is taken to have come up.
    let is_stale = |taint: &Value| taint["key"] == "node.kubernetes.io/not-ready" && node.condition("Ready").is_null();
    let taints = items_of(&node.body["spec"]["taints"]).iter().filter(|taint| !is_stale(taint));
    let mut taints = taints.filter(|taint| effects.contains(&text_of(&taint["effect"])));
    selector::matches(&json!({"matchLabels": spec["nodeSelector"]}), node.labels())
        && get(spec, TERMS).as_array().is_none_or(|terms| terms.iter().any(meets))
        && taints.all(is_tolerated)
}
