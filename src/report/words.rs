//! Numbers, names and lists in a sentence.

use std::collections::HashSet;

const MAX_LISTED: usize = 5;
/// A longer list is only counted.
const MAX_FOLDED: usize = 200;
/// Invisible characters. One comes before each item that the page folds away, and the other after the last of them.
pub const FOLDED_ITEM: char = '\u{2063}';
pub const FOLD_END: char = '\u{2064}';

/// "a, b and c", or "a, b, c, d, e and 3 more". In the page those 3 are in the text, for a click to open.
pub fn listing(items: &[String]) -> String {
    match items {
        [] => "nothing".into(),
        [only] => only.clone(),
        [others @ .., last] if others.len() <= MAX_LISTED => format!("{} and {last}", others.join(", ")),
        [others @ .., last] if cfg!(feature = "ui") && items.len() <= MAX_FOLDED => {
            let (shown, folded) = others.split_at(MAX_LISTED);
            let folded: String = folded.iter().map(|item| format!("{FOLDED_ITEM}, {item}")).collect();
            format!("{}{folded}{FOLDED_ITEM} and {last}{FOLD_END}", shown.join(", "))
        }
        _ => format!("{} and {} more", items[..MAX_LISTED].join(", "), digits(items.len() - MAX_LISTED)),
    }
}

/// With each [`listing`] written out, for a text that leaves the page.
#[cfg(any(feature = "ui", test))]
pub fn unfolded(text: &str) -> String {
    text.replace([FOLDED_ITEM, FOLD_END], "")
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
