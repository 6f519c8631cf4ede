//! A patch with no cluster: as `kubectl patch --local` applies it, or as the RFCs say.

use crate::patch::{self, Dialect};
use crate::report::{Mode, PatchType};
use crate::schema::{Release, Shape, group_of, version_of};
use crate::server::{Answer, Cause, Status, Stored};
use crate::value::{Value, equal, text_of};
use std::sync::Arc;

/// The API server has the types of these groups, but kubectl does not.
const EXTENSION_GROUPS: [&str; 2] = ["apiextensions.k8s.io", "apiregistration.k8s.io"];

pub fn is_kubernetes_object(document: &Value) -> bool {
    ["apiVersion", "kind"].iter().all(|field| !text_of(&document[field]).is_empty())
}

pub struct Algorithm<'a> {
    pub release: &'static Release,
    pub mode: Mode,
    pub shape: Shape<'a>,
    /// Whether the user gave a schema.
    pub has_schema: bool,
}

impl Algorithm<'_> {
    /// The answer has the server's form.
    pub fn apply(&self, mut document: Arc<Value>, patch_type: PatchType, patch: &Value) -> Answer {
        if let Err(message) = self.check_type(&document, patch_type) {
            return Answer { result: Err(Status::local(message, Cause::UnsupportedType)), ..Answer::new(document) };
        }
        let dialect = if self.mode == Mode::Rfc { Dialect::Rfc } else { Dialect::Kubernetes };
        let outcome = patch::apply(patch_type, &document, patch, dialect, self.release.object_layout(self.shape));
        let mut result =
            outcome.result.map_err(|error| Status::local(error.to_string(), Cause::Patch(Box::new(error))));
        if self.mode == Mode::Local && is_kubernetes_object(&document) {
            result = result.and_then(as_kubectl_prints);
            // They go from both sides, so that this is no change.
            if document["metadata"].get("managedFields").is_some() {
                hide_managed_fields(Arc::make_mut(&mut document));
            }
        }
        let result = result.map(|object| {
            let changed = !equal(&object, &document);
            Stored::new(object, changed)
        });
        Answer { result, trace: outcome.trace, ..Answer::new(document) }
    }

    /// Says why this type of patch cannot be tried outside the server.
    fn check_type(&self, document: &Value, patch_type: PatchType) -> Result<(), String> {
        let api_version = text_of(&document["apiVersion"]);
        let group = group_of(api_version);
        let kubectl_has_rules = self.mode == Mode::Local && self.shape.is_known() && !EXTENSION_GROUPS.contains(&group);
        let has_rules = match patch_type {
            PatchType::Merge | PatchType::Json => true,
            PatchType::Strategic => self.has_schema || kubectl_has_rules,
            PatchType::Apply => false,
        };
        if has_rules {
            return Ok(());
        }
        if !is_kubernetes_object(document) {
            return Err(format!(
                "The document has no `apiVersion` and `kind`, so it is not a Kubernetes object, and {} has no rules \
                 for it. Paste what `kubectl get … -o yaml` prints.",
                patch_type.phrase()
            ));
        }
        if patch_type == PatchType::Apply {
            return Err("Only the API server can work out an apply. Use `server` mode.".into());
        }
        if self.mode == Mode::Rfc {
            return Err("No RFC defines a strategic patch: in `rfc` mode it needs a schema.".into());
        }
        let kind = text_of(&document["kind"]);
        if self.release.is_builtin_group(group) && !self.shape.is_known() {
            return Err(format!(
                "kubedry has no merge rules for {kind} in `{api_version}`: it knows the kinds that a cluster serves."
            ));
        }
        let version = version_of(api_version);
        Err(format!(
            "strategic merge patch is not supported for {group}/{version}, Kind={kind} locally, try --type merge"
        ))
    }
}

/// kubectl reads the result as an object again, and does not print its `managedFields`.
fn as_kubectl_prints(mut result: Value) -> Result<Value, Status> {
    if result.is_array() {
        let message = "json: cannot unmarshal array into Go value of type unstructured.detector";
        return Err(Status::local(message, Cause::WrongShape));
    }
    if text_of(&result["kind"]).is_empty() {
        return Err(Status::local(format!("Object 'Kind' is missing in '{result}'"), Cause::Identity));
    }
    hide_managed_fields(&mut result);
    Ok(result)
}

pub fn hide_managed_fields(object: &mut Value) {
    if let Some(Value::Object(metadata)) = object.get_mut("metadata") {
        metadata.shift_remove("managedFields");
    }
}
