//! One thing that validation finds wrong, in the server's words.

use crate::value::{Path, Value, go_quote};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// As the server blames it, which is not always a real path.
    pub field: String,
    /// The nearest real place in the object.
    pub path: Path,
    pub kind: FaultKind,
    /// The value that the message shows.
    pub value: Option<Value>,
    pub detail: String,
    /// The supported values, if the value is not one of them.
    pub choices: Vec<String>,
    pub rule: Option<Box<BrokenRule>>,
}

/// A schema's CEL rule, and what it saw as `self` and as `oldSelf`.
#[derive(Clone, Debug, PartialEq)]
pub struct BrokenRule {
    pub rule: String,
    pub value: Value,
    pub old_value: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    Required,
    Invalid,
    Forbidden,
    Duplicate,
    NotFound,
    Unsupported,
    TooLong,
    TooMany,
    /// A value of the wrong type. The server words it as it does `Invalid`.
    WrongType,
    /// The server reports it as a failure of its own.
    Internal,
}

/// What tells one fault from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FaultKey {
    field: String,
    kind: FaultKind,
    /// As JSON.
    value: Option<String>,
    detail: String,
}

impl FaultKind {
    /// The `reason` of a cause in a Status.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Required => "FieldValueRequired",
            Self::Invalid => "FieldValueInvalid",
            Self::Forbidden => "FieldValueForbidden",
            Self::Duplicate => "FieldValueDuplicate",
            Self::NotFound => "FieldValueNotFound",
            Self::Unsupported => "FieldValueNotSupported",
            Self::TooLong => "FieldValueTooLong",
            Self::TooMany => "FieldValueTooMany",
            Self::WrongType => "FieldValueTypeInvalid",
            Self::Internal => "InternalError",
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Required => "Required value",
            Self::Invalid | Self::WrongType => "Invalid value",
            Self::Forbidden => "Forbidden",
            Self::Duplicate => "Duplicate value",
            Self::NotFound => "Not found",
            Self::Unsupported => "Unsupported value",
            Self::TooLong => "Too long",
            Self::TooMany => "Too many",
            Self::Internal => "Internal error",
        }
    }
}

impl Fault {
    pub fn new(field: String, path: Path, kind: FaultKind, value: Option<Value>, detail: &str) -> Self {
        Self { field, path, kind, value, detail: detail.into(), choices: Vec::new(), rule: None }
    }

    pub fn key(&self) -> FaultKey {
        FaultKey {
            field: self.field.clone(),
            kind: self.kind,
            value: self.value.as_ref().map(Value::to_string),
            detail: self.detail.clone(),
        }
    }

    /// What stays the same when a patch only moves the faulty entry within its list.
    pub(crate) fn key_without_indexes(&self) -> FaultKey {
        let mut key = self.key();
        key.field.retain(|letter| !letter.is_ascii_digit());
        key
    }

    /// All that the server says after the field.
    pub fn message(&self) -> String {
        let mut message = String::from(self.kind.heading());
        match &self.value {
            Some(Value::String(text)) => message += &format!(": {}", go_quote(text)),
            Some(value) => message += &format!(": {value}"),
            None => {}
        }
        if !self.detail.is_empty() {
            message += &format!(": {}", self.detail);
        }
        message
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.message())
    }
}
