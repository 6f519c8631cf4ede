//! The read-only commands that print what a diagnosis still lacks.

use super::holds::{Hold, chain};
use crate::apiserver::Key;
use crate::cluster::Cluster;
use crate::scenario::lines::Operation;
use crate::shell::quote;

pub fn collect(cluster: &Cluster, key: Key) -> Vec<String> {
    let store = cluster.store();
    let lacking = |key: Key, hold: &Hold| match hold {
        Hold::Unpasted(reported) if reported.resources.is_empty() => Some(collect_namespace(&store.identity(key).name)),
        Hold::Unpasted(reported) => {
            let resources: Vec<_> = reported.resources.iter().map(|(resource, _)| resource.as_str()).collect();
            Some(format!("kubectl get {} -n {} -o yaml", quote(&resources.join(",")), quote(&store.identity(key).name)))
        }
        Hold::Unavailable if store.get(key)?.is_ghost() => Some(Operation::get().line(store, &[key]) + " -o yaml"),
        _ => None,
    };
    let links = chain(cluster, key);
    links.iter().flat_map(|link| link.holds.iter().filter_map(|hold| lacking(link.key, hold))).collect()
}

/// Every kind in a Namespace. `kubectl get all` leaves most of them out.
pub fn collect_namespace(name: &str) -> String {
    let kinds = "$(kubectl api-resources --verbs=list --namespaced -o name | paste -sd, -)";
    format!("kubectl get \"{kinds}\" -n {} -o yaml", quote(name))
}
