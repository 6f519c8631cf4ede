//! The ways in which one value is written in manifests and scripts, and where it stands in a text.

use crate::text::percent_encoded;
use crate::value::Value;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Each is given the value without white space at its ends.
pub const PLAIN: [fn(&str) -> String; 6] = [
    |value| value.into(),
    in_json,
    |value| value.replace('\'', "''"),
    |value| value.replace('\'', "'\\''"),
    in_double_quotes,
    percent_encoded,
];

/// Each is given the whole value. `echo` adds a newline before `base64` sees it.
pub const ENCODED: [fn(&str) -> String; 3] = [
    |value| STANDARD.encode(value),
    |value| STANDARD.encode(value.trim_end()),
    |value| STANDARD.encode(format!("{}\n", value.trim_end())),
];

fn in_json(value: &str) -> String {
    let quoted = Value::from(value).to_string();
    quoted.get(1..quoted.len() - 1).unwrap_or_default().into()
}

fn in_double_quotes(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$").replace('`', "\\`")
}

/// Where `value` starts in `text`. One that could be part of a longer word by chance counts only as a whole word.
pub fn occurrences<'a>(text: &'a str, value: &'a str) -> impl Iterator<Item = usize> + 'a {
    let is_mixed = value.contains(char::is_numeric) && value.contains(char::is_alphabetic);
    let is_distinctive = value.len() >= if is_mixed { 6 } else { 16 };
    text.match_indices(value).map(|(start, _)| start).filter(move |start| {
        let (before, rest) = text.split_at(*start);
        let after = rest.get(value.len()..).unwrap_or_default();
        let starts_word = !before.ends_with(char::is_alphanumeric) || before.ends_with("\\n");
        is_distinctive || starts_word && !after.starts_with(char::is_alphanumeric)
    })
}
