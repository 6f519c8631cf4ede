//! Reading one string, number or boolean as its Go type.

use super::Decoder;
use crate::schema::Type;
use crate::server::validation::formats::{Quantity, canonical_time};
use crate::value::Value;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

pub enum Unreadable {
    WrongType,
    /// The right type, but text that does not parse. Holds Go's words.
    Malformed(String),
}

/// The value in the server's spelling, if that may differ.
pub fn read(value: &Value, ty: &Type, decoder: Decoder) -> Result<Option<Value>, Unreadable> {
    let text = match (ty, value) {
        (Type::String | Type::IntOrString, Value::String(_))
        | (Type::Boolean, Value::Bool(_))
        | (Type::Number, Value::Number(_)) => return Ok(None),
        (Type::Int32 | Type::Int64 | Type::IntOrString, Value::Number(_)) => {
            return integer(value, ty, decoder).map(|number| Some(number.into())).ok_or(Unreadable::WrongType);
        }
        (Type::Quantity, _) => quantity(value),
        (Type::Time, Value::String(text)) => canonical_time(text, 0),
        (Type::MicroTime, Value::String(text)) => canonical_time(text, 6),
        (Type::Bytes, Value::String(text)) => base64(text).map_err(|place| {
            let prefix = if decoder == Decoder::Json { "" } else { "error decoding from json: " };
            format!("{prefix}illegal base64 data at input byte {place}")
        }),
        _ => return Err(Unreadable::WrongType),
    };
    text.map(|text| Some(text.into())).map_err(Unreadable::Malformed)
}

/// The converter takes `3.0` for 3, and wraps a number that is too large for its field.
fn integer(value: &Value, ty: &Type, decoder: Decoder) -> Option<i64> {
    let whole = || value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let number = if decoder == Decoder::Json { value.as_i64()? } else { value.as_i64().or_else(whole)? };
    match (ty, decoder) {
        (Type::Int64, _) => Some(number),
        (Type::Int32, Decoder::Converter | Decoder::Applied) => Some((number as i32).into()),
        _ => i32::try_from(number).ok().map(i64::from),
    }
}

fn quantity(value: &Value) -> Result<String, String> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim_matches(' ').into());
    Ok(Quantity::parse(&text)?.canonical())
}

/// Go skips line breaks and forgives stray bits in the last letter. An error is the place of the first wrong byte.
fn base64(text: &str) -> Result<String, usize> {
    const FORGIVING: GeneralPurpose = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
    );
    match FORGIVING.decode(text.replace(['\r', '\n'], "")) {
        Ok(bytes) => Ok(STANDARD.encode(bytes)),
        Err(_) => Err(first_wrong_byte(text)),
    }
}

fn first_wrong_byte(text: &str) -> usize {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/');
    let bytes: Vec<_> = text.bytes().enumerate().filter(|(_, byte)| !matches!(byte, b'\r' | b'\n')).collect();
    let letters = bytes.iter().take_while(|(_, byte)| is_letter(*byte)).count();
    match (letters % 4, bytes.get(letters..).unwrap_or_default()) {
        (loose, []) => text.len().saturating_sub(loose),
        (2, [(_, b'=')]) => text.len(),
        (2, [(_, b'='), (_, b'='), (place, _), ..]) | (3, [(_, b'='), (place, _), ..]) | (_, [(place, _), ..]) => {
            *place
        }
    }
}
