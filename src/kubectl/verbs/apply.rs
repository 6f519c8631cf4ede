//! `kubectl apply`, and its client-side form.

use super::command::Command;
use super::server_side::{self, SERVER_SIDE_MANAGER};
use super::{prune, replace};
use crate::apiserver::{Identity, Verb};
use crate::explain::{commands, removals};
use crate::kubectl::client::{Client, Manifest, Source, list_of};
use crate::kubectl::handover::missing_annotation_warning;
use crate::kubectl::help;
use crate::kubectl::patch_flags::check_apply;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, CLIENT_SIDE_MANAGER, ClientApply, ClientApplyError, LAST_APPLIED, with_last_applied};
use crate::schema::version_of;
use crate::server::Reason;
use crate::value::{Value, entries_of, go_json, go_quote, text_of};

pub const COMMAND: Command = Command {
    name: "apply",
    flags: help::APPLY,
    not_modelled: &["openapi-patch", "overwrite"],
    field_manager: None,
    run,
};

struct Applied {
    object: Value,
    /// The word that kubectl prints after the name.
    done: &'static str,
}

fn run(client: &mut Client) -> Done {
    client.require_files("apply")?;
    prepare(client)?;
    let kinds_to_prune = prune::kinds(client)?;
    let manifests = client.manifests()?;
    let applied: Vec<_> = manifests.iter().map(|manifest| manifest.identity.clone()).collect();
    if manifests.is_empty() && !client.has_failed() {
        return Err(Stop::usage("no objects passed to apply"));
    }
    let layout = client.layout()?;
    let mut to_print = Vec::new();
    client.each(manifests, &mut |client, mut manifest| {
        client.record(&mut manifest.value);
        let Applied { object, done } = apply(client, &manifest)?;
        if object["metadata"]["deletionTimestamp"].is_string() && !client.is_client_dry_run() {
            let name = &manifest.identity.name;
            client.reply.warn(&format!("Detected changes to resource {name} which is currently being deleted."));
        }
        if layout.shows_objects() {
            to_print.push(client.as_printed(object));
            return Ok(());
        }
        client.confirm(&manifest.identity, &object, done)
    });
    if client.has_failed() {
        return Ok(());
    }
    match &to_print[..] {
        [] => {}
        [only] => client.print_document(&layout, only)?,
        _ => client.print_document(&layout, &list_of(to_print))?,
    }
    if let Some(kinds) = kinds_to_prune {
        prune::prune(client, &kinds, &applied)?;
    }
    if let Some(advice) = removals::left_behind(client.connection.server_to_explain(), &applied) {
        client.reply.advise(advice);
    }
    Ok(())
}

/// Checks the flags, and chooses the field manager, which depends on the side that applies.
pub fn prepare(client: &mut Client) -> Done {
    check_apply(&client.arguments).map_err(Stop::misused)?;
    let manager = if client.arguments.is_on("server-side") { SERVER_SIDE_MANAGER } else { CLIENT_SIDE_MANAGER };
    client.options.field_manager.get_or_insert_with(|| manager.into());
    Ok(())
}

fn apply(client: &mut Client, manifest: &Manifest) -> Done<Applied> {
    if client.arguments.is_on("server-side") {
        check_name(manifest, "")?;
        return Ok(Applied { object: server_side::apply(client, manifest)?, done: "serverside-applied" });
    }
    if manifest.identity.name.is_empty() {
        check_name(manifest, &while_retrieving(manifest))?;
    }
    match client.live(manifest)? {
        None => create(client, manifest),
        Some(live) if client.is_client_dry_run() => Ok(Applied { object: live, done: "configured" }),
        Some(live) => update(client, manifest, live),
    }
}

/// `context` is the start of kubectl's error.
pub fn check_name(manifest: &Manifest, context: &str) -> Done {
    let metadata = &manifest.value["metadata"];
    if !text_of(&metadata["name"]).is_empty() {
        return Ok(());
    }
    Err(Stop::refused(match text_of(&metadata["generateName"]) {
        "" => format!("{context}resource name may not be empty"),
        prefix => format!("from {prefix}: cannot use generate name with apply"),
    }))
}

fn create(client: &mut Client, manifest: &Manifest) -> Done<Applied> {
    let mut object = with_last_applied(manifest.value.clone());
    patch::drop_nulls(&mut object);
    if !client.is_client_dry_run() {
        let created = client.send_manifest(manifest, Verb::Create(object));
        object = created.map_err(|status| Stop::server_during(&manifest.during("creating"), &status))?.object.value();
    }
    Ok(Applied { object, done: "created" })
}

fn update(client: &mut Client, manifest: &Manifest, live: Value) -> Done<Applied> {
    if let Some(warning) = missing_annotation_warning(&manifest.identity.kind.plural, &live) {
        client.reply.warn(&warning);
    }
    let modified = with_last_applied(manifest.value.clone());
    let ClientApply { patch_type, patch, .. } = three_way(client, manifest, &live, &modified)?;
    let request = client.request_for(manifest, Verb::Patch(patch_type, patch.clone()));
    if entries_of(&patch).next().is_none() {
        client.review_unsent(&request, &live, Source::ClientApply(manifest));
        return Ok(Applied { object: live, done: "unchanged" });
    }
    let object = match client.send(&request, Source::ClientApply(manifest)) {
        Ok(accepted) => accepted.object.value(),
        Err(status)
            if client.arguments.is_on("force") && matches!(status.reason, Reason::Conflict | Reason::Invalid) =>
        {
            replace::delete_and_create(client, manifest, modified, &live)?
        }
        Err(status) => return Err(Stop::server_during(&while_patching(manifest, &go_json(&patch)), &status)),
    };
    Ok(Applied { object, done: "configured" })
}

/// The patch of the last-applied annotation, the live object and the file.
pub fn three_way(client: &mut Client, manifest: &Manifest, live: &Value, modified: &Value) -> Done<ClientApply> {
    let why = match ClientApply::verbatim(client.connection.discovery().release(), live, modified) {
        Ok(apply) => return Ok(apply),
        Err(ClientApplyError::Patch(error)) => error.to_string(),
        Err(ClientApplyError::UnreadableAnnotation) => {
            client.reply.advise(commands::unreadable_last_applied());
            "invalid JSON document".into()
        }
    };
    if manifest.identity.kind.definition.is_none() {
        for spec in ["openapi v3", "openapi"] {
            client.reply.print_to_stderr(&format!("warning: error calculating patch from {spec} spec: {why}"));
        }
    }
    Err(Stop::refused(format!(
        "{}creating patch with:\noriginal:\n{}\nmodified:\n{}\n\ncurrent:\n{}\n\nfor: {why}",
        while_patching(manifest, ""),
        text_of(&live["metadata"]["annotations"][LAST_APPLIED]),
        go_json(modified),
        go_json(live)
    )))
}

fn while_retrieving(manifest: &Manifest) -> String {
    let file_name = go_quote(manifest.document.file_name);
    format!("error when retrieving current configuration of:\n{}\nfrom server for: {file_name}: ", described(manifest))
}

fn while_patching(manifest: &Manifest, patch: &str) -> String {
    let object = described(manifest);
    let file_name = go_quote(manifest.document.file_name);
    format!("error when applying patch:\n{patch}\nto:\n{object}\nfor: {file_name}: {}", manifest.during("patching"))
}

fn described(manifest: &Manifest) -> String {
    let Identity { kind, namespace, name, .. } = &*manifest.identity;
    let version = format!("{}/{}", kind.group(), version_of(text_of(&manifest.value["apiVersion"])));
    format!(
        "Resource: \"{version}, Resource={}\", GroupVersionKind: \"{version}, Kind={}\"\nName: {}, Namespace: {}",
        kind.plural,
        kind.name,
        go_quote(name),
        go_quote(namespace)
    )
}
