//! Indented JSON.

use super::Output;
use crate::value::Value;

const INDENT: usize = 2;

impl Output {
    pub(super) fn json(&mut self, value: &Value, indent: usize) {
        match value {
            Value::String(string) => self.double_quoted(string),
            Value::Array(items) if !items.is_empty() => {
                self.text.push('[');
                for (index, item) in items.iter().enumerate() {
                    self.json_member(None, index, item, indent + INDENT);
                }
                self.new_line(indent);
                self.text.push(']');
            }
            Value::Object(map) if !map.is_empty() => {
                self.text.push('{');
                for (index, (key, value)) in map.iter().enumerate() {
                    self.json_member(Some(key), index, value, indent + INDENT);
                }
                self.new_line(indent);
                self.text.push('}');
            }
            _ => self.atom(value),
        }
    }

    fn json_member(&mut self, key: Option<&str>, index: usize, value: &Value, indent: usize) {
        if self.is_full() {
            return;
        }
        if index > 0 {
            self.text.push(',');
        }
        self.new_line(indent);
        self.enter(key, index);
        if let Some(key) = key {
            self.double_quoted(key);
            self.text.push_str(": ");
        }
        self.json(value, indent);
        self.leave();
    }
}
