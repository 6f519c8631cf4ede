//! Who owns which field of an object.

use crate::explain::{read_definition, read_one};
use crate::report::{Failure, Problem};
use crate::schema::Release;
use crate::server::{self, OwnedField};
use crate::text;
use crate::value::Path;
use serde::{Deserialize, Serialize};

/// An object with its `managedFields`. Start from [`OwnersRequest::new`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct OwnersRequest {
    /// YAML or JSON, as `kubectl get --show-managed-fields` prints it.
    pub document: String,
    /// The CustomResourceDefinition of a custom resource.
    pub schema: Option<String>,
}

impl OwnersRequest {
    /// A request with no schema.
    pub fn new(document: impl Into<String>) -> Self {
        Self { document: document.into(), schema: None }
    }
}

/// The owned fields of an object.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldOwners {
    /// In the object's order. Empty if it has no `managedFields`.
    pub fields: Vec<FieldOwnership>,
}

/// One field, list entry, or atomic list or map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FieldOwnership {
    /// A JSON Pointer into the document.
    pub path: String,
    /// More than one if the field is shared.
    pub managers: Vec<FieldManager>,
}

/// A writer that owns a field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct FieldManager {
    /// Such as `kubectl-client-side-apply`.
    pub name: String,
    /// `Apply` for a server-side apply, and `Update` for any other write.
    #[cfg_attr(test, ts(type = r#""Apply" | "Update""#))]
    pub operation: String,
    /// The endpoint that it wrote to, such as `status`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subresource: Option<String>,
}

/// Reads an object's `managedFields` as the owners of each of its fields.
pub fn field_owners(request: &OwnersRequest) -> Result<FieldOwners, Failure> {
    let source = read_one("document", &request.document, text::read)?;
    let object = &source.object.value;
    let definition = read_definition(request.schema.as_deref(), object)?;
    let fields = server::field_owners(Release::default_release(), object, definition.as_ref()).map_err(|why| {
        let line = text::line_of(source.text, 0, &Path::of(&["metadata", "managedFields"])).unwrap_or(1);
        Problem::new(format!("`metadata.managedFields` is malformed: {why}")).at(line, 1).in_input("document")
    })?;
    Ok(FieldOwners { fields: fields.into_iter().map(ownership).collect() })
}

fn ownership(OwnedField { path, managers, .. }: OwnedField) -> FieldOwnership {
    let named = |server::Manager { name, operation, subresource, .. }| FieldManager {
        name,
        operation: operation.name().into(),
        subresource,
    };
    FieldOwnership { path: path.pointer(), managers: managers.into_iter().map(named).collect() }
}
