//! Strict JSON as Go reads it. Unlike `serde_json`, it takes half a surrogate pair and reports repeated keys.

use super::builder::Purpose;
use super::builder::{Builder, whole_if_possible};
use super::diagnosis::note_template;
use super::lines::excerpt;
use super::stop::Stop;
use crate::value::Value;

pub struct Reader<'a> {
    text: &'a str,
    pub offset: usize,
    builder: &'a mut Builder,
    /// Go finds a number too large only once the whole text has passed as JSON.
    overflow: Option<Stop>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, offset: usize, builder: &'a mut Builder) -> Self {
        Self { text, offset, builder, overflow: None }
    }

    pub fn document(&mut self) -> Result<Value, Stop> {
        let value = self.value()?;
        self.overflow.take().map_or(Ok(value), Err)
    }

    /// The current byte, or 0 at the end.
    #[inline(always)]
    fn peek(&self) -> u8 {
        let bytes = self.text.as_bytes();
        if self.offset < bytes.len() { bytes[self.offset] } else { 0 }
    }

    fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.offset).unwrap_or_default()
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.offset..).unwrap_or_default()
    }

    fn take(&mut self, byte: u8) -> bool {
        let found = self.peek() == byte;
        self.offset += usize::from(found);
        found
    }

    /// Moves to the next byte that counts, and returns it.
    pub fn skip_space(&mut self) -> u8 {
        loop {
            match self.peek() {
                b' ' | b'\n' | b'\t' | b'\r' => self.offset += 1,
                byte => return byte,
            }
        }
    }

    fn expected(&self, what: &str) -> Stop {
        let message = match self.rest().chars().next() {
            Some(found) => format!("JSON needs {what} here, not `{}`.", found.escape_debug()).replace("`\\", "`"),
            None => format!("The text ends where JSON needs {what}. Is it cut off, or is a bracket not closed?"),
        };
        Stop::syntax(self.offset, &message)
    }

    fn value(&mut self) -> Result<Value, Stop> {
        match self.skip_space() {
            b'"' => {
                let (start, text) = (self.offset, self.string()?);
                note_template(&mut self.builder.notes, start, &text);
                Ok(Value::String(text))
            }
            b'{' => self.map(),
            b'[' => self.list(),
            b'-' | b'0'..=b'9' => self.number(),
            b't' => self.word("true", Value::Bool(true)),
            b'f' => self.word("false", Value::Bool(false)),
            _ => self.word("null", Value::Null),
        }
    }

    fn word(&mut self, word: &str, value: Value) -> Result<Value, Stop> {
        if !self.rest().starts_with(word) {
            let is_text = self.peek().is_ascii_alphabetic() || self.peek() == b'\'';
            return Err(self.expected(if is_text { "double quotes around a string" } else { "a value" }));
        }
        self.offset += word.len();
        Ok(value)
    }

    fn map(&mut self) -> Result<Value, Stop> {
        let map = self.builder.open_map(self.offset)?;
        let mut more = self.first_member(b'}');
        while more {
            let start = self.offset;
            if self.peek() != b'"' {
                return Err(self.expected("a key in double quotes"));
            }
            let key = self.string()?;
            if self.skip_space() != b':' {
                return Err(self.expected("`:` after the key"));
            }
            self.offset += 1;
            let value = self.value()?;
            self.builder.entry(start, key, value);
            more = self.next_member(b'}')?;
        }
        Ok(self.builder.close_map(map))
    }

    fn list(&mut self) -> Result<Value, Stop> {
        let list = self.builder.open_list(self.offset)?;
        let mut more = self.first_member(b']');
        while more {
            let start = self.offset;
            let value = self.value()?;
            self.builder.item(start, value);
            more = self.next_member(b']')?;
        }
        Ok(self.builder.close_list(list))
    }

    fn first_member(&mut self, closer: u8) -> bool {
        self.offset += 1;
        self.skip_space();
        !self.take(closer)
    }

    fn next_member(&mut self, closer: u8) -> Result<bool, Stop> {
        self.skip_space();
        let comma = self.offset;
        if self.take(closer) {
            return Ok(false);
        }
        if !self.take(b',') {
            return Err(self.expected(&format!("a comma or `{}`", closer as char)));
        }
        if self.skip_space() == closer {
            return Err(Stop::syntax(comma, &format!("JSON allows no trailing comma before `{}`.", closer as char)));
        }
        Ok(true)
    }

    fn string(&mut self) -> Result<String, Stop> {
        let opening = self.offset;
        self.offset += 1;
        let mut string = String::from(self.unescaped_run());
        loop {
            match self.peek() {
                b'"' => break,
                b'\\' => string.push(self.escape()?),
                b'\t' => return Err(Stop::syntax(self.offset, "A JSON string cannot hold a tab. Write it as `\\t`.")),
                0 | b'\n' => return Err(Stop::syntax(opening, "This string has no closing `\"` on its line.")),
                _ => return Err(Stop::syntax(self.offset, "A JSON string cannot hold a control character.")),
            }
            string.push_str(self.unescaped_run());
        }
        self.offset += 1;
        Ok(string)
    }

    fn unescaped_run(&mut self) -> &'a str {
        let start = self.offset;
        while !matches!(self.peek(), b'"' | b'\\' | 0..0x20) {
            self.offset += 1;
        }
        self.since(start)
    }

    fn escape(&mut self) -> Result<char, Stop> {
        if let Some(unit) = self.code_unit() {
            return Ok(self.code_point(unit));
        }
        self.offset += 1;
        let letter = match self.peek() {
            byte @ (b'"' | b'\\' | b'/') => byte as char,
            b'b' => '\x08',
            b'f' => '\x0c',
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            _ => return Err(Stop::syntax(self.offset - 1, "JSON has no such escape. Write a backslash as `\\\\`.")),
        };
        self.offset += 1;
        Ok(letter)
    }

    /// Takes a `\uXXXX`.
    fn code_unit(&mut self) -> Option<u32> {
        let unit = hexadecimal(self.rest().strip_prefix("\\u")?.get(..4)?)?;
        self.offset += 6;
        Some(unit)
    }

    fn code_point(&mut self, first: u32) -> char {
        let after_first = self.offset;
        let code = match (first, self.code_unit()) {
            (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => 0x10000 + ((first - 0xd800) << 10) + (low - 0xdc00),
            _ => {
                self.offset = after_first;
                first
            }
        };
        char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn number(&mut self) -> Result<Value, Stop> {
        let start = self.offset;
        self.take(b'-');
        if !self.take(b'0') {
            self.digits()?;
        } else if self.peek().is_ascii_digit() {
            return Err(Stop::syntax(start, "A JSON number cannot start with `0`. Write it in decimal, or quote it."));
        }
        let whole_end = self.offset;
        if self.take(b'.') {
            self.digits()?;
        }
        if self.take(b'e') || self.take(b'E') {
            self.offset += usize::from(matches!(self.peek(), b'+' | b'-'));
            self.digits()?;
        }
        let source = self.since(start);
        if self.builder.marks_places {
            return Ok(source.into());
        }
        if let Ok(integer) = source.parse::<i64>() {
            return Ok(integer.into());
        }
        let value = match (source.parse::<u64>(), source.parse::<f64>()) {
            (Ok(integer), _) => self.builder.large_integer(integer),
            // A patch reaches the server as typed, where `1.0` is no integer.
            (_, Ok(number)) if number.is_finite() && self.builder.purpose == Purpose::Patch => number.into(),
            (_, Ok(number)) if number.is_finite() => whole_if_possible(number),
            _ => {
                let too_large = || Stop::refusal(start, &format!("The number `{}` is too large.", excerpt(source)));
                self.overflow.get_or_insert_with(too_large);
                Value::Null
            }
        };
        if whole_end == self.offset && value.is_f64() {
            self.builder
                .notes
                .add(start, "read-otherwise", || format!("`{}` is too large to keep exactly.", excerpt(source)));
        }
        Ok(value)
    }

    fn digits(&mut self) -> Result<(), Stop> {
        if !self.peek().is_ascii_digit() {
            return Err(self.expected("a digit"));
        }
        while self.peek().is_ascii_digit() {
            self.offset += 1;
        }
        Ok(())
    }
}

/// Up to eight hexadecimal digits, with no sign.
pub fn hexadecimal(digits: &str) -> Option<u32> {
    digits.chars().try_fold(0, |sum, digit| Some(sum << 4 | digit.to_digit(16)?))
}

/// The length of the JSON value that a text starts with.
pub fn json_length(text: &str) -> Option<usize> {
    let mut builder = Builder::new(Purpose::AnyValue);
    let mut reader = Reader::new(text, 0, &mut builder);
    reader.value().ok().map(|_| reader.offset)
}
