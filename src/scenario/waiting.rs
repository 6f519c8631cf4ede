//! Waiting is not hanging: which Terminating objects stay for good, and which commands never return because of them.

use super::runbook::Execution;
use super::words::labels;
use crate::apiserver::{Key, Store};
use crate::cluster::Cluster;
use crate::report::Advice;

/// What stays Terminating for good, in key order. A Pod in its grace period goes by itself, even where no kubelet is
/// simulated, and so does what waits for it.
pub fn stuck_objects(cluster: &Cluster) -> Vec<Key> {
    let store = cluster.store();
    let terminating = store.objects().filter(|(_, object)| object.is_terminating());
    let mut keys: Vec<Key> = terminating.map(|(key, _)| key).collect();
    let is_stopping = |key: &Key| store.get(*key).is_some_and(|object| object.lifecycle.in_grace_period());
    if keys.iter().any(is_stopping) || (!keys.is_empty() && cluster.is_busy()) {
        let mut rested = cluster.clone();
        rested.come_to_rest();
        keys.retain(|key| rested.store().get(*key).is_some_and(|object| object.is_terminating()));
    }
    keys
}

/// The objects whose removal kubectl waits for.
pub fn awaited(execution: &Execution) -> Vec<Key> {
    if !execution.reply.waits {
        return Vec::new();
    }
    execution.reply.effects.iter().map(|effect| effect.write.key).collect()
}

/// A warning for a command, if some of what it waits for is stuck.
pub fn never_returns(store: &Store, mut awaited: Vec<Key>, stuck: &[Key]) -> Option<Advice> {
    awaited.retain(|key| stuck.binary_search(key).is_ok());
    if awaited.is_empty() {
        return None;
    }
    let message = format!(
        "A real kubectl waits here for {} to go, so it does not return, and a script does not get to its next line, \
         until somebody frees that. With `--wait=false` it goes on, as it does here.",
        labels(store, &awaited)
    );
    Some(Advice::warning("delete-waits", message))
}
