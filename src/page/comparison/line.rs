//! What changed within one line.

/// Of a long line, so many bytes are drawn on each side of its change, and at each end of the change itself.
const KEPT_BYTES: usize = 140;

/// `text` in three parts, of which the middle one is not in `other`. It is empty if the lines have little in common.
pub fn changed_part<'t>(text: &'t str, other: &str) -> [&'t str; 3] {
    let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
    };
    let prefix = shared(&mut text.chars().zip(other.chars()));
    let end = text.len() - shared(&mut text[prefix..].chars().rev().zip(other[prefix..].chars().rev()));
    if !text[..prefix].contains(':') && prefix < KEPT_BYTES {
        return [text, "", ""];
    }
    // The rest of the word is marked too, unless it is as long as Base64 is.
    let word = |letters: &mut dyn Iterator<Item = char>| {
        let bytes: usize = letters.take_while(|letter| letter.is_alphanumeric()).map(char::len_utf8).sum();
        if bytes < KEPT_BYTES / 2 { bytes } else { 0 }
    };
    let (start, end) = (prefix - word(&mut text[..prefix].chars().rev()), end + word(&mut text[end..].chars()));
    [&text[..start], &text[start..end], &text[end..]]
}

/// A part of a line by its two ends, if it is too long to draw whole. A change next to it stays in view.
pub fn cut_around_change(part: &str) -> Option<(&str, &str)> {
    let boundary = |from: usize| (from..part.len()).find(|&at| part.is_char_boundary(at));
    let (head, tail) = (boundary(KEPT_BYTES)?, boundary(part.len().checked_sub(KEPT_BYTES)?)?);
    (head + KEPT_BYTES < tail).then(|| (&part[..head], &part[tail..]))
}
