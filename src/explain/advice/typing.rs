//! Patches whose text was read, but as something else than was meant.

use super::case::Case;
use super::finding::Finding;
use crate::explain::attempt::Proposal;
use crate::server::Cause;
use crate::text;
use crate::value::Path;

fn reread(case: &Case, text: &str) -> Option<Proposal> {
    let patch = text::read_value(text).ok()?.documents.pop().filter(|patch| patch.is_object() || patch.is_array())?;
    Some(case.proposal.with_patch(case.proposal.patch_type, patch))
}

pub fn shell_quotes(case: &Case) -> Vec<Finding> {
    let Some(inner) = case.proposal.patch.as_str().and_then(between_brackets) else { return Vec::new() };
    let Some(unquoted) = reread(case, inner) else { return Vec::new() };
    let message = "The patch is still inside the shell's quotes, so it is read as one string. Leave them out.";
    let finding = Finding::warning("shell-quotes", message.into(), &Path::root()).error_if(case.answer.result.is_err());
    vec![finding.remedy("Remove the quotes", Some(unquoted))]
}

/// From the first opening bracket to the last closing one.
fn between_brackets(text: &str) -> Option<&str> {
    text.get(text.find(['{', '['])?..=text.rfind(['}', ']'])?)
}

/// A line that is indented with U+3000 is not indented at all, so its parent is left with null, which removes it.
pub fn full_width_characters(case: &Case) -> Vec<Finding> {
    let text = case.origin.text();
    if case.origin.is_ascii() {
        return Vec::new();
    }
    // With no `: ` in it, the line is a string where a map was meant.
    let is_wrong_type = matches!(case.answer.cause(), Some(Cause::WrongType { .. } | Cause::WrongShape));
    let source = match case.find_key(is_mistyped) {
        Some(key) => key,
        None if is_wrong_type && text.lines().any(|line| is_mistyped(line.trim_ascii_start())) => Path::root(),
        None => return Vec::new(),
    };
    let message = "This line has a full-width space (U+3000) or colon, as Chinese and Japanese keyboards type them. YAML \
                   takes them for letters, so the line does not nest or split as it looks. A key that is left with \
                   nothing under it is null, and null removes all that the key held.";
    let remedy = if case.may_rewrite() { reread(case, &text.lines().map(in_ascii).collect::<String>()) } else { None };
    let is_cause = case.answer.result.is_err() && case.answer.faults().is_empty();
    vec![
        Finding::warning("lookalike-character", message.into(), &source)
            .error_if(is_cause)
            .remedy("Retype them in ASCII", remedy),
    ]
}

fn in_ascii(line: &str) -> String {
    let content = line.trim_start_matches([' ', '\u{3000}']);
    let indent = line[..line.len() - content.len()].replace('\u{3000}', "  ");
    let has_key = content.split_once('：').is_some_and(|(key, _)| is_bare_key(key.trim_start_matches("- ")));
    let content = if has_key { content.replacen('：', ": ", 1) } else { content.to_owned() };
    format!("{indent}{}\n", content.replacen(":\u{3000}", ": ", 1))
}

fn is_bare_key(text: &str) -> bool {
    !text.is_empty() && text.is_ascii() && !text.contains([' ', ':'])
}

fn is_mistyped(key: &str) -> bool {
    let follows_a_key = |sign| key.split_once(sign).is_some_and(|(before, _)| is_bare_key(before));
    key.starts_with('\u{3000}') || follows_a_key("：") || follows_a_key(":\u{3000}")
}
