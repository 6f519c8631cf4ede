//! Tells the commands in a text from the YAML or JSON above and below them.

use super::command::PastedCommand;
use crate::report::Advice;
use crate::shell::Shell;
use crate::text::{self, after_prompt, lines_at};

/// Whether the text starts like a shell session and not like a document, and runs kubectl.
pub fn is_command(text: &str) -> bool {
    let mut lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '`']));
    let is_filler = |line: &&str| {
        line.starts_with('#') && after_prompt(line).is_none() || matches!(line.trim(), "" | "sh" | "bash" | "shell")
    };
    lines.find(|line| !is_filler(line)).is_some_and(|first| !starts_document(first))
        && ["kubectl", "k patch ", "oc patch ", "k apply ", "oc apply ", "k -", "oc -"]
            .iter()
            .any(|it| text.contains(it))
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
    /// What is not a command, and its first line.
    document: Option<(usize, String)>,
}

impl Parts {
    pub fn of(text: &str, start: usize) -> Self {
        let (above, rest) = text.split_at_checked(start).unwrap_or(("", text));
        let mut script = "\n".repeat(above.matches('\n').count()) + &cleaned(rest);
        if start > 0 {
            return Self { script, document: Some((1, above.into())) };
        }
        let first = lines_at(&script).enumerate().find(|(_, (_, line))| starts_document(line));
        let first = first.map(|(index, (at, _))| (index + 1, at)).filter(|&(_, at)| {
            let commands = script.get(..at).unwrap_or_default();
            let is_open = commands.contains("<<") || commands.trim_end().ends_with(['\\', '`', '^']);
            !is_open && Shell::guess(commands).read(commands).is_ok()
        });
        // What kubectl printed in answer is no document.
        let first = first.filter(|&(_, at)| !script.get(at..).unwrap_or_default().starts_with("error:"));
        let document = first.map(|(line, at)| (line, script.split_off(at) + "\n"));
        Self { script, document }
    }

    /// As in `kubectl get -o yaml` and what it printed, which the reader of documents takes.
    pub fn is_command_with_output(&self) -> bool {
        self.document.is_some() && !mentions_write(&self.script)
    }

    /// The document stands for a file that the command names. If it needs none, the document is named as unused.
    pub fn complete(self, mut command: PastedCommand) -> PastedCommand {
        match (self.document, command.patch.is_ok()) {
            (None, _) => {}
            (Some((_, document)), false) => command.patch = Ok(document),
            (Some((line, document)), true) => {
                let lines = match document.trim_end().lines().count() {
                    1 => format!("Line {line} is"),
                    length => format!("Lines {line} to {} are", line + length - 1),
                };
                command.unused.insert(
                    0,
                    Advice::warning("command-unused", format!("{lines} not used: the command brings its own patch.")),
                );
                command.has_document = true;
            }
        }
        command
    }
}

/// Without fences, inline code marks, colours, Windows line ends, and the indentation of the whole text.
fn cleaned(text: &str) -> String {
    let text = text::without_colours(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
    let is_fence = |line: &&str| line.trim_start().starts_with("```");
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let indent = filled.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let lines = text.lines().map(|line| Some(line).filter(|line| !is_fence(line))?.get(indent..));
    let text = lines.map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n");
    text.trim().strip_prefix('`').and_then(|inner| inner.strip_suffix('`')).unwrap_or(text.trim_end()).into()
}
