//! Which type the text of a scalar has, by go-yaml's rules.

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

#[derive(Clone, PartialEq)]
pub enum Scalar {
    /// The text itself.
    Text,
    /// What a `!!binary` scalar encodes.
    Decoded(String),
    Null,
    Boolean(bool),
    Integer(i64),
    /// Above the signed 64-bit range.
    Large(u64),
    Float(f64),
}

pub fn reads_as_string(text: &str) -> bool {
    matches!(plain(text), Scalar::Text)
}

/// For a scalar without quotes or a tag.
pub fn plain(text: &str) -> Scalar {
    match text.as_bytes() {
        [b'0'..=b'9' | b'+' | b'-' | b'.', ..] => number(text).unwrap_or(Scalar::Text),
        [_, _, _, _, _, _, ..] => Scalar::Text,
        b"" | b"~" | b"null" | b"Null" | b"NULL" => Scalar::Null,
        b"true" | b"True" | b"TRUE" | b"y" | b"Y" | b"yes" | b"Yes" | b"YES" | b"on" | b"On" | b"ON" => {
            Scalar::Boolean(true)
        }
        b"false" | b"False" | b"FALSE" | b"n" | b"N" | b"no" | b"No" | b"NO" | b"off" | b"Off" | b"OFF" => {
            Scalar::Boolean(false)
        }
        _ => Scalar::Text,
    }
}

fn number(text: &str) -> Option<Scalar> {
    match text {
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Some(Scalar::Float(f64::INFINITY)),
        "-.inf" | "-.Inf" | "-.INF" => Some(Scalar::Float(f64::NEG_INFINITY)),
        ".nan" | ".NaN" | ".NAN" => Some(Scalar::Float(f64::NAN)),
        _ if !text.contains('_') => integer(text).or_else(|| float(text)),
        _ if text.starts_with('.') && !underscores_part_digits(text) => None,
        _ => {
            let digits = text.replace('_', "");
            integer(&digits).or_else(|| float(&digits))
        }
    }
}

fn underscores_part_digits(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut neighbours = text.split('_').zip(text.split('_').skip(1));
    neighbours.all(|(before, after)| before.ends_with(is_digit) && after.starts_with(is_digit))
}

/// Go's integer literals: `0x1F`, `0b11`, `0o17`, and octal with a leading zero.
fn integer(text: &str) -> Option<Scalar> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (radix, digits) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, unsigned.get(2..)?),
        [b'0', b'o' | b'O', ..] => (8, unsigned.get(2..)?),
        [b'0', b'b' | b'B', ..] => (2, unsigned.get(2..)?),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    if digits.starts_with(['+', '-']) {
        // go-yaml tries once more after `0b`, where a sign then passes.
        return i64::from_str_radix(text.strip_prefix("0b")?, 2).ok().map(Scalar::Integer);
    }
    let size = u64::from_str_radix(digits, radix).ok()?;
    let signed = if text.starts_with('-') { 0i64.checked_sub_unsigned(size) } else { size.try_into().ok() };
    signed.map(Scalar::Integer).or((unsigned == text).then_some(Scalar::Large(size)))
}

fn float(text: &str) -> Option<Scalar> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).map(Scalar::Float)
}

/// `int` for `!!int` and for its long form.
pub fn standard_tag(tag: &str) -> Option<&str> {
    tag.strip_prefix("!!").or_else(|| tag.strip_prefix("!<tag:yaml.org,2002:")?.strip_suffix('>'))
}

/// None if the text is not of the tag's type. A tag that go-yaml does not know makes a string.
pub fn tagged(tag: &str, text: &str) -> Option<Scalar> {
    match (standard_tag(tag).unwrap_or_default(), plain(text)) {
        ("binary", _) => binary(text),
        ("float", Scalar::Integer(number)) => Some(Scalar::Float(number as f64)),
        ("null", scalar @ Scalar::Null)
        | ("bool", scalar @ Scalar::Boolean(_))
        | ("int", scalar @ (Scalar::Integer(_) | Scalar::Large(_)))
        | ("float", scalar @ Scalar::Float(_)) => Some(scalar),
        ("timestamp", _) if starts_with_date(text) => Some(Scalar::Text),
        ("null" | "bool" | "int" | "float" | "timestamp", _) => None,
        _ => Some(Scalar::Text),
    }
}

fn binary(text: &str) -> Option<Scalar> {
    const AS_GO: GeneralPurposeConfig = GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, AS_GO).decode(text.replace('\n', "")).ok()?;
    let mut decoded = String::new();
    for chunk in bytes.utf8_chunks() {
        decoded.push_str(chunk.valid());
        decoded.extend(chunk.invalid().iter().map(|_| char::REPLACEMENT_CHARACTER));
    }
    Some(Scalar::Decoded(decoded))
}

fn starts_with_date(text: &str) -> bool {
    let date = text.split(['T', 't', ' ']).next().unwrap_or_default();
    let mut parts = date.split('-').map(|part| part.parse::<u16>().ok());
    matches!([(); 4].map(|()| parts.next()), [Some(Some(1000..)), Some(Some(1..=12)), Some(Some(1..=31)), None])
}

/// A number as a key: Go's `%g` of the nearest 32-bit float.
pub fn float_key(number: f64) -> String {
    let number = number as f32;
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => number.to_string(),
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => scientific.to_ascii_lowercase().replace("inf", ".inf").replace("nan", ".nan"),
    }
}
