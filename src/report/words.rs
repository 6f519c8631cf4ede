//! Numbers, names and lists in a sentence.

const MAX_LISTED: usize = 5;

/// "a, b and c", or "a, b, c, d, e and 3 more".
pub fn listing(items: &[String]) -> String {
    match items {
        [] => "nothing".into(),
        [only] => only.clone(),
        _ if items.len() > MAX_LISTED + 1 => {
            format!("{} and {} more", items[..MAX_LISTED].join(", "), items.len() - MAX_LISTED)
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
    format!("{number} {}", if number == 1 { one } else { many })
}

/// In backticks, which mark code in a message.
pub fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'"))
}
