//! A workload's history, which its ReplicaSets or ControllerRevisions hold.

use super::workloads::Workload;
use crate::apiserver::{Identity, Request, Selectors};
use crate::explain::commands;
use crate::kubectl::client::{Client, objects_of};
use crate::kubectl::stop::{Done, Stop};
use crate::server::selector_text;
use crate::value::{Value, sort_by, text_of};
use std::sync::Arc;

pub const REVISION_ANNOTATION: &str = "deployment.kubernetes.io/revision";

pub struct Revision {
    pub number: i64,
    /// The ReplicaSet or ControllerRevision.
    pub holder: Value,
}

/// Oldest first. `asker` is the part of kubectl that knows no other kinds.
pub fn revisions(client: &mut Client, identity: &Arc<Identity>, asker: &str) -> Done<Vec<Revision>> {
    let kind = &identity.kind;
    let holders = match Workload::of(identity) {
        Some(Workload::Deployment) => "replicasets.apps",
        Some(Workload::StatefulSet | Workload::DaemonSet) => "controllerrevisions.apps",
        None => {
            return Err(Stop::refused(format!(
                "error retrieving {asker} for \"{}\", no visitor method exists for {{{} {}}}",
                kind.qualified,
                kind.group(),
                kind.name
            )));
        }
    };
    let holder_kind = client.kinds_named(holders)?.swap_remove(0);
    // kubectl gets the workload a second time here.
    let workload = client.fetch(identity)?;
    let selectors = Selectors { labels: selector_text(&workload["spec"]["selector"]), fields: String::new() };
    let listed = client.exchange(&Request::list(&holder_kind, Some(&identity.namespace), selectors)).result?;
    let mut revisions = Vec::new();
    for item in objects_of(listed) {
        if item.object.owners.iter().any(|owner| workload["metadata"]["uid"] == *owner.uid) {
            let holder = item.object.value();
            revisions.push(Revision { number: number_of(&holder), holder });
        }
    }
    sort_by(&mut revisions, |a, b| a.number.cmp(&b.number));
    if revisions.len() < 2 {
        client.reply.advise(commands::short_history(&holder_kind.name));
    }
    Ok(revisions)
}

fn number_of(holder: &Value) -> i64 {
    if holder["kind"] == "ReplicaSet" {
        text_of(&holder["metadata"]["annotations"][REVISION_ANNOTATION]).parse().unwrap_or(0)
    } else {
        holder["revision"].as_i64().unwrap_or(0)
    }
}
