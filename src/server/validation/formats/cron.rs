//! A CronJob's schedule.

use super::time;
use crate::value::go_quote;

struct Column {
    low: i64,
    high: i64,
    /// Words for the numbers from `low` on.
    words: &'static str,
}

const COLUMNS: [Column; 5] = [
    Column { low: 0, high: 59, words: "" },
    Column { low: 0, high: 23, words: "" },
    Column { low: 1, high: 31, words: "" },
    Column { low: 1, high: 12, words: "jan feb mar apr may jun jul aug sep oct nov dec" },
    Column { low: 0, high: 6, words: "sun mon tue wed thu fri sat" },
];
const DESCRIPTORS: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];
const DAY: i64 = 86_400;
/// A schedule for the 29th of February may rest that long.
const LONGEST_PAUSE: i64 = 8 * 366 * DAY;
/// Marks a field that is `*`, in the set of its numbers.
const ANY: u64 = 1 << 63;

enum Schedule {
    /// In nanoseconds.
    Every(i64),
    /// For each column, a bit for each of its numbers.
    Fields(Vec<u64>),
}

pub fn schedule(text: &str) -> Vec<String> {
    read(text).err().into_iter().collect()
}

/// The latest time after `since`, and up to `now`, at which a schedule in UTC is due.
pub fn last_due(text: &str, since: i64, now: i64) -> Option<i64> {
    let fields = match read(text).ok()? {
        Schedule::Fields(fields) => fields,
        Schedule::Every(nanoseconds) => {
            let period = (nanoseconds / 1_000_000_000).max(1);
            return Some(now - (now - since) % period).filter(|time| *time > since && *time <= now);
        }
    };
    let has = |column: usize, number: i64| fields[column] >> number & 1 == 1;
    let mut time = now - now.rem_euclid(60);
    while time > since.max(now - LONGEST_PAUSE) {
        let [_, month, day, hour, minute, _] = time::parts(time);
        // 1 January 1970 was a Thursday.
        let days = [has(2, day), has(4, (time.div_euclid(DAY) + 4).rem_euclid(7))];
        let needs_both = (fields[2] | fields[4]) & ANY != 0;
        if !has(3, month) || days == [false, false] || (needs_both && days != [true, true]) {
            time -= time.rem_euclid(DAY);
        } else if has(1, hour) && has(0, minute) {
            return Some(time);
        }
        time -= 60;
    }
    None
}

fn read(text: &str) -> Result<Schedule, String> {
    let has_zone = text.starts_with("TZ=") || text.starts_with("CRON_TZ=");
    let text = match text.split_once(' ') {
        Some((_, rest)) if has_zone => rest.trim(),
        _ => text,
    };
    if let Some(duration) = text.strip_prefix("@every ") {
        return super::duration(duration)
            .map(Schedule::Every)
            .map_err(|cause| format!("failed to parse duration {text}: time: {cause}"));
    }
    if text.starts_with('@') {
        let known = DESCRIPTORS.iter().find(|(descriptor, _)| *descriptor == text);
        return read(known.ok_or_else(|| format!("unrecognized descriptor: {text}"))?.1);
    }
    let fields: Vec<_> = text.split_whitespace().collect();
    if fields.len() != COLUMNS.len() {
        return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
    }
    let numbers = fields.iter().zip(&COLUMNS).map(|(field, column)| {
        let mut ranges = field.split(',').filter(|range| !range.is_empty());
        ranges.try_fold(0, |numbers, range| column.numbers_in(range).map(|more| numbers | more))
    });
    numbers.collect::<Result<_, _>>().map(Schedule::Fields)
}

impl Column {
    fn numbers_in(&self, text: &str) -> Result<u64, String> {
        let Self { low, high, .. } = *self;
        let mut parts = text.split('/');
        let bounds: Vec<_> = parts.next().unwrap_or_default().split('-').collect();
        let steps: Vec<_> = parts.collect();
        let (start, end) = match bounds[..] {
            ["*" | "?", ..] => (low, high),
            [only] => self.number(only).map(|start| (start, if steps.is_empty() { start } else { high }))?,
            [start, end] => (self.number(start)?, self.number(end)?),
            _ => return Err(format!("too many hyphens: {text}")),
        };
        let step = match steps[..] {
            [] => 1,
            [step] => whole_number(step)?,
            _ => return Err(format!("too many slashes: {text}")),
        };
        let complaint = match () {
            () if start < low => format!("beginning of range ({start}) below minimum ({low})"),
            () if end > high => format!("end of range ({end}) above maximum ({high})"),
            () if start > end => format!("beginning of range ({start}) beyond end of range ({end})"),
            () if step == 0 => "step of range should be a positive number".into(),
            () => {
                let any = if step == 1 && matches!(bounds[0], "*" | "?") { ANY } else { 0 };
                return Ok((start..=end)
                    .filter(|number| (number - start) % step == 0)
                    .fold(any, |all, number| all | 1 << number));
            }
        };
        Err(format!("{complaint}: {text}"))
    }

    fn number(&self, text: &str) -> Result<i64, String> {
        match self.words.split_whitespace().position(|word| word.eq_ignore_ascii_case(text)) {
            Some(place) => Ok(self.low + place as i64),
            None => whole_number(text),
        }
    }
}

fn whole_number(text: &str) -> Result<i64, String> {
    match text.parse() {
        Ok(number) if number < 0 => Err(format!("negative number ({number}) not allowed: {text}")),
        Ok(number) => Ok(number),
        Err(_) => {
            Err(format!("failed to parse int from {text}: strconv.Atoi: parsing {}: invalid syntax", go_quote(text)))
        }
    }
}
