//! A Secret's data in a text that does not parse, found by indentation and braces. It errs towards hiding.

use super::edits::Edits;
use super::redactor::{Redactor, Within};
use super::signs::is_credential_name;
use crate::text::lines_at;

/// Whether the line holds `kind: Secret`, however it is quoted, or patches a Secret.
pub fn says_secret(line: &str) -> bool {
    line.contains("patch secret")
        || line.split("kind").skip(1).any(|rest| {
            let value = rest.trim_start_matches(['"', '\'', '\\']).strip_prefix(':').unwrap_or_default();
            value
                .trim_start_matches([' ', '"', '\'', '\\'])
                .split(|letter: char| !letter.is_alphabetic())
                .next()
                .is_some_and(|kind| kind == "Secret" || kind == "SecretList")
        })
}

impl Redactor {
    /// Every value under `data` and `stringData`, and each `value` whose name or path tells.
    pub(super) fn unread_data(&mut self, text: &str, within: Within) -> Option<String> {
        let mut edits = Edits::of(text);
        let is_secret = within == Within::Secret || text.lines().any(says_secret);
        let is_data = |key: &str| key == "stringData" || is_secret && key == "data";
        // The indentation of the `data:` line, while its block lasts.
        let mut block = None;
        // The depth of the braces under `data:`.
        let mut braces = 0usize;
        let mut value_is_secret = false;
        for (start, line) in lines_at(text).filter(|(_, line)| !line.trim().is_empty()) {
            let indent = line.len() - line.trim_start().len();
            block = block.filter(|outer| indent > *outer || line.starts_with('\t'));
            let has_brace = line.contains('{');
            let has_block_sign = line.trim_end_matches(['-', '+', ' ', '\r']).ends_with(['|', '>']);
            let mut key = "";
            for piece in pieces(line) {
                let range = start + piece.start..start + piece.start + piece.text.len();
                if piece.is_key {
                    key = piece.text;
                    let opens_block = is_data(key) && !has_brace || is_credential_name(key) && has_block_sign;
                    if opens_block && block.is_none() {
                        block = Some(indent);
                    }
                } else if piece.text == "{" {
                    braces += usize::from(braces > 0 || is_data(key));
                } else if piece.text == "}" {
                    braces = braces.saturating_sub(1);
                } else if block.is_some() || braces > 0 || key == "value" && value_is_secret {
                    edits.replace(range, self.encoded_data(if key.is_empty() { "data" } else { key }, piece.text));
                } else if matches!(key, "name" | "path") {
                    let root = piece.text.split('/').nth(1).unwrap_or_default();
                    value_is_secret = is_data(root) || is_credential_name(piece.text);
                }
            }
        }
        edits.finish()
    }
}

/// A key, a value or a brace on a line of YAML or JSON.
struct Piece<'a> {
    start: usize,
    text: &'a str,
    is_key: bool,
}

fn pieces(line: &str) -> impl Iterator<Item = Piece<'_>> {
    let is_quote = |letter: char| "\"'\\“”‘’".contains(letter);
    let mut next = 0;
    line.split_inclusive([':', ',', '{', '}']).flat_map(move |part| {
        let start = next;
        next = start + part.len();
        let body = part
            .trim_start_matches(|letter: char| letter.is_whitespace() || is_quote(letter) || "-[|>".contains(letter));
        let text = body
            .trim_end_matches(|letter: char| letter.is_whitespace() || is_quote(letter) || ":,{}]".contains(letter));
        let is_key = part.ends_with(':');
        let word = Piece { start: start + part.len() - body.len(), text, is_key };
        let brace = ["{", "}"].into_iter().find(|brace| part.ends_with(brace));
        let brace = brace.map(|text| Piece { start: next - 1, text, is_key: false });
        Some(word).filter(|word| !word.text.is_empty()).into_iter().chain(brace)
    })
}
