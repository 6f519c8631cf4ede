//! Command lines to words and back. Nothing is run: what a shell would expand is only pointed out.

mod bash;
mod dialect;
mod expansion;
mod pipeline;
mod quoting;
mod reader;
mod runbook;
mod script;
mod windows;

pub use dialect::Shell;
#[cfg(any(test, fuzzing))]
pub use pipeline::words;
pub use pipeline::{Pipeline, Stage, pipeline, writing_file, written};
pub use quoting::quote;
pub use runbook::{Action, Statement, runbook};
pub use script::{Command, Runs, Script, Word};
pub use windows::{cmd_quote, powershell_quote, windows_words};

#[cfg(test)]
pub mod tests;
