//! What is sent to a cluster, and what comes back.

use super::edit::Edit;
use super::object::{Identity, Object};
use super::store::Write;
use crate::report::{PatchType, Subresource};
use crate::schema::Definition;
use crate::server::verbs::delete::{DeleteOptions, Policy};
use crate::server::{Answer, Refusal, WriteOptions};
use crate::value::Value;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub identity: Arc<Identity>,
    pub verb: Verb,
    pub subresource: Option<Subresource>,
    pub options: WriteOptions<'a>,
    pub dry_run: bool,
}

impl Request<'_> {
    pub fn new(identity: impl Into<Arc<Identity>>, verb: Verb) -> Self {
        Self { identity: identity.into(), verb, subresource: None, options: WriteOptions::default(), dry_run: false }
    }
}

#[derive(Clone, Debug)]
pub enum Verb {
    Create(Value),
    /// A PUT.
    Update(Value),
    /// An apply creates an object that is missing.
    Patch(PatchType, Value),
    Delete(DeleteOptions),
    /// The PUT of a whole Namespace to `/finalize`.
    Finalize(Value),
    Edit(Edit),
}

impl Verb {
    pub fn merge(patch: Value) -> Self {
        Self::Patch(PatchType::Merge, patch)
    }

    pub fn delete(policy: Option<Policy>) -> Self {
        Self::Delete(DeleteOptions::with_policy(policy))
    }
}

impl From<Edit> for Verb {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

pub struct Response {
    pub result: Result<Accepted, Refusal>,
    /// The server's `Warning` headers.
    pub warnings: Vec<String>,
    /// For a request with a body that got past admission.
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Clone, Debug)]
pub struct Accepted {
    pub outcome: Outcome,
    /// What the server returns. Of a removed object, its last version.
    pub object: Arc<Object>,
    /// `None` in a dry run.
    pub write: Option<Write>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Created,
    Changed,
    Unchanged,
    Removed,
}

/// The server's whole answer, with what it was worked out from.
pub struct Evidence {
    /// The stored object. Null for a creation.
    pub document: Value,
    pub definition: Option<Arc<Definition>>,
    pub answer: Answer,
}

/// An accepted request, and its write.
#[derive(Clone, Debug)]
pub struct Effect {
    pub verb: Verb,
    pub write: Write,
}
