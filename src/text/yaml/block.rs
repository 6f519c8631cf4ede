//! Maps and lists that are held together by indentation.

use super::node::{Content, Node, Properties};
use super::parser::Parser;
use super::surprises;
use crate::text::stop::Stop;
use crate::value::Value;

/// What a block node is inside of, with its column.
#[derive(Clone, Copy)]
pub enum Parent {
    Document,
    List(usize),
    Map(usize),
}

impl Parent {
    /// The first column that counts as inside.
    fn inside(self) -> usize {
        match self {
            Self::Document => 0,
            Self::List(column) | Self::Map(column) => column + 1,
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn block_value(&mut self, parent: Parent) -> Result<Value, Stop> {
        let node = self.block_node(parent)?;
        self.value(node)
    }

    fn block_node(&mut self, parent: Parent) -> Result<Node<'a>, Stop> {
        // Properties on a line of their own belong to a map below them; on a key's line, to the key.
        let mut above = Properties::default();
        loop {
            self.cursor.skip_to_token()?;
            let (start, column, key_may_start) = (self.cursor.offset, self.cursor.column(), self.cursor.key_may_start);
            if self.has_left(parent) {
                return Ok(Node::empty(start, above));
            }
            if key_may_start && self.cursor.at_sign(b'-') {
                return Ok(Node::collection(start, above, self.block_list(column, parent)?));
            }
            if key_may_start && self.cursor.at_sign(b'?') {
                return Ok(Node::collection(start, above, self.block_map(start, column, None)?));
            }
            let properties = self.properties()?;
            if self.cursor.offset > start && (self.cursor.at_line_end() || self.cursor.peek() == b'#') {
                above = above.join(properties, start)?;
                continue;
            }
            let mut node = Node { start, properties, content: self.block_content(start, parent)? };
            if key_may_start && self.at_colon_of(&node) {
                return Ok(Node::collection(start, above, self.block_map(start, column, Some(node))?));
            }
            node.properties = above.join(node.properties, start)?;
            return Ok(node);
        }
    }

    /// Whether the next token is outside the parent. A map's list, and any block scalar, may share its column.
    fn has_left(&self, parent: Parent) -> bool {
        let cursor = &self.cursor;
        let may_share_column =
            || matches!(cursor.peek(), b'|' | b'>') || matches!(parent, Parent::Map(_)) && cursor.at_sign(b'-');
        cursor.at_document_end()
            || cursor.column() < parent.inside() && !(cursor.column() + 1 == parent.inside() && may_share_column())
    }

    fn block_content(&mut self, start: usize, parent: Parent) -> Result<Content<'a>, Stop> {
        match self.cursor.peek() {
            b'|' | b'>' => Ok(Content::Quoted(self.cursor.block_scalar(parent.inside())?.into())),
            _ => self.inline_content(start, parent.inside()),
        }
    }

    fn block_list(&mut self, column: usize, parent: Parent) -> Result<Value, Stop> {
        let list = self.builder.open_list(self.cursor.offset)?;
        loop {
            let start = self.cursor.offset;
            self.cursor.offset += 1;
            let item = self.block_value(Parent::List(column))?;
            if item.is_string() && !self.cursor.on_line_of(start) {
                surprises::note_swallowed_item(&mut self.builder.notes, start, self.cursor.since(start));
            }
            self.builder.item(start, item);
            if !self.next_at(column)? {
                break;
            }
            if !self.cursor.at_sign(b'-') {
                if column < parent.inside() {
                    break;
                }
                return Err(self.cursor.stop("This line is in a list but has no `- `. Check its indentation."));
            }
        }
        Ok(self.builder.close_list(list))
    }

    fn block_map(&mut self, start: usize, column: usize, mut first_key: Option<Node<'a>>) -> Result<Value, Stop> {
        let map = self.builder.open_map(start)?;
        loop {
            match first_key.take() {
                Some(key) => self.block_entry(key, column)?,
                None if self.cursor.at_sign(b'?') => self.explicit_entry(column)?,
                None => {
                    let key = self.block_key(column)?;
                    self.block_entry(key, column)?;
                }
            }
            if !self.next_at(column)? {
                return Ok(self.builder.close_map(map));
            }
        }
    }

    /// Moves to the next token, and tells whether it goes on with the collection at `column`.
    fn next_at(&mut self, column: usize) -> Result<bool, Stop> {
        self.cursor.skip_to_token()?;
        if self.cursor.at_document_end() || self.cursor.column() < column {
            return Ok(false);
        }
        if self.cursor.column() > column || !self.cursor.key_may_start { Err(self.cursor.stray()) } else { Ok(true) }
    }

    fn block_key(&mut self, column: usize) -> Result<Node<'a>, Stop> {
        let start = self.cursor.offset;
        if self.cursor.at_sign(b'-') {
            return Err(self.cursor.stop("This list item stands among the keys of a map. Check its indentation."));
        }
        let properties = self.properties()?;
        let key = Node { start, properties, content: self.inline_content(start, column + 1)? };
        if self.at_colon_of(&key) {
            return Ok(key);
        }
        Err(Stop::syntax(start, "This line is not `key: value`. It needs a colon with a space after it."))
    }

    fn block_entry(&mut self, key: Node<'a>, column: usize) -> Result<(), Stop> {
        let key = self.key(key)?;
        self.cursor.offset += 1;
        self.cursor.key_may_start = false;
        let value = self.block_node(Parent::Map(column))?;
        self.entry(key, value)
    }

    /// `? key` and, on a later line, `: value`.
    fn explicit_entry(&mut self, column: usize) -> Result<(), Stop> {
        self.cursor.offset += 1;
        let key = self.block_node(Parent::Map(column))?;
        let key = self.key(key)?;
        if !(self.next_at(column)? && self.cursor.at_sign(b':')) {
            return self.entry(key, Node::empty(self.cursor.offset, Properties::default()));
        }
        self.cursor.offset += 1;
        let value = self.block_node(Parent::Map(column))?;
        self.entry(key, value)
    }
}
