//! `kubectl patch`, through the same API server as every other patch.

use super::select::{Selected, not_found};
use super::{Effect, Reply, Request, from_server, listed};
use crate::cluster::object::Object;
use crate::cluster::requests::Outcome;
use crate::cluster::simulation::Simulation;
use crate::kubectl::PatchCommand;
use crate::kubectl::cluster::{Target, kubectl_error};
use crate::report::{PatchType, Problem};
use crate::schema::Definition;
use crate::schema::kinds::Kind;
use crate::server::verbs::delete::DeleteStrategy;
use crate::server::{self, Cause, Context, Refusal};
use crate::text;
use crate::value::{Value, text_of};

impl Simulation {
    pub(super) fn run_patch(&mut self, mut command: PatchCommand, reply: &mut Reply) -> Result<(), Problem> {
        if command.local || command.objects.is_empty() {
            return Err(Problem::new("Name the object to patch, as in `kubectl patch pod web-a -p …`."));
        }
        reply.advice.append(&mut command.notes);
        let patch = text::read_patch(&command.patch)?.documents.into_iter().next().unwrap_or_default();
        let target = Target::named(std::mem::take(&mut command.objects), command.namespace.take());
        if !target.has_names() {
            return Err(kubectl_error("resource(s) were provided, but no name was specified"));
        }
        for object in self.select(&target)? {
            if let Err(problem) = self.patch_one(&object, &patch, &command, reply) {
                reply.fail(problem);
            }
        }
        Ok(())
    }

    fn patch_one(
        &mut self,
        selected: &Selected,
        patch: &Value,
        command: &PatchCommand,
        reply: &mut Reply,
    ) -> Result<(), Problem> {
        let key = selected.found()?;
        let stored = self.store.get(key).ok_or_else(|| not_found(&selected.kind.resource(), &selected.name))?;
        if self.store.stranded(key).is_some() {
            reply.advise("The Namespace was removed by force. Create it again to make its leftovers editable.");
            return Err(not_found("namespaces", &selected.namespace));
        }
        let document = stored.value();
        let definition = self.definition(&selected.kind, &document);
        let context = self.context(definition.as_ref());
        let answer = server::patch(&document, patch, command.patch_type, command.subresource, &context);
        reply.warn(&answer.warnings);
        let result = answer.result.map_err(|refusal| refused(&refusal, selected, reply))?;
        if !result.changed && !result.removed {
            advise_on_no_change(selected, patch, command.patch_type, reply);
        }
        reply.print(&confirmation(selected, &result, command));
        if command.dry_run.is_none() {
            let next = Object::new(result.object, stored.origin);
            let outcome = match (result.removed, result.changed) {
                (true, _) => Outcome::Removed(next),
                (false, true) => Outcome::Changed(next),
                (false, false) => Outcome::Unchanged,
            };
            reply
                .effects
                .push(Effect { request: Request::Patch(command.subresource), write: self.commit(key, outcome) });
        }
        Ok(())
    }

    /// The schema of a custom resource, if its definition was given.
    pub(crate) fn definition(&self, kind: &Kind, object: &Value) -> Option<Definition> {
        let (_, crd) = self.store.definition_of(kind).filter(|(_, crd)| !crd.is_ghost())?;
        Definition::read(&crd.body, text_of(&object["apiVersion"])).ok()
    }

    pub(crate) fn context<'a>(&'a self, definition: Option<&'a Definition>) -> Context<'a> {
        Context {
            definition,
            now: Some(&self.now_text),
            resource_version: Some(self.next_version()),
            ..Context::default()
        }
    }
}

fn confirmation(selected: &Selected, result: &server::Stored, command: &PatchCommand) -> String {
    let output = command.output.as_deref();
    match output.and_then(crate::report::Format::from_name) {
        Some(format) => text::write(&result.object, format).trim_end().into(),
        None if output == Some("name") => selected.slashed(),
        None if result.changed || result.removed => format!("{} patched", selected.slashed()),
        None => format!("{} patched (no change)", selected.slashed()),
    }
}

fn refused(refusal: &Refusal, selected: &Selected, reply: &mut Reply) -> Problem {
    match &refusal.cause {
        Cause::UnsupportedType => {
            reply.advise("A custom resource takes no strategic patch, which is kubectl's default. Add `--type=merge`.");
            let Kind { api_version, name, .. } = &*selected.kind;
            let (sent, why) = (PatchType::Strategic.content_type(), &refusal.message);
            let message = format!("error: {sent} is not supported by {api_version}, Kind={name}: {why}");
            return Problem { message, ..refusal.problem() };
        }
        Cause::Patch(error) if !refusal.message.contains(&error.to_string()) => {
            reply.advise(format!("The API server does not say why: {error}."));
        }
        _ => {}
    }
    from_server(listed(refusal))
}

fn advise_on_no_change(selected: &Selected, patch: &Value, patch_type: PatchType, reply: &mut Reply) {
    let is_list = |field| patch["metadata"][field].is_array();
    if selected.kind.strategy == DeleteStrategy::Namespace && patch.to_string().contains("finalizers") {
        reply.advise(
            "A Namespace has a second list, `spec.finalizers`. Only its `/finalize` endpoint changes that one.",
        );
    } else if patch_type == PatchType::Strategic && (is_list("finalizers") || is_list("ownerReferences")) {
        reply.advise(
            "A strategic patch merges this list with the stored one, so it removes nothing. Add `--type=merge`.",
        );
    }
}
