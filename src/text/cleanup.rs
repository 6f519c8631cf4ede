//! Removes what a terminal, a web page or Windows leaves around a paste. Every line keeps its number.

use super::builder::Purpose;
use super::lines::{line_and_column, lines_at};
use crate::report::{Advice, Problem};
use std::borrow::Cow;

pub struct Paste<'a> {
    pub text: Cow<'a, str>,
    /// How many characters were taken off the front of every line.
    pub indent: usize,
    pub notes: Vec<Advice>,
}

pub fn remove(text: &str, purpose: Purpose) -> Paste<'_> {
    let mut paste = Paste { text: text.into(), indent: 0, notes: Vec::new() };
    if let Some(rest) = text.strip_prefix('\u{feff}') {
        paste.text = rest.into();
        paste.note(0, "A byte order mark (BOM) was removed.");
    }
    if let Some(offset) = paste.text.find('\r') {
        let what = if paste.text.contains("\r\n") { "Windows line ends (CRLF)" } else { "Carriage returns" };
        paste.note(paste.line_at(offset), &format!("{what} were read as plain line ends."));
        paste.text = paste.text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if let Some(offset) = paste.text.find('\x1b').filter(|_| paste.text.contains("\x1b[")) {
        paste.note(paste.line_at(offset), "Terminal colour codes were removed.");
        paste.text = without_colours(&paste.text).into();
    }
    paste.remove_indent();
    if lines_at(&paste.text).any(|(_, line)| is_clutter(line, purpose)) {
        paste.remove_lines(purpose);
        paste.remove_indent();
    }
    paste
}

/// A file is no paste: kubectl takes a fence or a prompt in it for YAML, and fails.
pub fn refuse_clutter(file: &str) -> Result<(), Problem> {
    let file = file.trim_start_matches('\u{feff}');
    let Some((offset, line)) = lines_at(file).find(|(_, line)| is_clutter(line.trim_end(), Purpose::Manifests)) else {
        return Ok(());
    };
    let what = if is_fence(line) { "a Markdown code fence" } else { "a line from a terminal" };
    let message = format!("This is {what}, so kubectl cannot read the file. Remove it.");
    Err(Problem::new(message).at(line_and_column(file, offset).0, 1))
}

/// A paste as a file that kubectl can read.
pub fn without_clutter(paste: &str) -> String {
    if refuse_clutter(paste).is_ok() { paste.into() } else { remove(paste, Purpose::Manifests).text.into() }
}

impl Paste<'_> {
    /// One note of each kind is enough. `line` counts from 0.
    fn note(&mut self, line: usize, message: &str) {
        if self.notes.iter().all(|note| note.message != message) {
            self.notes.push(Advice::note("paste-cleaned", message).at_line(line + 1));
        }
    }

    fn line_at(&self, offset: usize) -> usize {
        line_and_column(&self.text, offset).0 - 1
    }

    fn remove_indent(&mut self) {
        let indent = common_indent(&self.text);
        let content = self.text.trim_start();
        if indent == 0 || content.starts_with(['{', '[']) {
            return;
        }
        self.note(self.line_at(self.text.len() - content.len()), "The indentation of the whole text was removed.");
        let lines: Vec<_> = self.text.split('\n').map(|line| line.get(indent..).unwrap_or_default()).collect();
        self.text = lines.join("\n").into();
        self.indent += indent;
    }

    fn remove_lines(&mut self, purpose: Purpose) {
        let text = std::mem::take(&mut self.text);
        let mut lines: Vec<_> = text.split('\n').map(Some).collect();
        self.remove_fences(&mut lines);
        self.remove_prompts(&mut lines, purpose);
        self.text = join_parts(&lines).into();
    }

    /// Keeps only what is inside Markdown fences.
    fn remove_fences(&mut self, lines: &mut [Option<&str>]) {
        let Some(first) = lines.iter().position(|line| line.is_some_and(is_fence)) else { return };
        let opening_was_cut = lines.iter().skip(first + 1).flatten().all(|line| line.trim().is_empty());
        let mut inside = opening_was_cut;
        self.note(first, "A Markdown code fence was removed.");
        for (number, slot) in lines.iter_mut().enumerate() {
            let line = slot.unwrap_or_default();
            if is_fence(line) {
                inside = !inside;
            } else if inside {
                continue;
            } else if !line.trim().is_empty() {
                self.note(number, "Text outside the Markdown code fence was left out.");
            }
            *slot = None;
        }
    }

    fn remove_prompts(&mut self, lines: &mut [Option<&str>], purpose: Purpose) {
        let (mut continues, mut terminator) = (false, None);
        for (number, slot) in lines.iter_mut().enumerate() {
            let Some(line) = *slot else { continue };
            if continues || is_clutter(line, purpose) {
                continues = line.ends_with('\\');
                terminator = here_document_word(line).or(terminator);
                let what = if is_remark(line) { "A message from kubectl" } else { "A shell prompt line" };
                self.note(number, &format!("{what} was removed."));
            } else if terminator.take_if(|word| *word == line.trim()).is_none() {
                continue;
            }
            *slot = None;
        }
    }
}

/// A removed line between two pieces of YAML separates them as documents. JSON needs no separator.
fn join_parts(lines: &[Option<&str>]) -> String {
    let has_content = |line: &Option<&str>| line.is_some_and(|line| !line.trim().is_empty());
    let first = lines.iter().position(has_content).unwrap_or(0);
    let last = lines.iter().rposition(has_content).unwrap_or(0);
    let first_line = lines.get(first).copied().flatten().unwrap_or_default();
    let separator = if first_line.trim_start().starts_with('{') { "" } else { "---" };
    let mut text = String::new();
    for (number, line) in lines.iter().enumerate() {
        match line {
            Some(line) => text.push_str(line),
            None if number > last => break,
            None if number > first => text.push_str(separator),
            None => {}
        }
        text.push('\n');
    }
    text
}

/// How many spaces, or how many tabs, start every line that is not blank.
fn common_indent(text: &str) -> usize {
    let mut lines = text.split('\n').filter(|line| !line.trim_ascii().is_empty()).peekable();
    let unit = if lines.peek().is_some_and(|line| line.starts_with('\t')) { '\t' } else { ' ' };
    let widths = lines.map(|line| line.len() - line.trim_start_matches(unit).len());
    let mut least = None;
    for width in widths {
        least = Some(width.min(least.unwrap_or(width)));
        if width == 0 {
            break;
        }
    }
    least.unwrap_or(0)
}

fn is_clutter(line: &str, purpose: Purpose) -> bool {
    !matches!(line.as_bytes(), [] | [b' ' | b'-' | b'#' | b'"' | b'\'' | b'{' | b'\t', ..])
        && (is_fence(line) || is_command(line) || purpose == Purpose::Outputs && is_remark(line))
}

/// What `kubectl get` prints beside its output.
fn is_remark(line: &str) -> bool {
    line.starts_with("No resources found") || line.starts_with("Warning: ")
}

/// Whether a line that starts with this key would be taken for clutter.
pub fn resembles_clutter(key: &str) -> bool {
    is_clutter(key, Purpose::Outputs) || is_clutter(&format!("{key}: x"), Purpose::Outputs)
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~") && !line.contains(':')
}

fn is_command(line: &str) -> bool {
    let starts_command = |start: &&str| line.starts_with(*start);
    after_prompt(line).is_some()
        || ["kubectl ", "k get ", "oc get ", "helm template ", "cat <<", "cat >"].iter().any(starts_command)
}

/// What follows the shell prompt that a line starts with: `$ `, `❯ `, `me@host:~$ `, `[me@host ~]# `, `PS C:\> `.
pub fn after_prompt(line: &str) -> Option<&str> {
    if line.starts_with("PS ") || line.get(1..3) == Some(":\\") {
        return line.split_once('>').map(|(_, command)| command.trim_start());
    }
    if line.starts_with('➜') {
        return Some(line.find("kubectl ").and_then(|start| line.get(start..)).unwrap_or_default());
    }
    let ends_word =
        |(start, sign): &(usize, &str)| matches!(line.as_bytes().get(start + sign.len()), None | Some(b' '));
    let (start, sign) = line.match_indices(['$', '%', '#', '>', '❯', 'λ']).find(ends_word)?;
    let (before, command) = (line.get(..start)?, line.get(start + sign.len()..)?.trim_start());
    let is_prompt = match (before, sign) {
        ("", "$" | "❯") => true,
        ("", "%") => ["kubectl ", "k ", "oc ", "cat "].iter().any(|program| command.starts_with(program)),
        // Any other sign could start YAML, so it takes a user's name or kubectl to tell.
        _ if before.contains(": ") || before.contains(['"', '\'', '{']) || before.contains("kubectl ") => false,
        _ => command.starts_with("kubectl ") || names_user_or_folder(before, sign),
    };
    is_prompt.then_some(command)
}

fn names_user_or_folder(before: &str, sign: &str) -> bool {
    let is_comment = sign == "#" && before.ends_with(' ');
    let first_word = before.split(' ').next().unwrap_or_default();
    !is_comment && (first_word.contains('@') || before.starts_with(['~', '(']))
}

/// `EOF` in `cat <<'EOF' | kubectl apply -f -`.
fn here_document_word(command: &str) -> Option<&str> {
    let (_, after) = command.split_once("<<")?;
    after.split([' ', '-', '\'', '"', '\\', '|', '>']).find(|word| !word.is_empty())
}

/// Without the terminal's `ESC [ … m` sequences and their like.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let command = piece.trim_start_matches(|letter| matches!(letter, '0'..='9' | ';' | ':' | '?'));
        plain.push_str(command.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(command));
    }
    plain
}
