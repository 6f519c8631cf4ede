//! What every part of the YAML reader works on.

use super::anchors::{Anchor, Anchors};
use super::cursor::Cursor;
use crate::text::builder::Builder;
use crate::text::stop::Stop;
use crate::value::Value;

pub struct Parser<'a> {
    pub cursor: Cursor<'a>,
    pub builder: &'a mut Builder,
    pub anchors: Anchors<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn open_anchor(&mut self) -> Result<Anchor<'a>, Stop> {
        let offset = self.cursor.offset;
        let name = self.anchor_name()?;
        Ok(self.anchors.open(name, offset))
    }

    pub(super) fn alias(&mut self) -> Result<Value, Stop> {
        let offset = self.cursor.offset;
        let name = self.anchor_name()?;
        let value = self.anchors.expand(name, offset)?;
        self.builder.check_room(offset, &value)?;
        self.cursor.key_may_start = false;
        Ok(value)
    }

    fn anchor_name(&mut self) -> Result<&'a str, Stop> {
        let cursor = &mut self.cursor;
        let (start, sign) = (cursor.offset, cursor.peek() as char);
        cursor.offset += 1;
        let name = cursor.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if name.is_empty() || !(cursor.blank_ahead(0) || b"?:,]}%@`".contains(&cursor.peek())) {
            let role = if sign == '*' { "alias" } else { "anchor" };
            let message = format!("`{sign}` starts a YAML {role}. Put a value that starts with it in quotes.");
            return Err(Stop::syntax(start, &message));
        }
        Ok(name)
    }
}
