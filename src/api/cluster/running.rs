//! What one command is given, and what it answers.

use crate::kubectl::{self, Input, Reply};
use crate::report::{Advice, Caveat, Failure};
use crate::shell::{self, Action};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What a command can read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct CommandInput {
    /// For `-f -`.
    pub stdin: Option<String>,
    /// For `-f NAME` and `--patch-file`: each file's text by its name. `-f DIR` reads those named `DIR/…`.
    pub files: BTreeMap<String, String>,
}

impl CommandInput {
    pub(super) fn lend<T>(&self, borrower: impl FnOnce(Input) -> T) -> T {
        let files: Vec<_> = self.files.clone().into_iter().collect();
        borrower(Input { stdin: self.stdin.as_deref(), files: &files })
    }
}

/// The answer to a command that succeeded.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CommandOutput {
    /// What kubectl prints, warnings included.
    pub output: String,
    /// Its standard output alone.
    pub stdout: String,
    /// Each without `Warning: `.
    pub warnings: Vec<String>,
    /// kubedry's own remarks on the command.
    pub advice: Vec<Advice>,
    /// What a cluster checks and kubedry does not, and what it assumes.
    pub unchecked: Vec<String>,
    /// The part of that which could change this answer.
    pub doubts: Vec<String>,
}

pub fn answer(Reply { output, stdout, warnings, error, advice, caveats, .. }: Reply) -> Result<CommandOutput, Failure> {
    let (unchecked, doubts) = worded(&caveats);
    let Some(error) = error.map(|error| error.problem) else {
        return Ok(CommandOutput { output, stdout, warnings, advice, unchecked, doubts });
    };
    let printed = (!output.is_empty())
        .then(|| Advice::note("also-printed", format!("kubectl also printed: {}", output.trim_end())));
    let error = if error.line.is_some() && error.input.is_none() { error.in_input("command") } else { error };
    Err(Failure { advice: advice.into_iter().chain(printed).collect(), unchecked, ..error.into() })
}

/// All of them, and the doubts.
pub fn worded(caveats: &[Caveat]) -> (Vec<String>, Vec<String>) {
    let doubts = caveats.iter().filter(|caveat| caveat.is_doubt());
    (caveats.iter().map(Caveat::to_string).collect(), doubts.map(Caveat::to_string).collect())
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
    for statement in shell::runbook(script).unwrap_or_default() {
        let Action::Run(line) = statement.action else { continue };
        for file in kubectl::files_named(&line).into_iter().map(|(name, recursive)| NamedFile { name, recursive }) {
            files.extend((!files.contains(&file)).then_some(file));
        }
    }
    files
}
