//! Secrets in a document that could be read.

use super::redactor::{Redactor, Within};
use super::signs::is_credential_name;
use crate::text;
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
    fn of_field(name: &str, within: Within) -> Self {
        match name {
            "data" if within == Within::Secret => Self::Data,
            "stringData" => Self::StringData,
            _ => Self::Ordinary,
        }
    }
}

/// Whether a text without a kind has the fields of a Secret, and not those of a ConfigMap.
pub fn is_part_of_secret(text: &str) -> bool {
    let is_part = |document: &Value| {
        document["kind"].is_null()
            && document["data"].is_object()
            && (document["type"].is_string() || document["stringData"].is_object())
    };
    text.contains("data") && text::read_value(text).is_ok_and(|reading| reading.documents.iter().any(is_part))
}

impl Redactor {
    pub(super) fn document(&mut self, document: &mut Value, within: Within) {
        let outer = std::mem::take(&mut self.pointer);
        self.value("", document, Role::Ordinary, within);
        self.pointer = outer;
    }

    fn member(&mut self, step: &str, name: &str, value: &mut Value, role: Role, within: Within) {
        let length = self.pointer.len();
        self.pointer.extend(["/", step]);
        if value.get("kind").is_some() && value.get("metadata").is_some() {
            self.document(value, within);
        } else {
            self.value(name, value, role, within);
        }
        self.pointer.truncate(length);
    }

    /// The name that gives away the value at `pointer`, as an earlier text or operation showed.
    fn name_at(&self, pointer: &str) -> Option<String> {
        let unnumbered = |pointer: &str| pointer.replace(|letter: char| letter.is_ascii_digit(), "");
        let is_meant = |place: &str| place == pointer || self.has_shifted && unnumbered(place) == unnumbered(pointer);
        self.named_places.iter().find(|(place, _)| is_meant(place)).map(|(_, name)| name.clone())
    }

    fn value(&mut self, name: &str, value: &mut Value, role: Role, within: Within) {
        let kind = text_of(&value["kind"]);
        // The items of a SecretList need not name their kind.
        let kind = if text::is_list(value) { kind.strip_suffix("List").unwrap_or(kind) } else { kind };
        let within = match kind {
            "Secret" => Within::Secret,
            "" => within,
            _ => Within::Other,
        };
        let replacement = match (&mut *value, role) {
            (Value::Object(map), _) => return self.map(map, role, within),
            (Value::Array(items), _) => return self.list(items, role, within),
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

    fn map(&mut self, map: &mut Map, role: Role, within: Within) {
        let field = |name| map.get(name).map_or("", text_of);
        // `value` takes its meaning from a JSON Patch's `path`, or from the `name` of a variable or header.
        let steps: Vec<_> = field("path").split('/').skip(1).map(unescape_token).collect();
        let (value_name, value_role) = match (steps.first(), steps.last()) {
            (Some(first), Some(last)) if map.contains_key("op") => {
                (self.name_at(field("path")).unwrap_or_else(|| last.clone()), Role::of_field(first, within))
            }
            _ => (field("name").into(), Role::Ordinary),
        };
        let (entry, entry_name) = match field("path").strip_suffix("/name") {
            Some(entry) => (entry, field("value")),
            None => (self.pointer.as_str(), field("name")),
        };
        if is_credential_name(entry_name) {
            self.named_places.push((format!("{entry}/value"), entry_name.into()));
        }
        self.has_shifted |= matches!(field("op"), "add" | "remove" | "move" | "copy")
            && field("path").ends_with(|letter: char| letter.is_ascii_digit() || letter == '-');
        for (key, value) in map {
            match role {
                Role::Ordinary if key == "value" => self.member(key, &value_name, value, value_role, within),
                Role::Ordinary => self.member(key, key, value, Role::of_field(key, within), within),
                role => self.value(key, value, role, within),
            }
        }
    }

    /// In `args`, a flag names the item after it.
    fn list(&mut self, items: &mut [Value], role: Role, within: Within) {
        let mut flag = String::new();
        for (index, item) in items.iter_mut().enumerate() {
            let is_flag = text_of(item).starts_with("--");
            self.member(&index.to_string(), if is_flag { "" } else { &flag }, item, role, within);
            let names_next = is_flag && !text_of(item).contains('=');
            flag = if names_next { text_of(item).into() } else { String::new() };
        }
    }

    /// A string may hold a whole document.
    fn string(&mut self, text: &str) -> Option<String> {
        let is_document = text.trim_start().starts_with('{') || text.starts_with("W3") || text.contains("kind: Secret");
        if !is_document || self.nesting == MAX_NESTING {
            return self.lines(text, None);
        }
        self.nesting += 1;
        let redacted = self.text(text, Within::Other);
        self.nesting -= 1;
        redacted
    }
}
