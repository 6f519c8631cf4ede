//! RFC 3339 times, which the server stores in UTC.

use crate::value::go_quote;

/// Go's layout, in pieces. A piece of digits stands for a number of that width.
const LAYOUT: [&str; 11] = ["2006", "-", "01", "-", "02", "T", "15", ":", "04", ":", "05"];
const ZONE: &str = "Z07:00";
const MICROSECONDS: &str = ".000000";

/// The time as the server writes it, with `decimals` (0 or 6) digits after the seconds, or Go's complaint.
pub fn canonical_time(text: &str, decimals: usize) -> Result<String, String> {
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
    let fraction = rest.strip_suffix(zone).filter(|_| decimals > 0).unwrap_or_default();
    if fraction.len() != fraction_layout.len() {
        return Err(unreadable(rest, fraction_layout));
    }
    let offset = minutes_east(zone).ok_or_else(|| unreadable(zone, ZONE))?;
    let [year, month, day, hour, minute, second] = numbers[..] else { return Err(unreadable(text, LAYOUT[0])) };
    let ranges = [
        ("month", (1..=12).contains(&month)),
        ("hour", hour < 24),
        ("minute", minute < 60),
        ("second", second < 60),
        ("day", (1..=days_in(year, month)).contains(&day)),
    ];
    if let Some((unit, _)) = ranges.iter().find(|(_, fits)| !fits) {
        return Err(format!("parsing time {}: {unit} out of range", go_quote(text)));
    }
    let minutes = hour * 60 + minute - offset;
    let (year, month, day) = carried(year, month, day + minutes.div_euclid(1440));
    let (hour, minute) = (minutes.rem_euclid(1440) / 60, minutes.rem_euclid(60));
    Ok(format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}Z"))
}

fn number(digits: &str) -> Option<i32> {
    digits.parse().ok().filter(|_| digits.bytes().all(|digit| digit.is_ascii_digit()))
}

fn minutes_east(zone: &str) -> Option<i32> {
    if zone == "Z" {
        return Some(0);
    }
    let (hours, minutes) = zone.strip_prefix(['+', '-']).filter(|clock| clock.len() == 5)?.split_once(':')?;
    let size = number(hours).filter(|hours| *hours <= 24)? * 60 + number(minutes).filter(|minutes| *minutes <= 60)?;
    Some(if zone.starts_with('-') { -size } else { size })
}

fn days_in(year: i32, month: i32) -> i32 {
    match month {
        2 => 28 + i32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// Carries a day that lies just outside its month into the next or the previous one.
fn carried(year: i32, month: i32, day: i32) -> (i32, i32, i32) {
    match month {
        1 if day < 1 => (year - 1, 12, day + 31),
        _ if day < 1 => (year, month - 1, day + days_in(year, month - 1)),
        _ if day <= days_in(year, month) => (year, month, day),
        12 => (year + 1, 1, day - 31),
        _ => (year, month + 1, day - days_in(year, month)),
    }
}
