//! A request's texts, made ready for a trial. The API and the page both start here.

use super::attempt::{Attempt, Proposal, Subject, is_kubernetes_object};
use super::input::{Source, read_definition, read_one};
use crate::explain::{self, PatchText};
use crate::report::{Advice, Mode, PatchType, Problem, Subresource};
use crate::schema::{Definition, Shape};
use crate::server::{self, Cause, Context};
use crate::text::{self, is_list};
use crate::value::{Value, text_of};

/// A patch as typed, and as read.
pub struct Sent<'t> {
    pub proposal: Proposal,
    typed: PatchText<'t>,
    notes: Vec<Advice>,
}

impl<'t> Sent<'t> {
    pub fn read(
        text: &'t str,
        patch_type: PatchType,
        subresource: Option<Subresource>,
        mode: Mode,
    ) -> Result<Self, Problem> {
        let Source { object, format, notes, .. } =
            read_one("patch", text, if mode == Mode::Rfc { text::read_value } else { text::read_patch })?;
        let proposal = Proposal { patch_type, patch: object.value, subresource };
        Ok(Self { proposal, typed: PatchText { text, format }, notes })
    }
}

/// A document, made ready to be patched in one mode.
pub struct Setting<'t> {
    pub source: Source<'t>,
    pub mode: Mode,
    pub definition: Option<Definition>,
    /// The object that the server made of a manifest.
    pub created: Option<server::Created>,
}

impl<'t> Setting<'t> {
    pub fn new(source: Source<'t>, mode: Option<Mode>, schema: Option<&str>) -> Result<Self, Problem> {
        let document = &source.object.value;
        let refuse = |message: &str| Err(Problem::new(message).at(1, 1).in_input("document"));
        let mode = match (mode, is_kubernetes_object(document)) {
            (Some(Mode::Server), false) => {
                return refuse("The API server patches only objects with `apiVersion` and `kind`. Use another mode.");
            }
            (Some(Mode::Server), _) if is_list(document) => {
                return refuse("The API server stores no Lists. Give one of its items, or use another mode.");
            }
            (Some(mode), _) => mode,
            (None, false) => Mode::Rfc,
            (None, true) if is_list(document) => Mode::Local,
            (None, true) => Mode::Server,
        };
        let definition = read_definition(schema, document)?;
        let stamps = ["resourceVersion", "deletionTimestamp"];
        let is_manifest = stamps.iter().all(|field| text_of(&document["metadata"][field]).is_empty());
        let context = Context { definition: definition.as_ref(), ..Context::default() };
        let created = (mode == Mode::Server && is_manifest).then(|| server::create(document, &context));
        Ok(Self { source, mode, definition, created })
    }

    pub fn document(&self) -> &Value {
        self.created.as_ref().map_or(&self.source.object.value, |created| &created.object)
    }

    pub fn subject(&self) -> Subject<'_> {
        let (document, definition) = (self.document(), self.definition.as_ref());
        Subject { document, mode: self.mode, shape: Shape::of(document, definition), definition }
    }

    /// On the patch first, then on how the texts were read, then on the document by itself.
    pub fn advice(&self, subject: &Subject, sent: &Sent, attempt: &Attempt) -> Vec<Advice> {
        let mut advice = explain::advise(subject, &sent.proposal, attempt, sent.typed);
        advice.extend(sent.notes.iter().chain(&self.source.notes).cloned());
        advice.extend(self.own_faults(attempt));
        advice.extend(self.dropped_at_creation());
        advice
    }

    fn own_faults(&self, attempt: &Attempt) -> Vec<Advice> {
        let refusal = self.created.as_ref().and_then(|created| created.refusal.as_ref());
        let faults = match refusal.map(|refusal| &refusal.cause) {
            Some(Cause::Invalid(faults)) => faults,
            _ => &attempt.server.own_faults,
        };
        if faults.is_empty() {
            return Vec::new();
        }
        let line_of = self.source.locator();
        let to_advice = |fault: &server::Fault| Advice {
            path: Some(fault.path.pointer()),
            line: line_of(&fault.path),
            ..Advice::new(format!("The document would be refused by itself, before any patch: {fault}"))
                .in_input("document")
        };
        faults.iter().take(MAX_OWN_FAULTS).map(to_advice).collect()
    }

    fn dropped_at_creation(&self) -> impl Iterator<Item = Advice> {
        let warnings = self.created.iter().flat_map(|created| &created.warnings);
        let unknown = warnings.filter(|warning| warning.starts_with("unknown field")).take(MAX_OWN_FAULTS);
        unknown.map(|warning| {
            Advice::new(format!("The document itself loses a field when it is created: {warning}."))
                .in_input("document")
        })
    }

    pub fn unchecked(&self, attempt: &Attempt) -> Vec<String> {
        let mut unchecked = attempt.server.unchecked.clone();
        if self.mode != Mode::Server {
            unchecked.push("everything that the API server adds: field types, defaults, validation and locks".into());
        }
        if self.created.is_some() {
            unchecked.push(
                "The document has no `resourceVersion`, so it was created first and has its defaults, a made-up uid \
                 and a made-up time."
                    .into(),
            );
        }
        unchecked
    }
}

const MAX_OWN_FAULTS: usize = 10;
