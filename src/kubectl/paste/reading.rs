//! One way to read a text: by the rules of one shell.

use super::command::PastedCommand;
use super::hazards;
use super::surroundings::mentions_write;
use crate::kubectl::flags::{self, Arguments};
use crate::kubectl::help;
use crate::kubectl::patch_flags::{STDIN, Source, patch_source};
use crate::report::{Advice, PatchType, Problem, listing};
use crate::shell::{Command, Script, Shell, Word};
use crate::text::{self, excerpt};
use crate::value::Value;

pub struct Reading {
    pub command: PastedCommand,
    /// The word that the patch came from.
    pub source: Word,
}

impl Reading {
    /// None if the text is a command with its output, which the reader of documents takes.
    pub fn of(text: &str, shell: Shell) -> Option<Result<Self, Problem>> {
        let script = match shell.read(text) {
            Ok(script) => script,
            Err(problem) => return mentions_write(text).then_some(Err(problem)),
        };
        let words: Vec<_> = script.commands.iter().map(Command::texts).collect();
        let verbs: Vec<_> = words.iter().map(|words| flags::after_kubectl(words).and_then(flags::verb)).collect();
        let position_of = |wanted| verbs.iter().position(|verb| *verb == Some(wanted));
        let runs = verbs.iter().flatten().count();
        let Some(position) = position_of("patch").or(position_of("apply")) else {
            if runs < verbs.len() {
                return None;
            }
            let verb = excerpt(verbs.iter().flatten().next()?);
            let message = format!("This is `kubectl {verb}`, not `kubectl patch` or `kubectl apply`.");
            return Some(Err(Problem::new(message)));
        };
        let is_apply = verbs[position] == Some("apply");
        let mut reading = Self::at(&script, position, words.get(position)?, is_apply);
        if let Ok(Self { command, source }) = &mut reading {
            command.notes.extend(hazards::notes(source, text, shell));
            command.unused.extend(unused_commands(&script, position, text));
            command.patch_variables = hazards::variables(source);
            command.has_other_commands = runs > 1;
        }
        Some(reading)
    }

    fn at(script: &Script, position: usize, words: &[String], is_apply: bool) -> Result<Self, Problem> {
        let own_words = flags::after_kubectl(words).unwrap_or_default();
        let before = words.get(..words.len() - own_words.len()).unwrap_or_default();
        let arguments = flags::read(own_words, if is_apply { help::APPLY } else { help::PATCH })?;
        let so_far = script.commands.get(..=position).unwrap_or_default();
        let mut notes = Vec::new();
        let named = if is_apply { manifest_source(&arguments)? } else { patch_source(&arguments)? };
        let source = match named {
            Source::Inline(patch) => {
                let index = before.len() + arguments.word_of("patch").unwrap_or_default();
                let word = so_far.last().and_then(|command| command.words.get(index)).cloned().unwrap_or_default();
                let is_unknown = word.unknowns.iter().any(|unknown| unknown == patch);
                if is_unknown { Err(patch) } else { Ok(Word { text: patch.into(), ..word }) }
            }
            Source::File(path @ (STDIN | "-")) => {
                if path == "-" && !is_apply {
                    let message =
                        "kubectl takes `-` for a file of that name, and fails. Write `--patch-file /dev/stdin`.";
                    notes.push(Advice::warning("shell-quoting", message));
                }
                script.input_of(so_far).ok_or("standard input")
            }
            Source::File(path) => script.file(path).cloned().ok_or(path),
        };
        let patch = source.as_ref().map(|word| word.text.clone()).map_err(|path| {
            Problem::new(format!("The command reads `{}`. Paste its content below the command.", excerpt(path)))
        });
        let mut command = PastedCommand { notes, ..PastedCommand::new(&arguments, patch)? };
        if let Some(file) = before.iter().find_map(|word| word.strip_prefix("KUBECONFIG=")) {
            command.scope.set("kubeconfig", arguments.get("kubeconfig").unwrap_or(file));
        }
        Ok(Self { command, source: source.unwrap_or_default() })
    }

    /// False when the patch or stray operands show signs that the shell did not read them as they were meant.
    pub fn is_sound(&self) -> bool {
        let PastedCommand { objects, patch: Ok(patch), patch_type, .. } = &self.command else { return true };
        let is_odd = |name: &String| name.contains(|letter: char| !letter.is_ascii() || " ,'\"]".contains(letter));
        let has_shape = |value: &Value| match value.as_array() {
            Some(operations) => operations.iter().all(|operation| operation.get("op").is_some()),
            None => value.is_object() && !patch.starts_with(['‘', '“']),
        };
        if *patch_type == PatchType::Apply {
            return true;
        }
        let has_stray_operands = objects.len() > 1 && objects.iter().any(is_odd);
        !has_stray_operands && text::read_patch(patch).is_ok_and(|reading| reading.documents.iter().all(has_shape))
    }
}

fn manifest_source(arguments: &Arguments) -> Result<Source<'_>, Problem> {
    match (arguments.text("filename"), arguments.text("kustomize")) {
        (Some(_), _) if arguments.all("filename").len() > 1 => {
            Err(Problem::new("The command applies several files, and this view takes one. Leave one `-f`."))
        }
        (Some(path), _) => Ok(Source::File(path)),
        (None, Some(_)) => Err(Problem::new("`-k` is not modelled. Paste the output of `kustomize build` instead.")),
        (None, None) => Err(Problem::new("must specify one of -f and -k")),
    }
}

/// Names every command but the one at `position`, and those that only hand it its input.
fn unused_commands(script: &Script, position: usize, text: &str) -> Option<Advice> {
    let feeds = |index: usize, first: &str| {
        let is_piped_in = index + 1 == position && script.commands[position].is_piped;
        let is_assignment = first.starts_with('$') || first.contains('=') && script.commands[index].words.len() == 1;
        index < position && (is_assignment || first == "cat" || is_piped_in && matches!(first, "echo" | "printf"))
    };
    let unused = script.commands.iter().enumerate().filter_map(|(index, command)| {
        let first = command.words.first()?;
        if index == position || feeds(index, &first.text) {
            return None;
        }
        text.get(first.span.start..command.words.last()?.span.end)
    });
    let named: Vec<_> = unused.map(|line| format!("`{}`", excerpt(line))).collect();
    if named.is_empty() {
        return None;
    }
    let message = format!("This view runs one command. Not used: {}.", listing(&named));
    Some(Advice::warning("command-unused", message))
}
