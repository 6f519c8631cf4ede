//! What a paste shows of the nodes: which there are, which are down, and which images they cannot pull.

use super::options::Options;
use crate::apiserver::load::warnings::{Topic, Warnings};
use crate::apiserver::object::Object;
use crate::apiserver::store::Store;
use crate::cluster::simulation::Cluster;
use crate::controllers::workloads::nodes::{Nodes, node_of};
use crate::schema::kinds::{DAEMON_SET, NODE, POD};
use crate::server::validation::formats::time;
use crate::value::{items_of, text_of};
use std::collections::HashSet;

/// Kubernetes supports no larger cluster.
const MAX_NODES: i64 = 5_000;
const PULL_FAILURES: [&str; 3] = ["ImagePullBackOff", "ErrImagePull", "InvalidImageName"];

pub(super) fn survey(cluster: &mut Cluster, options: &Options, warnings: &mut Warnings) {
    let store = &cluster.server.store;
    if !options.workloads && !store.all_of(POD).any(|(_, pod)| pod.lifecycle.in_grace_period()) {
        return cluster.controllers.workloads.nodes.down.extend(options.down_nodes.iter().cloned());
    }
    let newest = store.objects().filter_map(|(_, object)| newest_time(object)).fold(cluster.server.now(), i64::max);
    let workloads = &mut cluster.controllers.workloads;
    let nodes = &mut workloads.nodes;
    nodes.down.extend(options.down_nodes.iter().cloned());
    let unready = store.all_of(NODE).filter(|(_, node)| !node.condition("Ready").is_null() && !node.is_ready());
    // Times are cut to whole seconds, so the paste may be almost a second later than it says.
    let is_overdue = |pod: &Object| pod.lifecycle.in_grace_period() && pod.lifecycle.deleted_at <= Some(newest + 1);
    for (key, object) in unready.chain(store.all_of(POD).filter(|(_, pod)| is_overdue(pod))) {
        let (node, sign) = match store.identity(key) {
            identity if identity.kind.is(NODE) => (identity.name.as_str(), "is not ready"),
            _ => (object.node_name(), "has outlived its grace period"),
        };
        if !node.is_empty() && nodes.down.insert(node.into()) && options.workloads {
            warnings.add(Topic::Assumed, Some(key), || {
                format!(
                    "{} {sign}, so kubedry takes node {node} to be down: no Pod starts or stops there.",
                    store.label(key)
                )
            });
        }
    }
    if options.workloads {
        name_nodes(store, nodes);
        workloads.are_on = true;
        workloads.kubelet.broken_images.clone_from(&options.broken_images);
        note_unready_pods(store, &mut workloads.kubelet.broken_images, warnings);
        cluster.server.set_clock(newest);
    }
}

fn newest_time(object: &Object) -> Option<i64> {
    let fields = ["time", "lastTransitionTime", "lastUpdateTime", "lastHeartbeatTime"];
    let managed_fields = object.managed_fields();
    let records = items_of(&managed_fields).iter().chain(object.conditions());
    records.flat_map(|record| fields.map(|field| text_of(&record[field]))).max().and_then(time::seconds)
}

fn name_nodes(store: &Store, nodes: &mut Nodes) {
    let pasted = store.all_of(NODE).map(|(key, _)| store.identity(key).name.as_str());
    let mut seen = HashSet::from([""]);
    let names = pasted.chain(store.all_of(POD).map(|(_, pod)| node_of(pod)));
    nodes.names = names.filter(|name| seen.insert(name)).map(String::from).collect();
    let shows_nodes = store.all_of(NODE).any(|(_, node)| !node.is_ghost());
    for (_, daemons) in store.all_of(DAEMON_SET) {
        let Some(desired) = daemons.body["status"]["desiredNumberScheduled"].as_i64() else { continue };
        let mut own: HashSet<String> = store.dependents(daemons).map(|(_, pod)| node_of(pod).into()).collect();
        own.remove("");
        let mut others = nodes.names.clone().into_iter();
        while !shows_nodes && (own.len() as i64) < desired.min(MAX_NODES) {
            own.insert(others.next().unwrap_or_else(|| nodes.make_up()));
        }
        nodes.daemons.insert(daemons.uid.clone(), own);
    }
    if nodes.names.iter().all(|name| nodes.down.contains(name)) {
        nodes.make_up();
    }
}

/// A pasted Pod that is not ready stays so. Only an image that cannot be pulled is sure to fail its successors too.
fn note_unready_pods(store: &Store, broken_images: &mut Vec<String>, warnings: &mut Warnings) {
    for (key, pod) in store.all_of(POD).filter(|(_, pod)| !pod.is_ready() && !pod.is_terminating() && !pod.has_ended())
    {
        let lists = ["initContainerStatuses", "containerStatuses"].map(|list| items_of(&pod.body["status"][list]));
        let mut containers = lists.into_iter().flatten().peekable();
        if containers.peek().is_none() && pod.condition("PodScheduled")["status"] != "False" {
            continue;
        }
        let unpulled = containers.find(|it| PULL_FAILURES.contains(&text_of(&it["state"]["waiting"]["reason"])));
        let label = || store.label(key);
        match unpulled.map(|container| text_of(&container["image"])) {
            Some(image) if broken_images.iter().any(|broken| broken == image) => {}
            Some(image) => {
                broken_images.push(image.into());
                warnings.add(Topic::Assumed, Some(key), || {
                    format!("{} cannot pull `{image}`, so kubedry takes that image to be broken.", label())
                });
            }
            None => warnings.add(Topic::Assumed, Some(key), || {
                format!("{} is not ready, and stays so. A Pod that replaces it turns ready, unless you mark its image as broken.", label())
            }),
        }
    }
}
