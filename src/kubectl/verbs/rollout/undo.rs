//! `kubectl rollout undo`

use super::revisions::{REVISION_ANNOTATION, Revision, revisions};
use super::workloads::{self, Workload, is_paused};
use crate::apiserver::{Identity, Verb};
use crate::kubectl::client::Client;
use crate::kubectl::help;
use crate::kubectl::stop::{Done, Stop};
use crate::kubectl::verbs::command::Command;
use crate::patch::LAST_APPLIED;
use crate::report::PatchType;
use crate::value::{Map, Value, edit, entries_of, equal, go_quote};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "rollout undo", flags: help::ROLLOUT_UNDO, not_modelled: &[], field_manager: None, run };

/// The Deployment keeps its own of these. All other annotations go back with the template.
const NOT_ROLLED_BACK: [&str; 6] = [
    LAST_APPLIED,
    REVISION_ANNOTATION,
    "deployment.kubernetes.io/revision-history",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deprecated.deployment.rollback.to",
];

fn run(client: &mut Client) -> Done {
    if client.is_client_dry_run() {
        let what = "The description that `rollout undo --dry-run=client` prints";
        return Err(Stop::not_modelled(what).and("Use `--dry-run=server`."));
    }
    workloads::each(client, &mut undo)
}

fn undo(client: &mut Client, identity: &Arc<Identity>, object: Value) -> Done {
    let number = client.arguments.integer("to-revision").unwrap_or(0);
    let revisions = revisions(client, identity, "rollbacker")?;
    let holder = &choose(&revisions, number, identity)?.holder;
    let is_deployment = Workload::of(identity) == Some(Workload::Deployment);
    if is_deployment && is_paused(&object) {
        return Err(Stop::refused(
            "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again",
        ));
    }
    let template = comparable(if is_deployment { holder } else { &holder["data"] });
    if equal(&template, &comparable(&object)) {
        let skipped = format!("skipped rollback (current template already matches revision {number})");
        return client.confirm(identity, &object, &skipped);
    }
    let patch = if is_deployment {
        Verb::Patch(PatchType::Json, deployment_patch(&object, holder, template))
    } else {
        Verb::Patch(PatchType::Strategic, holder["data"].clone())
    };
    let advice_before = client.reply.advice.len();
    if let Err(status) = client.send_own(identity, patch) {
        return Err(Stop::quoting(&format!("failed restoring revision {number}: "), &status, ""));
    }
    // That the whole template is replaced, and the newer one lost, is what was asked for.
    client.reply.advice.truncate(advice_before);
    client.confirm(identity, &object, "rolled back")
}

/// The number 0 stands for the revision before the last.
fn choose<'r>(revisions: &'r [Revision], number: i64, identity: &Identity) -> Done<&'r Revision> {
    if number != 0 {
        let found = revisions.iter().find(|revision| revision.number == number);
        return found.ok_or_else(|| Stop::refused(format!("unable to find specified revision {number} in history")));
    }
    match revisions {
        [.., previous, _] => Ok(previous),
        _ if Workload::of(identity) == Some(Workload::Deployment) => {
            Err(Stop::refused(format!("no rollout history found for deployment {}", go_quote(&identity.name))))
        }
        _ => Err(Stop::refused("no last revision to roll back to")),
    }
}

/// The template, without what only its holder adds.
fn comparable(holder: &Value) -> Value {
    let mut template = holder["spec"]["template"].clone();
    for field in ["$patch", "metadata.labels.pod-template-hash", "metadata.creationTimestamp"] {
        edit::clear(&mut template, field);
    }
    template
}

fn deployment_patch(deployment: &Value, replica_set: &Value, template: Value) -> Value {
    let mut annotations = Map::new();
    for (key, value) in entries_of(&deployment["metadata"]["annotations"]) {
        if NOT_ROLLED_BACK.contains(&key.as_str()) {
            annotations.insert(key.clone(), value.clone());
        }
    }
    for (key, value) in entries_of(&replica_set["metadata"]["annotations"]) {
        if !NOT_ROLLED_BACK.contains(&key.as_str()) {
            annotations.insert(key.clone(), value.clone());
        }
    }
    json!([
        {"op": "replace", "path": "/spec/template", "value": template},
        {"op": "replace", "path": "/metadata/annotations", "value": annotations},
    ])
}
