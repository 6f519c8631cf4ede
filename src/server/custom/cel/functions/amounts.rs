//! Quantities and semantic versions.

use super::call::Argument::{self, Bool, Int, Special as Typed, Text};
use super::call::{Returned, boolean, double, integer, no_overload};
use super::lists::compare;
use crate::server::custom::cel::results::error;
use crate::server::custom::cel::semver::Semver;
use crate::server::custom::cel::special::Special;
use crate::server::validation::formats::Quantity;
use cel::common::value::CowVal;

const UNIT: i128 = 1_000_000_000;

pub fn call<'v>(name: &str, arguments: &[Argument<'_, 'v>], values: &[CowVal<'_, 'v>]) -> Returned<'v> {
    let version = |text| Semver::parse(text, matches!(arguments.last(), Some(Bool(true))));
    let order = || compare(values[0].as_ref(), values[1].as_ref());
    Ok(match (name, arguments) {
        ("isQuantity", [Text(text)]) => boolean(Quantity::parse(text).is_ok()),
        ("quantity", [Text(text)]) => {
            let quantity = Quantity::parse(text).map_err(error)?;
            Box::new(Special::Quantity(quantity.nanos, is_written_whole(text)))
        }
        ("isSemver", [Text(text), ..]) => boolean(version(text).is_some()),
        ("semver", [Text(text), ..]) => {
            Box::new(Special::Semver(version(text).ok_or_else(|| error("No Major.Minor.Patch elements found"))?))
        }
        ("major" | "minor" | "patch", [Typed(Special::Semver(version))]) => {
            integer(version.numbers[usize::from(name != "major") + usize::from(name == "patch")] as i64)
        }
        ("compareTo", [Typed(_), Typed(_)]) => integer(order()? as i64),
        ("isGreaterThan", [Typed(_), Typed(_)]) => boolean(order()?.is_gt()),
        ("isLessThan", [Typed(_), Typed(_)]) => boolean(order()?.is_lt()),
        (_, [Typed(Special::Quantity(nanos, is_whole)), rest @ ..]) => {
            let whole = if *is_whole { i64::try_from(nanos / UNIT).ok() } else { None };
            let plus = |more: i128, stays_whole: bool| {
                let sum = if name == "add" { nanos.saturating_add(more) } else { nanos.saturating_sub(more) };
                Box::new(Special::Quantity(sum, *is_whole && stays_whole))
            };
            match (name, rest) {
                ("sign", []) => integer(nanos.signum() as i64),
                ("isInteger", []) => boolean(whole.is_some()),
                ("asInteger", []) => integer(whole.ok_or_else(|| error("cannot convert value to integer"))?),
                ("asApproximateFloat", []) => double(*nanos as f64 / UNIT as f64),
                ("add" | "sub", [Int(more)]) => plus(i128::from(*more) * UNIT, true),
                ("add" | "sub", [Typed(Special::Quantity(more, is_whole))]) => plus(*more, *is_whole),
                _ => return no_overload(name),
            }
        }
        _ => return no_overload(name),
    })
}

/// The server goes by the place of the last digit: `1.5k` is an integer to it, and `1000m`, `2.0` and `1.5Gi` are not.
fn is_written_whole(text: &str) -> bool {
    let last_place = text.replace(|letter: char| letter.is_ascii_digit(), "0");
    let digits = text.find(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(text.len());
    let smallest_step = format!("{}1{}", &last_place[..digits.saturating_sub(1)], &text[digits..]);
    !(text.contains('.') && text.ends_with('i')) && Quantity::parse(&smallest_step).is_ok_and(|step| step.is_whole())
}
