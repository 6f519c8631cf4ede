//! What a paste shows of the nodes: which there are, which are down, and which images they cannot pull.

use crate::apiserver::load::warnings::{Topic, Warnings};
use crate::apiserver::{ApiServer, Key, Object, Store};
use crate::controllers::cache::{Nodes, node_of};
use crate::schema::kinds::{DAEMON_SET, NODE, POD};
use crate::server::validation::formats::time;
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;

/// Kubernetes supports no larger cluster.
const MAX_NODES: i64 = 5_000;
const PULL_FAILURES: [&str; 3] = ["ImagePullBackOff", "ErrImagePull", "InvalidImageName"];

/// The latest time that the paste mentions anywhere.
pub fn newest_time(server: &ApiServer) -> i64 {
    server.store().objects().filter_map(|(_, object)| newest_time_in(object)).fold(server.now(), i64::max)
}

fn newest_time_in(object: &Object) -> Option<i64> {
    let fields = ["time", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"];
    let managed_fields = object.managed_fields();
    let records = items_of(&managed_fields).iter().chain(object.conditions());
    records.flat_map(|record| fields.map(|field| text_of(&record[field]))).max().and_then(time::seconds)
}

/// A node that is taken to be down, with the object that shows it.
pub struct DownNode {
    name: String,
    witness: Key,
    sign: &'static str,
}

impl DownNode {
    pub fn note(&self, store: &Store, warnings: &mut Warnings) {
        let Self { name, witness, sign } = self;
        warnings.add(Topic::Assumed, Some(*witness), || {
            let witness = store.label(*witness);
            format!("{witness} {sign}, so kubedry takes node {name} to be down: no Pod starts or stops there.")
        });
    }
}

/// Marks the nodes that look down in the paste, and returns those that were not marked yet.
pub fn mark_down_nodes(server: &ApiServer, nodes: &mut Nodes) -> Vec<DownNode> {
    let store = server.store();
    let mut found = Vec::new();
    for (key, node) in store.all_of(NODE) {
        if !node.condition("Ready").is_null() && !node.is_ready() {
            found.push(DownNode { name: store.identity(key).name.clone(), witness: key, sign: "is not ready" });
        }
    }
    let mut pasted_at = None;
    for (key, pod) in store.all_of(POD).filter(|(_, pod)| pod.lifecycle.in_grace_period()) {
        // Times are cut to whole seconds, so the paste may be almost a second later than it says.
        let pasted_at = *pasted_at.get_or_insert_with(|| newest_time(server) + 1);
        if pod.lifecycle.deleted_at <= Some(pasted_at) && !pod.node_name().is_empty() {
            found.push(DownNode { name: pod.node_name().into(), witness: key, sign: "has outlived its grace period" });
        }
    }
    found.retain(|node| nodes.down.insert(node.name.clone()));
    found
}

/// Adds the pasted Nodes, those that Pods are on, and as many more as the workloads need.
pub fn name_nodes(store: &Store, nodes: &mut Nodes) {
    for (key, _) in store.all_of(NODE) {
        nodes.add(&store.identity(key).name);
    }
    for (_, pod) in store.all_of(POD) {
        nodes.add(node_of(pod));
    }
    let shows_nodes = store.all_of(NODE).any(|(_, node)| !node.is_ghost());
    for (_, daemon_set) in store.all_of(DAEMON_SET) {
        let status = &daemon_set.body["status"];
        let desired = status["desiredNumberScheduled"].as_i64().unwrap_or(0);
        // No controller has seen it yet, so its status says nothing about where it runs.
        if desired == 0 && status["observedGeneration"].is_null() {
            continue;
        }
        let mut runs_on: HashSet<String> = store.dependents(daemon_set).map(|(_, pod)| node_of(pod).into()).collect();
        runs_on.remove("");
        let mut position = 0;
        while !shows_nodes && (runs_on.len() as i64) < desired.min(MAX_NODES) {
            let known = nodes.names().get(position).cloned();
            runs_on.insert(known.unwrap_or_else(|| nodes.make_up()));
            position += 1;
        }
        nodes.daemons.insert(daemon_set.uid.clone(), runs_on);
    }
    if nodes.names().iter().all(|name| nodes.down.contains(name)) {
        nodes.make_up();
    }
}

/// A pasted Pod that is not ready stays so. Only an image that cannot be pulled is sure to fail its successors too.
pub fn note_unready_pods(store: &Store, nodes: &mut Nodes, warnings: &mut Warnings) {
    for (key, pod) in store.all_of(POD).filter(|(_, pod)| has_failed_to_start(pod)) {
        let Some(image) = unpulled_image(pod) else {
            warnings.add(Topic::Assumed, Some(key), || {
                format!(
                    "{} is not ready, and stays so. A Pod that replaces it turns ready, unless you mark its image as \
                     broken.",
                    store.label(key)
                )
            });
            continue;
        };
        if nodes.can_pull(image) {
            nodes.broken_images.push(image.into());
            warnings.add(Topic::Assumed, Some(key), || {
                format!("{} cannot pull `{image}`, so kubedry takes that image to be broken.", store.label(key))
            });
        }
    }
}

fn has_failed_to_start(pod: &Object) -> bool {
    let was_tried = container_statuses(pod).next().is_some() || pod.condition("PodScheduled")["status"] == "False";
    was_tried && !pod.is_ready() && !pod.is_terminating() && !pod.has_ended()
}

fn unpulled_image(pod: &Object) -> Option<&str> {
    let cannot_pull = |container: &&Value| PULL_FAILURES.contains(&text_of(&container["state"]["waiting"]["reason"]));
    container_statuses(pod).find(cannot_pull).map(|container| text_of(&container["image"]))
}

fn container_statuses(pod: &Object) -> impl Iterator<Item = &Value> {
    let status = &pod.body["status"];
    items_of(&status["initContainerStatuses"]).iter().chain(items_of(&status["containerStatuses"]))
}
