//! Go's regular expressions, on `regex-lite`. Both match in linear time, and differ in a few spellings.

use super::cache::Compiled;
use super::cost;
use super::results::cannot_run;
use cel::ExecutionError;
use regex_lite::{Regex, RegexBuilder};

/// The work of a match grows with the compiled size, which shows only in the smallest limit that it fits.
const SIZE_LIMITS: [usize; 4] = [1 << 11, 1 << 14, 1 << 17, 1 << 20];
/// The ASCII members of the Unicode classes, of which `regex-lite` has none.
const ASCII_MEMBERS: [(&str, &str); 12] = [
    ("L", "A-Za-z"),
    ("Lu", "A-Z"),
    ("Ll", "a-z"),
    ("N", "0-9"),
    ("Nd", "0-9"),
    ("Z", r"\x20"),
    ("Zs", r"\x20"),
    ("P", r##"!-#%-*,-/:;?@\[-\]_{}"##),
    ("S", r"$+<=>\^`|\~"),
    ("C", r"\x00-\x1f\x7f"),
    ("M", r"\x{300}"),
    ("Han", r"\x{4e00}"),
];

/// Go's `\s` lacks the vertical tab.
const SPACES: &str = r"\t\n\f\r\x20";

struct Pattern {
    regex: Regex,
    size: usize,
    is_for_ascii: bool,
}

/// Gives `search` the compiled pattern, if it can be run on `text`.
pub fn with<T>(source: &str, text: &str, search: impl FnOnce(&Regex) -> T) -> Result<T, ExecutionError> {
    thread_local!(static PATTERNS: Compiled<Result<Pattern, String>> = Compiled::new());
    cost::charge(1)?;
    match &*PATTERNS.with(|patterns| patterns.get(source, compile)) {
        Err(reason) => Err(cannot_run(reason)),
        Ok(pattern) if pattern.is_for_ascii && !text.is_ascii() => {
            Err(cannot_run("kubedry knows Unicode classes only for ASCII text"))
        }
        Ok(pattern) => {
            cost::charge((text.len() / 8).saturating_mul(pattern.size >> 10)).map(|()| search(&pattern.regex))
        }
    }
}

fn compile(source: &str) -> Result<Pattern, String> {
    let (respelt, is_for_ascii) = respell(source);
    let mut complaint = String::new();
    for size in SIZE_LIMITS {
        // A rule may make up a new pattern on every turn of a loop. An overrun ends it at its next step.
        cost::charge(source.len() + size / 256).ok();
        match RegexBuilder::new(&respelt).size_limit(size).build() {
            Ok(regex) => return Ok(Pattern { regex, size, is_for_ascii }),
            Err(error) => complaint = error.to_string(),
        }
    }
    Err(format!("kubedry cannot compile the expression: {complaint}"))
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    ClassStart,
    /// In a class, after a character that may begin a range.
    AfterMember,
    RangeEnd,
    Class,
}

/// Writes out as a code point whatever Go takes literally and `regex-lite` does not. Tells also whether Unicode
/// classes were cut down to ASCII.
fn respell(source: &str) -> (String, bool) {
    let mut out = String::new();
    let mut rest = source;
    let mut place = Place::Outside;
    let mut is_for_ascii = false;
    let ignores_case = source.starts_with("(?i)") || source.starts_with("^(?i)");
    let literal = |sign: char| format!("\\x{{{:x}}}", u32::from(sign));
    while let Some(first) = rest.chars().next() {
        let second = rest.chars().nth(1).unwrap_or(' ');
        let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
        let in_class = place != Place::Outside;
        let (member, set) = match place {
            Place::Outside => (place, place),
            Place::RangeEnd => (Place::Class, Place::Class),
            _ => (Place::AfterMember, Place::Class),
        };
        let (length, text, next) = match (first, second) {
            ('\\', 'p' | 'P') => {
                let length = if rest[2..].starts_with('{') { through("}") } else { 3 };
                let name = rest.get(2..length).unwrap_or_default().trim_matches(['{', '}']);
                let members = ASCII_MEMBERS.iter().find(|(known, _)| *known == name).map(|(_, members)| *members);
                is_for_ascii = true;
                match (members, second, in_class) {
                    (Some(members), 'p', true) => (length, Some(members.into()), set),
                    (Some(members), 'p', false) => (length, Some(format!("[{members}]")), set),
                    (Some(members), _, false) => (length, Some(format!("[^{members}]")), set),
                    _ => (2, None, set),
                }
            }
            ('\\', 'x') if rest[2..].starts_with('{') => (through("}"), None, member),
            ('\\', 'x') if rest.get(..4).is_some() => (4, None, member),
            ('\\', 's') => (2, Some(if in_class { SPACES.into() } else { format!("[{SPACES}]") }), set),
            ('\\', 'S') if !in_class => (2, Some(format!("[^{SPACES}]")), set),
            ('\\', 'd' | 'D' | 'S' | 'w' | 'W') => (2, None, set),
            ('\\', sign) if rest.len() > 1 => {
                (1 + sign.len_utf8(), sign.is_ascii_punctuation().then(|| literal(sign)), member)
            }
            ('[', ':') if in_class && rest.contains(":]") => (through(":]"), None, set),
            ('[', _) if !in_class => (if second == '^' { 2 } else { 1 }, None, Place::ClassStart),
            (']', _) if place != Place::ClassStart => (1, None, Place::Outside),
            ('-', _) if place == Place::AfterMember && second != ']' => (1, None, Place::RangeEnd),
            ('[' | ']' | '-' | '&' | '~', _) => (1, Some(literal(first)), member),
            ('{', _) if !in_class && !starts_with_count(&rest[1..]) => (1, Some(literal(first)), member),
            // The library ignores the case of ASCII letters only.
            _ if ignores_case && !first.is_ascii() && !in_class => {
                (first.len_utf8(), Some(in_both_cases(first)), member)
            }
            _ => (first.len_utf8(), None, member),
        };
        out += text.as_deref().unwrap_or(&rest[..length]);
        (rest, place) = (&rest[length..], next);
    }
    (out, is_for_ascii)
}

fn in_both_cases(letter: char) -> String {
    format!("(?:{}|{})", letter.to_lowercase(), letter.to_uppercase())
}

/// Go takes a number with a leading zero for plain text.
fn starts_with_count(text: &str) -> bool {
    let is_count = |digits: &str| digits.parse::<u64>().is_ok_and(|count| count.to_string() == digits);
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ',');
    let counts = &text[..text.len() - rest.len()];
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    rest.starts_with('}') && is_count(least) && (most.is_empty() || is_count(most))
}
