//! A typed document, made ready to be patched in one mode. The API and the page both start here.

use super::admission::unwrap_review;
use super::attempt::{Admission, Proposal, Subject, Verb, is_kubernetes_object};
use super::input::{Source, read_definition};
use super::kustomize;
use super::origin::Input;
use super::review::Review;
use crate::report::{Advice, Caveat, Format, Mode, Problem, code};
use crate::schema::Definition;
use crate::server::{AdjustmentKind, Answer};
use crate::text::is_list;
use crate::value::{Path, Value, text_of};
use std::sync::Arc;

const MAX_OWN_FAULTS: usize = 10;

pub struct Prepared<'t> {
    /// Its value has moved to `typed`.
    pub source: Source<'t>,
    pub typed: Arc<Value>,
    pub mode: Mode,
    pub definition: Option<Definition>,
    admission: Option<Admission>,
    /// What the server made of a manifest.
    created: Option<Answer>,
}

impl<'t> Prepared<'t> {
    pub fn new(mut source: Source<'t>, mode: Option<Mode>, schema: Option<&str>) -> Result<Self, Problem> {
        let in_document = |problem: Problem| problem.at(1, 1).in_input("document");
        let admission = match mode {
            None | Some(Mode::Server) => unwrap_review(&mut source.object).map_err(in_document)?,
            _ => None,
        };
        let document = &source.object.value;
        let mode = choose_mode(&source, mode).map_err(|message| in_document(Problem::new(message)))?;
        let definition = read_definition(schema, document)?;
        let stamps = ["resourceVersion", "deletionTimestamp"];
        let is_manifest = stamps.iter().all(|field| text_of(&document["metadata"][field]).is_empty());
        let create = || {
            Subject::stored(document, definition.as_ref()).answer(&Proposal::manifest(Verb::Create, document.clone()))
        };
        let created = (mode == Mode::Server && is_manifest && admission.is_none()).then(create);
        Ok(Self { typed: source.object.value.take().into(), source, mode, definition, admission, created })
    }

    pub fn document(&self) -> &Value {
        self.created.as_ref().and_then(Answer::outcome).unwrap_or(&self.typed)
    }

    pub fn subject(&self) -> Subject<'_> {
        let stored = Subject::stored(self.document(), self.definition.as_ref());
        Subject { shared: Some(&self.typed), mode: self.mode, admission: self.admission.as_ref(), ..stored }
    }

    /// The operation under review, if the document was an AdmissionReview.
    pub fn admission(&self) -> Option<&'static str> {
        self.admission.as_ref().map(|it| if matches!(it, Admission::Create) { "CREATE" } else { "UPDATE" })
    }

    /// Adds what there is to say about the document by itself. `first` is the first patch's answer.
    pub(super) fn review_document(&self, first: &Answer, review: &mut Review) {
        review.advice.extend(self.source.notes.iter().cloned());
        let input = Input::new("document", self.source.text);
        let origin = input.object(&self.source.object);
        let mut add = |advice: Advice, path: &Path| {
            let pointer = Some(path.pointer()).filter(|pointer| !pointer.is_empty());
            review.advice.push(origin.locate(Advice { path: pointer, ..advice }, path));
        };
        let faults = self.created.as_ref().map(Answer::faults).filter(|faults| !faults.is_empty());
        for fault in faults.unwrap_or(&first.own_faults).iter().take(MAX_OWN_FAULTS) {
            let message = format!("The document would be refused by itself, before any patch: {fault}");
            add(Advice::warning("document-invalid", message), &fault.path);
        }
        let adjustments = self.created.iter().flat_map(|created| &created.adjustments);
        for dropped in adjustments.filter(|it| it.kind == AdjustmentKind::UnknownField).take(MAX_OWN_FAULTS) {
            let field = code(&dropped.path.to_string());
            let message = format!("The document itself loses a field when it is created: its kind has no {field}.");
            add(Advice::warning("document-unknown-field", message), &dropped.path);
        }
        if kustomize::is_kustomization(&self.typed) {
            let what = "The document is a `kustomization.yaml`, which no cluster stores.";
            add(Advice::warning("kustomize", format!("{what} {}", kustomize::WHAT_TO_DO)), &Path::root());
        }
        if let Some(operation) = self.admission() {
            let message = format!(
                "The document is an AdmissionReview. The patch applies to its `request.object`, and the result is \
                 judged as that {operation}."
            );
            add(Advice::note("admission-review", message), &Path::root());
        }
        if self.created.is_some() {
            review.caveats.push(Caveat::Assumed(
                "The document has no `resourceVersion`, so it was created first and has its defaults, a made-up uid \
                 and a made-up time."
                    .into(),
            ));
        }
    }
}

fn choose_mode(source: &Source, chosen: Option<Mode>) -> Result<Mode, &'static str> {
    let document = &source.object.value;
    let is_prose = source.format == Format::Yaml && text_of(document).contains(' ');
    match (chosen, is_kubernetes_object(document)) {
        (None | Some(Mode::Server), _) if is_prose => {
            Err("This is plain text, not an object. Paste what `kubectl get … -o yaml` prints.")
        }
        (Some(Mode::Server), false) => {
            Err("The API server patches only objects with `apiVersion` and `kind`. Use another mode.")
        }
        (Some(Mode::Server), _) if is_list(document) => {
            Err("The API server stores no Lists. Give one of its items, or use another mode.")
        }
        (Some(mode), _) => Ok(mode),
        (None, false) => Ok(Mode::Rfc),
        (None, true) if is_list(document) => Ok(Mode::Local),
        (None, true) => Ok(Mode::Server),
    }
}
