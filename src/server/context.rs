//! What a request depends on besides the object. There is no clock and no counter here: the caller owns both.

use super::answer::Answer;
use super::status::Status;
use crate::schema::kinds::Kind;
use crate::schema::{Definition, Release};
use crate::value::Value;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub release: &'static Release,
    /// What the request's URL names. Outside a cluster, the release works it out from the object.
    pub kind: Option<&'a Arc<Kind>>,
    /// The schema of a custom resource. Built-in kinds ignore it.
    pub definition: Option<&'a Definition>,
    pub admission: Option<&'a dyn Admission>,
    /// In RFC 3339. By default, a fixed time.
    pub now: Option<&'a str>,
    /// For the write, if there is one. By default, the stored version plus one.
    pub resource_version: Option<u64>,
    /// For a new object. Without one, it keeps the one that it came with, if any.
    pub uid: Option<&'a str>,
    /// Whether another Service holds this cluster IP or node port.
    pub is_taken: Option<&'a dyn Fn(&str) -> bool>,
    pub options: WriteOptions<'a>,
    /// Whether anybody will ask how the result came about. Keeping track of that takes a copy of the object at each stage.
    pub is_explained: bool,
}

impl Context<'_> {
    pub fn new(release: &'static Release) -> Self {
        Self {
            release,
            kind: None,
            definition: None,
            admission: None,
            now: None,
            resource_version: None,
            uid: None,
            is_taken: None,
            options: WriteOptions::default(),
            is_explained: true,
        }
    }

    pub(super) fn time(&self) -> &str {
        self.now.unwrap_or("2025-01-01T00:00:00Z")
    }
}

#[cfg(test)]
impl Default for Context<'_> {
    fn default() -> Self {
        Self::new(Release::default_release())
    }
}

/// A cluster's two admission chains. `old` is the stored object of an update. A write to `scale` shows them the Scale.
pub trait Admission {
    /// After decoding and defaults, and once the field owners are on record, so that nobody owns what it adds.
    fn mutate(&self, object: &mut Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status>;

    /// If not, the object need not be copied to see what changed.
    fn may_mutate(&self) -> bool;

    /// After validation, and before storage.
    fn validate(&self, object: &Value, old: Option<&Value>, answer: &mut Answer) -> Result<(), Status>;
}

/// The query parameters of a write.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WriteOptions<'a> {
    /// By default `kubectl` for an apply, and `kubectl-patch` for an update. A create with none records no owner.
    pub field_manager: Option<&'a str>,
    /// An apply takes over the fields that it conflicts on.
    pub force: bool,
    pub validation: FieldValidation,
}

/// What becomes of a field that the kind does not have. It is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FieldValidation {
    #[default]
    Warn,
    Strict,
    Ignore,
}
