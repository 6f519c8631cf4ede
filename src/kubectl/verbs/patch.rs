//! `kubectl patch`

use crate::cluster::{Identity, Outcome, Verb};
use crate::explain::{self, Proposal};
use crate::kubectl::client::{Client, Typed, Unnamed};
use crate::kubectl::flags::DryRun;
use crate::kubectl::patch_flags::{Source, patch_source, patch_type};
use crate::kubectl::stop::{Done, Stop};
use crate::report::{PatchType, Subresource};
use crate::schema::kinds::Kind;
use crate::server::{self, Cause, Refusal};
use crate::text;
use crate::value::{Value, text_of};

pub fn run(client: &mut Client) -> Done {
    let patch_type = patch_type(&client.arguments).map_err(Stop::misused)?;
    let (source, typed) = match patch_source(&client.arguments).map_err(Stop::misused)? {
        Source::Inline(patch) => ("patch".to_string(), patch.to_string()),
        Source::File("-") => return Err(Stop::usage("unable to read patch file: open -: no such file or directory")),
        Source::File(path) => (path.into(), client.input.file(path)?.into()),
    };
    let mut reading = text::read_patch(&typed).map_err(|problem| problem.in_input(&source))?;
    reading.notes.into_iter().for_each(|note| client.reply.advise(note.in_input(&source)));
    let patch = Proposal::new(patch_type, reading.documents.pop().unwrap_or_default());
    let input = explain::Input::new(&source, &typed);
    if client.arguments.is_on("local") {
        return patch_files(client, &patch, Typed::Patch(&input));
    }
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        if client.sends_nothing() {
            return patch_locally(client, identity, &object, &patch, Typed::Patch(&input));
        }
        let sent = client.request(identity, Verb::Patch(patch_type, patch.patch.clone()));
        client.review(&sent, Typed::Patch(&input));
        let accepted = sent.result.map_err(|refusal| refused(&refusal, identity))?;
        client.record_apart(identity);
        let (stored, changed) = (accepted.object.value(), accepted.outcome != Outcome::Unchanged);
        let definition = client.cluster.store().definition(&identity.kind, text_of(&stored["apiVersion"]));
        let is_scale = client.subresource == Some(Subresource::Scale);
        match is_scale.then(|| server::scale_of(&stored, definition.as_deref())).flatten() {
            Some(scale) => confirm(client, &identity_of(&scale), &scale, changed),
            None => confirm(client, identity, &stored, changed),
        }
    })?;
    Ok(())
}

fn patch_files(client: &mut Client, patch: &Proposal, typed: Typed) -> Done {
    if !client.operands.is_empty() {
        return Err(Stop::usage("cannot specify --local and server resources"));
    } else if client.dry_run == Some(DryRun::Server) {
        return Err(Stop::usage("cannot specify --local and --dry-run=server - did you mean --dry-run=client?"));
    }
    client.require_files("patch")?;
    for document in client.documents()? {
        let object = &document.object.value;
        patch_locally(client, &identity_of(object), object, patch, typed)?;
    }
    Ok(())
}

fn patch_locally(client: &mut Client, identity: &Identity, object: &Value, patch: &Proposal, typed: Typed) -> Done {
    let patched = client.answer_locally(object, patch, typed).map_err(|refusal| Stop::quoting("", &refusal, ""))?;
    confirm(client, identity, &patched.object, patched.changed)
}

/// Enough to print the name of an object that is not stored.
fn identity_of(object: &Value) -> Identity {
    let kind = Kind::guessed(text_of(&object["apiVersion"]), text_of(&object["kind"]), false);
    Identity::new(&kind.into(), "", text_of(&object["metadata"]["name"]))
}

/// This verb alone does not say that a run was dry.
fn confirm(client: &mut Client, identity: &Identity, object: &Value, changed: bool) -> Done {
    client.print_object(identity, object, if changed { "patched" } else { "patched (no change)" })
}

fn refused(refusal: &Refusal, Identity { kind, .. }: &Identity) -> Stop {
    if !matches!(refusal.cause, Cause::UnsupportedType) {
        return Stop::server(refusal);
    }
    let sent = PatchType::Strategic.content_type();
    Stop::quoting(&format!("{sent} is not supported by {}, Kind={}: ", kind.api_version, kind.name), refusal, "")
}
