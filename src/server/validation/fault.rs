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

#[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl FaultKind {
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
        }
    }
}

impl Fault {
    pub fn new(field: String, path: Path, kind: FaultKind, value: Option<Value>, detail: &str) -> Self {
        Self { field, path, kind, value, detail: detail.into(), choices: Vec::new(), rule: None }
    }

    /// What stays the same when a patch only moves the faulty entry within its list.
    pub(crate) fn signature(&self) -> String {
        let field = self.field.replace(|letter: char| letter.is_ascii_digit(), "");
        Self::new(field, Path::root(), self.kind, self.value.clone(), &self.detail).to_string()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.field, self.kind.heading())?;
        match &self.value {
            Some(Value::String(text)) => write!(f, ": {}", go_quote(text))?,
            Some(value) => write!(f, ": {value}")?,
            None => {}
        }
        if self.detail.is_empty() { Ok(()) } else { write!(f, ": {}", self.detail) }
    }
}
