//! What commands read besides their own lines.

use crate::kubectl::{self, Input};
use crate::shell::{self, Action};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// What a command can read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(default)]
#[non_exhaustive]
pub struct CommandInput {
    /// For `-f -`.
    pub stdin: Option<String>,
    /// For `-f NAME` and `--patch-file`: each file's text by its name. `-f DIR` reads those named `DIR/…`.
    #[cfg_attr(test, ts(as = "Option<_>"))]
    pub files: BTreeMap<String, String>,
}

impl CommandInput {
    /// Calls `work` with the same input in kubectl's form.
    pub(super) fn with<T>(&self, work: impl FnOnce(Input) -> T) -> T {
        let files: Vec<_> = self.files.clone().into_iter().collect();
        work(Input { stdin: self.stdin.as_deref(), files: &files, editor: None })
    }
}

/// A file or a folder that a command reads.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NamedFile {
    /// As it is written. `-` is the standard input.
    pub name: String,
    /// Whether the folders in a folder are read too.
    pub recursive: bool,
}

/// What the commands of a script read, without the files that it writes itself: what its [`CommandInput`] needs.
pub fn files_named(script: &str) -> Vec<NamedFile> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    for statement in shell::runbook(script).unwrap_or_default() {
        let Action::Run(line) = statement.action else { continue };
        for (name, recursive) in kubectl::files_named(&line) {
            if seen.insert((name.clone(), recursive)) {
                files.push(NamedFile { name, recursive });
            }
        }
    }
    files
}
