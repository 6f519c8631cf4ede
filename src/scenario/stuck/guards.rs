//! A webhook that cannot be reached, and that refuses the very write which would let an object go.

use crate::apiserver::admission::webhooks::dead_webhook;
use crate::apiserver::{Key, Request, Verb};
use crate::cluster::Cluster;
use serde_json::json;

#[derive(Clone, Debug, PartialEq)]
pub struct Guard {
    pub configuration: Key,
    /// Its place among the configuration's webhooks.
    pub index: usize,
    pub name: String,
    /// `namespace/name`
    pub service: String,
}

/// A live object has to be deleted, and a terminating one has to lose its finalizers.
pub fn guard_of(cluster: &Cluster, key: Key) -> Option<Guard> {
    let object = cluster.store().get(key)?;
    let verb = if !object.is_terminating() {
        Verb::delete(None)
    } else if !object.lifecycle.finalizers.is_empty() {
        Verb::merge(json!({"metadata": {"finalizers": null}}))
    } else {
        return None;
    };
    let request = Request::new(cluster.store().identity(key).clone(), verb);
    let webhook = dead_webhook(cluster.server(), &request, object)?;
    Some(Guard {
        configuration: webhook.configuration,
        index: webhook.index,
        name: webhook.name().into(),
        service: webhook.service(),
    })
}
