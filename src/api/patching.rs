//! Applying a patch.

use super::input::{Source, is_list, read_definition, read_one};
use crate::explain::{self, ChangeKind, Difference, PatchText, Reasons};
use crate::schema::{Definition, Shape};
use crate::server::{self, Cause, Context};
use crate::text;
use crate::trial::{Attempt, Proposal, Subject, is_kubernetes_object};
use crate::value::{Advice, Failure, Format, Mode, PatchType, Problem, Subresource, Value, text_of};
use serde::{Deserialize, Serialize};

/// A document, a patch, and how to apply it. Start from [`PatchRequest::new`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct PatchRequest {
    /// YAML or JSON.
    pub document: String,
    /// YAML or JSON.
    pub patch: String,
    /// By default strategic, as in kubectl.
    #[serde(default, rename = "type")]
    pub patch_type: PatchType,
    /// By default [`Mode::Server`] if the document has `apiVersion` and `kind`, else [`Mode::Rfc`].
    pub mode: Option<Mode>,
    /// The endpoint, in server mode.
    pub subresource: Option<Subresource>,
    /// A CustomResourceDefinition, or an OpenAPI schema of the document.
    pub schema: Option<String>,
    /// By default the document's own format.
    pub output: Option<Format>,
}

impl PatchRequest {
    /// A request with every option at its default.
    pub fn new(document: impl Into<String>, patch: impl Into<String>) -> Self {
        let (document, patch, patch_type) = (document.into(), patch.into(), PatchType::default());
        Self { document, patch, patch_type, mode: None, subresource: None, schema: None, output: None }
    }
}

/// A patch that applied.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Patched {
    /// The patched document.
    pub text: String,
    /// What is different, and why.
    pub changes: Vec<Change>,
    /// What the patch lost or ignored, and notes on the texts.
    pub advice: Vec<Advice>,
    /// The API server's Warning headers.
    pub warnings: Vec<String>,
    /// The patch took the last finalizer off a terminating object.
    pub removed: bool,
    /// What a cluster checks and this answer does not, and what it assumes.
    pub unchecked: Vec<String>,
}

/// One difference between the document and the result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// A JSON Pointer: into the document for a removal, otherwise into the result.
    pub path: String,
    /// What happened there.
    pub kind: ChangeKind,
    /// Why.
    pub reason: String,
}

/// Applies a patch, and explains the result or the refusal.
///
/// ```
/// use kubedry::{PatchRequest, PatchType, apply_patch};
///
/// let document = "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}";
/// let mut request = PatchRequest::new(document, "metadata: {labels: {release: 7}}");
/// request.patch_type = PatchType::Merge;
/// let failure = apply_patch(&request).unwrap_err();
/// assert_eq!(failure.error.code, Some(422));
///
/// request.patch = failure.advice[0].fix.clone().unwrap().patch;
/// assert_eq!(apply_patch(&request)?.changes[0].path, "/metadata/labels");
/// # Ok::<(), kubedry::Failure>(())
/// ```
pub fn apply_patch(request: &PatchRequest) -> Result<Patched, Failure> {
    let source = read_one("document", &request.document, text::read_value)?;
    let setting = Setting::new(source, request.mode, request.schema.as_deref())?;
    let sent = Sent::read(&request.patch, request.patch_type, request.subresource, setting.mode)?;
    let subject = setting.subject();
    let attempt = subject.attempt(&sent.proposal);
    let advice = setting.advice(&subject, &sent, &attempt);
    let unchecked = setting.unchecked(&attempt);
    let result = match &attempt.result {
        Ok(result) => result,
        Err(rejection) => return Err(Failure { advice, unchecked, ..rejection.problem.clone().into() }),
    };
    let reasons = Reasons::of(&attempt, &sent.proposal);
    let change = |it: Difference| Change { path: it.path().pointer(), kind: it.kind, reason: reasons.reason(&it) };
    Ok(Patched {
        text: text::write_within_limit(result, request.output.unwrap_or(setting.source.format))?,
        changes: explain::differences(&attempt.before, result, subject.shape).into_iter().map(change).collect(),
        advice,
        warnings: attempt.server.warnings.clone(),
        removed: attempt.server.removed,
        unchecked,
    })
}

/// A patch as typed, and as read.
pub(crate) struct Sent<'t> {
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
pub(crate) struct Setting<'t> {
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
        advice
    }

    fn own_faults(&self, attempt: &Attempt) -> Vec<Advice> {
        let refusal = self.created.as_ref().and_then(|created| created.refusal.as_ref());
        let faults = match refusal.map(|refusal| &refusal.cause) {
            Some(Cause::Invalid(faults)) => faults,
            _ => &attempt.server.own_faults,
        };
        let mut own: Vec<_> = faults.iter().map(|fault| (fault.to_string(), &fault.path)).collect();
        if let Some(Cause::WrongType { path, expected }) = refusal.map(|it| &it.cause).filter(|_| own.is_empty()) {
            own.push((format!("{path} takes {}", expected.phrase()), path));
        }
        if own.is_empty() {
            return Vec::new();
        }
        let line_of = self.source.locator();
        let to_advice = |(fault, path): (String, &crate::value::Path)| Advice {
            path: Some(path.pointer()),
            line: line_of(path),
            ..Advice::new(format!("The document would be refused by itself, before any patch: {fault}"))
                .in_input("document")
        };
        own.into_iter().take(MAX_OWN_FAULTS).map(to_advice).collect()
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
