//! Why an object is stuck, as plain data.

use crate::apiserver::{Key, Store};
use crate::cluster::Cluster;
use crate::scenario::stuck::{self, Cause, Way};
use serde::Serialize;

/// Why a terminating object is still there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Diagnosis"))]
#[non_exhaustive]
pub struct Stuck {
    /// Such as `Namespace demo`.
    pub object: String,
    /// From the object to the root causes, depth first. What will clear by itself comes last.
    pub chain: Vec<StuckLink>,
    /// Run in order, settling after each, they remove the object by removing the root causes. They never stop for
    /// another look, so on a real cluster prefer `ways`.
    pub commands: Vec<String>,
    /// The clean-up that those commands skip.
    pub skipped: Vec<String>,
    /// Read-only commands that print what the diagnosis still lacks.
    pub collect: Vec<String>,
    /// The ways out, safest first.
    pub ways: Vec<WayOut>,
}

/// One line of the `chain` of a diagnosis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct StuckLink {
    /// Such as `Pod demo/web-a`.
    pub object: String,
    /// What holds it.
    pub reason: String,
    /// Whether it waits for no other object, and will not clear by itself.
    pub root_cause: bool,
    /// Further objects that are held in the same way.
    pub others: Vec<String>,
}

/// One of the `ways` of a diagnosis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct WayOut {
    /// What it does, in a few words.
    pub label: String,
    /// `safe`, `changes the order`, `cuts ownership`, `deletes more`, `skips clean-up` or `strands objects`.
    pub risk: String,
    /// To be run in order. They stop where a person should look again.
    pub commands: Vec<String>,
    /// The clean-up that they skip.
    pub skipped: Vec<String>,
    /// What to do next, if the commands alone do not remove the object.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

pub fn diagnose(cluster: &Cluster, key: Key) -> Stuck {
    let store = cluster.store();
    let to_the_end = stuck::way_to_the_end(cluster, key).unwrap_or_default();
    Stuck {
        object: store.identity(key).id.clone(),
        chain: stuck::causes(cluster, key).into_iter().map(|cause| link(store, cause)).collect(),
        commands: to_the_end.commands,
        skipped: to_the_end.skipped,
        collect: stuck::collect(cluster, key),
        ways: stuck::ways_out(cluster, key).into_iter().map(way_out).collect(),
    }
}

fn link(store: &Store, cause: Cause) -> StuckLink {
    let mut ids = cause.keys.iter().map(|key| store.identity(*key).id.clone());
    let object = ids.next().unwrap_or_default();
    StuckLink { object, reason: cause.reason, root_cause: cause.is_root, others: ids.collect() }
}

fn way_out(way: Way) -> WayOut {
    let risk = way.risk.label().into();
    WayOut { label: way.title, risk, commands: way.commands, skipped: way.skipped, note: way.next }
}
