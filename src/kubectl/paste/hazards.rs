//! Notes on what a shell does to a patch that is otherwise well quoted.

use crate::report::Advice;
use crate::shell::{Shell, Word};
use crate::text::excerpt;

const DIRECTIVES: [&str; 4] = ["$patch", "$retainKeys", "$setElementOrder", "$deleteFromPrimitiveList"];

/// `text` is what the word was read from.
pub fn notes(patch: &Word, text: &str, shell: Shell) -> Vec<Advice> {
    let typed = text.get(patch.span.clone()).unwrap_or_default();
    let mut notes: Vec<_> = patch.unknowns.iter().map(|unknown| expansion(unknown, shell)).collect();
    notes.dedup();
    if patch.unknowns.is_empty() && typed.ends_with('\'') {
        notes.extend(unexpanded(&patch.text));
    }
    if shell == Shell::Bash && typed.ends_with('"') && !typed.contains('\'') && has_history_mark(typed) {
        notes.push(
            "An interactive bash takes `!` in double quotes for a command in its history. Use single quotes.".into(),
        );
    }
    if patch.has_brace_list {
        let note = "bash splits `{a,b}` outside quotes into several words, so the command fails. Put the patch in \
                    single quotes.";
        notes.push(note.into());
    }
    let is_argument = !text.contains("--patch-file") && !text.contains("-f -");
    if shell == Shell::PowerShell && is_argument && patch.text.contains('"') {
        let note = "PowerShell before 7.3 drops the double quotes inside an argument. There, use `--patch-file`.";
        notes.push(note.into());
    }
    notes.into_iter().map(|note| Advice::warning("shell-quoting", note)).collect()
}

/// A directive is meant as text, though the shell takes it for a variable.
pub fn variables(patch: &Word) -> Vec<String> {
    patch.unknowns.iter().filter(|unknown| !DIRECTIVES.contains(&unknown.as_str())).cloned().collect()
}

fn expansion(typed: &str, shell: Shell) -> String {
    let shell = shell.name();
    let shown = excerpt(typed);
    if DIRECTIVES.contains(&typed) {
        format!(
            "{shell} takes `{shown}` for a variable and drops it, so kubectl never sees the directive. It is kept \
             here. Put the patch in single quotes, or quote the here-document's word."
        )
    } else {
        format!("{shell} fills in `{shown}` before kubectl sees the patch. Here it stays as typed: put in its value.")
    }
}

/// A value that starts as a shell variable does. Kubernetes' own `$(NAME)` is meant to stay.
fn unexpanded(patch: &str) -> Option<String> {
    patch.match_indices('$').find_map(|(at, _)| {
        let (before, rest) = patch.split_at_checked(at)?;
        let is_variable = matches!(rest.as_bytes(), [_, b'A'..=b'Z' | b'{', ..] | [_, b'(', b'a'..=b'z', ..]);
        if !is_variable || !before.ends_with(['"', ':']) {
            return None;
        }
        let variable = rest.split_terminator(['"', ',', '\n']).next()?;
        Some(format!("Single quotes keep `{}` from being filled in: kubectl gets it as text.", excerpt(variable)))
    })
}

fn has_history_mark(typed: &str) -> bool {
    typed.split('!').skip(1).any(|after| after.starts_with(|letter: char| letter.is_alphanumeric() || letter == '\\'))
}
