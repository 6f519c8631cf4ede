//! Lines and columns. The readers keep byte offsets; only what is shown becomes a line and a column.

use memchr::memchr_iter;

const MAX_EXCERPT_CHARS: usize = 40;

/// Both from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (memchr_iter(b'\n', before.as_bytes()).count() + 1, last_line.chars().count() + 1)
}

/// Each line without its line end, and the offset that it starts at.
pub fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // On short lines, `str::split` takes several times as long.
    let ends = memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, text.get(start..end)?))
    })
}

/// The user's text, cut to a length that fits in a sentence.
pub fn excerpt(text: &str) -> String {
    let shown = |letter: char| if letter == '`' || letter.is_control() { ' ' } else { letter };
    let cut = text.chars().nth(MAX_EXCERPT_CHARS).map(|_| '…');
    text.chars().take(MAX_EXCERPT_CHARS).map(shown).chain(cut).collect()
}
