//! Numbers, names and lists in a sentence.

use std::collections::HashSet;

const MAX_LISTED: usize = 5;

/// "a, b and c", or "a, b, c, d, e and 3 more".
pub fn listing(items: &[String]) -> String {
    match items {
        [] => "nothing".into(),
        [only] => only.clone(),
        _ if items.len() > MAX_LISTED + 1 => {
            format!("{} and {} more", items[..MAX_LISTED].join(", "), digits(items.len() - MAX_LISTED))
        }
        [others @ .., last] => format!("{} and {last}", others.join(", ")),
    }
}

/// "1 item", "3 items".
pub fn count(number: usize, noun: &str) -> String {
    count_of(number, noun, &format!("{noun}s"))
}

/// "1 entry", "3 entries".
pub fn count_of(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", digits(number), if number == 1 { one } else { many })
}

/// In backticks, which mark code in a message.
pub fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'"))
}

/// "1,200".
pub fn digits(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", digits(number / 1000), number % 1000) }
}

/// The texts without their repeats, in order.
pub fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}
