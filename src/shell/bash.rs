//! bash's quotes and here-documents.

use super::Word;
use super::reader::{HereDocument, Reader};
use crate::report::Problem;

impl Reader<'_> {
    pub(super) fn bash_word(&mut self, word: &mut Word) -> Result<(), Problem> {
        let mut bare = String::new();
        loop {
            let start = self.offset;
            if self.take("\\") {
                if !self.take("\r\n") {
                    word.text.extend(self.next_letter().filter(|letter| *letter != '\n'));
                }
            } else if self.take("'") {
                word.text.push_str(self.take_while(|letter| letter != '\''));
                self.take("'").then_some(()).ok_or_else(|| self.unclosed(start, "'"))?;
            } else if self.take("$'") {
                self.c_string(word).ok_or_else(|| self.unclosed(start, "$'"))?;
            } else if self.take("\"") || self.take("$\"") {
                self.expanding(word, Some('"'))?;
                self.take("\"").then_some(()).ok_or_else(|| self.unclosed(start, "\""))?;
            } else if self.rest().starts_with("<(") {
                self.process_substitution(word)?;
            } else if self.expansion(word)? {
                continue;
            } else if self.bare_letter(word) {
                bare.push_str(self.since(start));
            } else {
                word.has_brace_list = has_brace_list(&bare);
                return Ok(());
            }
        }
    }

    fn expansion(&mut self, word: &mut Word) -> Result<bool, Problem> {
        let start = self.offset;
        if self.peek() == Some('$') {
            self.dollar(word)?;
        } else if self.take("`") {
            self.take_while(|letter| letter != '`');
            if !self.take("`") {
                return Err(self.problem(start, "This backtick starts a command, and is never closed."));
            }
            self.unknown(word, start);
        }
        Ok(self.offset > start)
    }

    /// Text in which only `$`, backticks and backslashes are special, up to `quote` or else to the end of the line.
    fn expanding(&mut self, word: &mut Word, quote: Option<char>) -> Result<(), Problem> {
        while self.peek().is_some_and(|letter| letter != quote.unwrap_or('\n')) {
            if self.take("\\") {
                match self.next_letter() {
                    Some('\n') => {}
                    Some(letter) if "$`\\".contains(letter) || Some(letter) == quote => word.text.push(letter),
                    letter => word.text.extend(['\\'].into_iter().chain(letter)),
                }
            } else if !self.expansion(word)? {
                word.text.extend(self.next_letter());
            }
        }
        Ok(())
    }

    /// The rest of a `$'…'`. None if it is not closed.
    fn c_string(&mut self, word: &mut Word) -> Option<()> {
        let mut bytes = Vec::new();
        loop {
            let letter = match self.next_letter()? {
                '\'' => break,
                '\\' => match self.c_byte() {
                    Some(byte) => {
                        bytes.push(byte);
                        continue;
                    }
                    None => self.c_escape(),
                },
                letter => letter,
            };
            bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
        }
        word.text.push_str(&String::from_utf8_lossy(&bytes));
        Some(())
    }

    /// `x41` or `101`, after a backslash.
    fn c_byte(&mut self) -> Option<u8> {
        self.number_after("x", 16, 2).or_else(|| self.number_after("", 8, 3)).map(|code| code as u8)
    }

    fn c_escape(&mut self) -> char {
        if let Some(code) = self.number_after("u", 16, 4).or_else(|| self.number_after("U", 16, 8)) {
            return char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
        }
        let mut escapes = "abeEfnrtv\\'\"?".chars().zip("\x07\x08\x1b\x1b\x0c\n\r\t\x0b\\'\"?".chars());
        let Some((_, letter)) = escapes.find(|(name, _)| Some(*name) == self.peek()) else { return '\\' };
        self.offset += 1;
        letter
    }

    fn number_after(&mut self, prefix: &str, radix: u32, most_digits: usize) -> Option<u32> {
        let digits = self.rest().strip_prefix(prefix)?;
        let length = digits.chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
        let number = u32::from_str_radix(digits.get(..length)?, radix).ok()?;
        self.offset += prefix.len() + length;
        Some(number)
    }

    /// Like bash, takes the end of the text for a missing terminator.
    pub(super) fn here_document(&mut self, here: &HereDocument) -> Result<Word, Problem> {
        let is_literal = here.terminator.span.len() > here.terminator.text.len();
        let mut body = Word { span: self.offset..self.offset, ..Word::default() };
        while self.peek().is_some() {
            if here.strips_tabs {
                self.take_while(|letter| letter == '\t');
            }
            let line = self.rest().split(['\r', '\n']).next().unwrap_or_default();
            let after = line.strip_prefix(&here.terminator.text);
            if after.is_some_and(|after| after.is_empty() || self.nesting > 0 && after.starts_with(')')) {
                self.take(&here.terminator.text);
                break;
            }
            if is_literal {
                body.text.push_str(self.take_while(|letter| letter != '\n'));
            } else {
                self.expanding(&mut body, None)?;
            }
            self.take("\n");
            body.text.push('\n');
            body.span.end = self.offset;
        }
        Ok(body)
    }
}

fn has_brace_list(bare: &str) -> bool {
    let mut depth = 0_usize;
    let mut listed = false;
    bare.chars().any(|letter| {
        listed |= letter == ',' && depth > 0;
        depth = (depth + usize::from(letter == '{')).saturating_sub(usize::from(letter == '}'));
        listed && letter == '}'
    })
}
