//! Finds a Secret's data and values that look like credentials in a link's texts, and replaces them.
//!
//! A text that can be read is walked as values. Every text is then searched line by line too, which covers
//! comments, files inside strings, and a paste that does not parse.

mod commands;
mod edits;
mod lines;
mod redactor;
mod signs;
mod unread;
mod values;

use super::Params;
use crate::text;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use redactor::{Redactor, Within};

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
        let mut redacted = params.clone();
        let mut secrets = Vec::new();
        for objects_turn in [true, false] {
            redacted = redacted.rewritten(&mut |name, text| {
                if ["document", "original", "objects"].contains(&name) != objects_turn {
                    return None;
                }
                let redacted = self.text(text, within);
                secrets.extend(self.found.drain(..).map(|what| Secret { param: name.into(), what }));
                redacted
            });
        }
        secrets.dedup();
        (redacted, secrets)
    }

    /// None if the text holds no secret.
    fn text(&mut self, text: &str, within: Within) -> Option<String> {
        if let Some(patch) = webhook_patch(text.trim()) {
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
            let may_have_missed = !reading.notes.is_empty();
            return (None, may_have_missed.then_some(within));
        }
        let rewritten = match reading.documents.as_slice() {
            [only] if text.trim().starts_with(['{', '[']) && !text.trim().contains('\n') => {
                format!("{only}{}", if text.ends_with('\n') { "\n" } else { "" })
            }
            documents => text::write_all(documents, reading.format).unwrap_or_default(),
        };
        (Some(rewritten), None)
    }
}

/// A webhook gives its JSON Patch in base64, where `[{` starts with `W3`.
fn webhook_patch(text: &str) -> Option<String> {
    if !text.starts_with("W3") {
        return None;
    }
    String::from_utf8(STANDARD.decode(text).ok()?).ok()
}

#[cfg(test)]
mod tests;
