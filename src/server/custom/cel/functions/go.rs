//! Where Go reads or writes a value otherwise than Rust does, an argument passes through one of these on its way to
//! the library's function.

use super::call::{double, list, string};
use crate::server::custom::cel::results::{Evaluated, error, items_of, text_of};
use crate::value::go_quote;
use cel::common::functions::Function;
use cel::common::types::{CelDouble, Kind};
use cel::common::value::{CowVal, Val};

pub const ADAPTERS: &[(&str, Function)] =
    &[("@for_string", for_string), ("@for_uint", for_uint), ("@for_double", for_double), ("@for_format", for_format)];

pub fn go_adapter(function: &str) -> Option<&'static str> {
    ADAPTERS.iter().map(|(name, _)| *name).find(|name| name.strip_prefix("@for_") == Some(function))
}

fn for_string<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let value = arguments.swap_remove(0);
    let text = value.downcast_ref::<CelDouble>().and_then(|number| with_exponent(*number.inner()));
    Ok(text.map_or(value, |text| CowVal::Owned(string(text))))
}

/// Go's `%g`, if that has an exponent: `1e+06`.
fn with_exponent(number: f64) -> Option<String> {
    let scientific = format!("{number:e}");
    let (digits, exponent) = scientific.split_once('e')?;
    let exponent: i32 = exponent.parse().ok()?;
    (!(-4..6).contains(&exponent)).then(|| format!("{digits}e{exponent:+03}"))
}

fn for_uint<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let value = arguments.swap_remove(0);
    if text_of(value.as_ref()).is_some_and(|text| text.starts_with('+')) {
        return Err(error("type conversion error from 'string' to 'uint'"));
    }
    Ok(value)
}

fn for_double<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let value = arguments.swap_remove(0);
    let text = text_of(value.as_ref()).unwrap_or_default();
    let has_digits = text.contains(|letter: char| letter.is_ascii_digit());
    if has_digits && text.parse().is_ok_and(f64::is_infinite) {
        return Err(error("type conversion error from 'string' to 'double'"));
    }
    let number = hexadecimal(text);
    Ok(number.map_or(value, |number| CowVal::Owned(double(number))))
}

/// `0x1.8p4`
fn hexadecimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.strip_prefix("0x")?.split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u64::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    Some(mantissa as f64 * (exponent.parse::<f64>().ok()? - 4.0 * fraction.len() as f64).exp2())
}

/// The texts in a list that is formatted stand in quotes.
fn for_format<'b, 'v>(mut arguments: Vec<CowVal<'b, 'v>>) -> Evaluated<'b, 'v> {
    let values = arguments.swap_remove(0);
    if values.get_type().kind() != Kind::List {
        return Ok(values);
    }
    let adapted: Vec<_> = items_of(values.as_ref()).into_iter().map(with_quoted_items).collect();
    Ok(CowVal::Owned(list(adapted.into_iter())))
}

fn with_quoted_items<'v>(value: &(dyn Val + 'v)) -> Box<dyn Val + 'v> {
    if value.get_type().kind() != Kind::List {
        return value.clone_as_boxed();
    }
    let mut items: Vec<Box<dyn Val + 'v>> = Vec::new();
    for item in items_of(value) {
        items.push(match text_of(item) {
            Some(text) => string(go_quote(text)),
            None => with_quoted_items(item),
        });
    }
    list(items.into_iter())
}
