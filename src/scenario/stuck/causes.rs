//! The chain as a person reads it: what will not clear by itself comes first, and like objects share a line.

use super::holds::{Hold, Link, chain, holds};
use super::reasons::{STOPPING_PODS, describe_link};
use crate::apiserver::Key;
use crate::cluster::Cluster;
use std::collections::{BTreeSet, HashMap};

/// Two like causes are as quickly read as one line about both.
const GROUPED_FROM: usize = 3;

#[derive(Clone, Debug)]
pub struct Cause {
    /// One object, or several of one kind that are held alike.
    pub keys: Vec<Key>,
    /// What holds the first.
    pub holds: Vec<Hold>,
    pub reason: String,
    /// It waits for nothing else, and will not clear by itself.
    pub is_root: bool,
    /// It goes without anybody's help.
    pub clears: bool,
}

/// From the object to its root causes, depth first, and then whatever is only passing.
pub fn causes(cluster: &Cluster, start: Key) -> Vec<Cause> {
    let mut rested = cluster.clone();
    rested.come_to_rest();
    let is_busy = cluster.is_busy();
    let cause = |link: Link| {
        let clears = cluster.store().get(link.key).is_none_or(|object| rested.store().find_uid(&object.uid).is_none());
        let lasting = holds(&rested, link.key);
        let lasts = |hold: &Hold| hold.waits_for().is_empty() && lasting.contains(hold);
        Cause {
            keys: vec![link.key],
            reason: describe_link(cluster.store(), &link, is_busy),
            is_root: !clears && (!link.loops_to.is_empty() || link.holds.iter().any(lasts)),
            holds: link.holds,
            clears,
        }
    };
    let all = chain(cluster, start).into_iter().map(cause);
    let (lasting, passing): (Vec<_>, Vec<_>) = all.partition(|cause| !cause.clears || cause.keys[0] == start);
    grouped(cluster, lasting.into_iter().chain(passing).collect())
}

/// The terminating objects that no other waits for, and one of each cycle.
pub fn outermost(cluster: &Cluster) -> Vec<Key> {
    let objects = cluster.store().objects();
    let terminating: Vec<_> = objects.filter(|(_, object)| object.is_terminating()).map(|(key, _)| key).collect();
    let mut awaited = BTreeSet::<Key>::new();
    for key in &terminating {
        awaited.extend(holds(cluster, *key).iter().flat_map(Hold::waits_for));
    }
    let (mut unexplained, mut found): (Vec<_>, Vec<_>) = terminating.into_iter().partition(|key| awaited.contains(key));
    let waits = |key: &Key| holds(cluster, *key).iter().any(|hold| !hold.waits_for().is_empty());
    let mut waiting: Vec<_> = found.iter().copied().filter(waits).collect();
    loop {
        let explained: BTreeSet<_> = waiting.iter().flat_map(|key| chain(cluster, *key)).map(|link| link.key).collect();
        unexplained.retain(|key| !explained.contains(key));
        let Some(in_cycle) = unexplained.iter().copied().find(waits) else { return found };
        found.push(in_cycle);
        waiting = vec![in_cycle];
    }
}

/// What the causes that share a line have in common.
#[derive(PartialEq, Eq, Hash)]
struct Group {
    kind: String,
    is_root: bool,
    /// None for Pods that are stopping, whose grace periods may differ.
    reason: Option<String>,
}

impl Cause {
    fn is_stopping(&self) -> bool {
        self.holds == [Hold::GracePeriod]
    }

    /// None if it waits for other objects, and so needs a line of its own.
    fn group(&self, cluster: &Cluster) -> Option<Group> {
        if self.holds.iter().any(|hold| !hold.waits_for().is_empty()) {
            return None;
        }
        Some(Group {
            kind: cluster.store().identity(self.keys[0]).kind.qualified.clone(),
            is_root: self.is_root,
            reason: if self.is_stopping() { None } else { Some(self.reason.clone()) },
        })
    }
}

fn grouped(cluster: &Cluster, causes: Vec<Cause>) -> Vec<Cause> {
    let mut groups: HashMap<Group, Vec<Key>> = HashMap::new();
    for cause in &causes {
        if let Some(group) = cause.group(cluster) {
            groups.entry(group).or_default().push(cause.keys[0]);
        }
    }
    let mut lines = Vec::new();
    for cause in causes {
        let members = cause.group(cluster).and_then(|group| groups.get(&group)).map_or(&[][..], Vec::as_slice);
        let grouped_from = if cause.is_stopping() { 2 } else { GROUPED_FROM };
        if members.len() < grouped_from {
            lines.push(cause);
        } else if members[0] == cause.keys[0] {
            let reason = if cause.is_stopping() {
                STOPPING_PODS.into()
            } else {
                format!("The same goes for each. {}", cause.reason)
            };
            lines.push(Cause { keys: members.to_vec(), reason, ..cause });
        }
    }
    lines
}
