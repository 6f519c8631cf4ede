//! Command lines to words and back. Nothing is run: what a shell would expand is only pointed out.

mod bash;
mod expansion;
mod pipeline;
mod reader;
mod runbook;
mod script;
mod windows;

pub use pipeline::{Pipeline, Stage, pipeline, writing_file, written};
pub use runbook::{Action, Statement, runbook};
pub use script::{Command, Runs, Script, Word};
pub use windows::{cmd_quote, powershell_quote, windows_words};

use crate::report::Problem;

#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::enum_variant_names, reason = "PowerShell is its name")]
pub enum Shell {
    Bash,
    PowerShell,
    Cmd,
}

impl Shell {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bash => "bash",
            Self::PowerShell => "PowerShell",
            Self::Cmd => "cmd",
        }
    }

    /// By the prompt, or by marks that only one shell knows. Most commands have none, and are taken for bash.
    pub fn guess(text: &str) -> Self {
        let start = text.trim_start();
        let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
        let is_single_quoted = has_any(&["'{", "'[", "<<"]);
        if start.get(1..3) == Some(":\\") || has_any(&[" ^\n"]) && !has_any(&["<<"]) {
            Self::Cmd
        } else if start.starts_with("PS ")
            || start.starts_with('#') && start.lines().next().is_some_and(|comment| comment.contains("PowerShell"))
            || has_any(&[" `\n", " @'\n", " @\"\n", "Get-Content "]) && !has_any(&["<<"])
            || has_any(&["{`\"", "{\"\""]) && !is_single_quoted
        {
            Self::PowerShell
        } else {
            Self::Bash
        }
    }

    /// Reads every command in a text, past prompts and comments.
    pub fn read(self, text: &str) -> Result<Script, Problem> {
        reader::Reader::read(text, self, reader::Hash::RootPrompt)
    }
}

/// The words of one bash command.
#[cfg(any(test, fuzzing))]
pub fn words(line: &str) -> Result<Vec<String>, Problem> {
    let mut stages = pipeline(line)?.stages.into_iter();
    match (stages.next(), stages.next()) {
        (stage, None) => Ok(stage.map(|stage| stage.words).unwrap_or_default()),
        _ => Err(Problem::new("This is a pipeline. Give one command.")),
    }
}

/// A word that bash, zsh and sh all read back as it is.
pub fn quote(word: &str) -> String {
    if is_bare(word, "_-./:,@%+=") && !word.starts_with('=') {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}

fn is_bare(word: &str, harmless: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || harmless.contains(letter))
}

#[cfg(test)]
pub mod tests;
