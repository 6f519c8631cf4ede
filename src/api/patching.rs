//! Applying a patch.

use crate::explain::input::read_one;
use crate::explain::{self, Reasons};
use crate::explain::{Sent, Setting};
use crate::patch::{ChangeKind, Difference};
use crate::report::{Advice, Failure, Format, Mode, PatchType, Subresource};
use crate::text;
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
/// let paths: Vec<_> = apply_patch(&request)?.changes.into_iter().map(|change| change.path).collect();
/// assert_eq!(paths, ["/metadata/resourceVersion", "/metadata/labels"]);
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
        changes: crate::patch::differences(&attempt.before, result, subject.shape).into_iter().map(change).collect(),
        advice,
        warnings: attempt.server.warnings.clone(),
        removed: attempt.server.removed,
        unchecked,
    })
}
