//! `kubectl rollout history` and `undo`, which read a workload's ReplicaSets or ControllerRevisions.

use super::workloads::{self, Workload};
use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{CHANGE_CAUSE, Client, Typed, slashed};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::LAST_APPLIED;
use crate::report::{Advice, PatchType};
use crate::value::{Map, Value, edit, entries_of, equal, go_quote, sort_by, text_of};
use serde_json::json;
use std::sync::Arc;

const REVISION: &str = "deployment.kubernetes.io/revision";
/// The Deployment keeps its own of these. All other annotations go back with the template.
const NOT_ROLLED_BACK: [&str; 6] = [
    LAST_APPLIED,
    REVISION,
    "deployment.kubernetes.io/revision-history",
    "deployment.kubernetes.io/desired-replicas",
    "deployment.kubernetes.io/max-replicas",
    "deprecated.deployment.rollback.to",
];

/// Each with its number, oldest first. `what` is the part of kubectl that does not know other kinds.
fn revisions(client: &mut Client, identity: &Identity, what: &str) -> Done<Vec<(i64, Arc<Value>)>> {
    let kind = &identity.kind;
    let unknown = || {
        let (group, name) = (kind.group(), &kind.name);
        Stop::refused(format!(
            "error retrieving {what} for \"{}\", no visitor method exists for {{{group} {name}}}",
            kind.qualified
        ))
    };
    let is_deployment = Workload::of(identity).ok_or_else(unknown)? == Workload::Deployment;
    let (_, owner) = client.cluster.get(identity).map_err(|refusal| Stop::server(&refusal))?;
    let holder = if is_deployment { "ReplicaSet" } else { "ControllerRevision" };
    let bodies = client.cluster.store().dependents(owner).map(|(_, object)| &object.body);
    let number = |body: &Value| match is_deployment {
        true => text_of(&body["metadata"]["annotations"][REVISION]).parse().unwrap_or(0),
        false => body["revision"].as_i64().unwrap_or(0),
    };
    let mut found: Vec<_> =
        bodies.filter(|body| body["kind"] == holder).map(|body| (number(body), body.clone())).collect();
    sort_by(&mut found, |a, b| a.0.cmp(&b.0));
    if found.len() < 2 {
        let message =
            format!("The history is the workload's {holder}s. Paste them too, if the cluster has older ones.");
        client.reply.advise(Advice::note("history-from-paste", message));
    }
    Ok(found)
}

pub fn history(client: &mut Client) -> Done {
    const HEADING: &str = "REVISION";
    workloads::each(client, &mut |client, identity, _| {
        let row = |(number, holder): (i64, Arc<Value>)| {
            let cause = holder["metadata"]["annotations"][CHANGE_CAUSE].as_str().filter(|cause| !cause.is_empty());
            format!("{number:<0$}  {1}\n", HEADING.len(), cause.unwrap_or("<none>"))
        };
        let rows: String = revisions(client, identity, "history")?.into_iter().map(row).collect();
        let table = if rows.is_empty() {
            "No rollout history found.".into()
        } else {
            format!("{HEADING}  CHANGE-CAUSE\n{rows}")
        };
        client.reply.print(&format!("{} \n{table}", slashed(identity)));
        Ok(())
    })
}

pub fn undo(client: &mut Client) -> Done {
    if client.sends_nothing() {
        return Err(Stop::not_modelled("The description that `rollout undo --dry-run=client` prints")
            .and("Use `--dry-run=server`."));
    }
    let wanted = client.arguments.integer("to-revision").unwrap_or(0);
    workloads::each(client, &mut |client, identity, object| {
        let known = revisions(client, identity, "rollbacker")?;
        let is_deployment = Workload::of(identity) == Some(Workload::Deployment);
        let found =
            if wanted == 0 { known.iter().nth_back(1) } else { known.iter().find(|(number, _)| *number == wanted) };
        let (_, holder) = found.ok_or_else(|| match (wanted, is_deployment) {
            (0, true) => Stop::refused(format!("no rollout history found for deployment {}", go_quote(&identity.name))),
            (0, false) => Stop::refused("no last revision to roll back to"),
            _ => Stop::refused(format!("unable to find specified revision {wanted} in history")),
        })?;
        if is_deployment && object["spec"]["paused"] == true {
            let message =
                "you cannot rollback a paused deployment; resume it first with 'kubectl rollout resume' and try again";
            return Err(Stop::refused(message));
        }
        let template = comparable(if is_deployment { holder } else { &holder["data"] });
        if equal(&template, &comparable(&object)) {
            let skipped = format!("skipped rollback (current template already matches revision {wanted})");
            return client.confirm(identity, &object, &skipped);
        }
        let patch = match is_deployment {
            true => Verb::Patch(PatchType::Json, deployment_patch(&object, holder, template)),
            false => Verb::Patch(PatchType::Strategic, holder["data"].clone()),
        };
        let advised = client.reply.advice.len();
        // That the whole template is replaced, and the newer one lost, is what was asked for.
        let sent = client.send(identity, patch, Typed::Nothing).inspect(|_| client.reply.advice.truncate(advised));
        sent.map_err(|refusal| Stop::quoting(&format!("failed restoring revision {wanted}: "), &refusal, ""))?;
        client.confirm(identity, &object, "rolled back")
    })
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
    let annotations = |object, own: bool| {
        let all = entries_of(edit::get(object, "metadata.annotations"));
        all.filter(move |(key, _)| NOT_ROLLED_BACK.contains(&key.as_str()) == own)
    };
    let annotations = annotations(deployment, true).chain(annotations(replica_set, false));
    let annotations: Map = annotations.map(|(key, value)| (key.clone(), value.clone())).collect();
    json!([
        {"op": "replace", "path": "/spec/template", "value": template},
        {"op": "replace", "path": "/metadata/annotations", "value": annotations},
    ])
}
