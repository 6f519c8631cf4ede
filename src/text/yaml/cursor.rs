//! A position in YAML text, and the white space and comments between tokens.

use crate::text::stop::Stop;

pub const TAB: &str = "YAML cannot be indented with a tab. Use spaces.";

#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    pub offset: usize,
    line_start: usize,
    /// True at the start of a line and after `- ` or `? `: only there can a block map or list begin.
    pub key_may_start: bool,
    /// How many `[` and `{` are open.
    pub brackets: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, offset: usize) -> Result<Self, Stop> {
        let mut cursor = Self { text, offset, line_start: offset, key_may_start: true, brackets: 0 };
        cursor.check_characters()?;
        cursor.take_word("\u{feff}");
        cursor.line_start = cursor.offset;
        Ok(cursor)
    }

    fn check_characters(&self) -> Result<(), Stop> {
        let mut scout = self.clone();
        loop {
            scout.offset += plain_ascii_length(scout.rest().as_bytes());
            match scout.rest().chars().next() {
                None => return Ok(()),
                Some(letter) if is_printable(letter) => scout.offset += letter.len_utf8(),
                Some(letter) => {
                    let message = format!("YAML cannot hold the control character U+{:04X}.", letter as u32);
                    return Err(Stop::refusal(scout.offset, &message));
                }
            }
        }
    }

    /// The byte so far ahead, or 0 past the end.
    #[inline(always)]
    pub fn ahead(&self, distance: usize) -> u8 {
        let (bytes, offset) = (self.text.as_bytes(), self.offset + distance);
        if offset < bytes.len() { bytes[offset] } else { 0 }
    }

    #[inline(always)]
    pub fn peek(&self) -> u8 {
        self.ahead(0)
    }

    pub fn rest(&self) -> &'a str {
        self.text.get(self.offset..).unwrap_or_default()
    }

    pub fn between(&self, start: usize, end: usize) -> &'a str {
        self.text.get(start..end).unwrap_or_default()
    }

    pub fn since(&self, start: usize) -> &'a str {
        self.between(start, self.offset)
    }

    #[inline(always)]
    pub fn column(&self) -> usize {
        self.offset - self.line_start
    }

    pub fn on_line_of(&self, offset: usize) -> bool {
        self.line_start <= offset
    }

    pub fn stop(&self, message: &str) -> Stop {
        Stop::syntax(self.offset, message)
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word);
        self.offset += if found { word.len() } else { 0 };
        found
    }

    pub fn take_while(&mut self, wanted: fn(u8) -> bool) -> &'a str {
        let start = self.offset;
        while self.peek() != 0 && wanted(self.peek()) {
            self.offset += 1;
        }
        self.since(start)
    }

    /// The length of the line break so far ahead, or 0. YAML 1.1 also breaks at U+0085, U+2028 and U+2029.
    #[inline(always)]
    fn break_ahead(&self, distance: usize) -> usize {
        match self.ahead(distance) {
            b'\n' => 1,
            0xc2 if self.ahead(distance + 1) == 0x85 => 2,
            0xe2 if self.ahead(distance + 1) == 0x80 && self.ahead(distance + 2) & !1 == 0xa8 => 3,
            _ => 0,
        }
    }

    /// Takes a line break, and returns what it stands for in a string.
    pub fn take_break(&mut self) -> Option<&'a str> {
        let length = self.break_ahead(0);
        if length == 0 {
            return None;
        }
        self.offset += length;
        self.line_start = self.offset;
        Some(if length == 3 { self.since(self.offset - length) } else { "\n" })
    }

    pub fn at_line_end(&self) -> bool {
        self.peek() == 0 || self.break_ahead(0) > 0
    }

    /// Whether white space or the end is so far ahead.
    pub fn blank_ahead(&self, distance: usize) -> bool {
        matches!(self.ahead(distance), b' ' | b'\t' | 0) || self.break_ahead(distance) > 0
    }

    /// Whether `-`, `?` or `:` stands here as a sign, not as the start of a word.
    #[inline(always)]
    pub fn at_sign(&self, sign: u8) -> bool {
        self.peek() == sign && (self.blank_ahead(1) || self.brackets > 0 && sign != b'-')
    }

    pub fn at_marker(&self, marker: &str) -> bool {
        self.column() == 0 && self.rest().starts_with(marker) && self.blank_ahead(marker.len())
    }

    pub fn at_document_end(&self) -> bool {
        self.peek() == 0 || self.column() == 0 && (self.at_marker("---") || self.at_marker("..."))
    }

    pub fn skip_blanks(&mut self) {
        while matches!(self.peek(), b' ' | b'\t') {
            self.offset += 1;
        }
    }

    pub fn skip_line(&mut self) {
        while self.peek() != 0 && self.break_ahead(0) == 0 {
            self.offset += 1;
        }
    }

    pub fn skip_to_token(&mut self) -> Result<(), Stop> {
        loop {
            while self.peek() == b' ' {
                self.offset += 1;
            }
            match self.peek() {
                b'\t' if self.key_may_start && self.brackets == 0 => return Err(Stop::refusal(self.offset, TAB)),
                b'\t' => self.offset += 1,
                b'#' => self.skip_line(),
                b'\n' | 0xc2 | 0xe2 if self.take_break().is_some() => self.key_may_start = true,
                _ => return Ok(()),
            }
        }
    }

    /// go-yaml looks at the start of the text that it goes on to ignore, and a fault there is still a fault.
    pub fn check_next_token(&self) -> Result<(), Stop> {
        let mut scout = self.clone();
        match scout.peek() {
            b'"' | b'\'' => scout.quoted().map(drop),
            b'@' | b'`' | b'%' => Err(self.stray()),
            b'&' | b'*' if !self.ahead(1).is_ascii_alphanumeric() => Err(self.stray()),
            _ if !self.key_may_start && b"-?:".iter().any(|sign| self.at_sign(*sign)) => Err(self.stray()),
            _ => Ok(()),
        }
    }

    /// Explains a token that cannot stand where it does.
    pub fn stray(&self) -> Stop {
        let line_so_far = self.since(self.line_start).trim();
        let sign = self.peek() as char;
        match sign {
            '\0' => self.stop("The text ends too early. Is it cut off?"),
            ':' if !line_so_far.is_empty() && !line_so_far.contains(": ") => Stop::syntax(
                self.offset - self.since(self.line_start).trim_start().len(),
                "This key continues the value on the line above. Check the indentation, and that line's `: `.",
            ),
            ':' => self.stop("A value that holds `: ` must be in quotes, and a nested key needs a line of its own."),
            '-' if !self.key_may_start => self.stop("A list item cannot start here. Give it a line of its own."),
            '@' | '`' | '%' | '|' | '>' | ',' | '?' => {
                let name = if sign == '`' { "a backtick".into() } else { format!("`{sign}`") };
                self.stop(&format!("A value cannot start with {name} here. Put it in quotes."))
            }
            ']' | '}' => self.stop(&format!("This `{sign}` closes nothing.")),
            _ if line_so_far.is_empty() => self.stop("This line's indentation does not match the lines above it."),
            _ => self.stop("The value has ended, but more follows on its line. Put the whole value in quotes."),
        }
    }
}

fn plain_ascii_length(bytes: &[u8]) -> usize {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') | (*byte == b'\n');
    // Without a branch for each byte, whole blocks pass much faster.
    let blocks = bytes.chunks_exact(16).take_while(|block| block.iter().fold(true, |all, byte| all & is_plain(byte)));
    let checked = 16 * blocks.count();
    checked + bytes.iter().skip(checked).take_while(|byte| is_plain(byte)).count()
}

/// Whether YAML text may hold the character as it is.
pub fn is_printable(letter: char) -> bool {
    matches!(letter, '\t' | '\n' | '\r' | ' '..='~' | '\u{85}' | '\u{a0}'..='\u{fffd}' | '\u{10000}'..)
}
