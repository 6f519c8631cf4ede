//! What kubedry has to say about a request: the same as in the Patch view, with each fix as a command.

use super::files::Manifest;
use super::state::Client;
use crate::apiserver::{Evidence, Request, Response, Verb};
use crate::explain::{self, Proposal, Subject};
use crate::report::{Fix, PatchType};
use crate::server::{Answer, Status, Stored};
use crate::shell;
use crate::text;
use crate::value::{Value, text_of};

/// The text that a request came from.
#[derive(Clone, Copy)]
pub enum Source<'t, 'a> {
    /// kubectl made the request itself.
    Kubectl,
    Patch(&'t explain::Input<'a>),
    Manifest(&'t Manifest<'a>),
    /// The file from which client-side apply worked out a patch.
    ClientApply(&'t Manifest<'a>),
}

impl Client<'_> {
    pub fn review(&mut self, request: &Request, response: &Response, source: Source) {
        if let Err(status) = &response.result {
            self.explain_absence(&request.identity, status);
        }
        let Some(Evidence { document, definition, answer, .. }) = response.evidence.as_deref() else { return };
        let Some(proposal) = proposal_of(request, source) else { return };
        let document = if document.is_null() { &proposal.patch } else { document };
        let server = self.connection.server_to_explain();
        let subject = Subject::on(server, &request.identity, document, definition.as_deref());
        let review = review(&subject, &proposal, answer, source);
        self.report(review, source);
    }

    /// For a request that kubectl did not come to send. `document` is the stored object, or the new one.
    pub fn review_unsent(&mut self, request: &Request, document: &Value, source: Source) {
        let Some(proposal) = proposal_of(request, source) else { return };
        let api_version = text_of(&document["apiVersion"]);
        let definition = self.connection.discovery().definition(&request.identity.kind, api_version);
        let server = self.connection.server_to_explain();
        let subject = Subject::on(server, &request.identity, document, definition.as_deref());
        let review = review(&subject, &proposal, &subject.answer(&proposal), source);
        self.report(review, source);
    }

    /// Only the patch algorithm runs: nothing is defaulted or validated.
    pub fn patch_locally(&mut self, object: &Value, patch: &Proposal, source: Source) -> Result<Stored, Status> {
        let subject = Subject::local(self.connection.discovery().release(), object);
        let answer = subject.answer(patch);
        self.report(review(&subject, patch, &answer, source), source);
        answer.result
    }

    fn report(&mut self, review: explain::Review, source: Source) {
        for mut advice in review.advice {
            if let Some(fix) = &mut advice.fix {
                fix.command = self.fixed_command(fix, source);
            }
            self.reply.advise(advice);
        }
        for caveat in review.caveats {
            self.reply.add_caveat(caveat);
        }
    }

    /// This command with the fix in it. A fixed manifest comes as a here-document, and holds the one object.
    fn fixed_command(&self, fix: &Fix, source: Source) -> Option<String> {
        let mut old_flags = vec!["subresource", "field-manager", "force-conflicts"];
        let mut new_flags = self.option_flags(fix);
        let mut stdin = None;
        let is_manifest = fix.patch_type == PatchType::Apply;
        match source {
            Source::Manifest(_) | Source::ClientApply(_) if is_manifest => {
                old_flags.extend(["filename", "recursive"]);
                new_flags.extend(["-f".into(), "-".into()]);
                stdin = Some(format!("{}\n", fix.patch.trim_end()));
            }
            Source::Patch(_) if !is_manifest && !self.has_files() => {
                let patch = text::read_patch(&fix.patch).ok()?.documents.pop()?;
                old_flags.extend(["type", "patch", "patch-file"]);
                new_flags.extend([format!("--type={}", fix.patch_type.name()), "-p".into(), patch.to_string()]);
            }
            _ => return None,
        }
        let mut words = self.arguments.without(self.words, &old_flags);
        let end_of_flags = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end_of_flags..end_of_flags, new_flags);
        words.insert(0, "kubectl".into());
        Some(shell::written(&words, stdin.as_deref()))
    }

    fn option_flags(&self, fix: &Fix) -> Vec<String> {
        let mut flags = Vec::new();
        if let Some(subresource) = fix.subresource {
            flags.push(format!("--subresource={}", subresource.name()));
        }
        let manager = match &fix.field_manager {
            Some(manager) if fix.field_manager != self.options.field_manager => Some(manager.as_str()),
            _ => self.arguments.text("field-manager"),
        };
        if let Some(manager) = manager {
            flags.push(format!("--field-manager={manager}"));
        }
        if fix.force {
            flags.push("--force-conflicts".into());
        }
        flags
    }
}

/// The request as its author meant it. None for one that has no text to advise on.
fn proposal_of(request: &Request, source: Source) -> Option<Proposal> {
    let sent = Proposal::of(request)?;
    Some(match (&request.verb, source) {
        (_, Source::ClientApply(file)) => Proposal {
            verb: explain::Verb::ClientApply,
            patch_type: PatchType::Apply,
            patch: file.value.clone(),
            ..sent
        },
        (Verb::Create(_), Source::Manifest(file)) => Proposal { patch: file.value.clone(), ..sent },
        _ => sent,
    })
}

fn review(subject: &Subject, proposal: &Proposal, answer: &Answer, source: Source) -> explain::Review {
    let no_text = explain::Input::new("", "");
    let origin = match source {
        Source::Kubectl => no_text.whole(),
        Source::Patch(input) => input.whole(),
        Source::Manifest(file) | Source::ClientApply(file) => file.document.file.object(&file.document.object),
    };
    explain::review(subject, proposal, answer, &origin)
}
