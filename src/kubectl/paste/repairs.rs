//! Recovers the patch that was meant from a command that a shell or a web page has mangled.

use super::reading::Reading;
use crate::report::Advice;
use crate::shell::{Shell, windows_words};
use crate::text::{self, excerpt};

/// A longer text was written by a program, and trying it in every way would be slow.
const MAX_REPAIRED_BYTES: usize = 256 * 1024;

pub fn repair(text: &str, shell: Shell) -> Option<Reading> {
    const REPAIRS: [fn(&str, Shell) -> Option<Reading>; 5] =
        [without_output, retyped, quotes_restored, backslashes_removed, in_another_shell];
    if text.len() > MAX_REPAIRED_BYTES {
        return None;
    }
    REPAIRS.iter().find_map(|repair| repair(text, shell))
}

fn sound(text: &str, shell: Shell) -> Option<Reading> {
    Reading::of(text, shell)?.ok().filter(|reading| reading.command.patch.is_ok() && reading.is_sound())
}

fn noted(mut reading: Reading, note: &str) -> Reading {
    reading.command.notes.insert(0, Advice::warning("shell-quoting", note));
    reading
}

/// kubectl's answer, pasted along, may hold a lone quote.
fn without_output(text: &str, shell: Shell) -> Option<Reading> {
    let end = ["\nError from server", "\nerror: ", "\nThe "].iter().filter_map(|start| text.find(start)).min()?;
    sound(text.get(..end)?, shell)
}

/// What a web page or a word processor makes of a command's characters.
struct Slip {
    wrong: &'static [&'static str],
    right: &'static str,
    name: &'static str,
}

const SLIPS: [Slip; 6] = [
    Slip { wrong: &["‘", "’"], right: "'", name: "curly quotes" },
    Slip { wrong: &["“", "”"], right: "\"", name: "curly quotes" },
    Slip { wrong: &["\u{a0}"], right: " ", name: "no-break spaces" },
    Slip { wrong: &[" –", " —"], right: " --", name: "long dashes in place of `--`" },
    Slip { wrong: &[" \\ \n", " \\  \n"], right: " \\\n", name: "a space after the `\\` that ends a line" },
    Slip { wrong: &[" \\ "], right: " ", name: "a `\\` in the middle of a line" },
];

fn retyped(text: &str, shell: Shell) -> Option<Reading> {
    let mut mended = String::from(text);
    let mut found = Vec::new();
    for slip in SLIPS {
        for wrong in slip.wrong {
            if mended.contains(wrong) {
                mended = mended.replace(wrong, slip.right);
                found.push(slip.name);
            }
        }
    }
    if found.is_empty() {
        return None;
    }
    found.dedup();
    let mended = mended.replace(" --p ", " -p ").replace(" --n ", " -n ");
    let note =
        format!("The command has {}, so it fails in a shell. It is read here as it was meant.", found.join(" and "));
    Some(noted(sound(&mended, shell)?, &note))
}

/// JSON that was typed bare, in double quotes, or in the single quotes that cmd does not know.
fn quotes_restored(text: &str, shell: Shell) -> Option<Reading> {
    let flag = [" -p", " --patch"].iter().filter_map(|flag| text.find(flag)).min()?;
    let start = flag + text.get(flag..)?.find(['{', '['])?;
    let (before, rest) = text.split_at_checked(start)?;
    let (json, after) = rest.split_at_checked(text::json_length(rest)?)?;
    let quote = before.chars().next_back().filter(|letter| matches!(letter, '"' | '\'') && after.starts_with(*letter));
    let (before, after) = match quote {
        Some(quote) => (before.strip_suffix(quote)?, after.strip_prefix(quote)?),
        None => (before, after),
    };
    let mut reading = sound(&format!("{before}[]{after}"), shell)?;
    reading.command.patch = Ok(json.into());
    let cause = match (shell, quote) {
        (Shell::Cmd, Some('\'')) => "cmd does not know single quotes",
        (_, Some('\'')) => "A single quote inside the patch ends the quotes around it",
        (_, Some(_)) => "The patch's own double quotes end the quotes around it",
        _ => "The patch is not in quotes",
    };
    let cure = match (shell, quote) {
        (Shell::Cmd, _) => "Put it in double quotes, and write each `\"` in it as `\\\"`",
        (Shell::Bash, Some('\'')) => "Write that quote as `'\\''`",
        (_, Some('\'')) => "Double that quote",
        _ => "Put it in single quotes",
    };
    let note = format!("{cause}, so {} would mangle it. It is read here as it was meant. {cure}.", shell.name());
    Some(noted(reading, &note)).filter(Reading::is_sound)
}

/// `'{\"a\":1}'`, which Windows PowerShell needs and no other shell undoes.
fn backslashes_removed(text: &str, shell: Shell) -> Option<Reading> {
    let mut reading = Reading::of(text, shell)?.ok()?;
    if !reading.source.text.contains("\\\"") {
        return None;
    }
    reading.command.patch = Ok(windows_words(&reading.source.text).join(" "));
    reading.command.notes.clear();
    let note = "The `\\\"` quoting works only in PowerShell before 7.3, and is read here as it would be there. \
                bash and later PowerShell pass the backslashes on, and the patch fails.";
    Some(noted(reading, note)).filter(Reading::is_sound)
}

fn in_another_shell(text: &str, shell: Shell) -> Option<Reading> {
    let received = Reading::of(text, shell)?.ok()?.command.patch.ok()?;
    let mut others = [Shell::Cmd, Shell::Bash, Shell::PowerShell].into_iter().filter(|other| *other != shell);
    others.find_map(|other| {
        let note = format!(
            "The quoting is read here as {} reads it. In {}, kubectl would get `{}`.",
            other.name(),
            shell.name(),
            excerpt(&received)
        );
        Some(noted(sound(text, other)?, &note))
    })
}
