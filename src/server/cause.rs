//! Why a request was refused, in more detail than a cluster tells.

use super::refusal::Refusal;
use super::validation::Fault;
use crate::patch::{self, Misfit};
use crate::value::Path;

#[derive(Clone, Debug)]
pub enum Cause {
    /// A strategic patch on a custom resource.
    UnsupportedType,
    /// Kubernetes owns the group, and serves no such kind in that version.
    NotServed,
    NoSubresource,
    /// A real server has the endpoint, and kubedry does not.
    NotModelled,
    TooLarge,
    /// The body is a list where the patch type takes a map, or the reverse.
    WrongShape,
    Patch(Box<patch::Error>),
    WrongType {
        path: Path,
        expected: Expected,
    },
    /// The `resourceVersion` is not the stored one.
    Conflict,
    /// The name, namespace, kind or version changed.
    Identity,
    NotFound,
    NamespaceNotFound,
    AlreadyExists,
    Forbidden,
    /// By admission, on behalf of another object.
    Refused(Box<Refusal>),
    TooManyObjects,
    Invalid(Vec<Fault>),
    /// Strict field validation met a field that the kind does not have. The adjustments say which.
    UnknownFields,
    /// An apply would change fields that others own. `Answer::applied` lists them.
    FieldConflicts,
    /// The manifest of an apply does not fit the kind's schema.
    Unappliable(Vec<Misfit>),
    /// The manifest of an apply has `managedFields` of its own.
    ManagedFieldsSent,
    /// The stored `managedFields` is malformed, so nothing can be applied.
    UnreadableOwners,
    /// `managedFields` has an entry in this API version, to which the object cannot be converted.
    OwnerVersion(String),
    /// A custom resource cannot be converted from or to the version in which it is stored.
    Conversion,
    /// The field manager's name, or force on what is not an apply.
    BadOptions,
    /// The request is sound, and the server fails on it.
    ServerBug,
}

/// What a field takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    String,
    Integer,
    Number,
    Boolean,
    List,
    Map,
    Base64,
    Quantity,
    Time,
    IntOrString,
}

impl Expected {
    /// In a sentence: "a list".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::String => "a string",
            Self::Integer => "an integer",
            Self::Number => "a number",
            Self::Boolean => "a boolean",
            Self::List => "a list",
            Self::Map => "a map",
            Self::Base64 => "base64 text",
            Self::Quantity => "a quantity such as 500m or 128Mi",
            Self::Time => "a time such as 2025-01-31T12:00:00Z",
            Self::IntOrString => "an integer or a string",
        }
    }
}
