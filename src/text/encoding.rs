//! Text to and from the bytes of a file or a URL.

use super::check_size;
use super::lines::line_and_column;
use crate::report::Problem;

/// Reads UTF-8, or the UTF-16 that Windows PowerShell's `>` writes.
pub fn decode_file(bytes: &[u8]) -> Result<String, Problem> {
    // UTF-16 takes at most twice the bytes, after its mark.
    check_size(bytes.len().saturating_sub(2) / 2)?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    check_size(text.len())?;
    match text.split_once('\0') {
        Some((before, _)) => Err(not_text(before)),
        None => Ok(text),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, Problem> {
    match bytes.utf8_chunks().next() {
        Some(chunk) if !chunk.invalid().is_empty() => Err(not_text(chunk.valid())),
        chunk => Ok(chunk.map(|chunk| chunk.valid().into()).unwrap_or_default()),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Problem> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for letter in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(letter.map_err(|_| not_text(&text))?);
    }
    if odd.is_empty() { Ok(text) } else { Err(not_text(&text)) }
}

fn not_text(readable: &str) -> Problem {
    let (line, column) = line_and_column(readable, readable.len());
    Problem::new("The file is not UTF-8 or UTF-16 text from here on. Save it as UTF-8.").at(line, column)
}

/// For any part of a URL, and safe inside quotes or Markdown's brackets.
pub fn percent_encoded(text: &str) -> String {
    let mut encoded = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
            encoded.push(byte.into());
        } else {
            encoded += &format!("%{byte:02X}");
        }
    }
    encoded
}
