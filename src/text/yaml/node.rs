//! A node as it was written, and what it becomes as a value or as a key.

use super::anchors::Anchor;
use super::parser::Parser;
use super::resolve::{self, Scalar};
use super::surprises;
use crate::text::builder::whole_if_possible;
use crate::text::diagnosis::note_template;
use crate::text::lines::excerpt;
use crate::text::stop::Stop;
use crate::value::{Value, type_name};
use std::borrow::Cow;

pub struct Node<'a> {
    pub start: usize,
    pub properties: Properties<'a>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Plain(Cow<'a, str>),
    /// In quotes or a block: a string whatever it looks like.
    Quoted(Cow<'a, str>),
    Collection(Value),
    Alias(Value),
}

/// The `&anchor` and `!tag` before a node.
#[derive(Clone, Copy, Default)]
pub struct Properties<'a> {
    anchor: Option<Anchor<'a>>,
    tag: Option<&'a str>,
}

pub struct Key {
    start: usize,
    /// None for `<<`.
    name: Option<String>,
}

impl<'a> Node<'a> {
    pub fn empty(start: usize, properties: Properties<'a>) -> Self {
        Self { start, properties, content: Content::Plain("".into()) }
    }

    pub fn collection(start: usize, properties: Properties<'a>, value: Value) -> Self {
        Self { start, properties, content: Content::Collection(value) }
    }
}

impl Properties<'_> {
    pub fn join(self, later: Self, offset: usize) -> Result<Self, Stop> {
        if self.anchor.is_some() && later.anchor.is_some() || self.tag.is_some() && later.tag.is_some() {
            return Err(Stop::syntax(offset, "A value can have only one `&anchor` and one `!tag`."));
        }
        Ok(Self { anchor: self.anchor.or(later.anchor), tag: self.tag.or(later.tag) })
    }
}

impl<'a> Parser<'a> {
    /// Those on the current line.
    pub(super) fn properties(&mut self) -> Result<Properties<'a>, Stop> {
        let mut properties = Properties::default();
        loop {
            let start = self.cursor.offset;
            let next = match self.cursor.peek() {
                b'&' => Properties { anchor: Some(self.open_anchor()?), tag: None },
                b'!' => Properties { anchor: None, tag: Some(self.tag()?) },
                _ => return Ok(properties),
            };
            properties = properties.join(next, start)?;
            self.cursor.key_may_start = false;
            self.cursor.skip_blanks();
        }
    }

    fn tag(&mut self) -> Result<&'a str, Stop> {
        let cursor = &mut self.cursor;
        let start = cursor.offset;
        let is_verbatim = cursor.take_word("!<");
        let name = cursor.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_;/?:@&=+$,.!~*'()[]%".contains(&byte));
        let is_whole = if is_verbatim { !name.is_empty() && cursor.take_word(">") } else { has_known_handle(name) };
        let escapes_are_whole = name
            .split('%')
            .skip(1)
            .all(|rest| matches!(rest.as_bytes(), [b'0'..=b'7', low, ..] if low.is_ascii_hexdigit()));
        if !is_whole || !escapes_are_whole || !cursor.blank_ahead(0) {
            return Err(Stop::syntax(start, "`!` starts a YAML tag. Put a value that starts with it in quotes."));
        }
        let tag = cursor.since(start);
        if resolve::standard_tag(tag).is_none() {
            let message = || format!("`{}` is read as a YAML tag and dropped. Quote it to keep it.", excerpt(tag));
            self.builder.notes.add(start, "yaml-syntax", message);
        }
        Ok(tag)
    }

    pub(super) fn value(&mut self, node: Node<'a>) -> Result<Value, Stop> {
        let Node { start, properties, content } = node;
        let value = match content {
            Content::Alias(_) if properties.anchor.is_some() || properties.tag.is_some() => {
                return Err(Stop::syntax(start, "An alias cannot have an anchor or a tag."));
            }
            Content::Collection(value) | Content::Alias(value) => value,
            Content::Quoted(text) if properties.tag.is_none() => {
                note_template(&mut self.builder.notes, start, &text);
                Value::String(text.into_owned())
            }
            Content::Plain(text) | Content::Quoted(text) => {
                let scalar = self.scalar(start, properties.tag, &text)?;
                self.scalar_value(start, scalar, text)?
            }
        };
        self.anchors.count_node(properties.anchor, &value, start)?;
        Ok(value)
    }

    fn scalar(&mut self, start: usize, tag: Option<&str>, text: &str) -> Result<Scalar, Stop> {
        if let Some(tag) = tag {
            let mismatch = || Stop::refusal(start, &format!("`{}` does not fit its tag `{tag}`.", excerpt(text)));
            return resolve::tagged(tag, text).ok_or_else(mismatch);
        }
        let scalar = resolve::plain(text);
        surprises::note(&mut self.builder.notes, start, text, &scalar);
        Ok(scalar)
    }

    fn scalar_value(&self, start: usize, scalar: Scalar, text: Cow<str>) -> Result<Value, Stop> {
        Ok(match scalar {
            Scalar::Text => Value::String(text.into_owned()),
            Scalar::Decoded(text) => Value::String(text),
            Scalar::Null => Value::Null,
            _ if self.builder.marks_places => Value::String(text.into_owned()),
            Scalar::Boolean(truth) => truth.into(),
            Scalar::Integer(number) => number.into(),
            Scalar::Large(number) => self.builder.large_integer(number),
            Scalar::Float(number) if number.is_finite() => whole_if_possible(number),
            Scalar::Float(_) => {
                let message = format!("`{text}` is a number that JSON cannot hold. Put it in quotes.");
                return Err(Stop::refusal(start, &message));
            }
        })
    }

    /// JSON has only strings for keys, so kubectl prints any other scalar as one.
    pub(super) fn key(&mut self, node: Node<'a>) -> Result<Key, Stop> {
        let Node { start, properties, content } = node;
        let refuse = |what: &str| Stop::syntax(start, &format!("A key cannot be {what}. Put it in quotes."));
        let (scalar, text) = match content {
            Content::Plain(text) if text == "<<" && properties.tag.is_none() => return Ok(Key { start, name: None }),
            Content::Plain(text) | Content::Quoted(text)
                if text == "<<" && matches!(properties.tag, Some("!" | "!!merge")) =>
            {
                return Ok(Key { start, name: None });
            }
            Content::Quoted(text) if properties.tag.is_none() => (Scalar::Text, text),
            Content::Plain(text) | Content::Quoted(text) => (self.scalar(start, properties.tag, &text)?, text),
            Content::Alias(Value::String(text)) => (Scalar::Text, text.into()),
            Content::Alias(value @ (Value::Bool(_) | Value::Number(_))) => (Scalar::Text, value.to_string().into()),
            Content::Alias(value) | Content::Collection(value) => return Err(refuse(type_name(&value))),
        };
        let anchored = match properties.anchor {
            Some(_) => self.scalar_value(start, scalar.clone(), text.clone())?,
            None => Value::Null,
        };
        self.anchors.count_node(properties.anchor, &anchored, start)?;
        let name = match scalar {
            Scalar::Text => text.into_owned(),
            Scalar::Decoded(text) => text,
            Scalar::Boolean(truth) => truth.to_string(),
            Scalar::Integer(number) => number.to_string(),
            Scalar::Float(number) => resolve::float_key(number),
            Scalar::Null => return Err(refuse("null")),
            Scalar::Large(_) => return Err(refuse("so large a number")),
        };
        Ok(Key { start, name: Some(name) })
    }

    pub(super) fn entry(&mut self, key: Key, node: Node<'a>) -> Result<(), Stop> {
        let is_alias = matches!(node.content, Content::Alias(_));
        match (key.name, self.value(node)?) {
            (Some(name), value) => self.builder.entry(key.start, name, value),
            // The first map of the list wins, so it goes in last.
            (None, Value::Array(maps)) if !is_alias => {
                for map in maps.into_iter().rev() {
                    self.merge(key.start, self.builder.unmarked(map))?;
                }
            }
            (None, map) => self.merge(key.start, map)?,
        }
        Ok(())
    }

    fn merge(&mut self, start: usize, source: Value) -> Result<(), Stop> {
        let Value::Object(map) = source else {
            return Err(Stop::refusal(start, "`<<` merges a map or a list of maps, such as `<<: *name`."));
        };
        self.anchors.count_merge(map.len(), start)?;
        self.builder.inherit(start, map);
        Ok(())
    }
}

/// `!name` and `!!name` need no declaration; `!other!name` would.
fn has_known_handle(tag: &str) -> bool {
    let is_handle_letter = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let after = tag.get(1..).unwrap_or_default();
    match after.strip_prefix('!') {
        Some(name) => !name.is_empty(),
        None => !after.trim_start_matches(is_handle_letter).starts_with('!'),
    }
}
