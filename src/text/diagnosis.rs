//! Names the usual reasons why a paste is not YAML or JSON, where a parser would only name the symptom.

use super::cleanup::after_prompt;
use super::lines::{excerpt, lines_at};
use super::notes::Notes;
use super::stop::Stop;
use crate::report::Problem;

const HELM: &str = "`{{ }}` is a Helm template, not YAML yet. Render it first with `helm template`.";
const COMMENT: &str = "Neither JSON nor YAML has `//` or `/* */` comments. Remove the comment; YAML uses `#`.";
const ELISION: &str = "`...` stands for lines that were left out. Remove it, or paste the whole object.";
const CURLY_QUOTE: &str = "This is a curly quote, as word processors and blogs make them. Type a straight one.";
const NO_BREAK_SPACE: &str = "This is a no-break space, as web pages have them. Type an ordinary space.";
const WIDE_SPACE: &str =
    "This is a full-width space (U+3000), as Chinese and Japanese keyboards type it. Type ordinary spaces.";
const WIDE_COLON: &str = "This is a full-width colon, as Chinese and Japanese keyboards type it. Type `:` and a space.";
const WIDE_SIGN: &str =
    "This comma or bracket is full-width, as Chinese and Japanese keyboards type it. Type the ASCII one.";
const FALSE_CLOSING_QUOTE: &str =
    "This mark looks like a closing quote, but is another character. Type a straight quote.";
const SHELL_QUOTES: &str = "These are the shell's quotes around the patch. Leave them out.";
const LOST_QUOTES: &str = " If you typed double quotes, the shell took them: cmd and PowerShell before 7.3 do. There, \
    write each as `\\\"`, or use `--patch-file`.";
const PROSE: &str = "This is plain text, not YAML or JSON. Remove it, or put `#` before it.";
const NUL: &str =
    "The text has a NUL character here. That is how UTF-16 looks when it is read as UTF-8: save the file as UTF-8.";
pub const REPLACEMENT: &str = "`\u{fffd}` stands for bytes that were not UTF-8, so a letter is lost here. Save the file as UTF-8, and open it again.";

/// kubectl's outputs for people. Some of them happen to parse as YAML, so this comes before parsing.
pub fn refuse_other_output(text: &str) -> Result<(), Stop> {
    let content = text.trim_start();
    let first = content.lines().next().unwrap_or_default();
    let is_heading = first.contains("  ") && !first.contains(':') && !first.contains(char::is_lowercase);
    let is_labelled = |line: &str| line.starts_with(char::is_uppercase) && line.contains(":  ");
    let what = if first.starts_with("Name:  ") && content.lines().skip(1).take(8).any(is_labelled) {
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

/// The command that a text starts with, and where.
fn first_command(text: &str) -> Option<(usize, &str)> {
    let content = text.trim_start();
    let first = content.lines().next()?;
    let command = after_prompt(first).unwrap_or(first);
    command.starts_with("kubectl ").then_some((text.len() - content.len(), command))
}

/// Its first line would go as a prompt, and what is left of it could pass for a patch.
pub fn refuse_patch_command(text: &str) -> Result<(), Stop> {
    let message = "This is a whole `kubectl patch` command. Give only its patch, without the quotes around it.";
    let command = first_command(text).filter(|(_, command)| command.contains(" patch "));
    command.map_or(Ok(()), |(offset, _)| Err(Stop::refusal(offset, message)))
}

/// A patch of one line with no double quote in it is what some shells leave of JSON.
pub fn blame_lost_quotes(patch: &str, mut problem: Problem) -> Problem {
    let patch = patch.trim();
    if patch.starts_with('{') && patch.contains(':') && patch.is_ascii() && !patch.contains(['"', '\'', '\n']) {
        problem.message.push_str(LOST_QUOTES);
    }
    problem
}

/// For a text in which no object was found. `is_alone` tells that nothing else was found either.
pub fn refuse_command(text: &str, is_alone: bool) -> Result<(), Stop> {
    let Some((offset, command)) = first_command(text) else { return Ok(()) };
    let message = if command.contains(" patch ") {
        "This is a `kubectl patch` command, which belongs in the place of the patch. Here goes the object that it \
         changes, as `kubectl get … -o yaml` prints it."
    } else if is_alone {
        "This is a command, not an object, and kubedry reaches no cluster. Paste what `kubectl get … -o yaml` prints."
    } else {
        return Ok(());
    };
    Err(Stop::refusal(offset, message))
}

/// In quotes, a Helm template is valid YAML. Other tools' `{{ }}`, such as Prometheus', is meant to stay.
pub fn note_template(notes: &mut Notes, offset: usize, text: &str) {
    let is_helm = || [".Values.", ".Release.", ".Chart.", "{{ include ", "{{/*"].iter().any(|part| text.contains(part));
    if text.contains('{') && text.contains("{{") && is_helm() {
        let message = || format!("A Helm template that was not rendered became part of the text `{}`.", excerpt(text));
        notes.add(offset, "helm-template", message);
    }
}

/// Looks for a known cause on the line where reading stopped, and where a value may have run on from.
pub fn find_cause(text: &str, stop: Stop) -> Stop {
    if let Some(offset) = text.find('\0') {
        return Stop::refusal(offset, NUL);
    }
    if !stop.is_syntax {
        return stop;
    }
    let content = text.trim_start();
    let first = content.lines().next().unwrap_or_default();
    if first.starts_with(char::is_alphabetic) && !first.contains([':', '：']) && first.split(' ').count() > 3 {
        return Stop::refusal(text.len() - content.len(), PROSE);
    }
    if ["\"{\"", "\"[{", "'{", "'["].iter().any(|opening| content.starts_with(opening)) {
        return Stop::refusal(text.len() - content.len(), SHELL_QUOTES);
    }
    let reached = lines_at(text).take_while(|(start, _)| *start <= stop.offset);
    let mut filled = reached.filter(|(_, line)| !line.trim_ascii().is_empty()).peekable();
    let heading = filled.peek().copied().filter(|(_, line)| line.starts_with('/') || line.starts_with("{{"));
    let (before, here) = filled.fold((None, None), |(_, previous), line| (previous, Some(line)));
    // Further into an earlier line, a suspect is only text.
    let before = before.filter(|(_, line)| cause_in(line).is_some_and(|(at, _)| starts_value(line, at)));
    let cause = |(start, line): (usize, &str)| cause_in(line).map(|(at, why)| Stop::refusal(start + at, why));
    // A string that is not closed runs on to the next quote, however far down that is.
    let mut reached = lines_at(text).take_while(|(start, _)| *start <= stop.offset);
    let unclosed = reached.find_map(|(start, line)| Some(start + false_closing_quote(line)?));
    let unclosed = unclosed.map(|offset| Stop::refusal(offset, FALSE_CLOSING_QUOTE));
    unclosed.or_else(|| [here, before, heading].into_iter().flatten().find_map(cause)).unwrap_or(stop)
}

/// Where a line that leaves a straight quote open has a mark like one, at the end of a word.
fn false_closing_quote(line: &str) -> Option<usize> {
    [('"', ['″', '”', '“', '＂']), ('\'', ['′', '’', '‘', '＇'])].into_iter().find_map(|(quote, marks)| {
        let is_open = |before: &str| before.matches(quote).count() % 2 == 1;
        let ends_word = |after: &str| after.is_empty() || after.starts_with([',', ':', ']', '}', ' ']);
        let (at, mark) = line.match_indices(marks).next().filter(|_| is_open(line))?;
        (is_open(&line[..at]) && ends_word(&line[at + mark.len()..])).then_some(at)
    })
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
            '{' if rest.starts_with("{{") && !rest.starts_with("{{\"") && (closes_template || rest.contains("/*")) => {
                Some(HELM)
            }
            '/' if starts_token && (rest.starts_with("//") || rest.starts_with("/* ") || rest == "/*") => Some(COMMENT),
            '.' | '…' if starts_token && is_elision(line.get(..at)?, rest) => Some(ELISION),
            '“' | '”' | '‘' | '„' | '″' | '＂' if starts_token || previous == ':' => Some(CURLY_QUOTE),
            '\u{a0}' if starts_token || matches!(previous, ':' | '-') => Some(NO_BREAK_SPACE),
            '\u{3000}' if previous.is_ascii() => Some(WIDE_SPACE),
            '：' if previous.is_ascii() => Some(WIDE_COLON),
            '，' | '｛' | '｝' | '［' | '］' if previous.is_ascii() => Some(WIDE_SIGN),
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
