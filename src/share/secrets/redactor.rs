//! Gives each secret its stand-in, and remembers what it has seen.

use super::signs;
use super::vocabulary::Vocabulary;
use crate::text;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::collections::{BTreeMap, BTreeSet, HashMap};

const STAND_IN: &str = "REDACTED-";
/// How [`STAND_IN`] starts in base64.
const ENCODED_STAND_IN: &str = "UkVEQUNURUQt";

/// What a text without a `kind` is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Within {
    Secret,
    Other,
}

#[derive(Clone)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Known {
    pub stand_in: String,
    pub what: String,
}

/// One way to write a secret, and its stand-in written in the same way.
#[derive(Clone)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Spelt {
    pub text: String,
    pub stand_in: String,
    pub what: String,
    /// See [`Vocabulary::is_ordinary`].
    pub is_ordinary: bool,
}

#[derive(Clone, Default)]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Redactor {
    /// By the secret.
    pub known: BTreeMap<String, Known>,
    /// Empty while the secrets are being learnt.
    pub spellings: Vec<Spelt>,
    pub vocabulary: Vocabulary,
    /// Whether the current text is for a shell, where `$NAME` is a variable.
    pub is_in_script: bool,
    /// The texts with variables that stood in the place of a secret.
    pub variable_uses: BTreeSet<String>,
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

pub fn has_stand_in(text: &str) -> bool {
    text.contains(STAND_IN) || text.contains(ENCODED_STAND_IN)
}

fn as_json(stand_in: &str) -> String {
    format!("{{\"{}\":{{}}}}", stand_in.trim_end())
}

fn is_stand_in(text: &str) -> bool {
    let number = text.trim_matches(|letter: char| letter.is_whitespace() || "{}],)\":\\".contains(letter));
    number.strip_prefix(STAND_IN).is_some_and(|number| number.parse::<usize>().is_ok())
}

impl Redactor {
    /// False for what is empty, public, already replaced, or only the name of a variable.
    pub fn is_secret(&self, text: &str) -> bool {
        let is_variable = self.is_in_script && signs::is_variable(text);
        !(text.trim().is_empty() || self.public.contains_key(text.trim_end()) || is_stand_in(text) || is_variable)
    }

    /// It ends in the secret's own white space, since a stray newline is a fault worth showing.
    pub fn stand_in(&mut self, secret: &str, what: String) -> Option<String> {
        if self.is_in_script && secret.contains('$') {
            self.variable_uses.insert(secret.into());
        }
        if !self.is_secret(secret) {
            return None;
        }
        let (body, ending) = secret.split_at(secret.trim_end().len());
        let next = self.numbers.len() + 1;
        let stand_in = format!("{STAND_IN}{}{ending}", self.numbers.entry(body.into()).or_insert(next));
        self.known.entry(secret.into()).or_insert(Known { stand_in: stand_in.clone(), what: what.clone() });
        self.found.push(what);
        Some(stand_in)
    }

    /// For a secret whose stand-in must have a form of its own.
    fn prefer(&mut self, secret: &str, stand_in: String) -> String {
        if let Some(known) = self.known.get_mut(secret) {
            known.stand_in.clone_from(&stand_in);
        }
        stand_in
    }

    /// For a value of a Secret's `stringData`. The API server wants JSON in a registry login.
    pub fn plain_data(&mut self, key: &str, secret: &str) -> Option<String> {
        let stand_in = self.stand_in(secret, format!("Secret data `{}`", text::excerpt(key)))?;
        Some(if key.starts_with(".docker") { self.prefer(secret, as_json(&stand_in)) } else { stand_in })
    }

    /// For a value of a Secret's `data`. It is base64 afterwards if, and only if, it was before.
    pub fn encoded_data(&mut self, key: &str, secret: &str) -> Option<String> {
        match STANDARD.decode(secret.replace(['\n', '\r'], "")).map(String::from_utf8) {
            Ok(Ok(decoded)) => self.plain_data(key, &decoded).map(|stand_in| STANDARD.encode(stand_in)),
            Ok(Err(_)) => self.plain_data(key, secret).map(|stand_in| self.prefer(secret, STANDARD.encode(stand_in))),
            Err(_) => self.plain_data(key, secret),
        }
    }

    /// For a value whose name, such as `password`, gives it away.
    pub fn named(&mut self, name: &str, value: &str) -> Option<String> {
        if self.is_in_script && signs::is_credential_name(name) && value.contains('$') {
            self.variable_uses.insert(value.into());
        }
        if !signs::is_credential_name(name) || signs::is_harmless(value) || value.starts_with(ENCODED_STAND_IN) {
            return None;
        }
        self.stand_in(value, format!("the value of `{}`", text::excerpt(name)))
    }
}
