//! Gives each secret its stand-in, and remembers what it has seen.

use super::signs;
use crate::text;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::collections::HashMap;

const STAND_IN: &str = "REDACTED-";
/// How [`STAND_IN`] starts in base64.
const ENCODED_STAND_IN: &str = "UkVEQUNURUQt";

/// What a text without a `kind` is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Secret,
    Other,
}

#[derive(Default)]
pub struct Redactor {
    pub numbers: HashMap<String, usize>,
    pub public: HashMap<String, usize>,
    /// The JSON Pointer of the value that is being walked, in its own object.
    pub pointer: String,
    /// The pointers of values that only their neighbour gives away, such as that of a variable called `PASSWORD`.
    pub named_places: Vec<(String, String)>,
    /// Whether a JSON Patch has moved a list's items, so that an index no longer tells which is meant.
    pub has_shifted: bool,
    /// What has been replaced in the current text.
    pub found: Vec<String>,
    /// How many strings around the current text were read as documents.
    pub nesting: usize,
}

impl Redactor {
    /// None for what is empty or already replaced.
    pub fn stand_in(&mut self, secret: &str, what: String) -> Option<String> {
        if secret.trim().is_empty()
            || self.public.contains_key(secret)
            || secret.trim_start_matches(['{', '"']).starts_with(STAND_IN)
        {
            return None;
        }
        self.found.push(what);
        let next = self.numbers.len() + 1;
        Some(format!("{STAND_IN}{}", self.numbers.entry(secret.into()).or_insert(next)))
    }

    /// For a value of a Secret's `stringData`. The API server wants JSON in a registry login.
    pub fn plain_data(&mut self, key: &str, secret: &str) -> Option<String> {
        let stand_in = self.stand_in(secret, format!("Secret data `{}`", text::excerpt(key)))?;
        Some(if key.starts_with(".docker") { format!("{{\"{stand_in}\":{{}}}}") } else { stand_in })
    }

    /// For a value of a Secret's `data`. It is base64 afterwards if, and only if, it was before.
    pub fn encoded_data(&mut self, key: &str, secret: &str) -> Option<String> {
        match STANDARD.decode(secret.replace(['\n', '\r'], "")) {
            Ok(bytes) => {
                let decoded = String::from_utf8(bytes).unwrap_or_else(|_| secret.into());
                self.plain_data(key, &decoded).map(|stand_in| STANDARD.encode(stand_in))
            }
            Err(_) => self.plain_data(key, secret),
        }
    }

    /// For a value whose name, such as `password`, gives it away.
    pub fn named(&mut self, name: &str, value: &str) -> Option<String> {
        if !signs::is_credential_name(name) || signs::is_harmless(value) || value.starts_with(ENCODED_STAND_IN) {
            return None;
        }
        self.stand_in(value, format!("the value of `{}`", text::excerpt(name)))
    }
}
