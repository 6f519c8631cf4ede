//! A bash script as the commands that it runs, each able to stand alone.

use super::Shell;
use super::expansion::assignment;
use super::pipeline::{Stage, check, writing_file, written};
use super::reader::{Hash, Reader};
use super::script::{Command, Runs, Script, Word};
use crate::report::Problem;
use crate::text::excerpt;
use crate::value::MAX_TEXT_BYTES;
use std::collections::HashMap;
use std::ops::Range;

/// One pipeline, or one whole block such as a loop.
#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    /// From 1.
    pub line: usize,
    /// Where it was typed, with its here-documents.
    pub span: Range<usize>,
    pub action: Action,
    pub runs: Runs,
    /// The script ends if it fails: by `set -e`, or by `|| exit`.
    pub stops_on_error: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// A line for [`pipeline`](super::pipeline), with its variables filled in and the files that it names written first.
    Run(String),
    /// It succeeds and does nothing to a cluster. Such a command is listed only beside `&&` or `||`.
    Idle,
    NotModelled {
        why: String,
        may_write: bool,
    },
}

const IDLE: [&str; 11] = ["echo", "printf", "sleep", "wait", "set", "true", ":", "cd", "date", "mkdir", "clear"];

pub fn runbook(text: &str) -> Result<Vec<Statement>, Problem> {
    let clean = cleaned(text);
    let script = Reader::read(&clean, Shell::Bash, Hash::Comment)?;
    let mut book = Runbook { text: &clean, script: &script, files: HashMap::new(), copied: 0 };
    let mut statements: Vec<Statement> = Vec::new();
    let (mut rest, mut line, mut counted, mut exits_on_error) = (script.commands.as_slice(), 1, 0, false);
    while let Some(first) = rest.first() {
        let commands;
        (commands, rest) = rest.split_at(statement_length(rest));
        let end = commands.iter().map(|command| command.span.end).max().unwrap_or_default();
        line += clean.get(counted..first.span.start).map_or(0, |passed| passed.matches('\n').count());
        counted = first.span.start;
        let next = rest.first().map_or(Runs::Always, |command| command.runs);
        match (program(first), first.runs, statements.last_mut()) {
            ("exit", Runs::Always, _) => break,
            ("exit", Runs::AfterFailure, Some(guarded)) => {
                guarded.stops_on_error = true;
                continue;
            }
            ("set", ..) => exits_on_error = errexit(first).unwrap_or(exits_on_error),
            _ => {}
        }
        let action = book.action(commands, first.span.start..end);
        if action != Action::Idle || first.runs != Runs::Always || next != Runs::Always {
            let stops_on_error = exits_on_error && next == Runs::Always && action != Action::Idle;
            statements.push(Statement { line, span: first.span.start..end, action, runs: first.runs, stops_on_error });
        }
    }
    Ok(statements)
}

/// The text with blanks for its byte order mark and its Markdown fences, so that offsets stay.
fn cleaned(text: &str) -> String {
    let clean = |line: &str| {
        let unmarked = line.trim_start_matches('\u{feff}');
        let kept = if unmarked.starts_with("```") { unmarked.trim_start_matches(|it| it != '\n') } else { unmarked };
        " ".repeat(line.len() - kept.len()) + kept
    };
    text.split_inclusive('\n').map(clean).collect()
}

fn program(command: &Command) -> &str {
    command.words.first().map_or("", |word| &word.text)
}

/// How many commands the pipeline or the block at the start has.
fn statement_length(commands: &[Command]) -> usize {
    let mut depth = 0;
    let continues = |pair: &&[Command]| {
        depth += nesting(&pair[0]);
        depth > 0 || pair[1].is_piped
    };
    1 + commands.windows(2).take_while(continues).count()
}

/// How many blocks the command opens, less those that it closes.
fn nesting(command: &Command) -> isize {
    let mut words = command.words.iter().map(|word| word.text.as_str());
    let first = words.find(|word| !matches!(*word, "then" | "do" | "else" | "!")).unwrap_or_default();
    let last = command.words.last().map_or("", |word| &word.text);
    let is_function = first == "function" || command.words.iter().take(2).any(|word| word.text.contains("()"));
    let opens = matches!(first, "if" | "for" | "while" | "until" | "case" | "select" | "{")
        || first.starts_with('(') && !last.ends_with(')')
        || is_function && command.words.iter().take(4).any(|word| word.text.ends_with('{'));
    isize::from(opens) - isize::from(matches!(first, "fi" | "done" | "esac" | "}" | ")"))
}

/// Whether a `set` turns `-e` on or off.
fn errexit(set: &Command) -> Option<bool> {
    let words = set.texts();
    words.windows(2).rev().find_map(|pair| {
        let switch = if pair[1] == "errexit" { &pair[0] } else { pair.get(1).filter(|word| word.contains('e'))? };
        switch.starts_with(['-', '+']).then(|| switch.starts_with('-'))
    })
}

struct Runbook<'a> {
    text: &'a str,
    script: &'a Script,
    /// What the script has written so far. None for what a program printed.
    files: HashMap<String, Option<Word>>,
    /// How many bytes of files the commands so far have been given.
    copied: usize,
}

impl Runbook<'_> {
    fn action(&mut self, commands: &[Command], span: Range<usize>) -> Action {
        let typed = self.text.get(span).unwrap_or_default();
        let not_modelled = |why: String, may_write| Action::NotModelled { why, may_write };
        if commands.iter().any(|command| nesting(command) != 0 || program(command).starts_with('(')) {
            return not_modelled("kubedry does not run loops, conditions, functions or groups.".into(), true);
        }
        let writes_file = commands.last().is_some_and(|last| self.note_file(last));
        if matches!(commands, [only] if writes_file || IDLE.contains(&program(only)) || assignment(&only.words).is_some())
        {
            let mut unknowns = commands.iter().flat_map(|command| &command.words).flat_map(|word| &word.unknowns);
            let Some(call) = unknowns.find(|unknown| unknown.contains("kubectl ") && typed.contains(*unknown)) else {
                return Action::Idle;
            };
            return not_modelled(format!("kubedry does not run `{}`.", excerpt(call)), !call.contains("kubectl get "));
        }
        let may_write = !typed.starts_with("kubectl get ") || commands.len() > 1;
        self.line(commands, typed).map_or_else(|problem| not_modelled(problem.message, may_write), Action::Run)
    }

    /// True if the command writes a file whose content the text shows.
    fn note_file(&mut self, command: &Command) -> bool {
        let Some(path) = command.output.as_deref().filter(|path| !path.starts_with("/dev/")) else { return false };
        let content = self.script.output_of(command).filter(|_| !command.appends);
        let is_known = content.is_some();
        self.files.insert(path.trim_start_matches("./").into(), content);
        is_known
    }

    fn line(&mut self, commands: &[Command], typed: &str) -> Result<String, Problem> {
        let stages = commands.iter().map(Stage::of).collect::<Result<Vec<_>, _>>()?;
        let mut line = String::new();
        for word in stages.iter().flat_map(|stage| stage.words.iter().chain(&stage.input)) {
            let path = word.rsplit('=').next().unwrap_or(word).trim_start_matches("./");
            let content = match self.files.get(path) {
                Some(Some(content)) => content,
                Some(None) => {
                    return Err(Problem::new(format!("kubedry does not keep what went to `{}`.", excerpt(path))));
                }
                None => match self.script.file(path).filter(|_| path.starts_with("/dev/fd/")) {
                    Some(content) => content,
                    None => continue,
                },
            };
            check(content)?;
            self.copied += content.text.len();
            if self.copied > MAX_TEXT_BYTES {
                return Err(Problem::new("The script reads too much from the files that it writes."));
            }
            line += &writing_file(path, &content.text);
        }
        let is_plain = |command: &Command| command.stdin.is_none() && !command.words.iter().any(|word| word.is_filled);
        Ok(line + &if commands.iter().all(is_plain) { typed.into() } else { written(&stages) })
    }
}
