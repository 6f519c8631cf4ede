//! Names the usual reasons why a paste is not YAML or JSON, where a parser would only name the symptom.

use super::place::{Stop, lines_at};

const HELM: &str = "`{{ }}` is a Helm template, not YAML yet. Render it first with `helm template`.";
const COMMENT: &str = "Neither JSON nor YAML has `//` or `/* */` comments. Remove the comment; YAML uses `#`.";
const ELISION: &str = "`...` stands for lines that were left out. Remove it, or paste the whole object.";
const CURLY_QUOTE: &str = "This is a curly quote, as word processors and blogs make them. Type a straight one.";
const NO_BREAK_SPACE: &str = "This is a no-break space, as web pages have them. Type an ordinary space.";

/// kubectl's outputs for people. Some of them happen to parse as YAML, so this comes before parsing.
pub fn refuse_other_output(text: &str) -> Result<(), Stop> {
    let content = text.trim_start();
    let first = content.lines().next().unwrap_or_default();
    let is_heading = first.contains("  ") && !first.contains(':') && !first.contains(char::is_lowercase);
    let has_line = |start: &str| content.lines().take(8).any(|line| line.starts_with(start));
    let what = if first.starts_with("Name:  ") && (has_line("Labels:  ") || has_line("Namespace:  ")) {
        "the output of `kubectl describe`"
    } else if is_heading && (first.starts_with("NAME") || first.ends_with(" AGE")) {
        "a table from `kubectl get`"
    } else if first.starts_with("Error from server") {
        "an error message from kubectl"
    } else {
        return Ok(());
    };
    let message = format!("This is {what}, not an object. Paste the output of `kubectl get … -o yaml`.");
    Err(Stop::refusal(text.len() - content.len(), &message))
}

/// Its first line would go as a prompt, and what is left of it could pass for a patch.
pub fn refuse_patch_command(text: &str) -> Result<(), Stop> {
    let content = text.trim_start();
    let first = content.lines().next().unwrap_or_default();
    let command = super::after_prompt(first).unwrap_or(first);
    if command.starts_with("kubectl ") && command.contains(" patch ") {
        let message = "This is a whole `kubectl patch` command. Give only its patch, without the quotes around it.";
        return Err(Stop::refusal(text.len() - content.len(), message));
    }
    Ok(())
}

/// Looks for a known cause on the line where reading stopped, and where a value may have run on from.
pub fn find_cause(text: &str, stop: Stop) -> Stop {
    if !stop.is_syntax {
        return stop;
    }
    let reached = lines_at(text).take_while(|(start, _)| *start <= stop.offset);
    let mut filled = reached.filter(|(_, line)| !line.trim_ascii().is_empty()).peekable();
    let heading = filled.peek().copied().filter(|(_, line)| line.starts_with('/'));
    let (before, here) = filled.fold((None, None), |(_, previous), line| (previous, Some(line)));
    // Further into an earlier line, a suspect is only text.
    let before = before.filter(|(_, line)| cause_in(line).is_some_and(|(at, _)| starts_value(line, at)));
    let cause = |(start, line): (usize, &str)| cause_in(line).map(|(at, why)| Stop::refusal(start + at, why));
    [here, before, heading].into_iter().flatten().find_map(cause).unwrap_or(stop)
}

fn starts_value(line: &str, at: usize) -> bool {
    !line.get(..at).unwrap_or_default().trim_matches([' ', '-']).contains(' ')
}

/// The first suspect outside quotes and comments.
fn cause_in(line: &str) -> Option<(usize, &'static str)> {
    let (mut quote, mut previous) = (None, ' ');
    let closes_template = line.contains("}}");
    for (at, letter) in line.char_indices() {
        let rest = line.get(at..)?;
        let starts_token = matches!(previous, ' ' | '\t' | ',' | '[' | '{');
        let cause = match letter {
            _ if quote.is_some() => {
                quote.take_if(|quote| *quote == letter && previous != '\\');
                None
            }
            '"' | '\'' if starts_token || previous == ':' => {
                quote = Some(letter);
                None
            }
            '#' if starts_token => return None,
            '{' if rest.starts_with("{{") && !rest.starts_with("{{\"") && closes_template => Some(HELM),
            '/' if starts_token && (rest.starts_with("//") || rest.starts_with("/* ") || rest == "/*") => Some(COMMENT),
            '.' | '…' if starts_token && is_elision(line.get(..at)?, rest) => Some(ELISION),
            '“' | '”' | '‘' | '„' if starts_token || previous == ':' => Some(CURLY_QUOTE),
            '\u{a0}' if starts_token || matches!(previous, ':' | '-') => Some(NO_BREAK_SPACE),
            _ => None,
        };
        if let Some(cause) = cause {
            return Some((at, cause));
        }
        previous = letter;
    }
    None
}

/// Dots that stand alone, not at the end of a sentence.
fn is_elision(before: &str, rest: &str) -> bool {
    (rest.starts_with("...") || rest.starts_with('…')) && !before.trim_end().ends_with(char::is_alphanumeric)
}
