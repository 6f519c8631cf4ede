//! Amounts such as `500m` and `1.5Gi`.

use crate::value::Value;

const UNIT: i128 = 1_000_000_000;
const MILLI: i128 = UNIT / 1000;
const DECIMAL_SUFFIXES: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const MALFORMED: &str = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";

#[derive(Clone, Debug)]
pub struct Quantity {
    /// The amount in billionths. It saturates, far above anything that a machine has.
    pub nanos: i128,
    notation: Notation,
    /// The server keeps the user's spelling where a quick test takes it for canonical, as it does `1.500`.
    spelling: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    pub fn of(value: &Value) -> Option<Self> {
        Self::parse(value.as_str()?).ok()
    }

    /// The amount of a value that may be absent.
    pub fn nanos_of(value: &Value) -> i128 {
        Self::of(value).map_or(0, |quantity| quantity.nanos)
    }

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (whole, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text));
        let (fraction, suffix) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let power = suffix.trim_start_matches(|letter| "eEinumkKMGTP".contains(letter));
        if text.is_empty() || !split_digits(power.strip_prefix(['+', '-']).unwrap_or(power)).1.is_empty() {
            return Err(MALFORMED);
        }
        let (notation, exponent) = read_suffix(suffix).ok_or("unable to parse quantity's suffix")?;
        let whole = Some(whole.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0");
        let digits = format!("{whole}{fraction}");
        let places = fraction.len() as i64;
        let (size, looks_canonical) = if notation == Notation::Binary {
            let size = scaled(&digits, 1 << exponent, -places).min(i128::from(i64::MAX) * UNIT);
            let is_short = digits.len() as i64 + exponent * 3 / 10 < 15;
            (size, places == 0 && is_short && whole.parse::<i64>().is_ok_and(|number| number % 8 != 0))
        } else {
            let scale = exponent - places;
            let is_plain = digits.len() <= 18 && !digits.ends_with("000") && whole != "0";
            (scaled(&digits, 1, scale), is_plain && scale >= -9 && scale % 3 == 0)
        };
        let spelling = (looks_canonical || size == i128::MAX).then(|| text.into());
        Ok(Self { nanos: if text.starts_with('-') { -size } else { size }, notation, spelling })
    }

    /// Rounded away from zero to a thousandth, as amounts of resources are.
    pub fn rounded_to_milli(self) -> Self {
        if self.nanos % MILLI == 0 || self.nanos.abs() == i128::MAX {
            return self;
        }
        Self { nanos: (self.nanos / MILLI + self.nanos.signum()).saturating_mul(MILLI), spelling: None, ..self }
    }

    pub fn plus(self, other: &Self) -> Self {
        let notation = if self.nanos == 0 { other.notation } else { self.notation };
        Self { nanos: self.nanos.saturating_add(other.nanos), notation, spelling: None }
    }

    pub fn whole(number: i64) -> Self {
        Self { nanos: i128::from(number) * UNIT, notation: Notation::Decimal, spelling: None }
    }

    pub fn times(&self, factor: i64) -> Self {
        Self { nanos: self.nanos.saturating_mul(factor.into()), notation: self.notation, spelling: None }
    }

    pub fn is_whole(&self) -> bool {
        self.nanos % UNIT == 0
    }

    pub fn canonical(&self) -> String {
        if let Some(spelling) = &self.spelling {
            return spelling.clone();
        }
        if self.nanos == 0 {
            return "0".into();
        }
        if self.notation == Notation::Binary && self.is_whole() && self.nanos.unsigned_abs() >= 1024 * UNIT as u128 {
            let (number, steps) = factor_out(self.nanos / UNIT, 1024);
            return format!("{number}{}", BINARY_SUFFIXES.get(steps).unwrap_or(&""));
        }
        match (factor_out(self.nanos, 1000), self.notation) {
            ((number, steps), Notation::Exponent) if steps != 3 => format!("{number}e{}", steps as i64 * 3 - 9),
            ((number, steps), _) => format!("{number}{}", DECIMAL_SUFFIXES.get(steps).unwrap_or(&"")),
        }
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The exponent is of two for a binary suffix, otherwise of ten.
fn read_suffix(suffix: &str) -> Option<(Notation, i64)> {
    let place = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|place| place as i64);
    let power = || suffix.strip_prefix(['e', 'E'])?.parse::<i64>().ok();
    (place(&DECIMAL_SUFFIXES).map(|place| (Notation::Decimal, place * 3 - 9)))
        .or_else(|| place(&BINARY_SUFFIXES).map(|place| (Notation::Binary, place * 10)))
        .or_else(|| power().map(|power| (Notation::Exponent, i64::from(power as i32))))
}

/// `digits` × `factor` × 10^`scale` in billionths, rounded up.
fn scaled(digits: &str, factor: i128, scale: i64) -> i128 {
    let digits = digits.trim_start_matches('0');
    let (kept, cut) = digits.split_at(digits.len().min(if factor == 1 { 36 } else { 19 }));
    let number = kept.parse::<i128>().unwrap_or(0) + i128::from(cut.bytes().any(|digit| digit != b'0'));
    let shift = scale + 9 + cut.len() as i64;
    let power = 10i128.saturating_pow(shift.unsigned_abs().min(64) as u32);
    let number = number.saturating_mul(factor);
    if shift >= 0 { number.saturating_mul(power) } else { number / power + i128::from(number % power != 0) }
}

/// Divides a number other than zero by `base` as often as that leaves no remainder.
fn factor_out(mut number: i128, base: i128) -> (i128, usize) {
    let mut steps = 0;
    while number % base == 0 {
        number /= base;
        steps += 1;
    }
    (number, steps)
}
