//! `kubectl apply`, client-side and server-side.

use super::replace;
use super::server_side::{SERVER_SIDE_MANAGER, on_server};
use crate::cluster::{Identity, Verb};
use crate::kubectl::client::{Client, Manifest, Typed, as_printed, list_of};
use crate::kubectl::flags::DryRun;
use crate::kubectl::handover::missing_annotation_warning;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, CLIENT_SIDE_MANAGER, ClientApply, ClientApplyError, LAST_APPLIED, with_last_applied};
use crate::report::Advice;
use crate::schema::version_of;
use crate::value::{Value, entries_of, go_json, go_quote, text_of};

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
