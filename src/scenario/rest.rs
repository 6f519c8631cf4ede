//! Where a cluster comes to rest if everybody outside the control plane does their part. Waiting is not hanging: a Pod
//! in its grace period goes by itself, even when no kubelet is simulated.

use super::lines;
use crate::cluster::{Cluster, Key};
use crate::kubectl::{self, Input};

/// Settles, with a stand-in for the kubelets of the nodes that are up. Returns the lines that stood in for them.
pub fn come_to_rest(cluster: &mut Cluster) -> Vec<String> {
    let mut sent = Vec::new();
    loop {
        cluster.settle();
        let stopping: Vec<_> =
            stopping(cluster).map(|key| lines::kubelet_delete(cluster.store().identity(key))).collect();
        let before = sent.len();
        sent.extend(stopping.into_iter().filter(|line| kubectl::run(cluster, line, Input::default()).wrote()));
        if sent.len() == before {
            return sent;
        }
    }
}

/// The Pods that a kubelet is about to remove.
fn stopping(cluster: &Cluster) -> impl Iterator<Item = Key> {
    let in_grace = cluster.store().objects().filter(|(_, object)| object.lifecycle.in_grace_period());
    in_grace.map(|(key, _)| key).filter(|key| !cluster.is_on_down_node(*key))
}
