//! What kubedry has to say about a request: the same as in the Patch view, with each fix as a command.

use super::files::Manifest;
use super::state::Client;
use crate::cluster::{Accepted, Evidence, Verb};
use crate::explain::{self, Proposal, Subject};
use crate::report::{Fix, Mode, PatchType};
use crate::server::{Answer, Refusal, Stored};
use crate::shell::{self, Stage};
use crate::text;
use crate::value::{Value, text_of};

/// A request and its answer.
pub struct Sent {
    pub verb: Verb,
    pub result: Result<Accepted, Refusal>,
    pub evidence: Option<Box<Evidence>>,
}

impl Sent {
    pub fn object(&self) -> Result<Value, Refusal> {
        self.result.as_ref().map(|accepted| accepted.object.value()).map_err(Refusal::clone)
    }
}

/// The text that a request came from.
#[derive(Clone, Copy)]
pub enum Typed<'t, 'a> {
    /// kubectl made the request itself.
    Nothing,
    Patch(&'t explain::Input<'a>),
    Manifest(&'t Manifest<'a>),
    /// The file from which client-side apply worked out a patch.
    ClientApply(&'t Manifest<'a>),
}

impl Client<'_> {
    pub fn review(&mut self, sent: &Sent, typed: Typed) {
        let Some(Evidence { document, definition, answer }) = sent.evidence.as_deref() else { return };
        let proposal = match (&sent.verb, typed) {
            (_, Typed::ClientApply(file)) => Proposal::manifest(explain::Verb::ClientApply, file.value.clone()),
            (Verb::Patch(patch_type, patch), _) => Proposal::new(*patch_type, patch.clone()),
            (Verb::Create(_), Typed::Manifest(file)) => Proposal::manifest(explain::Verb::Create, file.value.clone()),
            (Verb::Create(object), _) => Proposal::manifest(explain::Verb::Create, object.clone()),
            (Verb::Update(object), _) => Proposal::manifest(explain::Verb::Replace, object.clone()),
            _ => return,
        };
        let subject =
            Subject::stored(if document.is_null() { &proposal.patch } else { document }, definition.as_deref());
        self.advise_on(&subject, &self.with_options(proposal.clone()), answer, typed);
    }

    /// For a file that client-side apply finds nothing to send for.
    pub fn review_unsent(&mut self, file: &Manifest, live: &Value) {
        let definition = self.cluster.store().definition(&file.identity.kind, text_of(&live["apiVersion"]));
        let subject = Subject::stored(live, definition.as_deref());
        let proposal = self.with_options(Proposal::manifest(explain::Verb::ClientApply, file.value.clone()));
        self.advise_on(&subject, &proposal, &subject.answer(&proposal), Typed::ClientApply(file));
    }

    /// The server would stumble over the same field as kubectl did, and its answer leads to the cause and a fix.
    pub(super) fn review_undecodable(&mut self, file: &Manifest) {
        let (subject, proposal) =
            (Subject::stored(&file.value, None), Proposal::manifest(explain::Verb::Create, file.value.clone()));
        self.advise_on(&subject, &proposal, &subject.answer(&proposal), Typed::Manifest(file));
    }

    /// Only the patch algorithm runs: nothing is defaulted or validated.
    pub fn answer_locally(&mut self, object: &Value, patch: &Proposal, typed: Typed) -> Result<Stored, Refusal> {
        let subject = Subject { mode: Mode::Local, ..Subject::stored(object, None) };
        let answer = subject.answer(patch);
        self.advise_on(&subject, patch, &answer, typed);
        answer.result
    }

    fn with_options(&self, proposal: Proposal) -> Proposal {
        Proposal {
            subresource: self.subresource,
            field_manager: Some(self.manager.clone()),
            force: self.force,
            ..proposal
        }
    }

    fn advise_on(&mut self, subject: &Subject, proposal: &Proposal, answer: &Answer, typed: Typed) {
        let untyped = explain::Input::new("", "");
        let origin = match typed {
            Typed::Nothing => untyped.whole(),
            Typed::Patch(input) => input.whole(),
            Typed::Manifest(file) | Typed::ClientApply(file) => file.document.file.object(&file.document.object),
        };
        let review = explain::review(subject, proposal, answer, &origin);
        for mut advice in review.advice {
            advice.fix = advice.fix.map(|fix| Fix { command: self.fixed_command(&fix, typed), ..fix });
            self.reply.advise(advice);
        }
        review.caveats.into_iter().for_each(|caveat| self.reply.add_caveat(caveat));
    }

    /// A fixed manifest comes as a here-document, and holds the one object.
    fn fixed_command(&self, fix: &Fix, typed: Typed) -> Option<String> {
        let mut flags =
            Vec::from_iter(fix.subresource.map(|subresource| format!("--subresource={}", subresource.name())));
        let manager = fix.field_manager.as_deref().filter(|manager| *manager != self.manager);
        flags.extend(
            manager.or(self.arguments.text("field-manager")).map(|manager| format!("--field-manager={manager}")),
        );
        flags.extend(fix.force.then(|| "--force-conflicts".into()));
        let mut replaced = vec!["subresource", "field-manager", "force-conflicts"];
        let stdin = match (typed, fix.patch_type) {
            (Typed::Manifest(_) | Typed::ClientApply(_), PatchType::Apply) => {
                replaced.extend(["filename", "recursive"]);
                flags.extend(["-f".into(), "-".into()]);
                Some(format!("{}\n", fix.patch.trim_end()))
            }
            (Typed::Patch(_), patch_type) if patch_type != PatchType::Apply && !self.has_files() => {
                let patch = text::read_patch(&fix.patch).ok()?.documents.pop()?;
                replaced.extend(["type", "patch", "patch-file"]);
                flags.extend([format!("--type={}", patch_type.name()), "-p".into(), patch.to_string()]);
                None
            }
            _ => return None,
        };
        let mut words = self.arguments.without(self.words, &replaced);
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, flags);
        words.insert(0, "kubectl".into());
        Some(shell::written(&[Stage { words, stdin, input: None }]))
    }
}
