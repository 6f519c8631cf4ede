//! Finds a Secret's data and values that look like credentials in a link's texts, and replaces them.
//!
//! A text that can be read is walked as values. Every text is then searched line by line too, which covers
//! comments, files inside strings, and a paste that does not parse.

mod commands;
mod lines;
mod signs;
mod unread;
mod values;

use super::Params;
use crate::text;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::collections::HashMap;

const STAND_IN: &str = "REDACTED-";

/// Where a secret is. It never holds the secret itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Secret {
    /// The link's parameter: `document`, `patch`, `command`.
    pub param: String,
    /// For a sentence: "Secret data `tls.key`", "a private key".
    pub what: String,
}

/// What the texts of `public` hold is no secret.
pub fn find_secrets(params: &Params, public: &Params) -> Vec<Secret> {
    Redactor::knowing(public).run(params).1
}

/// Equal secrets get equal stand-ins and others do not, so a patch still changes what it changed.
pub fn redact(params: &Params, public: &Params) -> Params {
    Redactor::knowing(public).run(params).0
}

/// What a text without a `kind` is part of.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Secret,
    Other,
}

#[derive(Default)]
struct Redactor {
    numbers: HashMap<String, usize>,
    public: HashMap<String, usize>,
    /// The JSON Pointer of the value that is being walked, in its own object.
    pointer: String,
    /// The pointers of values that only their neighbour gives away, such as that of a variable called `PASSWORD`.
    named_places: Vec<(String, String)>,
    /// Whether a JSON Patch has moved a list's items, so that an index no longer tells which is meant.
    has_shifted: bool,
    /// What has been replaced in the current text.
    found: Vec<String>,
    /// How many strings around the current text were read as documents.
    nesting: usize,
}

impl Redactor {
    fn knowing(public: &Params) -> Self {
        let mut redactor = Self::default();
        redactor.run(public);
        Self { public: redactor.numbers, ..Self::default() }
    }

    fn run(&mut self, params: &Params) -> (Params, Vec<Secret>) {
        let has_secret = params.text("kind") == "Secret"
            || params.0.iter().any(|(_, text)| text.lines().any(unread::says_secret))
            || ["document", "original"].iter().any(|name| values::is_part_of_secret(params.text(name)));
        let within = if has_secret { Within::Secret } else { Within::Other };
        // A patch is read by the objects that it is for, so those come first.
        let (mut redacted, mut secrets) = (params.clone(), Vec::new());
        for objects_turn in [true, false] {
            redacted = redacted.rewritten(&mut |name, text| {
                let is_due = ["document", "original", "objects"].contains(&name) == objects_turn;
                let redacted = is_due.then(|| self.text(text, within))?;
                secrets.extend(self.found.drain(..).map(|what| Secret { param: name.into(), what }));
                redacted
            });
        }
        secrets.dedup();
        (redacted, secrets)
    }

    /// None if the text holds no secret.
    fn text(&mut self, text: &str, within: Within) -> Option<String> {
        // A webhook gives its JSON Patch in base64.
        if let Some(patch) =
            text.trim().starts_with("W3").then(|| String::from_utf8(STANDARD.decode(text.trim()).ok()?).ok()).flatten()
        {
            return self.text(&patch, within).map(|redacted| STANDARD.encode(redacted));
        }
        let (changed, unread) = match self.commands(text) {
            Some(changed) => (changed, None),
            None => self.documents(text, within),
        };
        self.lines(changed.as_deref().unwrap_or(text), unread).or(changed)
    }

    /// Also gives `within` back if reading may have missed part of the text.
    fn documents(&mut self, text: &str, within: Within) -> (Option<String>, Option<Within>) {
        let Ok(mut reading) = text::read_outputs(text).or_else(|_| text::read_value(text)) else {
            return (None, Some(within));
        };
        let before = self.found.len();
        for document in reading.documents.iter_mut().filter(|document| !document.is_string()) {
            self.document(document, within);
        }
        if self.found.len() == before {
            return (None, Some(within).filter(|_| !reading.notes.is_empty()));
        }
        let rewritten = match reading.documents.as_slice() {
            [only] if text.trim().starts_with(['{', '[']) && !text.trim().contains('\n') => {
                format!("{only}{}", if text.ends_with('\n') { "\n" } else { "" })
            }
            documents => text::write_all(documents, reading.format).unwrap_or_default(),
        };
        (Some(rewritten), None)
    }

    /// None for what is empty or already replaced.
    fn stand_in(&mut self, secret: &str, what: String) -> Option<String> {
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
    fn plain_data(&mut self, key: &str, secret: &str) -> Option<String> {
        let stand_in = self.stand_in(secret, format!("Secret data `{}`", text::excerpt(key)))?;
        Some(if key.starts_with(".docker") { format!("{{\"{stand_in}\":{{}}}}") } else { stand_in })
    }

    /// For a value of a Secret's `data`. It is base64 afterwards if, and only if, it was before.
    fn encoded_data(&mut self, key: &str, secret: &str) -> Option<String> {
        match STANDARD.decode(secret.replace(['\n', '\r'], "")) {
            Ok(bytes) => {
                let decoded = String::from_utf8(bytes).unwrap_or_else(|_| secret.into());
                self.plain_data(key, &decoded).map(|stand_in| STANDARD.encode(stand_in))
            }
            Err(_) => self.plain_data(key, secret),
        }
    }

    /// For a value whose name, such as `password`, gives it away.
    fn named(&mut self, name: &str, value: &str) -> Option<String> {
        if !signs::is_credential_name(name) || signs::is_harmless(value) || value.starts_with(ENCODED_STAND_IN) {
            return None;
        }
        self.stand_in(value, format!("the value of `{}`", text::excerpt(name)))
    }
}

/// How [`STAND_IN`] starts in base64.
const ENCODED_STAND_IN: &str = "UkVEQUNURUQt";

/// A text with some of its ranges replaced, from left to right.
struct Edits<'a> {
    original: &'a str,
    edited: Option<String>,
    /// How much of the original has been dealt with.
    done: usize,
}

impl<'a> Edits<'a> {
    fn of(original: &'a str) -> Self {
        Self { original, edited: None, done: 0 }
    }

    fn replace(&mut self, range: std::ops::Range<usize>, replacement: Option<String>) {
        if let (Some(kept), Some(replacement)) = (self.original.get(self.done..range.start), replacement) {
            self.edited.get_or_insert_default().extend([kept, &replacement]);
            self.done = range.end;
        }
    }

    fn finish(self) -> Option<String> {
        Some(self.edited? + self.original.get(self.done..).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests;
