//! Cuts YAML or JSON into passages, without reading it. A passage is a line, with the lines that its value runs on over.
//!
//! The busy functions are kept out of line, since a wasm engine optimises a function only between its calls.

use crate::value::MAX_DEPTH;
use memchr::{memchr, memchr2};

#[derive(Default)]
pub struct Passage<'a> {
    pub start: usize,
    pub text: &'a str,
    /// Twice its indentation, and one more for a list item, which may stand in its parent's column.
    pub rank: usize,
    /// The most levels of nesting that it can add.
    pub levels: usize,
    pub has_anchor: bool,
    pub has_alias: bool,
}

impl Passage<'_> {
    pub fn is_item(&self) -> bool {
        self.rank % 2 == 1
    }
}

pub struct Passages<'a> {
    text: &'a str,
    offset: usize,
    /// The first column inside the latest key or dash.
    inside: usize,
    /// The offsets of those that are open.
    brackets: Vec<usize>,
    pub objects_in_brackets: usize,
}

impl<'a> Passages<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, inside: 0, brackets: Vec::new(), objects_in_brackets: 0 }
    }

    /// Brackets that are past the limit by themselves end the text, and the last passage stops short of them.
    pub fn too_many_brackets(&self) -> &[usize] {
        if self.brackets.len() > MAX_DEPTH { &self.brackets } else { &[] }
    }

    #[inline(never)]
    pub fn next(&mut self) -> Option<Passage<'a>> {
        let start = self.next_filled_line()?;
        let rank = 2 * (self.offset - start) + usize::from(self.peek() == b'-' && self.is_blank(1));
        let mut passage = Passage { start, rank, ..Passage::default() };
        if self.at_marker(start) {
            self.inside = 0;
            self.offset += "---".len();
        }
        let runs_on = self.tokens(&mut passage);
        self.skip_line();
        if runs_on {
            self.skip_inner_lines();
        }
        passage.text = self.text.get(start..*self.too_many_brackets().first().unwrap_or(&self.offset))?;
        Some(passage)
    }

    pub fn skip_document(&mut self) {
        while !matches!(self.rest(), [] | [b'-', b'-', b'-', ..]) {
            self.skip_line();
        }
    }

    /// Up to the end of the line. Tells whether its last value is text that the lines below may go on with.
    fn tokens(&mut self, passage: &mut Passage) -> bool {
        let (mut key_column, mut runs_on, mut signs) = (None, false, 0);
        loop {
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            let column = self.offset - passage.start;
            let key = *key_column.get_or_insert(column);
            match self.peek() {
                b'\n' | b'#' | 0 => return runs_on,
                _ if signs > MAX_DEPTH => return false,
                b'|' | b'>' => return true,
                b'-' | b'?' | b':' if self.is_blank(1) => {
                    (self.inside, key_column, runs_on) = (key + 1, None, false);
                    signs += 1;
                    passage.levels = passage.levels.max(signs);
                    self.offset += 1;
                }
                b'[' | b'{' => self.bracketed(passage, signs),
                b'"' | b'\'' | b'&' | b'*' | b'!' => self.marked(passage),
                _ => {
                    self.plain(|byte| matches!(byte, b'\n' | b':' | b'#'));
                    runs_on = true;
                }
            }
        }
    }

    fn bracketed(&mut self, passage: &mut Passage, outer_levels: usize) {
        let (mut in_items, mut items) = (false, None);
        while self.peek() != 0 {
            let (start, open) = (self.offset, self.brackets.len());
            self.token_in_brackets(passage);
            passage.levels = passage.levels.max(outer_levels + self.brackets.len());
            match (open, self.brackets.len()) {
                (_, 0) => break,
                (1, 1) => {
                    in_items = matches!(self.text.get(start..self.offset), Some("\"items\"" | "items"));
                    items = items.or(in_items.then_some(0));
                }
                (2, 3) if in_items => items = items.map(|items| items + 1),
                _ => {}
            }
            self.skip_separators();
        }
        // Outside any key or dash, the brackets hold a whole document.
        self.objects_in_brackets += if self.inside == 0 { items.unwrap_or(1) } else { 0 };
    }

    #[inline(never)]
    fn token_in_brackets(&mut self, passage: &mut Passage) {
        match self.peek() {
            b'[' | b'{' => {
                self.brackets.push(self.offset);
                self.offset = if self.brackets.len() > MAX_DEPTH { self.text.len() } else { self.offset + 1 };
            }
            b']' | b'}' => {
                self.brackets.pop();
                self.offset += 1;
            }
            b'#' => self.skip_line(),
            b'"' | b'\'' | b'&' | b'*' | b'!' => self.marked(passage),
            _ => self.plain(|byte| matches!(byte, b',' | b'?' | b'[' | b']' | b'{' | b'}' | b':' | b'#')),
        }
    }

    #[inline(never)]
    fn skip_separators(&mut self) {
        self.skip_while(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b',' | b':' | b'?'));
    }

    /// A string in quotes, an anchor, an alias or a tag.
    fn marked(&mut self, passage: &mut Passage) {
        let mark = self.peek();
        self.offset += 1;
        match mark {
            b'!' => self.skip_while(|byte| byte > b' '),
            b'&' | b'*' => {
                passage.has_anchor |= mark == b'&';
                passage.has_alias |= mark == b'*';
                self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
            }
            // A doubled `'` passes as two strings.
            b'\'' => self.skip_past(memchr(mark, self.rest())),
            _ => loop {
                self.skip_past(memchr2(mark, b'\\', self.rest()));
                if self.offset == self.text.len() || self.previous() == mark {
                    break;
                }
                self.offset += 1;
            },
        }
    }

    /// Of the bytes that `may_end` it, `:` does so only before white space, and `#` only after it.
    #[inline(always)]
    fn plain(&mut self, may_end: impl Fn(u8) -> bool + Copy) {
        loop {
            self.offset += 1;
            self.skip_while(|byte| !may_end(byte));
            match self.peek() {
                b':' if !self.is_blank(1) => {}
                b'#' if self.previous() > b' ' => {}
                _ => return,
            }
        }
    }

    /// Moves to the first token of a line that is no comment, and gives that line's start.
    fn next_filled_line(&mut self) -> Option<usize> {
        loop {
            let start = self.offset;
            self.skip_while(|byte| byte == b' ');
            match self.peek() {
                0 => return None,
                b'\n' | b'#' => self.skip_line(),
                _ => return Some(start),
            }
        }
    }

    fn skip_inner_lines(&mut self) {
        while let Some(start) = self.next_filled_line() {
            if self.offset - start < self.inside || self.at_marker(start) {
                self.offset = start;
                return;
            }
            self.skip_line();
        }
    }

    fn at_marker(&self, line_start: usize) -> bool {
        self.offset == line_start
            && matches!(self.rest(), [b'-', b'-', b'-', ..] | [b'.', b'.', b'.', ..])
            && self.is_blank(3)
    }

    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.offset..).unwrap_or_default()
    }

    /// 0 at the end.
    #[inline(always)]
    fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.offset).copied().unwrap_or_default()
    }

    fn previous(&self) -> u8 {
        self.text.as_bytes().get(self.offset - 1).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn is_blank(&self, ahead: usize) -> bool {
        self.text.as_bytes().get(self.offset + ahead).is_none_or(|byte| *byte <= b' ')
    }

    #[inline(always)]
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.offset += self.rest().iter().take_while(|byte| is_skipped(**byte)).count();
    }

    fn skip_past(&mut self, found: Option<usize>) {
        self.offset = found.map_or(self.text.len(), |at| self.offset + at + 1);
    }

    fn skip_line(&mut self) {
        self.skip_past(if self.peek() == b'\n' { Some(0) } else { memchr(b'\n', self.rest()) });
    }
}
