//! What commands read besides their own lines.

use crate::shell::GivenFiles;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a command can read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct CommandInput {
    /// For `-f -`.
    pub stdin: Option<String>,
    /// Each file's text by its name, which may be a URL. `-f DIR` reads those named `DIR/…`.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub files: BTreeMap<String, String>,
}

impl CommandInput {
    pub(super) fn as_source(&self) -> GivenFiles<'_> {
        GivenFiles::new(self.stdin.as_deref(), self.files.iter().map(|(name, text)| (name.as_str(), text.as_str())))
    }
}
