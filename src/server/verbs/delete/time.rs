//! Timestamps as seconds since 1970, for the arithmetic of grace periods.

use crate::server::validation::formats::canonical_time;

const DAY: i64 = 86_400;
const DAYS_IN_400_YEARS: i64 = 146_097;
/// From 0000-03-01. Counting years from March puts the leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;
const END_OF_YEAR_9999: i64 = 253_402_300_799;

/// Reads an RFC 3339 time.
pub fn seconds(text: &str) -> Option<i64> {
    let utc = canonical_time(text, 0).ok()?;
    let numbers: Vec<i64> = utc.split(['-', 'T', ':', 'Z']).filter_map(|digits| digits.parse().ok()).collect();
    let [year, month, day, hour, minute, second] = numbers[..] else { return None };
    let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
    let days = days_before_year(year) + days_before_month(month) + day - 1 - DAYS_BEFORE_1970;
    Some(days * DAY + hour * 3600 + minute * 60 + second)
}

pub fn text(seconds: i64) -> String {
    let seconds = seconds.min(END_OF_YEAR_9999);
    let (days, clock) = (seconds.div_euclid(DAY) + DAYS_BEFORE_1970, seconds.rem_euclid(DAY));
    let estimate = days * 400 / DAYS_IN_400_YEARS + 1;
    let year = (estimate - 2..=estimate).rfind(|year| days_before_year(*year) <= days).unwrap_or(estimate);
    let day_of_year = days - days_before_year(year);
    let month = (5 * day_of_year + 2) / 153;
    let day = day_of_year - days_before_month(month) + 1;
    let (year, month) = if month < 10 { (year, month + 3) } else { (year + 1, month - 9) };
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}:{:02}Z", clock / 3600, clock / 60 % 60, clock % 60)
}

fn days_before_year(year: i64) -> i64 {
    365 * year + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400)
}

/// March is month 0.
fn days_before_month(month: i64) -> i64 {
    (153 * month + 2) / 5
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
