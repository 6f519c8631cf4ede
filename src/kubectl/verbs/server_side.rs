//! `kubectl apply --server-side` for one object, with the hand-over from client-side apply.

use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{Client, Manifest, Typed};
use crate::kubectl::handover::{annotation_owners, upgraded_managed_fields};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::LAST_APPLIED;
use crate::report::PatchType;
use crate::server::Refusal;
use crate::value::{Map, Value, entries_of};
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

pub fn on_server(client: &mut Client, manifest: &Manifest) -> Done<(Value, &'static str)> {
    client.live(manifest)?;
    let apply = || Verb::Patch(PatchType::Apply, manifest.value.clone());
    let mut last = client.request(&manifest.identity, apply());
    let mut object = match last.object() {
        Ok(object) => object,
        Err(refusal) => {
            client.review(&last, Typed::Manifest(manifest));
            return Err(refused_on_server(&refusal));
        }
    };
    let handed_over = hand_over(client, &manifest.identity, &object).and_then(|upgraded| {
        if upgraded {
            // Only this second apply removes what the file has dropped since the last client-side one.
            last = client.request(&manifest.identity, apply());
            let failed = "failed to re-apply configuration after performing Server-Side Apply migration";
            object = last.object().map_err(|refusal| (failed, refusal))?;
        }
        Ok(())
    });
    if let Err((what, refusal)) = handed_over {
        let fate = "This is non-fatal and will be retried next time you apply";
        client.reply.warn(&format!("{what}. {fate}. Error: {}", refusal.message));
    }
    client.review(&last, Typed::Manifest(manifest));
    Ok((object, "serverside-applied"))
}

fn refused_on_server(refusal: &Refusal) -> Stop {
    if refusal.code == 409 { Stop::quoting("", refusal, CONFLICT_HELP) } else { Stop::server(refusal) }
}

/// Gives this manager the fields of client-side apply, and tells whether there were any.
fn hand_over(client: &mut Client, identity: &Identity, object: &Value) -> Result<bool, (&'static str, Refusal)> {
    let force = std::mem::take(&mut client.force);
    let outcome = keep_annotation(client, identity, object).and_then(|kept| {
        let object = kept.as_ref().unwrap_or(object);
        let Some(entries) = upgraded_managed_fields(object, &client.manager) else { return Ok(false) };
        let patch = json!([
            {"op": "replace", "path": "/metadata/managedFields", "value": entries},
            {"op": "replace", "path": "/metadata/resourceVersion", "value": object["metadata"]["resourceVersion"]},
        ]);
        let sent = client.request(identity, Verb::Patch(PatchType::Json, patch)).object();
        sent.map(|_| true).map_err(|refusal| ("server rejected managed fields migration to Server-Side Apply", refusal))
    });
    client.force = force;
    outcome
}

fn keep_annotation(
    client: &mut Client,
    identity: &Identity,
    object: &Value,
) -> Result<Option<Value>, (&'static str, Refusal)> {
    let text = &object["metadata"]["annotations"][LAST_APPLIED];
    if client.manager != SERVER_SIDE_MANAGER || text.is_null() || !annotation_owners(object, "Apply").is_empty() {
        return Ok(None);
    }
    let names = entries_of(&object["metadata"]).filter(|(key, _)| matches!(key.as_str(), "name" | "namespace"));
    let mut metadata: Map = names.map(|(key, value)| (key.clone(), value.clone())).collect();
    metadata.insert("annotations".into(), json!({LAST_APPLIED: text}));
    let body = json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "metadata": metadata});
    let manager = std::mem::replace(&mut client.manager, ANNOTATION_MANAGER.into());
    let sent = client.request(identity, Verb::Patch(PatchType::Apply, body)).object();
    client.manager = manager;
    let failed = "failed to migrate kubectl.kubernetes.io/last-applied-configuration for Server-Side Apply";
    sent.map(Some).map_err(|refusal| (failed, refusal))
}
