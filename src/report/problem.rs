//! What goes back to the user beside a result: problems and advice.

use super::{PatchType, Subresource};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Why a request was refused, or why its input could not be read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub struct Problem {
    /// Kubernetes' own words where Kubernetes refuses, otherwise ours.
    pub message: String,
    /// The API server's HTTP status.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    /// The field paths that the API server blames.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub fields: Vec<String>,
    /// Which argument could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// The line in that argument, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// The column in that line, in characters from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl Problem {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    pub(crate) fn in_input(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.input, self.line) {
            (Some(input), Some(line)) => write!(f, "{input}, line {line}: ")?,
            (Some(input), None) => write!(f, "{input}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// kubedry's own words: why a request failed, or what a success lost or ignored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub struct Advice {
    /// A stable id, such as `list-replaced`. The manual lists them all.
    #[serde(default)]
    pub rule: String,
    /// How much it matters.
    #[serde(default)]
    pub severity: Severity,
    /// Plain text; backticks mark code.
    pub message: String,
    /// A JSON Pointer into the document.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    /// The argument that `line` is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// The line that the advice is about, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// A rewritten patch. It has been tried: it applies, and draws no warning of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    /// The release that the advice is about: one that answers differently, or the one that the objects show.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<ReleaseName>"))]
    pub kubernetes: Option<String>,
}

/// In TypeScript, the text that names a release has a type of its own.
#[cfg(test)]
#[derive(ts_rs::TS)]
#[ts(rename = "Release")]
pub struct ReleaseName;

/// How much a piece of advice matters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// Only worth knowing.
    #[default]
    Note,
    /// A loss or a surprise.
    Warning,
    /// Why the request was refused.
    Error,
}

impl Advice {
    pub(crate) fn note(rule: &'static str, message: impl Into<String>) -> Self {
        Self { rule: rule.into(), message: message.into(), ..Self::default() }
    }

    pub(crate) fn warning(rule: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::note(rule, message) }
    }

    pub(crate) fn error(rule: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, ..Self::note(rule, message) }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn in_input(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

/// A patch to send in place of the user's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[non_exhaustive]
pub struct Fix {
    /// What the fix does, in a few words: "Use a strategic patch".
    pub label: String,
    /// The type to send it as.
    #[serde(rename = "type")]
    pub patch_type: PatchType,
    /// The patch's text.
    pub patch: String,
    /// The endpoint to send it to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subresource: Option<Subresource>,
    /// The field manager to send it as.
    #[serde(rename = "fieldManager", skip_serializing_if = "Option::is_none")]
    pub field_manager: Option<String>,
    /// An apply must take over the fields that it conflicts on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub force: bool,
    /// For advice on a command: that command, fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
}

/// A refusal, with what kubedry can tell about its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Failure {
    /// What went wrong.
    pub error: Box<Problem>,
    /// The likely cause, and ways to mend it.
    pub advice: Vec<Advice>,
    /// For a refused patch: what a cluster checks and this answer does not, and what it assumes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<String>,
}

impl From<Problem> for Failure {
    fn from(error: Problem) -> Self {
        Self { error: Box::new(error), advice: Vec::new(), unchecked: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Failure {}
