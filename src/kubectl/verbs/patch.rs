//! `kubectl patch`

use crate::cluster::{Identity, Outcome, Verb};
use crate::explain;
use crate::kubectl::client::{Client, Typed, Unnamed};
use crate::kubectl::flags::DryRun;
use crate::kubectl::patch_flags::{Source, patch_source, patch_type};
use crate::kubectl::stop::{Done, Stop};
use crate::patch::{self, Dialect};
use crate::report::{PatchType, Subresource};
use crate::schema::{self, Shape};
use crate::server::{self, Cause, Refusal};
use crate::text;
use crate::value::{Value, equal, text_of};

pub fn run(client: &mut Client) -> Done {
    let patch_type = patch_type(&client.arguments).map_err(Stop::misused)?;
    let (source, typed) = match patch_source(&client.arguments).map_err(Stop::misused)? {
        Source::Inline(patch) => ("patch".to_string(), patch.to_string()),
        Source::File("-") => return Err(Stop::usage("unable to read patch file: open -: no such file or directory")),
        Source::File(path) => (path.into(), client.input.file(path)?.into()),
    };
    let mut reading = text::read_patch(&typed).map_err(|problem| problem.in_input(&source))?;
    reading.notes.into_iter().for_each(|note| client.reply.advise(note.in_input(&source)));
    let patch = reading.documents.pop().unwrap_or_default();
    if client.arguments.is_on("local") {
        return patch_files(client, patch_type, &patch);
    }
    let input = explain::Input::new(&source, &typed);
    client.each_object(Unnamed::Refused, &mut |client, identity, object| {
        if client.sends_nothing() {
            return patch_locally(client, identity, &object, patch_type, &patch);
        }
        let sent = client.request(identity, Verb::Patch(patch_type, patch.clone()));
        client.review(&sent, Typed::Patch(&input));
        let accepted = sent.result.map_err(|refusal| refused(&refusal, identity))?;
        client.record_apart(identity);
        let mut stored = accepted.object.value();
        if client.subresource == Some(Subresource::Scale) {
            let definition = client.cluster.store().definition(&identity.kind, text_of(&stored["apiVersion"]));
            stored = server::scale_of(&stored, definition.as_deref()).unwrap_or(stored);
        }
        confirm(client, identity, &stored, !matches!(accepted.outcome, Outcome::Unchanged))
    })?;
    Ok(())
}

fn patch_files(client: &mut Client, patch_type: PatchType, patch: &Value) -> Done {
    if !client.operands.is_empty() {
        return Err(Stop::usage("cannot specify --local and server resources"));
    } else if client.dry_run == Some(DryRun::Server) {
        return Err(Stop::usage("cannot specify --local and --dry-run=server - did you mean --dry-run=client?"));
    }
    client.require_files("patch")?;
    for document in client.documents()? {
        let object = &document.object.value;
        let kind = schema::kinds::Kind::guessed(text_of(&object["apiVersion"]), text_of(&object["kind"]), false);
        let identity = Identity::new(&kind.into(), "", text_of(&object["metadata"]["name"]));
        patch_locally(client, &identity, object, patch_type, patch)?;
    }
    Ok(())
}

/// Only the patch algorithm runs: nothing is defaulted or validated.
fn patch_locally(
    client: &mut Client,
    identity: &Identity,
    object: &Value,
    patch_type: PatchType,
    patch: &Value,
) -> Done {
    if patch_type == PatchType::Strategic && schema::resource_of(object).is_none() {
        let (version, kind) = (text_of(&object["apiVersion"]), &identity.kind.name);
        let message =
            format!("strategic merge patch is not supported for {version}, Kind={kind} locally, try --type merge");
        return Err(Stop::refused(message));
    }
    let outcome = patch::apply(patch_type, object, patch, Dialect::Kubernetes, Shape::of(object, None));
    let patched = outcome.result.map_err(|error| Stop::refused(error.to_string()))?;
    confirm(client, identity, &patched, !equal(object, &patched))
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
