//! What a runbook comes to, with what went wrong first.

use super::net_change::NetChange;
use super::setbacks::Setbacks;
use crate::apiserver::Key;
use crate::cluster::Cluster;
use serde::Serialize;

/// What a runbook comes to, with what went wrong first. Objects are named as in `Pod demo/web-a`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// A sentence for each command that fails, with its line and its error.
    pub failed: Vec<String>,
    /// Which commands the shell does not run, in a sentence.
    pub not_run: Vec<String>,
    /// Which commands kubedry does not model, in sentences.
    pub unanswered: Vec<String>,
    /// A sentence for each rollout that stalls, even if a later command ends that.
    pub stalled: Vec<String>,
    /// A sentence for each claim, volume and CRD with instances that is deleted.
    pub data_loss: Vec<String>,
    /// What stays Terminating, never becomes ready or never comes to rest, in sentences.
    pub stuck: Vec<String>,
    /// A sentence for each command that takes a workload back to a template that an earlier one replaced.
    pub undone: Vec<String>,
    /// How each workload that was touched ends: its images, and how many Pods are ready.
    pub workloads: Vec<String>,
    /// The objects that differ in more than the status that controllers keep.
    pub changed: Vec<String>,
    /// The new objects, without Pods that replace others.
    pub created: Vec<String>,
    /// The objects that are gone or about to go, without Pods that were replaced.
    pub removed: Vec<String>,
    /// Which Pods were replaced: a sentence for each workload.
    pub replaced: Vec<String>,
}

impl Summary {
    pub(crate) fn of(cluster: &Cluster, net: &NetChange, setbacks: Setbacks, data_loss: Vec<String>) -> Self {
        let store = cluster.store();
        let ids = |keys: &[Key]| keys.iter().map(|key| store.identity(*key).id.clone()).collect::<Vec<_>>();
        Self {
            not_run: setbacks.not_run(),
            unanswered: setbacks.unanswered(),
            stalled: setbacks.stalled(),
            failed: setbacks.failed,
            data_loss,
            stuck: net.troubles(cluster),
            undone: setbacks.undone,
            workloads: net.workloads.clone(),
            changed: ids(&net.changed),
            created: ids(&net.created),
            removed: [ids(&net.removed), ids(&net.stopping)].concat(),
            replaced: net.replaced.iter().map(|pods| pods.describe(store)).collect(),
        }
    }
}
