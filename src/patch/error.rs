//! Why a patch does not apply.

use super::trace::{Cursor, Op, Place};
use crate::value::{MAX_DEPTH, MAX_TEXT_BYTES, Path, Value};
use std::fmt;

/// Tiny values cost far more time than their bytes. This many are still over the API server's limit, which so comes first.
pub(super) const MAX_COPIED_VALUES: usize = 1_600_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    /// The words of the Go library that Kubernetes uses.
    pub message: String,
    /// The part of the patch at fault.
    pub source: Path,
    /// Where a merge had got to in the document.
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ErrorKind {
    /// The patch as a whole is not a list of maps (JSON Patch), or not a map (the others).
    WrongShape,
    /// An operation lacks this member, or has something unusable in it.
    BadMember(&'static str),
    Path(Box<PathFault>),
    TestFailed {
        found: Option<Box<Value>>,
    },
    MissingMergeKey(String),
    UnknownDirective,
    BadRetainKeys,
    BadPrimitiveList,
    BadElementOrder,
    /// The patch's entries are not in the order of its `$setElementOrder`.
    OrderMismatch,
    ListOfLists,
    /// A list whose items cannot be merged: mixed types, or maps without a merge key.
    BadList,
    /// Two maps or lists meet in a field that the kind does not describe.
    UnknownField,
    /// Kubernetes' library panics on this input.
    Crash,
    /// Past one of kubedry's own limits.
    Limit,
}

/// Where a JSON Pointer stopped leading anywhere.
#[derive(Clone, Debug, PartialEq)]
pub struct PathFault {
    pub op: Op,
    /// `path` or `from`.
    pub member: &'static str,
    /// The part that did resolve.
    pub reached: Path,
    /// The segments from the one that failed to the end.
    pub rest: Vec<String>,
    pub miss: Miss,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Miss {
    /// The map has these keys instead.
    NoKey(Vec<String>),
    PastEnd {
        length: usize,
    },
    NotAnIndex {
        length: usize,
    },
    /// There is a scalar where the path goes on.
    Scalar(Value),
    /// The text is no JSON Pointer.
    Syntax,
    /// The operation cannot aim at the whole document.
    Root,
    IntoItself,
}

impl Error {
    pub(super) fn new(kind: ErrorKind, message: impl Into<String>, at: &Cursor) -> Self {
        Self { kind, message: message.into(), source: at.source.clone(), place: at.place.clone() }
    }

    pub(super) fn crash(at: &Cursor) -> Self {
        Self::new(ErrorKind::Crash, "panic: runtime error: invalid memory address or nil pointer dereference", at)
    }

    pub(super) fn too_deep(at: &Cursor) -> Self {
        Self::new(ErrorKind::Limit, format!("The result would be nested deeper than {MAX_DEPTH} levels."), at)
    }

    pub(super) fn copied_too_much(at: &Cursor) -> Self {
        let megabytes = MAX_TEXT_BYTES >> 20;
        let message =
            format!("The `copy` operations would add more than {megabytes} MB or {MAX_COPIED_VALUES} values.");
        Self::new(ErrorKind::Limit, message, at)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// The Go type that a value is decoded into.
pub(super) fn go_type(value: &Value) -> &'static str {
    match value {
        Value::Null => "%!s(<nil>)",
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_f64() => "float64",
        Value::Number(_) => "int64",
        Value::String(_) => "string",
        Value::Array(_) => "[]interface {}",
        Value::Object(_) => "map[string]interface {}",
    }
}
