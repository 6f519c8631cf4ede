//! Notes on unquoted scalars that kubectl reads otherwise than their author likely meant.

use super::resolve::Scalar;
use crate::text::builder::float_text;
use crate::text::diagnosis::note_template;
use crate::text::lines::{excerpt, lines_at};
use crate::text::notes::Notes;

pub fn note(notes: &mut Notes, offset: usize, source: &str, scalar: &Scalar) {
    let reading = match scalar {
        Scalar::Text => {
            if !is_ascii_word(source.as_bytes()) || source == "..." {
                note_oddity(notes, offset, source);
            }
            return;
        }
        // `true` and `false` in any case are longer than the words that surprise.
        Scalar::Boolean(truth) if source.len() < "true".len() => format!("the boolean {truth}"),
        Scalar::Integer(number) if !is_decimal(source) => {
            let is_octal =
                source.trim_start_matches(['+', '-']).starts_with('0') && !source.contains(['x', 'X', 'b', 'B']);
            format!("{}the number {number}", if is_octal && number.unsigned_abs() > 7 { "octal, " } else { "" })
        }
        Scalar::Large(number) => format!("the rounded number {}", float_text(*number as f64)),
        Scalar::Float(number) if !source.starts_with('.') && float_text(*number) != source => {
            format!("the number {}", float_text(*number))
        }
        _ => return,
    };
    notes.add(offset, "read-otherwise", || {
        format!("`{}` is read as {reading}. Put it in quotes to keep it as text.", excerpt(source))
    });
}

/// `source` is a list item with a string in it, from its `-` on.
pub fn note_swallowed_item(notes: &mut Notes, offset: usize, source: &str) {
    let is_plain = !source.trim_start_matches(['-', ' ', '\n']).starts_with(['"', '\'', '|', '>', '&', '!', '#']);
    if let Some((start, _)) = lines_at(source).skip(1).find(|(_, line)| is_plain && line.trim_start().starts_with("- "))
    {
        notes.add(offset + start, "yaml-syntax", || {
            "This `- ` is indented too far, so it continues the text of the item above.".into()
        });
    }
}

fn is_decimal(source: &str) -> bool {
    let digits = source.strip_prefix('-').unwrap_or(source);
    source == "0" || !digits.starts_with('0') && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Something in a string that was probably not meant as text.
fn note_oddity(notes: &mut Notes, offset: usize, text: &str) {
    let follows_a_key = |(before, _): (&str, &str)| !before.is_empty() && before.is_ascii() && !before.contains(' ');
    let (rule, cause) = if text.contains(['\u{a0}', '\u{202f}']) {
        ("lookalike-character", "A no-break space is not white space to YAML, so it became")
    } else if text.starts_with('\u{3000}') || text.ends_with('\u{3000}') || text.contains(":\u{3000}") {
        ("lookalike-character", "A full-width space (U+3000) neither indents nor separates, so it became")
    } else if text.split_once('：').is_some_and(follows_a_key) {
        ("lookalike-character", "A full-width colon is not `:`, so it became")
    } else if text.contains(['\u{200b}', '\u{2060}', '\u{feff}']) {
        ("lookalike-character", "An invisible character became")
    } else if text.starts_with(['“', '”', '‘', '’', '„', '″', '＂', '＇']) {
        ("lookalike-character", "Curly quotes do not quote, so they became")
    } else if text.starts_with(['–', '－']) {
        ("lookalike-character", "A long dash is not `-`, so it became")
    } else if text.starts_with(['｛', '［']) || text.contains('，') && text.replace('，', "").is_ascii() {
        ("lookalike-character", "Full-width brackets and commas mean nothing to YAML, so they became")
    } else if matches!(text, "..." | "…") || text.ends_with(" ...") {
        ("yaml-syntax", "The dots that stand for left-out lines became")
    } else if text.starts_with("// ") || text.contains(" // ") || text.contains(" /* ") {
        ("yaml-syntax", "Only `#` starts a comment, so this comment became")
    } else {
        return note_template(notes, offset, text);
    };
    notes.add(offset, rule, || format!("{cause} part of the text `{}`.", excerpt(text)));
}

/// Nearly every scalar is one, so this loop is kept bare.
fn is_ascii_word(mut bytes: &[u8]) -> bool {
    while let [b'!'..=b'z', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes.is_empty()
}
