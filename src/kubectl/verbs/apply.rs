//! `kubectl apply`, client-side and server-side.

use super::replace;
use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{Client, Manifest, Typed, as_printed, list_of};
use crate::kubectl::flags::DryRun;
use crate::kubectl::handover::{annotation_owners, missing_annotation_warning, upgraded_managed_fields};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, CLIENT_SIDE_MANAGER, ClientApply, ClientApplyError, LAST_APPLIED, with_last_applied};
use crate::report::{Advice, PatchType};
use crate::schema::version_of;
use crate::server::Refusal;
use crate::value::{Map, Value, entries_of, go_json, go_quote, text_of};
use serde_json::json;

const SERVER_SIDE_MANAGER: &str = "kubectl";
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

pub fn run(client: &mut Client) -> Done {
    client.require_files("apply")?;
    let server_side = choose_side(client)?;
    check_flags(client, server_side)?;
    let manifests = client.manifests()?;
    if manifests.is_empty() && !client.has_failed() {
        return Err(Stop::usage("no objects passed to apply"));
    }
    let (layout, mut applied) = (client.layout()?, Vec::new());
    client.each(manifests, &mut |client, mut manifest| {
        client.record(&mut manifest.value);
        check_name(&manifest, server_side)?;
        let (object, done) = if server_side { on_server(client, &manifest)? } else { on_client(client, &manifest)? };
        if object["metadata"]["deletionTimestamp"].is_string() && !client.sends_nothing() {
            let name = &manifest.identity.name;
            client.reply.warn(&format!("Detected changes to resource {name} which is currently being deleted."));
        }
        if !layout.shows_objects() {
            return client.confirm(&manifest.identity, &object, done);
        }
        applied.push(as_printed(object, client.arguments.is_on("show-managed-fields")));
        Ok(())
    });
    match &applied[..] {
        [] => Ok(()),
        _ if client.has_failed() => Ok(()),
        [only] => client.print_document(&layout, only),
        _ => client.print_document(&layout, &list_of(applied)),
    }
}

/// Whether the server applies. The manager's name follows from that.
pub fn choose_side(client: &mut Client) -> Done<bool> {
    let server_side = client.arguments.is_on("server-side");
    if client.arguments.is_on("force-conflicts") && !server_side {
        return Err(Stop::usage("--force-conflicts only works with --server-side"));
    }
    if client.manager.is_empty() {
        client.manager = if server_side { SERVER_SIDE_MANAGER } else { CLIENT_SIDE_MANAGER }.into();
    }
    Ok(server_side)
}

fn check_flags(client: &Client, server_side: bool) -> Done {
    Err(Stop::usage(match (server_side, client.dry_run, client.arguments.is_on("force")) {
        (true, Some(DryRun::Client), _) => {
            "--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)"
        }
        (true, _, true) => "--force cannot be used with --server-side",
        (_, Some(DryRun::Server), true) => "--dry-run=server cannot be used with --force",
        (false, ..) if client.subresource.is_some() => "--subresource can only be specified for --server-side",
        _ => return Ok(()),
    }))
}

pub fn check_name(manifest: &Manifest, server_side: bool) -> Done {
    let metadata = &manifest.value["metadata"];
    Err(Stop::refused(match (text_of(&metadata["name"]), text_of(&metadata["generateName"])) {
        ("", "") if server_side => "resource name may not be empty".into(),
        ("", "") => format!(
            "error when retrieving current configuration of:\n{}\nfrom server for: {}: resource name may not be empty",
            described(manifest),
            go_quote(manifest.document.source)
        ),
        ("", prefix) => format!("from {prefix}: cannot use generate name with apply"),
        _ => return Ok(()),
    }))
}

fn on_client(client: &mut Client, manifest: &Manifest) -> Done<(Value, &'static str)> {
    let Some(live) = client.live(manifest)? else {
        let mut object = with_last_applied(manifest.value.clone());
        patch::drop_nulls(&mut object);
        if !client.sends_nothing() {
            let sent = client.send(&manifest.identity, Verb::Create(object), Typed::Manifest(manifest));
            object = sent.map_err(|refusal| Stop::server_during(&manifest.during("creating"), &refusal))?;
        }
        return Ok((object, "created"));
    };
    if client.sends_nothing() {
        return Ok((live, "configured"));
    }
    if let Some(warning) = missing_annotation_warning(&manifest.identity.kind.plural, &live) {
        client.reply.warn(&warning);
    }
    let modified = with_last_applied(manifest.value.clone());
    let ClientApply { patch_type, patch, .. } = three_way(client, manifest, &live, &modified)?;
    if entries_of(&patch).next().is_none() {
        client.review_unsent(manifest, &live);
        return Ok((live, "unchanged"));
    }
    match client.send(&manifest.identity, Verb::Patch(patch_type, patch.clone()), Typed::ClientApply(manifest)) {
        Ok(object) => Ok((object, "configured")),
        Err(refusal) if client.arguments.is_on("force") && matches!(refusal.code, 409 | 422) => {
            Ok((replace::delete_and_create(client, manifest, modified, &live)?, "configured"))
        }
        Err(refusal) => Err(Stop::server_during(&while_patching(manifest, &go_json(&patch)), &refusal)),
    }
}

pub fn three_way(client: &mut Client, manifest: &Manifest, live: &Value, modified: &Value) -> Done<ClientApply> {
    ClientApply::towards(live, modified).map_err(|error| {
        let why = match error {
            ClientApplyError::Patch(error) => error.to_string(),
            ClientApplyError::UnreadableAnnotation => {
                let message =
                    format!("The stored `{LAST_APPLIED}` annotation is not a JSON map. Remove it, and apply again.");
                client.reply.advise(Advice::error("last-applied-unreadable", message));
                "invalid JSON document".into()
            }
        };
        for spec in ["openapi v3", "openapi"].into_iter().filter(|_| manifest.identity.kind.definition.is_none()) {
            client.reply.print_to_stderr(&format!("warning: error calculating patch from {spec} spec: {why}"));
        }
        Stop::refused(format!(
            "{}creating patch with:\noriginal:\n{}\nmodified:\n{}\n\ncurrent:\n{}\n\nfor: {why}",
            while_patching(manifest, ""),
            text_of(&live["metadata"]["annotations"][LAST_APPLIED]),
            go_json(modified),
            go_json(live)
        ))
    })
}

fn while_patching(manifest: &Manifest, patch: &str) -> String {
    let (object, source) = (described(manifest), go_quote(manifest.document.source));
    format!("error when applying patch:\n{patch}\nto:\n{object}\nfor: {source}: {}", manifest.during("patching"))
}

fn described(Manifest { identity: Identity { kind, namespace, name, .. }, value, .. }: &Manifest) -> String {
    let version = format!("{}/{}", kind.group(), version_of(text_of(&value["apiVersion"])));
    format!(
        "Resource: \"{version}, Resource={}\", GroupVersionKind: \"{version}, Kind={}\"\nName: {}, Namespace: {}",
        kind.plural,
        kind.name,
        go_quote(name),
        go_quote(namespace)
    )
}

fn on_server(client: &mut Client, manifest: &Manifest) -> Done<(Value, &'static str)> {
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

pub fn refused_on_server(refusal: &Refusal) -> Stop {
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
