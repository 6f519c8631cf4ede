//! Values, places and lists in a sentence.

use crate::patch::{Place, Turn};
use crate::report::code;
use crate::value::{Value, type_name};

const MAX_SHOWN_LETTERS: usize = 60;

/// A value in a few words, without quotes.
pub fn plain(value: &Value) -> String {
    let text = match value.as_str() {
        Some(text) if !text.is_empty() => text.into(),
        _ => value.to_string(),
    };
    cut(text, MAX_SHOWN_LETTERS)
}

fn cut(text: String, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// A value as code.
pub fn shown(value: &Value) -> String {
    code(&plain(value))
}

/// As [`shown`], with room for a map or a list, which is written without quotes.
pub fn brief(value: &Value) -> String {
    if !value.is_object() && !value.is_array() {
        return shown(value);
    }
    code(&cut(in_flow_style(value), 2 * MAX_SHOWN_LETTERS))
}

fn in_flow_style(value: &Value) -> String {
    let joined = |parts: &mut dyn Iterator<Item = String>| parts.take(MAX_SHOWN_LETTERS).collect::<Vec<_>>().join(", ");
    match value {
        Value::Array(items) => format!("[{}]", joined(&mut items.iter().map(in_flow_style))),
        Value::Object(map) => {
            format!("{{{}}}", joined(&mut map.iter().map(|(key, member)| format!("{key}: {}", in_flow_style(member)))))
        }
        Value::String(text) if text.is_empty() => "''".into(),
        _ => value.to_string().replace('"', ""),
    }
}

/// "the number `7`", "a map".
pub fn typed(value: &Value) -> String {
    match value {
        Value::Null | Value::Array(_) | Value::Object(_) => type_name(value).into(),
        _ => format!("{} {}", type_name(value).replacen('a', "the", 1), shown(value)),
    }
}

pub fn is_or_are(items: &[String]) -> &'static str {
    if items.len() == 1 { "is" } else { "are" }
}

/// `containers[app].image`
pub fn describe_turns(turns: &[Turn]) -> String {
    let turn = |turn: &Turn| match turn {
        Turn::Key(key) => format!(".{key}"),
        Turn::Entry { value, .. } => format!("[{}]", plain(value)),
        Turn::Index(index) => format!("[{index}]"),
    };
    let text: String = turns.iter().map(turn).collect();
    text.strip_prefix('.').unwrap_or(&text).into()
}

pub fn describe_place(place: &Place) -> String {
    if place.0.is_empty() { "the whole document".into() } else { code(&describe_turns(&place.0)) }
}

/// The end of a place, from its innermost list or from the map that holds it.
pub fn short_place(place: &Place) -> String {
    let start = match place.0.iter().rposition(|turn| !matches!(turn, Turn::Key(_))) {
        Some(innermost_item) => innermost_item.saturating_sub(1),
        None => place.0.len().saturating_sub(2),
    };
    describe_turns(&place.0[start..])
}

/// Without its digits, so that it reads the same for every index.
pub fn blurred(text: &str) -> String {
    text.replace(|letter: char| letter.is_ascii_digit(), "")
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let squashed = |text: &str| text.replace(['-', '_'], "").to_ascii_lowercase();
    let slips = match word.len() {
        0..2 | 128.. => return None,
        2..9 => 1,
        _ => 2,
    };
    let stem = blurred(word);
    let letters = squashed(word);
    // Numbered names, such as `disk1` and `disk2`, differ on purpose.
    let plausible = |other: &&str| other.len() < 128 && blurred(other) != stem;
    let distance = |other| (strsim::osa_distance(&letters, &squashed(other)), other);
    let (distance, best) = candidates.into_iter().filter(plausible).map(distance).min()?;
    let keeps_half = distance <= word.len().max(best.len()) / 2;
    (distance <= slips && keeps_half).then_some(best)
}

/// As [`nearest`], for a new name that may well be meant: one slip at most, and not the usual pairs of names.
pub fn near_miss<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let family = |name: &str| {
        let name = name.to_ascii_lowercase().replace("https", "http");
        name.split(['-', '_', '.']).filter(|part| part.len() > 1).collect::<Vec<_>>().join("-")
    };
    let is_slip = |other: &&str| {
        other.eq_ignore_ascii_case(word) || (strsim::osa_distance(word, other) == 1 && family(word) != family(other))
    };
    nearest(word, candidates).filter(is_slip)
}
