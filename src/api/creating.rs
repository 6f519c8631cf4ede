//! Creating a patch.

use crate::explain::{PatchedEdit, read_definition, read_one};
use crate::patch::{self, Guards};
use crate::report::{Advice, Failure, Format, PatchType, Problem};
use crate::schema::{Definition, Release};
use crate::value::{Value, text_of};
use crate::{explain, text};
use serde::{Deserialize, Serialize};

/// An object, an edited copy of it, and the type of patch to make. Start from [`CreateRequest::new`].
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CreateRequest {
    /// YAML or JSON.
    pub original: String,
    /// YAML or JSON.
    pub modified: String,
    /// The type of patch to make.
    #[serde(rename = "type")]
    pub patch_type: PatchType,
    /// Carry the original's `resourceVersion`, so that the patch is refused if the object has changed since.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub optimistic_lock: bool,
    /// In a JSON Patch, `test` each list item before relying on its index.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub guards: bool,
    /// A CustomResourceDefinition, or an OpenAPI schema of the document.
    pub schema: Option<String>,
}

impl CreateRequest {
    /// A request with no lock, guards or schema.
    pub fn new(original: impl Into<String>, modified: impl Into<String>, patch_type: PatchType) -> Self {
        Self {
            original: original.into(),
            modified: modified.into(),
            patch_type,
            optimistic_lock: false,
            guards: false,
            schema: None,
        }
    }
}

/// A created patch.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Created {
    /// The patch, as JSON.
    pub text: String,
    /// What the patch cannot express, which lists it resends whole, and notes on the texts.
    pub advice: Vec<Advice>,
}

/// Makes the patch that turns one document into another, as client-go and controller-runtime do.
///
/// ```
/// use kubedry::{CreateRequest, PatchType, create_patch};
///
/// let created = create_patch(&CreateRequest::new("size: 1", "size: null", PatchType::Merge))?;
/// assert!(created.advice[0].message.contains("cannot set `size` to null"));
/// # Ok::<(), kubedry::Failure>(())
/// ```
pub fn create_patch(request: &CreateRequest) -> Result<Created, Failure> {
    let edit = Edit::read(request)?;
    let (patch, mut advice) = edit.patch(request.patch_type)?;
    advice.extend(edit.notes);
    Ok(Created { text: text::write_within_limit(&patch, Format::Json)?, advice })
}

pub(crate) struct Edit {
    pub original: Value,
    pub modified: Value,
    definition: Option<Definition>,
    locks: bool,
    guards: Guards,
    pub notes: Vec<Advice>,
}

impl Edit {
    pub fn read(request: &CreateRequest) -> Result<Self, Problem> {
        let original = read_one("original", &request.original, text::read_value)?;
        let modified = read_one("modified", &request.modified, text::read_value)?;
        Ok(Self {
            definition: read_definition(request.schema.as_deref(), &original.object.value)?,
            original: original.object.value,
            modified: modified.object.value,
            locks: request.optimistic_lock,
            guards: if request.guards { Guards::Test } else { Guards::None },
            notes: [original.notes, modified.notes].concat(),
        })
    }

    /// Best first: a custom resource refuses a strategic patch.
    pub fn types(&self) -> [PatchType; 3] {
        if explain::is_custom(Release::default_release(), &self.original) {
            [PatchType::Merge, PatchType::Json, PatchType::Strategic]
        } else {
            [PatchType::Strategic, PatchType::Merge, PatchType::Json]
        }
    }

    pub fn patch(&self, patch_type: PatchType) -> Result<(Value, Vec<Advice>), Problem> {
        let release = Release::default_release();
        let shape = release.shape_of(&self.original, self.definition.as_ref());
        if patch_type == PatchType::Strategic && !shape.is_known() {
            return Err(Problem::new(
                "A strategic patch needs the merge rules of a built-in kind, or a schema. A custom resource takes a \
                 merge patch or a JSON Patch.",
            ));
        }
        let created = patch::create(patch_type, &self.original, &self.modified, shape, self.guards);
        let patch = created.map_err(|error| Problem::new(error.to_string()))?;
        let edit = PatchedEdit { release, patch_type, original: &self.original, modified: &self.modified, shape };
        let advice = explain::review_created(&edit, &patch);
        if !self.locks {
            return Ok((patch, advice));
        }
        let locked = patch::with_lock(patch_type, patch, &self.original).ok_or_else(|| {
            let name = crate::value::go_quote(text_of(&self.original["metadata"]["name"]));
            let message =
                format!("cannot use optimistic locking, object {name} does not have any resource version we can use");
            Problem::new(message).in_input("original")
        })?;
        Ok((locked, advice))
    }
}
