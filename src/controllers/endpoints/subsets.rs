//! The Endpoints of a Service.

use super::backends::{Backends, Group, address, are_alike, gist_of_ports};
use crate::apiserver::Verb;
use crate::controllers::action::Action;
use crate::schema::kinds::ENDPOINTS;
use crate::value::edit::{all_at, set};
use crate::value::{Value, items_of, sort_by};
use serde_json::json;

const MANAGED_BY: (&str, &str) = ("endpoints.kubernetes.io/managed-by", "endpoint-controller");
const LISTS: [&str; 2] = ["addresses", "notReadyAddresses"];

pub fn next_write(backends: &Backends) -> Option<Action> {
    let subsets: Vec<Value> = backends.groups().into_iter().filter_map(|group| subset(backends, group)).collect();
    let namespace = &*backends.identity.namespace;
    let name = &backends.identity.name;
    let labels = backends.labels_with(&[MANAGED_BY]);
    let Some((key, endpoints)) = backends.store.find_builtin(ENDPOINTS, namespace, name) else {
        let metadata = json!({"labels": labels, "name": name, "namespace": namespace});
        let manifest = json!({"apiVersion": "v1", "kind": "Endpoints", "metadata": metadata, "subsets": subsets});
        return Some(Action::new(backends.key, Verb::Create(manifest), backends.sentence()));
    };
    if are_alike(items_of(&endpoints.body["subsets"]), &subsets, gist) && backends.has_passed_labels_to(endpoints) {
        return None;
    }
    let patch = json!({"metadata": {"labels": labels}, "subsets": subsets});
    Some(Action::new(key, Verb::merge(patch), backends.sentence()))
}

fn subset(backends: &Backends, Group { ports, mut pods }: Group) -> Option<Value> {
    pods.retain(|pod| !pod.is_terminating() || backends.gets_traffic(pod));
    let takes_any_port = backends.is_headless() && all_at(&backends.service.body, "spec.ports[]").is_empty();
    if pods.is_empty() || (ports.is_empty() && !takes_any_port) {
        return None;
    }
    sort_by(&mut pods, |a, b| address(a).cmp(address(b)));
    let mut subset = json!({"ports": ports});
    for (list, is_ready) in LISTS.into_iter().zip([true, false]) {
        let listed = pods.iter().filter(|pod| backends.gets_traffic(pod) == is_ready).map(|pod| {
            let mut entry = backends.entry(pod);
            set(&mut entry, "ip", address(pod));
            entry
        });
        set(&mut subset, list, listed.collect::<Value>());
    }
    Some(subset)
}

fn gist(subset: &Value) -> Vec<String> {
    let ports = gist_of_ports(subset);
    let entries = LISTS.into_iter().flat_map(|list| items_of(&subset[list]).iter().map(move |entry| (list, entry)));
    entries.map(|(list, entry)| format!("{ports} {list} {}", entry["ip"])).collect()
}
