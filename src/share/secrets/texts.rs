//! Secrets in one text. One that can be read is walked as values. Every text is then searched line by line too, which
//! covers comments, files inside strings, and a paste that does not parse.

use super::redactor::{Redactor, Within};
use crate::share::parameters::holds_text;
use crate::{kubectl, text};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub fn is_script(name: &str, text: &str) -> bool {
    matches!(name, "command" | "unsent") || matches!(name, "patch" | "pasted" | "document") && kubectl::is_command(text)
}

impl Redactor {
    /// The value of a link's parameter. None if it holds no secret.
    pub(super) fn parameter(&mut self, name: &str, text: &str, within: Within) -> Option<String> {
        if !holds_text(name) {
            return None;
        }
        self.is_in_script = is_script(name, text);
        let hidden = self.hide_known(text);
        self.text(hidden.as_deref().unwrap_or(text), within).or(hidden)
    }

    /// None if the text holds no secret.
    pub(super) fn text(&mut self, text: &str, within: Within) -> Option<String> {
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
