//! Spans of time, in nanoseconds.

use crate::value::go_quote;

const SECOND: i64 = 1_000_000_000;
/// Each unit with its names. Go knows the first six, by their first name; a word may go on after the last.
const UNITS: [(i64, &str); 8] = [
    (1, "ns nano"),
    (1000, "us µs micro"),
    (1_000_000, "ms milli"),
    (SECOND, "s sec"),
    (60 * SECOND, "m min"),
    (3600 * SECOND, "h hr hour"),
    (86_400 * SECOND, "d day"),
    (604_800 * SECOND, "w wk week"),
];

/// A Go duration, such as `1h30m`, or Go's complaint.
pub fn duration(text: &str) -> Result<i64, String> {
    let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
    let invalid = || format!("invalid duration {}", go_quote(text));
    let mut rest = text.strip_prefix(['+', '-']).unwrap_or(text);
    let mut total = 0i64;
    if rest == "0" {
        return Ok(0);
    }
    loop {
        let (number, after) = rest.split_at(rest.find(|letter| !is_numeric(letter)).unwrap_or(rest.len()));
        let (unit, after) = after.split_at(after.find(is_numeric).unwrap_or(after.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        if matches!(number, "" | ".") {
            return Err(invalid());
        }
        let amount: i128 = format!("0{whole}{fraction:0<9.9}").parse().map_err(|_| invalid())?;
        let size =
            match UNITS[..6].iter().find(|(_, names)| names.split(' ').next() == Some(&unit.replace(['µ', 'μ'], "u")))
            {
                Some((size, _)) => *size,
                None if unit.is_empty() => return Err(format!("missing unit in duration {}", go_quote(text))),
                None => return Err(format!("unknown unit {} in duration {}", go_quote(unit), go_quote(text))),
            };
        let part = i64::try_from(amount.saturating_mul(size.into()) / i128::from(SECOND)).ok();
        (total, rest) = (part.and_then(|part| total.checked_add(part)).ok_or_else(invalid)?, after);
        if rest.is_empty() {
            return Ok(if text.starts_with('-') { -total } else { total });
        }
    }
}

/// A schema's `format: duration`, which also takes any text that holds something like `3 days`.
pub fn lenient_duration(text: &str) -> Option<i64> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut total = duration(text).ok();
    let mut rest = text;
    if total.is_some() {
        return total;
    }
    while let Some(start) = rest.find(is_digit) {
        let after = rest[start..].trim_start_matches(is_digit);
        let count: i64 = rest[start..rest.len() - after.len()].parse().ok()?;
        let word = after
            .trim_start()
            .split(|letter: char| !letter.is_ascii_alphabetic() && letter != 'µ')
            .next()?
            .to_ascii_lowercase();
        let is_named = |names: &str| {
            names.split(' ').any(|name| name == word) || names.rsplit(' ').take(1).any(|name| word.starts_with(name))
        };
        if let Some((size, _)) = UNITS.iter().find(|(_, names)| is_named(names)) {
            total = Some(total.unwrap_or(0).wrapping_add(count.wrapping_mul(*size)));
        }
        rest = after;
    }
    total
}

/// As Go prints it: `14s`, `2m0s`, `1h0m30s`.
pub fn duration_text(nanoseconds: i64) -> String {
    let minutes = nanoseconds / (60 * SECOND);
    let milliseconds = nanoseconds % (60 * SECOND) / 1_000_000;
    let seconds = milliseconds as f64 / 1000.0;
    match minutes {
        0 if nanoseconds < SECOND => format!("{milliseconds}ms"),
        0 => format!("{seconds}s"),
        1..60 => format!("{minutes}m{seconds}s"),
        _ => format!("{}h{}m{seconds}s", minutes / 60, minutes % 60),
    }
}
