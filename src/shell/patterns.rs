//! Globs, and POSIX's regular expressions, as the `regex_lite` crate takes them.

use super::interrupt::{Interrupt, Run};
use crate::text::excerpt;
use regex_lite::Regex;

/// In a glob, a backslash makes the next letter plain.
pub fn escape_glob(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if matches!(letter, '*' | '?' | '[' | ']' | '\\') {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

pub fn unescape_glob(glob: &str) -> String {
    let mut letters = glob.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        text.push(if letter == '\\' { letters.next().unwrap_or(letter) } else { letter });
    }
    text
}

pub fn has_wildcard(glob: &str) -> bool {
    let mut letters = glob.chars();
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '*' | '?' => return true,
            '[' if letters.as_str().contains(']') => return true,
            _ => {}
        }
    }
    false
}

pub fn glob_source(glob: &str) -> Run<String> {
    brush_parser::pattern::pattern_to_regex_str(glob, false).map_err(|_| unsupported(glob))
}

/// The glob, between two pieces of a regular expression.
pub fn glob_regex(glob: &str, before: &str, after: &str) -> Run<Regex> {
    compile(&format!("(?s){before}{}{after}", glob_source(glob)?))
}

pub fn matches_glob(glob: &str, text: &str) -> Run<bool> {
    if has_wildcard(glob) { Ok(glob_regex(glob, "^", "$")?.is_match(text)) } else { Ok(unescape_glob(glob) == text) }
}

pub fn compile(source: &str) -> Run<Regex> {
    Regex::new(source).map_err(|_| unsupported(source))
}

fn unsupported(pattern: &str) -> Interrupt {
    Interrupt::NotModelled(format!("The pattern `{}` is not modelled.", excerpt(pattern)))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// `+?|(){}` are special only after a backslash.
    Basic,
    Extended,
}

pub fn posix_source(pattern: &str, dialect: Dialect) -> Run<String> {
    const OPERATORS: &str = "+?|(){}";
    let is_basic = dialect == Dialect::Basic;
    let mut source = String::new();
    let mut letters = pattern.chars();
    let mut is_at_start = true;
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        let is_at_end = rest.is_empty() || rest.starts_with(r"\)") || rest.starts_with(r"\|");
        let piece = match letter {
            '\\' => match letters.next().ok_or_else(|| unsupported(pattern))? {
                operator if is_basic && OPERATORS.contains(operator) => operator.to_string(),
                '<' => r"\b{start}".into(),
                '>' => r"\b{end}".into(),
                class @ ('w' | 'W' | 's' | 'S' | 'b' | 'B' | 'n' | 't' | 'r') => format!("\\{class}"),
                other if other.is_alphanumeric() => return Err(unsupported(pattern)),
                other => plain(other),
            },
            '[' => bracket(&mut letters).ok_or_else(|| unsupported(pattern))?,
            '*' if is_at_start => plain(letter),
            '^' if is_basic && !is_at_start => plain(letter),
            '$' if is_basic && !is_at_end => plain(letter),
            _ if is_basic && OPERATORS.contains(letter) => plain(letter),
            _ => letter.to_string(),
        };
        is_at_start = matches!(piece.as_str(), "(" | "|" | "^");
        source += &piece;
    }
    Ok(source)
}

fn plain(letter: char) -> String {
    regex_lite::escape(letter.encode_utf8(&mut [0; 4]))
}

/// After a `[`. In POSIX's brackets a backslash is plain, and so is a `]` that comes first.
fn bracket(letters: &mut std::str::Chars) -> Option<String> {
    let mut class = String::from("[");
    loop {
        match letters.next()? {
            '^' if class == "[" => class.push('^'),
            ']' if class != "[" && class != "[^" => return Some(class + "]"),
            '[' if letters.as_str().starts_with(':') => {
                let (name, rest) = letters.as_str().split_once(']')?;
                class.extend(["[", name, "]"]);
                *letters = rest.chars();
            }
            '-' => class.push('-'),
            letter => class += &plain(letter),
        }
    }
}
