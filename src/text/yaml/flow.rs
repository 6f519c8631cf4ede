//! Maps and lists in brackets, and whatever else fits on a key's line.

use super::node::{Content, Node, Properties};
use super::parser::Parser;
use crate::text::lines::excerpt;
use crate::text::stop::Stop;
use crate::value::Value;

/// go-yaml gives up looking for a key's colon after so many characters.
const MAX_KEY_CHARS: usize = 1024;

impl<'a> Parser<'a> {
    /// Reads what follows a node's properties, if any. The node began at `start`.
    pub(super) fn inline_content(&mut self, start: usize, indent: usize) -> Result<Content<'a>, Stop> {
        Ok(match self.cursor.peek() {
            _ if self.cursor.at_document_end() && self.cursor.offset == start => return Err(self.cursor.stray()),
            _ if self.cursor.at_plain() => Content::Plain(self.cursor.plain(indent)?),
            b'"' | b'\'' => Content::Quoted(self.cursor.quoted()?),
            b'[' => Content::Collection(self.flow_list(indent)?),
            b'{' => Content::Collection(self.flow_map(indent)?),
            b'*' if self.cursor.offset == start => Content::Alias(self.alias()?),
            _ if self.cursor.offset > start => Content::Plain("".into()),
            _ => return Err(self.cursor.stray()),
        })
    }

    /// Whether a colon follows on the node's only line, which makes it a key.
    pub(super) fn at_colon_of(&mut self, node: &Node) -> bool {
        let cursor = &mut self.cursor;
        if !cursor.on_line_of(node.start) {
            return false;
        }
        cursor.skip_blanks();
        let is_short = || cursor.since(node.start).chars().count() <= MAX_KEY_CHARS;
        cursor.at_sign(b':') && (cursor.offset - node.start <= MAX_KEY_CHARS || is_short())
    }

    fn flow_list(&mut self, indent: usize) -> Result<Value, Stop> {
        let list = self.builder.open_list(self.cursor.offset)?;
        self.members(b']', indent, Self::flow_item)?;
        Ok(self.builder.close_list(list))
    }

    fn flow_map(&mut self, indent: usize) -> Result<Value, Stop> {
        let map = self.builder.open_map(self.cursor.offset)?;
        self.members(b'}', indent, Self::flow_entry)?;
        Ok(self.builder.close_map(map))
    }

    fn members(
        &mut self,
        closer: u8,
        indent: usize,
        member: fn(&mut Self, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (opening, opener) = (self.cursor.offset, self.cursor.peek() as char);
        self.cursor.offset += 1;
        self.cursor.brackets += 1;
        let mut after_member = false;
        loop {
            self.cursor.skip_to_token()?;
            match self.cursor.peek() {
                byte if byte == closer => break,
                _ if self.cursor.at_document_end() => {
                    return Err(Stop::syntax(opening, &format!("This `{opener}` is never closed.")));
                }
                b',' if after_member => self.cursor.offset += 1,
                _ if after_member => return Err(self.unclosed(opening, closer)),
                _ => member(self, indent)?,
            }
            after_member = !after_member;
        }
        self.cursor.offset += 1;
        self.cursor.brackets -= 1;
        self.cursor.key_may_start = false;
        Ok(())
    }

    fn unclosed(&self, opening: usize, closer: u8) -> Stop {
        let closer = closer as char;
        if !self.cursor.rest().contains(closer) {
            return Stop::syntax(opening, &format!("This bracket has no closing `{closer}`."));
        }
        self.cursor
            .stop(&format!("A comma or `{closer}` is needed here. Quote a value that holds `?`, `: ` or brackets."))
    }

    /// A list item, which may be a map of one pair without its braces: `[a: 1]`.
    fn flow_item(&mut self, indent: usize) -> Result<(), Stop> {
        let start = self.cursor.offset;
        let first = if self.cursor.at_sign(b'?') { None } else { Some(self.flow_node(indent)?) };
        let item = match first {
            Some(node) if !self.at_colon_of(&node) => self.value(node)?,
            key => {
                let map = self.builder.open_map(start)?;
                match key {
                    Some(key) => self.flow_pair(key, indent)?,
                    None => self.flow_entry(indent)?,
                }
                self.builder.close_map(map)
            }
        };
        self.builder.item(start, item);
        Ok(())
    }

    fn flow_entry(&mut self, indent: usize) -> Result<(), Stop> {
        let is_explicit = self.cursor.take_word("?");
        let key = self.flow_node(indent)?;
        if is_explicit {
            self.cursor.skip_to_token()?;
        }
        if is_explicit && self.cursor.at_sign(b':') || self.at_colon_of(&key) {
            return self.flow_pair(key, indent);
        }
        if let Content::Plain(text) = &key.content
            && text.contains(':')
        {
            let message = || format!("`{}` is one key with no value. Put a space after the colon.", excerpt(text));
            self.builder.notes.add(key.start, "yaml-syntax", message);
        }
        let key = self.key(key)?;
        self.entry(key, Node::empty(self.cursor.offset, Properties::default()))
    }

    /// From the colon on.
    fn flow_pair(&mut self, key: Node<'a>, indent: usize) -> Result<(), Stop> {
        let key = self.key(key)?;
        self.cursor.offset += 1;
        self.cursor.skip_to_token()?;
        let value = match self.cursor.peek() {
            b',' | b']' | b'}' | 0 => Node::empty(self.cursor.offset, Properties::default()),
            _ => self.flow_node(indent)?,
        };
        self.entry(key, value)
    }

    fn flow_node(&mut self, indent: usize) -> Result<Node<'a>, Stop> {
        self.cursor.skip_to_token()?;
        let start = self.cursor.offset;
        let mut properties = Properties::default();
        while matches!(self.cursor.peek(), b'&' | b'!') {
            properties = properties.join(self.properties()?, start)?;
            self.cursor.skip_to_token()?;
        }
        Ok(Node { start, properties, content: self.inline_content(start, indent)? })
    }
}
