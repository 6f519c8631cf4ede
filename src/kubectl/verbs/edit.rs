//! `kubectl edit`: the objects as text, an editor, and the patch for the difference.

use super::command::Command;
use crate::apiserver::{Identity, Verb};
use crate::kubectl::client::{Client, Unnamed};
use crate::kubectl::help;
use crate::kubectl::reply::ErrorKind;
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Guards, with_last_applied};
use crate::report::{Advice, Format, PatchType, Problem};
use crate::schema::kinds::SECRET;
use crate::server::{Reason, Status};
use crate::text;
use crate::value::{Value, edit, go_json, go_quote};
use serde_json::json;
use std::sync::Arc;

pub const COMMAND: Command =
    Command { name: "edit", flags: help::EDIT, not_modelled: &[], field_manager: Some("kubectl-edit"), run };

/// What kubectl puts above YAML. An editor that goes by line numbers counts it.
const HEADER: &str = "\
    # Please edit the object below. Lines beginning with a '#' will be ignored,\n\
    # and an empty file will abort the edit. If an error occurs while saving this file will be\n\
    # reopened with the relevant failures.\n\
    #\n";

/// kubectl opens a refused text again, and gives up when it comes back the same.
const GIVEN_UP: &str = "Edit cancelled, no valid changes were saved.";

struct Opened {
    identity: Arc<Identity>,
    object: Value,
}

fn run(client: &mut Client) -> Done {
    let opened = open(client)?;
    let original = as_text(client, &opened)?;
    let Some(editor) = client.input.editor else {
        return Err(Stop::not_modelled("`kubectl edit` without an editor")
            .and("Name one that needs no terminal, as in `KUBE_EDITOR='sed -i s/old/new/' kubectl edit …`."));
    };
    let saved = editor(&original).map_err(|why| Stop::unmodelled(Problem::new(why)))?;
    if content_lines(&saved).eq(content_lines(&original)) {
        client.reply.print_to_stderr("Edit cancelled, no changes made.");
        return Ok(());
    }
    if content_lines(&saved).all(|line| line.trim().is_empty()) {
        client.reply.print_to_stderr("Edit cancelled, saved file was empty.");
        return Ok(());
    }
    let reading = text::read(&saved).map_err(|problem| Stop::from(problem).and(GIVEN_UP))?;
    client.each(text::objects(reading.documents), &mut |client, edited| {
        let is_original = |opened: &&Opened| opened.object["metadata"]["uid"] == edited.value["metadata"]["uid"];
        let original = opened.iter().find(is_original).ok_or_else(|| Stop::usage("no original object found"))?;
        save(client, original, edited.value)
    });
    Ok(())
}

fn open(client: &mut Client) -> Done<Vec<Opened>> {
    let mut opened = Vec::new();
    for selected in client.select(Unnamed::All)? {
        let mut object = client.object_of(&selected)?;
        edit::clear(&mut object, "metadata.managedFields");
        object.sort_all_objects();
        opened.push(Opened { identity: selected.identity().clone(), object });
    }
    if opened.is_empty() { Err(Stop::refused("edit cancelled, no objects found")) } else { Ok(opened) }
}

fn as_text(client: &Client, opened: &[Opened]) -> Done<String> {
    let document = match opened {
        [only] => only.object.clone(),
        several => {
            let items: Vec<_> = several.iter().map(|opened| &opened.object).collect();
            json!({"apiVersion": "v1", "items": items, "kind": "List", "metadata": {}})
        }
    };
    if client.arguments.get("output") == Some("json") {
        return Ok(text::write_within_limit(&document, Format::Json)?);
    }
    Ok(format!("{HEADER}{}", text::write_within_limit(&document, Format::Yaml)?))
}

fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim_start().starts_with('#'))
}

fn save(client: &mut Client, Opened { identity, object }: &Opened, mut edited: Value) -> Done {
    if client.arguments.is_on("save-config") {
        edited = with_last_applied(edited);
    }
    client.record(&mut edited);
    if edited == *object {
        return client.confirm(identity, object, "skipped");
    }
    if ["apiVersion", "kind", "metadata.name"].iter().any(|field| edit::get(object, field) != edit::get(&edited, field))
    {
        return Err(Stop::usage("At least one of apiVersion, kind and name was changed"));
    }
    let shape = client.connection.discovery().release().shape_of(object, None);
    let patch_type = if shape.is_known() { PatchType::Strategic } else { PatchType::Merge };
    let patch = patch::create(patch_type, object, &edited, shape, Guards::None);
    let patch = patch.map_err(|error| Stop::refused(error.to_string()))?;
    show(client, identity, patch_type, &patch);
    let sent = client.send_own(identity, Verb::Patch(patch_type, patch));
    let stored = sent.map_err(|status| refused(client, identity, &status))?;
    client.confirm(identity, &stored.object.value(), "edited")
}

fn show(client: &mut Client, identity: &Identity, patch_type: PatchType, patch: &Value) {
    if client.arguments.is_on("output-patch") {
        client.reply.print(&format!("Patch: {}", go_json(patch)));
    } else if !identity.kind.is(SECRET) {
        let message = format!("kubectl sent the edit as a {} patch: `{}`", patch_type.name(), go_json(patch));
        client.reply.advise(Advice::note("edit-patch", message));
    }
}

fn refused(client: &mut Client, identity: &Identity, status: &Status) -> Stop {
    let subject = format!("{} {}", identity.kind.resource(), go_quote(&identity.name));
    if status.reason != Reason::Invalid {
        return Stop::quoting(&format!("{subject} could not be patched: "), status, "");
    }
    let message = format!("kubectl gives the reason only in the file that it opens again: {}", status.message);
    client.reply.advise(Advice::error("edit-refused", message));
    Stop::new(ErrorKind::Refused, Problem::new(format!("error: {subject} is invalid\nerror: {GIVEN_UP}")))
}
