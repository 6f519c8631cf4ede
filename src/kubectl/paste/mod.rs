//! A `kubectl patch` command as people copy it from a blog, a runbook or their shell's history.

mod command;
mod hazards;
mod repairs;

use super::flags;
use crate::report::{Advice, Problem};
use crate::shell::{Script, Shell, Word};
use crate::text::{self, after_prompt, excerpt};
pub use command::PatchCommand;
use command::{FLAGS, STDIN, Source, missing_file, patch_source};

/// None if the text is no kubectl command. A patch that the shell would mangle comes back as it was meant, with a note.
pub fn read_patch_command(text: &str) -> Option<Result<PatchCommand, Problem>> {
    if !is_command(text) {
        return None;
    }
    if let Err(problem) = text::check_size(text.len()) {
        return Some(Err(problem));
    }
    let text = without_debris(text);
    let shell = Shell::guess(&text);
    let as_typed = Attempt::read(&text, shell);
    if as_typed.as_ref().is_some_and(|attempt| attempt.as_ref().is_ok_and(Attempt::is_sound)) {
        return as_typed.map(|attempt| attempt.map(|attempt| attempt.command));
    }
    let repaired = repairs::repair(&text, shell).map(Ok);
    repaired.or(as_typed).map(|attempt| attempt.map(|attempt| attempt.command))
}

/// Whether the text starts like a shell session and not like a document, and runs kubectl.
pub fn is_command(text: &str) -> bool {
    let mut lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t', '`']));
    let is_filler = |line: &&str| {
        line.starts_with('#') && after_prompt(line).is_none() || matches!(line.trim(), "" | "sh" | "bash" | "shell")
    };
    let Some(first) = lines.find(|line| !is_filler(line)) else { return false };
    let first_word = first.split(' ').next().unwrap_or_default();
    let is_document = first.starts_with(['{', '[', '-', '"', '\'']) || first_word.ends_with(':');
    (!is_document || after_prompt(first).is_some())
        && ["kubectl", "k patch ", "oc patch ", "k -", "oc -"].iter().any(|word| text.contains(word))
}

/// Fences, inline code marks, colours, Windows line ends, and the indentation of the whole text.
fn without_debris(text: &str) -> String {
    let text = text::without_colours(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n");
    let is_fence = |line: &&str| line.trim_start().starts_with("```");
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let indent = filled.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let lines = text.lines().map(|line| Some(line).filter(|line| !is_fence(line))?.get(indent..));
    let text = lines.map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n");
    text.trim().strip_prefix('`').and_then(|inner| inner.strip_suffix('`')).unwrap_or(&text).into()
}

/// One way to read the text.
struct Attempt {
    command: PatchCommand,
    /// The word that the patch came from.
    source: Word,
}

impl Attempt {
    /// None if the text is a command with its output, which the reader of documents takes.
    fn read(text: &str, shell: Shell) -> Option<Result<Self, Problem>> {
        let script = match shell.read(text) {
            Ok(script) => script,
            Err(problem) => return text.contains(" patch ").then_some(Err(problem)),
        };
        let words: Vec<_> = script.commands.iter().map(|command| command.texts()).collect();
        let verbs: Vec<_> = words.iter().map(|words| flags::after_kubectl(words).and_then(flags::verb)).collect();
        let Some(position) = verbs.iter().position(|verb| *verb == Some("patch")) else {
            let [Some(verb)] = verbs.as_slice() else { return None };
            return Some(Err(Problem::new(format!("This is `kubectl {}`, not `kubectl patch`.", excerpt(verb)))));
        };
        let mut attempt = Self::of(&script, position, words.get(position)?);
        if let Ok(Self { command, source }) = &mut attempt {
            command.notes.extend(hazards::notes(source, text, shell));
            if verbs.iter().filter(|verb| **verb == Some("patch")).count() > 1 {
                command.notes.push(Advice::new("There are several `kubectl patch` commands. The first was taken."));
            }
        }
        Some(attempt)
    }

    fn of(script: &Script, position: usize, words: &[String]) -> Result<Self, Problem> {
        let own_words = flags::after_kubectl(words).unwrap_or_default();
        let arguments = flags::read(own_words, FLAGS)?;
        let so_far = script.commands.get(..=position).unwrap_or_default();
        let mut notes = Vec::new();
        let source = match patch_source(&arguments)? {
            Source::Inline(patch) => {
                let index = words.len() - own_words.len() + arguments.word_of("patch").unwrap_or_default();
                let word = so_far.last().and_then(|command| command.words.get(index)).cloned().unwrap_or_default();
                if word.unknowns.iter().any(|unknown| unknown == patch) {
                    return Err(missing_file(patch));
                }
                Word { text: patch.into(), ..word }
            }
            Source::File(path @ (STDIN | "-")) => {
                let dash = "kubectl takes `-` for a file of that name, and fails. Write `--patch-file /dev/stdin`.";
                notes.extend((path == "-").then(|| Advice::new(dash)));
                script.input_of(so_far).ok_or_else(|| missing_file(path))?
            }
            Source::File(path) => script.file(path).cloned().ok_or_else(|| missing_file(path))?,
        };
        Ok(Self { command: PatchCommand { notes, ..PatchCommand::new(&arguments, &source.text)? }, source })
    }

    /// False when the patch or stray operands show signs that the shell did not read them as they were meant.
    fn is_sound(&self) -> bool {
        let is_odd = |name: &String| name.contains(|letter: char| !letter.is_ascii() || " ,'\"]".contains(letter));
        let mut names = self.command.objects.iter().flat_map(|named| named.name.iter().chain([&named.kind_word]));
        let Ok(reading) = text::read_patch(&self.command.patch) else { return false };
        let is_operation = |item: &crate::value::Value| item.get("op").is_some();
        let has_shape = reading.documents.iter().all(|patch| match patch.as_array() {
            Some(operations) => operations.iter().all(is_operation),
            None => patch.is_object() && !self.command.patch.starts_with(['‘', '“']),
        });
        has_shape && (self.command.objects.len() < 2 || !names.any(is_odd))
    }
}

#[cfg(test)]
mod tests;
