//! `kubectl patch`

use super::command::Command;
use crate::apiserver::{Identity, Outcome, Verb};
use crate::explain::{self, Proposal};
use crate::kubectl::client::{Client, Selected, Source, Unnamed};
use crate::kubectl::help;
use crate::kubectl::patch_flags::{self, check_patch, patch_source, patch_type};
use crate::kubectl::stop::{Done, Stop};
use crate::report::{PatchType, Subresource};
use crate::schema::kinds::Kind;
use crate::server::{Reason, Status};
use crate::text;
use crate::value::Value;

pub const COMMAND: Command =
    Command { name: "patch", flags: help::PATCH, not_modelled: &[], field_manager: Some("kubectl-patch"), run };

fn run(client: &mut Client) -> Done {
    let patch_type = patch_type(&client.arguments).map_err(Stop::misused)?;
    let (file_name, patch_text) = named_patch(client)?;
    let mut reading = text::read_patch(&patch_text).map_err(|problem| problem.in_input(&file_name))?;
    for note in reading.notes {
        client.reply.advise(note.in_input(&file_name));
    }
    let patch = Proposal::new(patch_type, reading.documents.pop().unwrap_or_default());
    let input = explain::Input::new(&file_name, &patch_text);
    let source = Source::Patch(&input);
    check_patch(&client.arguments).map_err(Stop::misused)?;
    if client.arguments.is_on("local") {
        return patch_files(client, &patch, source);
    }
    let selected = client.select(Unnamed::Refused)?;
    client.each(selected, &mut |client, selected| patch_stored(client, &selected, &patch, source));
    Ok(())
}

/// The name that advice calls the patch by, and its text.
fn named_patch(client: &Client) -> Done<(String, String)> {
    match patch_source(&client.arguments).map_err(Stop::misused)? {
        patch_flags::Source::Inline(patch) => Ok(("patch".into(), patch.into())),
        patch_flags::Source::File("-") => {
            Err(Stop::usage("unable to read patch file: open -: no such file or directory"))
        }
        patch_flags::Source::File(path) => Ok((path.into(), client.input.file(path)?.into())),
    }
}

fn patch_stored(client: &mut Client, selected: &Selected, patch: &Proposal, source: Source) -> Done {
    let identity = selected.identity();
    let request = client.request(identity, Verb::Patch(patch.patch_type, patch.patch.clone()));
    let object = match client.object_of(selected) {
        Ok(object) => object,
        Err(status) => {
            // If the object is there, it lacks the subresource. The patch's own answer tells why.
            if let Ok(stored) = client.connection.peek(identity).accepted() {
                client.review_unsent(&request, &stored.object.value(), source);
            }
            return Err(status.into());
        }
    };
    if client.is_client_dry_run() {
        return patch_locally(client, &object, patch, source);
    }
    let accepted = client.send(&request, source).map_err(|status| refused(&status, &identity.kind))?;
    client.record_apart(identity);
    let patched = accepted.object.value();
    let changed = accepted.outcome != Outcome::Unchanged;
    if request.subresource == Some(Subresource::Scale) {
        return confirm(client, &client.identity_of(&patched), &patched, changed);
    }
    confirm(client, identity, &patched, changed)
}

fn patch_files(client: &mut Client, patch: &Proposal, source: Source) -> Done {
    client.require_files("patch")?;
    for document in client.documents()? {
        patch_locally(client, &document.object.value, patch, source)?;
    }
    Ok(())
}

fn patch_locally(client: &mut Client, object: &Value, patch: &Proposal, source: Source) -> Done {
    let patched = client.patch_locally(object, patch, source).map_err(|status| Stop::quoting("", &status, ""))?;
    confirm(client, &client.identity_of(object), &patched.object, patched.changed)
}

/// This verb alone does not say that a run was dry.
fn confirm(client: &mut Client, identity: &Identity, object: &Value, changed: bool) -> Done {
    client.print_object(identity, object, if changed { "patched" } else { "patched (no change)" })
}

fn refused(status: &Status, kind: &Kind) -> Stop {
    if status.reason != Reason::UnsupportedMediaType {
        return Stop::server(status);
    }
    let content_type = PatchType::Strategic.content_type();
    Stop::quoting(&format!("{content_type} is not supported by {}, Kind={}: ", kind.api_version, kind.name), status, "")
}
