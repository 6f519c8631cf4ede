//! The commands of a text, and what the text shows of their input and output.

use std::collections::HashMap;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Word {
    /// What the program receives, with each of `unknowns` left as it was typed.
    pub text: String,
    /// Where it was typed.
    pub span: Range<usize>,
    /// The variables and substitutions whose values the text does not show: `$TAG`, `$(date)`.
    pub unknowns: Vec<String>,
    /// Whether a variable or a substitution was replaced by its value.
    pub is_filled: bool,
    /// Whether it has `{a,b}` outside quotes, of which bash makes several words.
    pub has_brace_list: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub words: Vec<Word>,
    pub stdin: Option<Word>,
    /// Whether the command before it feeds it.
    pub is_piped: bool,
    /// The file after `>` or `>>`.
    pub(super) output: Option<String>,
    pub(super) appends: bool,
}

impl Command {
    pub fn texts(&self) -> Vec<String> {
        self.words.iter().map(|word| word.text.clone()).collect()
    }
}

#[derive(Debug, Default)]
pub struct Script {
    pub commands: Vec<Command>,
    /// What the commands so far have set: `$NAME` for a variable, and a path for a file.
    pub(super) known: HashMap<String, Word>,
}

impl Script {
    /// The content of a file that the text itself writes, or makes with `<( )`.
    pub fn file(&self, path: &str) -> Option<&Word> {
        self.known.get(path.trim_start_matches("./").trim_start_matches(".\\"))
    }

    /// What the last of `commands` reads, if the text shows it.
    pub fn input_of(&self, commands: &[Command]) -> Option<Word> {
        let (last, before) = commands.split_last()?;
        last.stdin.clone().or_else(|| self.output_of(before.last().filter(|_| last.is_piped)?))
    }

    /// What `echo`, `printf` or `cat` prints.
    pub(super) fn output_of(&self, command: &Command) -> Option<Word> {
        let (program, rest) = command.words.split_first()?;
        let mut operands = rest.iter().filter(|word| !matches!(&*word.text, "-" | "-n" | "-Raw" | "%s" | "%s\\n"));
        match (program.text.as_str(), operands.next(), operands.next()) {
            ("cat" | "tee", None, _) => command.stdin.clone(),
            ("cat" | "Get-Content", Some(path), None) => self.file(&path.text).cloned(),
            ("echo", Some(word), None) => Some(word.clone()),
            ("printf", Some(word), None) if rest.len() > 1 || !word.text.contains(['%', '\\']) => Some(word.clone()),
            _ => None,
        }
    }
}
