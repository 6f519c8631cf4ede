//! The calendar: RFC 3339 times, which the server stores in UTC, and seconds since 1970.

use crate::value::go_quote;

/// Go's layout, in pieces. A piece of digits stands for a number of that width.
const LAYOUT: [&str; 11] = ["2006", "-", "01", "-", "02", "T", "15", ":", "04", ":", "05"];
const ZONE: &str = "Z07:00";
const MICROSECONDS: &str = ".000000";
const DAY: i64 = 86_400;
const DAYS_IN_400_YEARS: i64 = 146_097;
/// From 0000-03-01. Counting years from March puts the leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;
const END_OF_YEAR_9999: i64 = 253_402_300_799;

/// The time as the server writes it, with `decimals` (0 or 6) digits after the seconds, or Go's complaint.
pub fn canonical_time(written: &str, decimals: usize) -> Result<String, String> {
    let (seconds, fraction) = read(written, decimals)?;
    Ok(if decimals == 0 { text(seconds) } else { text(seconds).replace('Z', &format!("{fraction}Z")) })
}

pub fn seconds(text: &str) -> Option<i64> {
    read(text, 0).ok().map(|(seconds, _)| seconds)
}

pub fn nanoseconds(text: &str) -> Option<i128> {
    let (seconds, fraction) = read(text, 0).ok()?;
    Some(
        i128::from(seconds) * 1_000_000_000
            + format!("{:0<9.9}", fraction.trim_start_matches('.')).parse::<i128>().ok()?,
    )
}

pub fn text(seconds: i64) -> String {
    let [year, month, day, hour, minute, second] = parts(seconds);
    format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}Z")
}

/// From the year down to the second.
pub fn parts(seconds: i64) -> [i64; 6] {
    let seconds = seconds.min(END_OF_YEAR_9999);
    let days = seconds.div_euclid(DAY) + DAYS_BEFORE_1970;
    let clock = seconds.rem_euclid(DAY);
    let estimate = days * 400 / DAYS_IN_400_YEARS + 1;
    let year = (estimate - 2..=estimate).rfind(|year| days_before(*year, 3) <= days).unwrap_or(estimate);
    let month = (5 * (days - days_before(year, 3)) + 2) / 153 + 3;
    let (year, month) = if month <= 12 { (year, month) } else { (year + 1, month - 12) };
    [year, month, days - days_before(year, month) + 1, clock / 3600, clock / 60 % 60, clock % 60]
}

/// The seconds since 1970, and the fraction as it was written.
fn read(text: &str, decimals: usize) -> Result<(i64, &str), String> {
    let fraction_layout = if decimals == 0 { "" } else { MICROSECONDS };
    let unreadable = |rest: &str, piece: &str| {
        let layout = format!("{}{fraction_layout}{ZONE}", LAYOUT.concat());
        format!("parsing time {} as \"{layout}\": cannot parse {} as \"{piece}\"", go_quote(text), go_quote(rest))
    };
    let mut numbers = Vec::new();
    let mut rest = text;
    for piece in LAYOUT {
        let (found, after) = rest.split_at_checked(piece.len()).ok_or_else(|| unreadable(rest, piece))?;
        match number(found) {
            Some(value) if piece.len() > 1 => numbers.push(value),
            _ if found == piece => {}
            _ => return Err(unreadable(rest, piece)),
        }
        rest = after;
    }
    let zone = rest.strip_prefix('.').map_or(rest, |digits| digits.trim_start_matches(|c: char| c.is_ascii_digit()));
    let fraction = rest.strip_suffix(zone).unwrap_or_default();
    if decimals > 0 && fraction.len() != fraction_layout.len() {
        return Err(unreadable(rest, fraction_layout));
    }
    let offset = minutes_east(zone).ok_or_else(|| unreadable(zone, ZONE))?;
    let [year, month, day, hour, minute, second] = numbers[..] else { return Err(unreadable(text, LAYOUT[0])) };
    let ranges = [
        ("month", (1..=12).contains(&month)),
        ("hour", hour < 24),
        ("minute", minute < 60),
        ("second", second < 60),
        ("day", (1..=days_before(year, month + 1) - days_before(year, month)).contains(&day)),
    ];
    if let Some((unit, _)) = ranges.iter().find(|(_, fits)| !fits) {
        return Err(format!("parsing time {}: {unit} out of range", go_quote(text)));
    }
    let days = days_before(year, month) + day - 1 - DAYS_BEFORE_1970;
    Ok((days * DAY + hour * 3600 + (minute - offset) * 60 + second, fraction))
}

fn number(digits: &str) -> Option<i64> {
    if digits.bytes().all(|digit| digit.is_ascii_digit()) { digits.parse().ok() } else { None }
}

fn minutes_east(zone: &str) -> Option<i64> {
    if zone == "Z" {
        return Some(0);
    }
    let (hours, minutes) = zone.strip_prefix(['+', '-']).filter(|clock| clock.len() == 5)?.split_once(':')?;
    let size = number(hours).filter(|hours| *hours <= 24)? * 60 + number(minutes).filter(|minutes| *minutes <= 60)?;
    Some(if zone.starts_with('-') { -size } else { size })
}

/// From 0000-03-01 to the first of the month.
fn days_before(year: i64, month: i64) -> i64 {
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    365 * year + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + (153 * month + 2) / 5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn converts_both_ways() {
        let known = [
            ("1970-01-01T00:00:00Z", 0),
            ("2000-02-29T23:59:59Z", 951_868_799),
            ("2100-03-01T00:00:00Z", 4_107_542_400),
        ];
        for (written, count) in known {
            assert_eq!((seconds(written), text(count).as_str()), (Some(count), written));
        }
        for count in (0..5_000_000_000).step_by(7_654_321) {
            assert_eq!(seconds(&text(count)), Some(count));
        }
        assert_eq!(seconds("1970-01-01T01:00:00+01:00"), Some(0));
        assert_eq!(seconds("yesterday"), None);
    }
}
