//! Applying a patch.

use crate::explain::{Patches, Prepared, Proposal, named_by_patch, read_chosen};
use crate::patch::{ChangeKind, Difference, differences};
use crate::report::{Advice, Failure, Format, Mode, PatchType, Subresource};
use crate::schema::Release;
use crate::server;
use crate::text;
use crate::value::Value;
use serde::{Deserialize, Serialize};

/// A document, a patch, and how to apply it. Start from [`PatchRequest::new`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct PatchRequest {
    /// YAML or JSON: an object, by itself or beside its CRD; an AdmissionReview; or several objects, of which the
    /// patch names one.
    pub document: String,
    /// YAML or JSON: a patch, several with `---` between them, or a webhook's response.
    pub patch: String,
    /// By default strategic, as in kubectl.
    #[serde(default, rename = "type")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub patch_type: PatchType,
    /// By default [`Mode::Server`] if the document has `apiVersion` and `kind`, else [`Mode::Rfc`].
    pub mode: Option<Mode>,
    /// The endpoint, in server mode.
    pub subresource: Option<Subresource>,
    /// A CustomResourceDefinition, or an OpenAPI schema of the document.
    pub schema: Option<String>,
    /// By default the document's own format.
    pub output: Option<Format>,
    /// Who writes. By default `kubectl` for an apply, else `kubectl-patch`.
    #[serde(rename = "fieldManager")]
    pub field_manager: Option<String>,
    /// An apply takes over the fields that it conflicts on.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub force: bool,
    /// The release of Kubernetes that answers, from `1.34` to `1.37`. By default what the document shows, else `1.34`.
    #[cfg_attr(test, ts(as = "Option<crate::report::ReleaseName>"))]
    pub kubernetes: Option<String>,
}

impl PatchRequest {
    /// A request with every option at its default.
    pub fn new(document: impl Into<String>, patch: impl Into<String>) -> Self {
        Self {
            document: document.into(),
            patch: patch.into(),
            patch_type: PatchType::default(),
            mode: None,
            subresource: None,
            schema: None,
            output: None,
            field_manager: None,
            force: false,
            kubernetes: None,
        }
    }
}

/// A patch that applied.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Patched {
    /// The patched document, or its Scale for that subresource.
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
    /// The unchecked rules that bear on what this very request changed. If there is none, a cluster accepts it.
    pub doubts: Vec<String>,
}

/// One difference between the document and the result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Change {
    /// A JSON Pointer: into the document for a removal, otherwise into the result.
    pub path: String,
    /// What happened there.
    pub kind: ChangeKind,
    /// Why.
    pub reason: String,
    /// The old value, as JSON text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<String>,
    /// The new value, as JSON text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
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
    let release = request.kubernetes.as_deref().map(Release::named).transpose()?;
    let source = read_chosen("document", &request.document, &|objects| named_by_patch(objects, &request.patch))?;
    let prepared = Prepared::new(release, source, request.mode, request.schema.as_deref())?;
    let options = Proposal {
        patch_type: request.patch_type,
        subresource: request.subresource,
        field_manager: request.field_manager.clone(),
        force: request.force,
        ..Proposal::default()
    };
    let subject = prepared.subject();
    let run = prepared.run(&subject, &Patches::read(&request.patch, &options, prepared.mode)?);
    let advice = run.review.advice.clone();
    let unchecked = run.review.unchecked();
    let stored = match &run.last().answer.result {
        Ok(stored) => stored,
        Err(status) => return Err(Failure { advice, unchecked, ..status.problem().into() }),
    };
    let mut scale = None;
    if request.subresource == Some(Subresource::Scale) && prepared.mode == Mode::Server {
        scale = server::scale_of(prepared.release, &stored.object, prepared.definition.as_ref());
    }
    let format = request.output.unwrap_or(prepared.source.format);
    let reason = run.reasons();
    let change = |difference: Difference| Change {
        path: difference.path().pointer(),
        kind: difference.kind,
        reason: reason(&difference),
        before: difference.old.map(Value::to_string),
        after: difference.new.map(Value::to_string),
    };
    Ok(Patched {
        text: text::write_within_limit(scale.as_ref().unwrap_or(&stored.object), format)?,
        changes: differences(run.before(), &stored.object, subject.shape).into_iter().map(change).collect(),
        advice,
        warnings: run.review.warnings.clone(),
        removed: stored.removed,
        unchecked,
        doubts: run.review.doubts(),
    })
}
