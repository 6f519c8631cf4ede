//! `kubectl apply --server-side` for one object, with the hand-over from client-side apply.

use crate::apiserver::{Request, Verb};
use crate::kubectl::client::{Client, Manifest, Source};
use crate::kubectl::handover::{annotation_owners, upgraded_managed_fields};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::LAST_APPLIED;
use crate::report::PatchType;
use crate::server::{Reason, Status};
use crate::value::{Value, edit};
use serde_json::json;

pub const SERVER_SIDE_MANAGER: &str = "kubectl";
/// Keeps the annotation while the object passes to server-side apply.
const ANNOTATION_MANAGER: &str = "kubectl-last-applied";

const CONFLICT_HELP: &str = "
Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the `--force-conflicts` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts";

/// Gives the object that results.
pub fn apply(client: &mut Client, manifest: &Manifest) -> Done<Value> {
    if let Ok(stored) = client.connection.peek(&manifest.identity).accepted() {
        manifest.check_version(&stored)?;
    }
    let request = client.request_for(manifest, Verb::Patch(PatchType::Apply, manifest.value.clone()));
    let mut response = client.exchange(&request);
    let mut object = match response.accepted() {
        Ok(accepted) => accepted.object.value(),
        Err(status) => {
            client.review(&request, &response, Source::Manifest(manifest));
            return Err(refused(&status));
        }
    };
    if hand_over(client, manifest, &object) {
        // Only this second apply removes what the file has dropped since the last client-side one.
        response = client.exchange(&request);
        match response.accepted() {
            Ok(accepted) => object = accepted.object.value(),
            Err(status) => {
                warn(client, "failed to re-apply configuration after performing Server-Side Apply migration", &status);
            }
        }
    }
    client.review(&request, &response, Source::Manifest(manifest));
    Ok(object)
}

fn refused(status: &Status) -> Stop {
    if status.reason == Reason::Conflict { Stop::quoting("", status, CONFLICT_HELP) } else { Stop::server(status) }
}

fn warn(client: &mut Client, failure: &str, status: &Status) {
    let fate = "This is non-fatal and will be retried next time you apply";
    client.reply.warn(&format!("{failure}. {fate}. Error: {}", status.message));
}

/// Gives this manager the fields of client-side apply, and tells whether it got any.
fn hand_over(client: &mut Client, manifest: &Manifest, object: &Value) -> bool {
    let kept = match keep_annotation(client, manifest, object) {
        Ok(kept) => kept,
        Err(status) => {
            warn(client, &format!("failed to migrate {LAST_APPLIED} for Server-Side Apply"), &status);
            return false;
        }
    };
    let object = kept.as_ref().unwrap_or(object);
    let manager = client.options.field_manager.as_deref().unwrap_or_default();
    let Some(entries) = upgraded_managed_fields(object, manager) else { return false };
    let patch = json!([
        {"op": "replace", "path": "/metadata/managedFields", "value": entries},
        {"op": "replace", "path": "/metadata/resourceVersion", "value": object["metadata"]["resourceVersion"]},
    ]);
    let request = Request { force: false, ..client.request_for(manifest, Verb::Patch(PatchType::Json, patch)) };
    if let Err(status) = client.exchange(&request).result {
        warn(client, "server rejected managed fields migration to Server-Side Apply", &status);
        return false;
    }
    true
}

/// Gives the last-applied annotation a manager of its own. None if it needs none.
fn keep_annotation(client: &mut Client, manifest: &Manifest, object: &Value) -> Result<Option<Value>, Status> {
    let annotation = &object["metadata"]["annotations"][LAST_APPLIED];
    let is_kubectl = client.options.field_manager.as_deref() == Some(SERVER_SIDE_MANAGER);
    if !is_kubectl || annotation.is_null() || !annotation_owners(object, "Apply").is_empty() {
        return Ok(None);
    }
    let metadata = json!({"annotations": {LAST_APPLIED: annotation}});
    let mut body = json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": metadata});
    edit::copy(&mut body, "metadata.name", object);
    edit::copy(&mut body, "metadata.namespace", object);
    let request = Request {
        field_manager: Some(ANNOTATION_MANAGER.into()),
        force: false,
        ..client.request_for(manifest, Verb::Patch(PatchType::Apply, body))
    };
    Ok(Some(client.exchange(&request).accepted()?.object.value()))
}
