//! The names that a link's objects go by. A Secret often holds one, such as `postgres` for a user, and to replace that
//! everywhere would break the link and hide nothing.

use super::spelling::occurrences;
use crate::share::Params;
use crate::text;
use crate::value::{Value, entries_of, items_of};
use std::collections::BTreeSet;

const NAMING_FIELDS: [&str; 5] = ["apiVersion", "kind", "name", "namespace", "image"];
const COMMAND_WORDS: [&str; 9] =
    ["kubectl", "create", "apply", "patch", "delete", "secret", "generic", "default", "yaml"];
/// Shorter texts, and shorter numbers, are in any manifest by chance.
const MIN_LETTERS: usize = 4;
const MIN_DIGITS: usize = 6;

#[derive(Clone, Default)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn add_texts(&mut self, params: &Params) {
        for name in ["document", "original", "modified", "objects", "patch", "a", "b"] {
            for document in text::read_value(params.text(name)).iter().flat_map(|reading| &reading.documents) {
                self.add(document);
            }
        }
    }

    pub fn add(&mut self, value: &Value) {
        for item in items_of(value) {
            self.add(item);
        }
        for (key, member) in entries_of(value) {
            self.0.insert(key.clone());
            match (key.as_str(), member) {
                ("data" | "stringData", _) => self.0.extend(entries_of(member).map(|(key, _)| key.clone())),
                (key, Value::String(name)) if NAMING_FIELDS.contains(&key) => {
                    self.0.extend([name.clone(), name.to_lowercase()]);
                }
                _ => self.add(member),
            }
        }
    }

    /// Whether the text is likely to stand in the link for other reasons than being a secret.
    pub fn is_ordinary(&self, text: &str) -> bool {
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit());
        text.len() < if is_number { MIN_DIGITS } else { MIN_LETTERS }
            || matches!(text, "true" | "false" | "null")
            || COMMAND_WORDS.contains(&text)
            || self.0.iter().any(|name| name.len() >= text.len() && occurrences(name, text).next().is_some())
    }

    /// For one line of a file, such as `apiVersion: v1` in a kubeconfig.
    pub fn is_ordinary_line(&self, line: &str) -> bool {
        line.starts_with("-----") || line.split([' ', ':', '=']).all(|word| self.is_ordinary(word))
    }
}
