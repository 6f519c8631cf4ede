//! Secrets in a document that could be read.

use super::{Redactor, Subject};
use crate::value::{Map, Value, text_of, unescape_token};

/// `last-applied-configuration` is one level down, and a file in a ConfigMap in it is two.
const MAX_NESTING: usize = 3;

/// What the strings under a value are.
#[derive(Clone, Copy)]
enum Role {
    Data,
    StringData,
    Ordinary,
}

impl Role {
    fn of_field(name: &str, subject: Subject) -> Self {
        match name {
            "data" if subject == Subject::Secret => Self::Data,
            "stringData" => Self::StringData,
            _ => Self::Ordinary,
        }
    }
}

impl Redactor {
    pub(super) fn document(&mut self, document: &mut Value, subject: Subject) {
        self.value("", document, Role::Ordinary, subject);
    }

    fn value(&mut self, name: &str, value: &mut Value, role: Role, subject: Subject) {
        let replacement = match (&mut *value, role) {
            (Value::Object(map), _) => return self.map(map, role, subject),
            (Value::Array(items), _) => return self.list(items, role, subject),
            (Value::Null | Value::Bool(_), _) => None,
            (Value::String(text), Role::Ordinary) => self.named(name, text).or_else(|| self.string(text)),
            (Value::String(_), _) if name == "$patch" => None,
            (Value::String(text), Role::Data) => self.encoded_data(name, text),
            (Value::String(text), Role::StringData) => self.plain_data(name, text),
            (Value::Number(number), Role::Ordinary) => self.named(name, &number.to_string()),
            (Value::Number(number), _) => self.plain_data(name, &number.to_string()),
        };
        if let Some(replacement) = replacement {
            *value = replacement.into();
        }
    }

    fn map(&mut self, map: &mut Map, role: Role, outer: Subject) {
        let field = |name| map.get(name).map_or("", text_of);
        let subject = match field("kind") {
            "Secret" | "SecretList" => Subject::Secret,
            "" | "List" => outer,
            _ => Subject::Other,
        };
        // `value` takes its meaning from a JSON Patch's `path`, or from the `name` of a variable or header.
        let steps: Vec<_> = field("path").split('/').skip(1).map(unescape_token).collect();
        let (value_name, value_role) = match (steps.first(), steps.last()) {
            (Some(first), Some(last)) if map.contains_key("op") => (last.clone(), Role::of_field(first, subject)),
            _ => (field("name").into(), Role::Ordinary),
        };
        for (key, value) in map {
            match role {
                Role::Ordinary if key == "value" => self.value(&value_name, value, value_role, subject),
                Role::Ordinary => self.value(key, value, Role::of_field(key, subject), subject),
                role => self.value(key, value, role, subject),
            }
        }
    }

    /// In `args`, a flag names the item after it.
    fn list(&mut self, items: &mut [Value], role: Role, subject: Subject) {
        let mut flag = String::new();
        for item in items {
            let is_flag = text_of(item).starts_with("--");
            self.value(if is_flag { "" } else { &flag }, item, role, subject);
            flag = Some(text_of(item)).filter(|text| is_flag && !text.contains('=')).unwrap_or_default().into();
        }
    }

    /// A string may hold a whole document.
    fn string(&mut self, text: &str) -> Option<String> {
        let is_document = text.trim_start().starts_with('{') || text.contains("kind: Secret");
        if !is_document || self.nesting == MAX_NESTING {
            return self.lines(text, None);
        }
        self.nesting += 1;
        let redacted = self.text(text, Subject::Other);
        self.nesting -= 1;
        redacted
    }
}
