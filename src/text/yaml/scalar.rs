//! The text of a scalar in each of its styles: plain, quoted and block.

use super::cursor::{Cursor, TAB};
use crate::text::json::hexadecimal;
use crate::text::stop::Stop;
use std::borrow::Cow;

/// The white space between two words of a scalar.
#[derive(Default)]
struct Gap<'a> {
    first_break: Option<&'a str>,
    more_breaks: String,
}

impl Gap<'_> {
    /// One line break folds to a space; each further one stays.
    fn fold_into(&self, text: &mut String) {
        match self.first_break {
            Some("\n") if self.more_breaks.is_empty() => text.push(' '),
            Some("\n") | None => {}
            Some(kept) => text.push_str(kept),
        }
        text.push_str(&self.more_breaks);
    }
}

impl<'a> Cursor<'a> {
    pub fn at_plain(&self) -> bool {
        match self.peek() {
            sign @ (b'-' | b'?' | b':') => !self.at_sign(sign),
            b',' | b'[' | b']' | b'{' | b'}' | b'#' | b'&' | b'*' | b'!' | b'|' | b'>' => false,
            b'\'' | b'"' | b'%' | b'@' | b'`' | 0 => false,
            _ => true,
        }
    }

    /// Reads an unquoted scalar and the white space after it. It runs on over lines of at least `indent` columns.
    pub fn plain(&mut self, indent: usize) -> Result<Cow<'a, str>, Stop> {
        self.key_may_start = false;
        let mut text = Cow::from(self.plain_line());
        while self.at_line_end() && self.peek() != 0 {
            let gap = self.gap(indent, Gap::default())?;
            self.key_may_start = true;
            if self.brackets == 0 && self.column() < indent || self.at_document_end() {
                break;
            }
            let line = self.plain_line();
            if line.is_empty() {
                break;
            }
            self.key_may_start = false;
            gap.fold_into(text.to_mut());
            text.to_mut().push_str(line);
        }
        Ok(text)
    }

    fn plain_line(&mut self) -> &'a str {
        let (start, mut end) = (self.offset, self.offset);
        while self.peek() != b'#' && self.plain_word() {
            end = self.offset;
            self.skip_blanks();
        }
        self.between(start, end)
    }

    fn plain_word(&mut self) -> bool {
        let start = self.offset;
        loop {
            match self.peek() {
                b'a'..=b'z' => {}
                b' ' | b'\t' | b'\n' | 0 => break,
                b':' if self.blank_ahead(1) => break,
                b',' | b'?' | b'[' | b']' | b'{' | b'}' if self.brackets > 0 => break,
                0xc2 | 0xe2 if self.at_line_end() => break,
                _ => {}
            }
            self.offset += 1;
        }
        self.offset > start
    }

    /// Passes line breaks and the indentation after them, where a tab may not come before column `indent`.
    fn gap(&mut self, indent: usize, mut gap: Gap<'a>) -> Result<Gap<'a>, Stop> {
        loop {
            while self.peek() == b' ' {
                self.offset += 1;
            }
            if self.peek() == b'\t' {
                if self.column() < indent {
                    return Err(Stop::refusal(self.offset, TAB));
                }
                self.offset += 1;
                continue;
            }
            match (self.take_break(), gap.first_break) {
                (None, _) => return Ok(gap),
                (first, None) => gap.first_break = first,
                (Some(later), _) => gap.more_breaks.push_str(later),
            }
        }
    }

    pub fn quoted(&mut self) -> Result<Cow<'a, str>, Stop> {
        let (opening, quote) = (self.offset, self.peek());
        self.offset += 1;
        self.key_may_start = false;
        let mut text = Cow::from(self.quoted_run(quote));
        loop {
            match self.peek() {
                b'\'' if self.ahead(1) == b'\'' => {
                    self.offset += 2;
                    text.to_mut().push('\'');
                }
                b'\'' | b'"' => break,
                b'\\' => self.escape(text.to_mut())?,
                _ => self.gap(0, Gap::default())?.fold_into(text.to_mut()),
            }
            if self.at_document_end() {
                return Err(Stop::syntax(opening, &format!("This string has no closing `{}`.", quote as char)));
            }
            text.to_mut().push_str(self.quoted_run(quote));
        }
        self.offset += 1;
        Ok(text)
    }

    /// Up to the next quote, escape or line end. Blanks before a line end do not count.
    fn quoted_run(&mut self, quote: u8) -> &'a str {
        let start = self.offset;
        loop {
            match self.peek() {
                byte if byte == quote || byte == b'\\' && quote == b'"' => return self.since(start),
                b'\n' | 0 | 0xc2 | 0xe2 if self.at_line_end() => return self.since(start).trim_ascii_end(),
                _ => self.offset += 1,
            }
        }
    }

    fn escape(&mut self, text: &mut String) -> Result<(), Stop> {
        let backslash = self.offset;
        self.offset += 1;
        if self.take_break().is_some() {
            self.gap(0, Gap { first_break: Some(""), ..Gap::default() })?.fold_into(text);
            return Ok(());
        }
        let name = self.peek();
        let digits = match name {
            b'x' => 2,
            b'u' => 4,
            b'U' => 8,
            _ => 0,
        };
        let code = if digits == 0 { named_escape(name) } else { self.rest().get(1..=digits).and_then(hexadecimal) };
        let Some(letter) = code.and_then(char::from_u32) else {
            let message = match (code, name) {
                (Some(_), _) => {
                    "kubectl reads this text as YAML, which has no surrogate pairs. Type the character itself."
                }
                (_, b'/') => "kubectl reads this text as YAML, which has no `\\/`. Write `/`.",
                _ => "YAML has no such escape. Write a backslash as `\\\\`, or use single quotes.",
            };
            return Err(Stop::refusal(backslash, message));
        };
        self.offset += 1 + digits;
        text.push(letter);
        Ok(())
    }

    /// Reads a `|` or `>` scalar whose lines have at least `least_indent` columns.
    pub fn block_scalar(&mut self, least_indent: usize) -> Result<String, Stop> {
        let folds = self.peek() == b'>';
        let (chomping, stated_indent) = self.block_header()?;
        let mut indent = stated_indent.map(|extra| least_indent.saturating_sub(1) + extra);
        let (mut text, mut gap) = (String::new(), Gap::default());
        let widest = self.block_breaks(indent, &mut gap.more_breaks)?;
        let columns = *indent.get_or_insert(widest.max(least_indent).max(1));
        let mut was_indented = false;
        while self.column() == columns && self.peek() != 0 {
            let is_indented = matches!(self.peek(), b' ' | b'\t');
            if folds && !is_indented && !was_indented {
                gap.fold_into(&mut text);
            } else {
                text.extend([gap.first_break.unwrap_or_default(), &gap.more_breaks]);
            }
            was_indented = is_indented;
            let start = self.offset;
            self.skip_line();
            text.push_str(self.since(start));
            gap = Gap { first_break: self.take_break(), ..Gap::default() };
            self.block_breaks(indent, &mut gap.more_breaks)?;
        }
        match chomping {
            Some(b'-') => {}
            Some(_) => text.extend([gap.first_break.unwrap_or_default(), &gap.more_breaks]),
            None => text.push_str(gap.first_break.unwrap_or_default()),
        }
        self.key_may_start = true;
        Ok(text)
    }

    /// The `+` or `-` and the indentation that may follow `|` or `>`, in either order.
    fn block_header(&mut self) -> Result<(Option<u8>, Option<usize>), Stop> {
        let start = self.offset;
        let (mut chomping, mut indent) = (None, None);
        loop {
            self.offset += 1;
            match self.peek() {
                sign @ (b'+' | b'-') if chomping.is_none() => chomping = Some(sign),
                digit @ b'1'..=b'9' if indent.is_none() => indent = Some(usize::from(digit - b'0')),
                _ => break,
            }
        }
        self.skip_blanks();
        if self.peek() == b'#' {
            self.skip_line();
        }
        if self.take_break().is_none() && self.peek() != 0 {
            let message = "After `|` or `>`, the text starts on the next line. To keep the sign, use quotes.";
            return Err(Stop::syntax(start, message));
        }
        Ok((chomping, indent))
    }

    /// Passes empty lines and the next line's indentation. Returns the widest indentation that it met.
    fn block_breaks(&mut self, indent: Option<usize>, breaks: &mut String) -> Result<usize, Stop> {
        let (limit, mut widest) = (indent.unwrap_or(usize::MAX), 0);
        loop {
            while self.peek() == b' ' && self.column() < limit {
                self.offset += 1;
            }
            widest = widest.max(self.column());
            if self.peek() == b'\t' && self.column() < limit {
                return Err(Stop::refusal(self.offset, TAB));
            }
            match self.take_break() {
                Some(line_break) => breaks.push_str(line_break),
                None => return Ok(widest),
            }
        }
    }
}

fn named_escape(name: u8) -> Option<u32> {
    Some(match name {
        b' ' | b'\t' | b'"' | b'\'' | b'\\' => name.into(),
        b'0' => 0,
        b'a' => 0x07,
        b'b' => 0x08,
        b't' => 0x09,
        b'n' => 0x0a,
        b'v' => 0x0b,
        b'f' => 0x0c,
        b'r' => 0x0d,
        b'e' => 0x1b,
        b'N' => 0x85,
        b'_' => 0xa0,
        b'L' => 0x2028,
        b'P' => 0x2029,
        _ => return None,
    })
}
