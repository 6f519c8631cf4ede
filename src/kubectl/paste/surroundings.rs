//! Tells the commands in a text from the YAML or JSON above and below them.

use super::command::PastedCommand;
use crate::report::Advice;
use crate::shell::Shell;
use crate::text::{self, after_prompt, lines_at};

const SIGNS_OF_KUBECTL: [&str; 7] = ["kubectl", "k patch ", "oc patch ", "k apply ", "oc apply ", "k -", "oc -"];

/// Whether the text starts like a shell session and not like a document, and runs kubectl.
pub fn is_command(text: &str) -> bool {
    let mut lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '`']));
    let is_filler = |line: &&str| {
        line.starts_with('#') && after_prompt(line).is_none() || matches!(line.trim(), "" | "sh" | "bash" | "shell")
    };
    let starts_as_session = lines.find(|line| !is_filler(line)).is_some_and(|first| !starts_document(first));
    starts_as_session && SIGNS_OF_KUBECTL.iter().any(|sign| text.contains(sign))
}

fn starts_document(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    (line.starts_with(['{', '[', '-', '"', '\'']) || first_word.ends_with(':')) && after_prompt(line).is_none()
}

/// Where the commands start. Below a document, that is an unindented line which patches or applies.
pub fn command_start(text: &str) -> Option<usize> {
    let writes = |line: &str| {
        let command = after_prompt(line).unwrap_or(line);
        ["kubectl ", "k ", "oc ", "cat "].iter().any(|program| command.starts_with(program)) && mentions_write(command)
    };
    if is_command(text) { Some(0) } else { lines_at(text).find(|(_, line)| writes(line)).map(|(start, _)| start) }
}

pub fn mentions_write(commands: &str) -> bool {
    commands.contains(" patch ") || commands.contains(" apply ")
}

pub struct Parts {
    /// The commands, on the lines that they were on.
    pub script: String,
    document: Option<Document>,
}

/// What is not a command.
struct Document {
    first_line: usize,
    text: String,
}

impl Parts {
    pub fn of(text: &str, start: usize) -> Self {
        let (above, rest) = text.split_at_checked(start).unwrap_or(("", text));
        let mut script = "\n".repeat(above.matches('\n').count()) + &cleaned(rest);
        let document =
            if start > 0 { Some(Document { first_line: 1, text: above.into() }) } else { take_document(&mut script) };
        Self { script, document }
    }

    /// As in `kubectl get -o yaml` and what it printed, which the reader of documents takes.
    pub fn is_command_with_output(&self) -> bool {
        self.document.is_some() && !mentions_write(&self.script)
    }

    /// The document stands for a file that the command names. If it needs none, the document is named as unused.
    pub fn complete(self, mut command: PastedCommand) -> PastedCommand {
        let Some(Document { first_line, text }) = self.document else { return command };
        if command.patch.is_err() {
            command.patch = Ok(text);
            return command;
        }
        let lines = match text.trim_end().lines().count() {
            1 => format!("Line {first_line} is"),
            length => format!("Lines {first_line} to {} are", first_line + length - 1),
        };
        let message = format!("{lines} not used: the command brings its own patch.");
        command.unused.insert(0, Advice::warning("command-unused", message));
        command.has_document = true;
        command
    }
}

/// Cuts off the document that stands below the commands, if there is one.
fn take_document(script: &mut String) -> Option<Document> {
    let (index, (start, _)) = lines_at(script).enumerate().find(|(_, (_, line))| starts_document(line))?;
    let (commands, below) = script.split_at_checked(start)?;
    let goes_on = commands.contains("<<") || commands.trim_end().ends_with(['\\', '`', '^']);
    let is_kubectls_answer = below.starts_with("error:");
    if goes_on || is_kubectls_answer || Shell::guess(commands).read(commands).is_err() {
        return None;
    }
    Some(Document { first_line: index + 1, text: script.split_off(start) + "\n" })
}

/// Without fences, inline code marks, colours, Windows line ends, and the indentation of the whole text.
fn cleaned(text: &str) -> String {
    let text = text::without_colours(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let indent = filled.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let lines = text.lines().map(|line| if is_fence(line) { "" } else { line.get(indent..).unwrap_or_default() });
    let text = lines.collect::<Vec<_>>().join("\n");
    text.trim().strip_prefix('`').and_then(|inner| inner.strip_suffix('`')).unwrap_or(text.trim_end()).into()
}
