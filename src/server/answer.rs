//! What the API server answers, and what we know besides about how it got there.

use super::owners::Applied;
use super::validation::Fault;
use crate::patch::{self, Misfit, Trace};
use crate::report::{Caveat, Problem, distinct};
use crate::value::{Path, Value};
use std::sync::Arc;

pub struct Answer {
    pub result: Result<Stored, Refusal>,
    /// The server's `Warning` headers.
    pub warnings: Vec<String>,
    /// The stored document as the server reads it: decoded and defaulted. The patch applies to this, so a comparison
    /// with it shows the patch's changes and no others.
    pub before: Arc<Value>,
    /// Of the patch algorithm.
    pub trace: Trace,
    /// After the algorithm, before decoding.
    pub merged: Option<Value>,
    /// The decoded and defaulted object that validation refused.
    pub rejected: Option<Value>,
    /// Why the result differs from `merged`.
    pub adjustments: Vec<Adjustment>,
    /// The faults that the stored document has by itself. They never refuse a request.
    pub own_faults: Vec<Fault>,
    /// What a server-side apply did, or would have done, to other managers and to its own earlier fields.
    pub applied: Option<Applied>,
    /// What is wrong with the `managedFields` that was sent or stored, if the server passed over it.
    pub unreadable_owners: Option<String>,
    /// What was not checked, and what was assumed.
    pub caveats: Vec<Caveat>,
}

impl Answer {
    /// With nothing in it yet, not even a result.
    pub fn new(before: impl Into<Arc<Value>>) -> Self {
        Self {
            result: Ok(Stored::new(Value::Null, false)),
            warnings: Vec::new(),
            before: before.into(),
            trace: Trace::default(),
            merged: None,
            rejected: None,
            adjustments: Vec::new(),
            own_faults: Vec::new(),
            applied: None,
            unreadable_owners: None,
            caveats: Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Stored {
    pub object: Value,
    pub changed: bool,
    /// The request took the last finalizer off a terminating object.
    pub removed: bool,
}

impl Stored {
    pub fn new(object: Value, changed: bool) -> Self {
        Self { object, changed, removed: false }
    }
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub code: u16,
    pub message: String,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// A strategic patch on a custom resource.
    UnsupportedType,
    /// Kubernetes owns the group, and serves no such kind in that version.
    NotServed,
    NoSubresource,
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

#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub path: Path,
    pub kind: AdjustmentKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AdjustmentKind {
    UnknownField,
    /// A null, zero, false, `""`, `[]` or `{}` that the server does not tell from an absent field.
    EmptyDropped,
    /// The same value in the server's spelling: `0.5` is `500m`.
    Canonical,
    Defaulted,
    /// A change to `status`, sent to the main endpoint.
    StatusIgnored,
    /// A change outside `status`, sent to the status endpoint.
    OnlyStatusWritten,
    /// The server sets, keeps or clears this field itself.
    ServerOwned,
    /// A Secret's `stringData` went into `data`.
    StringData,
}

impl Refusal {
    pub(crate) fn new(code: u16, message: impl Into<String>, cause: Cause) -> Self {
        Self { code, message: message.into(), cause }
    }

    /// One that no server gave, and that has no status.
    pub fn local(message: impl Into<String>, cause: Cause) -> Self {
        Self::new(0, message, cause)
    }

    /// `subject` is the kind with its group, and the name: `Deployment.apps "web"`.
    pub(crate) fn invalid(subject: &str, faults: Vec<Fault>) -> Self {
        let mut listed = faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
        if faults.len() > 1 {
            listed = format!("[{listed}]");
        }
        Self::new(422, format!("{subject} is invalid: {listed}"), Cause::Invalid(faults))
    }

    pub fn problem(&self) -> Problem {
        let fields = match &self.cause {
            Cause::Invalid(faults) => distinct(faults.iter().map(|fault| fault.field.clone())),
            Cause::WrongType { .. } | Cause::Identity | Cause::UnknownFields if self.code == 422 => {
                vec!["patch".into()]
            }
            _ => Vec::new(),
        };
        Problem { code: Some(self.code).filter(|code| *code != 0), fields, ..Problem::new(&self.message) }
    }
}
