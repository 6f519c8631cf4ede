//! Block YAML, laid out and quoted as kubectl does it.

use super::{Output, needs_escape};
use crate::text::cleanup::resembles_clutter;
use crate::text::yaml::reads_as_string;
use crate::value::{Map, Value};

const INDENT: usize = 2;
/// A longer key, once escaped, might not leave its colon within the reader's reach of 1,024 characters.
const MAX_SIMPLE_KEY_BYTES: usize = 160;

enum Style {
    Plain,
    SingleQuoted,
    DoubleQuoted,
    Literal,
}

impl Output {
    pub(super) fn yaml_document(&mut self, value: &Value) {
        match value {
            Value::String(string) => self.double_quoted(string),
            _ => self.yaml(value, 0),
        }
    }

    /// Writes from the current position, and puts further lines at `indent`.
    fn yaml(&mut self, value: &Value, indent: usize) {
        match value {
            Value::String(string) => self.yaml_string(string, style_of(string), indent),
            Value::Array(items) if !items.is_empty() => self.yaml_list(items, indent),
            Value::Object(map) if !map.is_empty() => self.yaml_map(map, indent),
            _ => self.atom(value),
        }
    }

    fn yaml_list(&mut self, items: &[Value], indent: usize) {
        for (index, item) in items.iter().enumerate() {
            if !self.start_member(None, index, indent) {
                return;
            }
            self.text.push_str("- ");
            self.yaml(item, indent + INDENT);
            self.leave();
        }
    }

    fn yaml_map(&mut self, map: &Map, indent: usize) {
        for (index, (key, value)) in map.iter().enumerate() {
            if !self.start_member(Some(key), index, indent) {
                return;
            }
            self.yaml_key(key, indent);
            let below = match value {
                Value::Array(items) if !items.is_empty() => Some(indent),
                Value::Object(map) if !map.is_empty() => Some(indent + INDENT),
                _ => None,
            };
            match below {
                Some(indent) => self.new_line(indent),
                None => self.text.push(' '),
            }
            self.yaml(value, below.unwrap_or(indent + INDENT));
            self.leave();
        }
    }

    /// False once there is no more room.
    fn start_member(&mut self, key: Option<&str>, index: usize, indent: usize) -> bool {
        if index > 0 {
            self.new_line(indent);
        }
        self.enter(key, index);
        !self.is_full()
    }

    fn yaml_key(&mut self, key: &str, indent: usize) {
        let style = match style_of(key) {
            Style::Plain if indent == 0 && resembles_clutter(key) => Style::DoubleQuoted,
            Style::Literal => Style::DoubleQuoted,
            style => style,
        };
        if key.len() > MAX_SIMPLE_KEY_BYTES {
            self.text.push_str("? ");
            self.double_quoted(key);
            self.new_line(indent);
        } else {
            self.yaml_string(key, style, indent);
        }
        self.text.push(':');
    }

    fn yaml_string(&mut self, string: &str, style: Style, indent: usize) {
        match style {
            Style::Plain => self.text.push_str(string),
            Style::SingleQuoted => self.text.extend(["'", &string.replace('\'', "''"), "'"]),
            Style::DoubleQuoted => self.double_quoted(string),
            Style::Literal => self.literal(string, indent),
        }
    }

    fn literal(&mut self, string: &str, indent: usize) {
        self.text.push_str(if string.starts_with([' ', '\t', '\n']) { "|2" } else { "|" });
        let body = string.strip_suffix('\n');
        match body {
            None => self.text.push('-'),
            Some(body) if body.is_empty() || body.ends_with('\n') => self.text.push('+'),
            Some(_) => {}
        }
        for line in body.unwrap_or(string).split('\n') {
            if self.is_full() {
                return;
            }
            self.new_line(if line.is_empty() { 0 } else { indent });
            self.text.push_str(line);
        }
    }
}

fn style_of(string: &str) -> Style {
    if !reads_as_string(string) || string == "<<" || is_date_or_time(string) {
        Style::DoubleQuoted
    } else if is_simple_word(string.as_bytes()) {
        Style::Plain
    } else if string.contains(needs_escape) {
        Style::DoubleQuoted
    } else if string.contains('\n') {
        // An editor could strip spaces from the end of a line, and nobody would see.
        if string.contains(" \n") || string.ends_with(' ') { Style::DoubleQuoted } else { Style::Literal }
    } else if string.contains('\t') {
        Style::DoubleQuoted
    } else if looks_like_syntax(string) {
        Style::SingleQuoted
    } else {
        Style::Plain
    }
}

/// The common case, decided in one bare loop: letters, digits and `./:-_`, with no sign at either end.
fn is_simple_word(bytes: &[u8]) -> bool {
    let mut rest = bytes;
    while let [b'a'..=b'z' | b'A'..=b'Z' | b'-'..=b':' | b'_', tail @ ..] = rest {
        rest = tail;
    }
    rest.is_empty() && !matches!(bytes, [b'-' | b'.', ..] | [.., b':'])
}

/// kubectl would read these as strings, but other YAML 1.1 readers would not, so it quotes them: `2024-01-15`, `22:22`.
fn is_date_or_time(string: &str) -> bool {
    let is_sixtieths = |part: &str| matches!(part.as_bytes(), [b'0'..=b'9'] | [b'0'..=b'5', b'0'..=b'9']);
    match string.as_bytes() {
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', b'0'..=b'9', _, b'-', b'0'..=b'9', _, rest @ ..] => {
            matches!(rest, [] | [b'T' | b't' | b' ', ..])
        }
        [b'0'..=b'9', ..] => string.split_once(':').is_some_and(|(first, rest)| {
            first.bytes().all(|byte| byte.is_ascii_digit()) && rest.split(':').all(is_sixtieths)
        }),
        _ => false,
    }
}

fn looks_like_syntax(string: &str) -> bool {
    let starts_with_sign = matches!(string.as_bytes(), [b'-' | b'?' | b':'] | [b'-' | b'?' | b':', b' ', ..]);
    starts_with_sign
        || string.starts_with(|letter| " #,[]{}&*!|>'\"%@`“”‘’„".contains(letter))
        || string.ends_with([' ', ':'])
        || ["---", "..."].iter().any(|marker| string.starts_with(marker))
        || string.contains(": ")
        || string.contains(" #")
}
