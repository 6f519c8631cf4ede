//! A CronJob's schedule.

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
const DESCRIPTORS: [&str; 7] = ["@yearly", "@annually", "@monthly", "@weekly", "@daily", "@midnight", "@hourly"];

pub fn schedule(text: &str) -> Vec<String> {
    check_schedule(text).err().into_iter().collect()
}

fn check_schedule(text: &str) -> Result<(), String> {
    let has_zone = text.starts_with("TZ=") || text.starts_with("CRON_TZ=");
    let text = match text.split_once(' ') {
        Some((_, rest)) if has_zone => rest.trim(),
        _ => text,
    };
    if let Some(duration) = text.strip_prefix("@every ") {
        return super::duration(duration)
            .map(drop)
            .map_err(|cause| format!("failed to parse duration {text}: time: {cause}"));
    }
    if text.starts_with('@') {
        return if DESCRIPTORS.contains(&text) { Ok(()) } else { Err(format!("unrecognized descriptor: {text}")) };
    }
    let fields: Vec<_> = text.split_whitespace().collect();
    if fields.len() != COLUMNS.len() {
        return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
    }
    fields.iter().zip(&COLUMNS).try_for_each(|(field, column)| {
        field.split(',').filter(|range| !range.is_empty()).try_for_each(|range| column.check_range(range))
    })
}

impl Column {
    fn check_range(&self, text: &str) -> Result<(), String> {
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
            () => return Ok(()),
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
