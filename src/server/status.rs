//! How the API server refuses a request.

use super::cause::Cause;
use super::validation::{Fault, FaultKind};
use crate::report::{Problem, distinct};
use crate::schema::kinds::Kind;
use crate::schema::version_of;
use crate::value::edit::{empty_map, literal, set, text_at};
use crate::value::{Path, Value, go_quote};

#[derive(Clone, Debug)]
pub struct Status {
    /// Zero if no server was asked.
    pub code: u16,
    pub reason: Reason,
    pub message: String,
    pub details: Box<Details>,
    /// Ours. A cluster does not send it.
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// An error that the server passed on as it was.
    Unknown,
    BadRequest,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    AlreadyExists,
    Conflict,
    RequestEntityTooLarge,
    UnsupportedMediaType,
    Invalid,
    TooManyRequests,
    InternalError,
}

/// What the server leaves out is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    pub group: String,
    /// `Deployment` if the object is invalid, and for most other reasons `deployments`.
    pub kind: String,
    pub name: String,
    pub causes: Vec<StatusCause>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatusCause {
    /// Such as `FieldValueRequired`.
    pub reason: &'static str,
    pub message: String,
    pub field: String,
}

impl Reason {
    fn of(code: u16, cause: &Cause) -> Self {
        match code {
            400 => Self::BadRequest,
            403 => Self::Forbidden,
            404 => Self::NotFound,
            405 => Self::MethodNotAllowed,
            409 if matches!(cause, Cause::AlreadyExists) => Self::AlreadyExists,
            409 => Self::Conflict,
            413 => Self::RequestEntityTooLarge,
            415 => Self::UnsupportedMediaType,
            422 => Self::Invalid,
            429 => Self::TooManyRequests,
            _ => Self::Unknown,
        }
    }

    /// Empty for `Unknown`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unknown => "",
            Self::BadRequest => "BadRequest",
            Self::Forbidden => "Forbidden",
            Self::NotFound => "NotFound",
            Self::MethodNotAllowed => "MethodNotAllowed",
            Self::AlreadyExists => "AlreadyExists",
            Self::Conflict => "Conflict",
            Self::RequestEntityTooLarge => "RequestEntityTooLarge",
            Self::UnsupportedMediaType => "UnsupportedMediaType",
            Self::Invalid => "Invalid",
            Self::TooManyRequests => "TooManyRequests",
            Self::InternalError => "InternalError",
        }
    }
}

impl Status {
    pub fn new(code: u16, message: impl Into<String>, cause: Cause) -> Self {
        Self { code, reason: Reason::of(code, &cause), message: message.into(), details: Box::default(), cause }
    }

    /// One that no server gave.
    pub fn local(message: impl Into<String>, cause: Cause) -> Self {
        Self::new(0, message, cause)
    }

    /// The answer to a URL that nothing is served under.
    pub fn no_such_url() -> Self {
        Self::new(404, "the server could not find the requested resource", Cause::NotServed)
    }

    pub fn not_found(kind: &Kind, name: &str) -> Self {
        Self::new(404, format!("{} not found", subject(kind, name)), Cause::NotFound).about(kind, name)
    }

    pub fn already_exists(kind: &Kind, name: &str) -> Self {
        Self::new(409, format!("{} already exists", subject(kind, name)), Cause::AlreadyExists).about(kind, name)
    }

    pub fn forbidden(kind: &Kind, name: &str, why: &str) -> Self {
        Self::new(403, format!("{} is forbidden: {why}", subject(kind, name)), Cause::Forbidden).about(kind, name)
    }

    pub fn conflict(kind: &Kind, name: &str, why: &str) -> Self {
        let message = format!("Operation cannot be fulfilled on {}: {why}", subject(kind, name));
        Self::new(409, message, Cause::Conflict).about(kind, name)
    }

    /// A PUT names a uid that is not the stored one.
    pub fn other_uid(kind: &Kind, name: &str, sent: &str, stored: &str) -> Self {
        let why = format!(
            "StorageError: invalid object, Code: 4, Key: …, ResourceVersion: 0, \
             AdditionalErrorMsg: Precondition failed: UID in precondition: {sent}, UID in object meta: {stored}"
        );
        Self::conflict(kind, name, &why)
    }

    /// An object calls itself `sent`, which is no kind.
    pub fn other_kind(kind: &Kind, sent: &str, name: &str) -> Self {
        if kind.definition.is_some() {
            let rule = format!("must be {}", kind.name);
            let fault = Fault::new("kind".into(), Path::of(&["kind"]), FaultKind::Invalid, Some(sent.into()), &rule);
            return Self::invalid(kind.group(), sent, name, vec![fault]);
        }
        let version = go_quote(version_of(&kind.api_version));
        let why = unregistered_kind(sent, &kind.api_version);
        Self::new(
            400,
            format!("{sent} in version {version} cannot be handled as a {}: {why}", kind.name),
            Cause::Identity,
        )
    }

    pub fn other_kind_applied(manifest: &Value) -> Self {
        Self::new(400, format!("invalid object type: {}", describe_kind(manifest)), Cause::Identity)
    }

    /// `kind` comes without its group: `Deployment`.
    pub fn invalid(group: &str, kind: &str, name: &str, faults: Vec<Fault>) -> Self {
        let mut listed = faults.iter().map(Fault::to_string).collect::<Vec<_>>().join(", ");
        if faults.len() > 1 {
            listed = format!("[{listed}]");
        }
        let dot = if group.is_empty() { "" } else { "." };
        let message = format!("{kind}{dot}{group} {} is invalid: {listed}", go_quote(name));
        let causes = faults.iter().map(StatusCause::of_fault).collect();
        Self::new(422, message, Cause::Invalid(faults)).with_subject(group, kind, name).with_causes(causes)
    }

    pub fn internal(why: &str, cause: Cause) -> Self {
        let status = Self::new(500, format!("Internal error occurred: {why}"), cause);
        let causes = vec![StatusCause { message: why.into(), ..StatusCause::default() }];
        Self { reason: Reason::InternalError, ..status.with_causes(causes) }
    }

    pub fn with_subject(mut self, group: &str, kind_or_resource: &str, name: &str) -> Self {
        self.details.group = group.into();
        self.details.kind = kind_or_resource.into();
        self.details.name = name.into();
        self
    }

    pub fn with_causes(mut self, causes: Vec<StatusCause>) -> Self {
        self.details.causes = causes;
        self
    }

    /// The same answer, for a more exact cause.
    pub fn caused_by(self, cause: Cause) -> Self {
        Self { cause, ..self }
    }

    fn about(self, kind: &Kind, name: &str) -> Self {
        self.with_subject(kind.group(), &kind.plural, name)
    }

    /// The JSON that a cluster sends.
    pub fn to_value(&self) -> Value {
        let mut status = literal(r#"{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure"}"#);
        set_text(&mut status, "message", &self.message);
        set_text(&mut status, "reason", self.reason.name());
        // With these reasons the server sends the details even when they are empty.
        if matches!(self.reason, Reason::NotFound | Reason::MethodNotAllowed | Reason::Invalid)
            || *self.details != Details::default()
        {
            set(&mut status, "details", self.details.to_value());
        }
        set(&mut status, "code", self.code);
        status
    }

    pub fn problem(&self) -> Problem {
        let fields = match &self.cause {
            Cause::Invalid(faults) if self.reason != Reason::InternalError => {
                distinct(faults.iter().map(|fault| fault.field.clone()))
            }
            Cause::WrongType { .. } | Cause::Identity | Cause::UnknownFields if self.reason == Reason::Invalid => {
                vec!["patch".into()]
            }
            _ => Vec::new(),
        };
        let code = (self.code != 0).then_some(self.code);
        Problem { code, fields, ..Problem::new(&self.message) }
    }
}

impl Details {
    fn to_value(&self) -> Value {
        let mut details = empty_map();
        set_text(&mut details, "name", &self.name);
        set_text(&mut details, "group", &self.group);
        set_text(&mut details, "kind", &self.kind);
        if !self.causes.is_empty() {
            set(&mut details, "causes", Value::Array(self.causes.iter().map(StatusCause::to_value).collect()));
        }
        details
    }
}

impl StatusCause {
    fn of_fault(fault: &Fault) -> Self {
        Self { reason: fault.kind.reason(), message: fault.message(), field: fault.field.clone() }
    }

    fn to_value(&self) -> Value {
        let mut cause = empty_map();
        set_text(&mut cause, "reason", self.reason);
        set_text(&mut cause, "message", &self.message);
        set_text(&mut cause, "field", &self.field);
        cause
    }
}

/// `apps/v1, Kind=Deployment`
pub fn describe_kind(object: &Value) -> String {
    let api_version = text_at(object, "apiVersion");
    let core_group = if api_version.contains('/') { "" } else { "/" };
    format!("{core_group}{api_version}, Kind={}", text_at(object, "kind"))
}

pub(super) fn unregistered_kind(kind: &str, api_version: &str) -> String {
    format!(
        "no kind {} is registered for version {} in scheme \"pkg/api/legacyscheme/scheme.go:30\"",
        go_quote(kind),
        go_quote(api_version)
    )
}

/// `deployments.apps "web"`
fn subject(kind: &Kind, name: &str) -> String {
    format!("{} {}", kind.resource(), go_quote(name))
}

/// Go leaves an empty text out.
fn set_text(map: &mut Value, key: &str, text: &str) {
    if !text.is_empty() {
        set(map, key, text);
    }
}
