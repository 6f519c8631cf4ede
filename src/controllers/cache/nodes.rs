//! The nodes that the paste shows, and which Pods fit on them.

use crate::apiserver::{Object, Store, Write};
use crate::schema::kinds::NODE;
use crate::server::validation::selector;
use crate::value::edit::get;
use crate::value::{Value, items_of, text_of};
use serde_json::json;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Where a Pod's spec says which nodes it needs.
pub const NODE_TERMS: &str = "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms";

#[derive(Clone, Debug, Default)]
pub struct Nodes {
    /// Of pasted Nodes, and of those that Pods are on.
    names: Vec<String>,
    positions: HashMap<String, usize>,
    pub down: HashSet<String>,
    /// The images that no node can pull.
    pub broken_images: Vec<String>,
    /// For each pasted DaemonSet, by uid: which it runs on of the nodes that are only known by name.
    pub daemons: HashMap<Arc<str>, HashSet<String>>,
}

impl Nodes {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The place of a node in [`Self::names`].
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn add(&mut self, name: &str) {
        if !name.is_empty() && !self.positions.contains_key(name) {
            self.positions.insert(name.into(), self.names.len());
            self.names.push(name.into());
        }
    }

    /// Adds a node that is up, and gives its name.
    pub fn make_up(&mut self) -> String {
        let mut names = (self.names.len() + 1..).map(|number| format!("node-{number}"));
        let name = names.find(|name| self.position(name).is_none() && !self.down.contains(name)).unwrap_or_default();
        self.add(&name);
        name
    }

    pub fn observe(&mut self, write: &Write) {
        if !write.identity.kind.is(NODE) {
            return;
        }
        if write.after.is_some() {
            self.add(&write.identity.name);
        } else if let Some(removed) = self.positions.remove(&write.identity.name) {
            self.names.remove(removed);
            for position in self.positions.values_mut().filter(|position| **position > removed) {
                *position -= 1;
            }
        }
    }

    pub fn can_pull(&self, image: &str) -> bool {
        self.broken_images.iter().all(|broken| broken != image)
    }
}

/// `None` for a node that is only known by name.
pub fn pasted_node<'a>(store: &'a Store, name: &str) -> Option<&'a Object> {
    let (_, node) = store.find_builtin(NODE, "", name)?;
    if node.is_ghost() { None } else { Some(node) }
}

/// Where a Pod is, or the one node that it is meant for. Empty if there is neither.
pub fn node_of(pod: &Object) -> &str {
    match pod.node_name() {
        "" => text_of(&get(&pod.body["spec"], NODE_TERMS)[0]["matchFields"][0]["values"][0]),
        node => node,
    }
}

/// By the node's labels, and those of its taints that have one of the `effects`.
pub fn fits(node: &Object, pod_spec: &Value, effects: &[&str]) -> bool {
    is_selected(node, pod_spec) && untolerated_taint(node, pod_spec, effects).is_none()
}

pub fn is_selected(node: &Object, pod_spec: &Value) -> bool {
    selector::matches(&json!({"matchLabels": pod_spec["nodeSelector"]}), node.labels())
        && meets_any(node, get(pod_spec, NODE_TERMS))
}

/// Every node does if there is no list of terms.
pub fn meets_any(node: &Object, terms: &Value) -> bool {
    terms.as_array().is_none_or(|terms| terms.iter().any(|term| meets(node, term)))
}

pub fn taints_with<'a>(node: &'a Object, effects: &[&str]) -> impl Iterator<Item = &'a Value> {
    let taints = items_of(&node.body["spec"]["taints"]).iter();
    taints.filter(move |taint| effects.contains(&text_of(&taint["effect"])) && !is_stale(node, taint))
}

pub fn untolerated_taint<'a>(node: &'a Object, pod_spec: &Value, effects: &[&str]) -> Option<&'a Value> {
    let mut barring = taints_with(node, effects);
    barring.find(|taint| !items_of(&pod_spec["tolerations"]).iter().any(|toleration| tolerates(toleration, taint)))
}

fn meets(node: &Object, term: &Value) -> bool {
    let fields = json!({"metadata.name": node.body["metadata"]["name"]});
    selector::matches(term, node.labels())
        && selector::matches(&json!({"matchExpressions": term["matchFields"]}), &fields)
}

/// Admission puts this taint on every new Node. One that is written by hand is taken to have come up, unless it says
/// that it is not ready.
fn is_stale(node: &Object, taint: &Value) -> bool {
    taint["key"] == "node.kubernetes.io/not-ready" && (node.condition("Ready").is_null() || node.is_ready())
}

pub fn tolerates(toleration: &Value, taint: &Value) -> bool {
    let agrees = |field| text_of(&toleration[field]).is_empty() || toleration[field] == taint[field];
    let takes_value = toleration["operator"] == "Exists" || text_of(&toleration["value"]) == text_of(&taint["value"]);
    agrees("key") && agrees("effect") && takes_value
}
