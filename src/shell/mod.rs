//! Command lines to words and back. Nothing is run: what a shell would expand is only pointed out.

mod bash;
mod expansion;
mod reader;
mod script;
mod windows;

pub use script::{Command, Script, Word};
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
        crate::text::check_size(text.len())?;
        reader::Reader::read(text, self)
    }
}

/// One command of a pipeline.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub words: Vec<String>,
    /// From a here-document or `<<<`.
    pub stdin: Option<String>,
}

/// One bash pipeline. It refuses a second command, and anything that only a real shell could fill in.
pub fn pipeline(line: &str) -> Result<Vec<Stage>, Problem> {
    let commands = Shell::Bash.read(line)?.commands;
    if commands.iter().skip(1).any(|command| !command.is_piped) {
        return Err(Problem::new("This is more than one command. Give one at a time."));
    }
    commands.into_iter().map(stage).collect()
}

fn stage(command: Command) -> Result<Stage, Problem> {
    if let Some(unknown) = command.words.iter().chain(&command.stdin).find_map(|word| word.unknowns.first()) {
        let unknown = crate::text::excerpt(unknown);
        let message = format!("Only a real shell can fill in `{unknown}`. Write its value, or use single quotes.");
        return Err(Problem::new(message));
    }
    Ok(Stage { words: command.texts(), stdin: command.stdin.map(|word| word.text) })
}

/// The words of one bash command.
#[cfg(any(test, fuzzing))]
pub fn words(line: &str) -> Result<Vec<String>, Problem> {
    let mut stages = pipeline(line)?.into_iter();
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
