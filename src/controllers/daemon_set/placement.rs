//! Where a DaemonSet's Pods are, node by node. It is worked out once and then kept up to date, so that a step of a
//! rollout looks only at the nodes where something is under way.

use crate::apiserver::{Key, Object};
use crate::controllers::cache::{Member, Nodes, State, fits, node_of, pasted_node};
use crate::controllers::workload::Workload;
use crate::value::Value;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// One node, as a DaemonSet sees it.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its place among the cluster's nodes.
    pub position: usize,
    pub wants_pod: bool,
    /// A Pod that is there already may stay, although a taint keeps new ones away.
    pub keeps_pod: bool,
    /// The oldest first.
    pub pods: Vec<Member>,
}

impl Node {
    pub fn active_pods(&self) -> impl Iterator<Item = &Member> {
        self.pods.iter().filter(|pod| pod.is_active())
    }
}

#[derive(Clone, Debug)]
pub struct Placement {
    /// The hash of the revision that the Pods are to have.
    pub revision: u64,
    /// How many nodes want a Pod.
    pub desired: i64,
    nodes: Vec<Node>,
    /// The nodes that want a Pod and have just one, which is ready and up to date.
    done: BTreeSet<usize>,
    /// The same, but for a Pod with an old template.
    outdated: BTreeSet<usize>,
    /// Every other node that wants or has a Pod.
    unsettled: BTreeSet<usize>,
}

impl Placement {
    pub fn of(daemon_set: &Workload, pod_spec: &Value, revision: u64) -> Self {
        let known = &daemon_set.cache.nodes;
        let mut placement = Self {
            revision,
            desired: 0,
            nodes: Vec::new(),
            done: BTreeSet::new(),
            outdated: BTreeSet::new(),
            unsettled: BTreeSet::new(),
        };
        for (position, name) in known.names().iter().enumerate() {
            let takes = |effects| match pasted_node(daemon_set.store, name) {
                Some(node) => fits(node, pod_spec, effects),
                None => known.daemons.get(&daemon_set.object.uid).is_none_or(|nodes| nodes.contains(name)),
            };
            let wants_pod = takes(&["NoSchedule", "NoExecute"]);
            placement.desired += i64::from(wants_pod);
            placement.nodes.push(Node { position, wants_pod, keeps_pod: takes(&["NoExecute"]), pods: Vec::new() });
            placement.classify(position);
        }
        for member in daemon_set.pods() {
            if let Some(pod) = daemon_set.store.get(member.key) {
                placement.add(known, pod, *member);
            }
        }
        placement
    }

    pub fn add(&mut self, nodes: &Nodes, pod: &Object, member: Member) {
        let Some(position) = nodes.position(node_of(pod)) else { return };
        if member.state == State::Leaving {
            return;
        }
        let pods = &mut self.nodes[position].pods;
        let age = |member: &Member| Reverse((member.order, member.key));
        pods.insert(pods.partition_point(|other| age(other) < age(&member)), member);
        self.classify(position);
    }

    pub fn remove(&mut self, nodes: &Nodes, pod: &Object, key: Key) {
        let Some(position) = nodes.position(node_of(pod)) else { return };
        self.nodes[position].pods.retain(|member| member.key != key);
        self.classify(position);
    }

    pub fn done_count(&self) -> i64 {
        self.done.len() as i64
    }

    pub fn outdated(&self) -> impl ExactSizeIterator<Item = &Node> {
        self.outdated.iter().map(|position| &self.nodes[*position])
    }

    pub fn unsettled(&self) -> impl Iterator<Item = &Node> {
        self.unsettled.iter().map(|position| &self.nodes[*position])
    }

    fn classify(&mut self, position: usize) {
        self.done.remove(&position);
        self.outdated.remove(&position);
        self.unsettled.remove(&position);
        let node = &self.nodes[position];
        let class = match &node.pods[..] {
            [] if !node.wants_pod => return,
            [pod] if node.wants_pod && pod.is_ready() && pod.revision == self.revision => &mut self.done,
            [pod] if node.wants_pod && pod.is_ready() => &mut self.outdated,
            _ => &mut self.unsettled,
        };
        class.insert(position);
    }
}
