//! KYAML, which `kubectl -o kyaml` prints: YAML in flow style, with every string in quotes.

use super::{Output, needs_escape};
use crate::text::yaml::reads_as_string;
use crate::value::Value;
use std::fmt::Write;

const INDENT: usize = 2;

/// One document, with its `---`.
pub fn write_kyaml(value: &Value) -> String {
    let mut output = Output::new(usize::MAX, None);
    output.text.push_str("---\n");
    output.kyaml(value, 0);
    output.text + "\n"
}

impl Output {
    fn kyaml(&mut self, value: &Value, indent: usize) {
        match value {
            Value::String(text) if text.contains('\n') => self.folded(text, indent + INDENT),
            Value::String(text) => self.quoted_line(text),
            Value::Array(items) if !items.is_empty() => self.kyaml_list(items, indent),
            Value::Object(entries) if !entries.is_empty() => {
                self.text.push('{');
                for (key, entry) in entries {
                    self.new_line(indent + INDENT);
                    if is_plain_key(key) {
                        self.text.push_str(key);
                    } else {
                        self.quoted_line(key);
                    }
                    self.text.push_str(": ");
                    self.kyaml(entry, indent + INDENT);
                    self.text.push(',');
                }
                self.new_line(indent);
                self.text.push('}');
            }
            _ => self.atom(value),
        }
    }

    /// Collections share their lines with the brackets: `[{`, `}, {` and `}]`.
    fn kyaml_list(&mut self, items: &[Value], indent: usize) {
        self.text.push('[');
        if items.iter().all(|item| item.is_object() || item.is_array()) {
            for (index, item) in items.iter().enumerate() {
                self.text.push_str(if index > 0 { ", " } else { "" });
                self.kyaml(item, indent);
            }
        } else {
            for item in items {
                self.new_line(indent + INDENT);
                self.kyaml(item, indent + INDENT);
                self.text.push(',');
            }
            self.new_line(indent);
        }
        self.text.push(']');
    }

    fn quoted_line(&mut self, text: &str) {
        self.text.push('"');
        self.escaped(text);
        self.text.push('"');
    }

    /// Each line of the text gets one of its own. A backslash keeps the spaces that it starts with.
    fn folded(&mut self, text: &str, indent: usize) {
        self.text.push_str("\"\\");
        for line in text.split_inclusive('\n') {
            self.new_line(indent);
            let starts_blank = line != "\n" && line.starts_with(char::is_whitespace);
            self.text.push(if starts_blank { '\\' } else { ' ' });
            self.escaped(line);
            self.text.push('\\');
        }
        self.new_line(indent);
        self.text.push('"');
    }

    fn escaped(&mut self, text: &str) {
        const NAMED: [(char, char); 14] = [
            ('"', '"'),
            ('\\', '\\'),
            ('\0', '0'),
            ('\x07', 'a'),
            ('\x08', 'b'),
            ('\n', 'n'),
            ('\x0b', 'v'),
            ('\x0c', 'f'),
            ('\r', 'r'),
            ('\x1b', 'e'),
            ('\u{85}', 'N'),
            ('\u{a0}', '_'),
            ('\u{2028}', 'L'),
            ('\u{2029}', 'P'),
        ];
        for letter in text.chars() {
            match NAMED.iter().find(|(special, _)| *special == letter) {
                Some((_, name)) => self.text.extend(['\\', *name]),
                None if letter == '\t' || !needs_escape(letter) => self.text.push(letter),
                None if letter.is_ascii() => _ = write!(self.text, "\\x{:02x}", u32::from(letter)),
                None => _ = write!(self.text, "\\u{:04x}", u32::from(letter)),
            }
        }
    }
}

/// A key needs no quotes if no reader of YAML, nor Go's parsers of booleans and numbers, could take it for anything else.
fn is_plain_key(key: &str) -> bool {
    const WORDS: [&str; 14] =
        ["null", "true", "false", "t", "f", "y", "n", "yes", "no", "on", "off", "inf", "infinity", "nan"];
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_date = key.split('-').count() == 3 && key.split('-').all(|part| part.parse::<u16>().is_ok());
    key.starts_with(is_letter)
        && key.ends_with(is_letter)
        && key.chars().all(|letter| is_letter(letter) || "-./".contains(letter))
        && reads_as_string(key)
        && !is_date
        && !WORDS.iter().any(|word| key.eq_ignore_ascii_case(word))
}
