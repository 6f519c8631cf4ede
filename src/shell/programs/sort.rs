//! `sort`

use super::process::{Process, lines_of};
use crate::shell::interrupt::Run;
use crate::value::sort_by;
use std::cmp::Ordering;

/// A value of `-k`, such as `2` or `3,3nr`.
struct Key {
    /// From 0.
    first_field: usize,
    last_field: Option<usize>,
    /// Among `bfnr`.
    letters: String,
}

const ORDERS: &str = "bfnr";

pub fn sort(process: &mut Process) -> Run<u8> {
    let long = [("reverse", 'r'), ("numeric-sort", 'n'), ("unique", 'u'), ("key", 'k')];
    let options = process.options("bfnrsu", "kt", &long)?;
    let letters: String = ORDERS.chars().filter(|letter| options.has(*letter)).collect();
    let keys: Option<Vec<Key>> = options.values('k').iter().map(|text| Key::read(text, &letters)).collect();
    let mut keys = keys.ok_or_else(|| process.not_modelled())?;
    if keys.is_empty() {
        keys.push(Key { first_field: 0, last_field: None, letters });
    }
    let separator = options.value('t').and_then(|text| text.chars().next());
    let by_keys = |first: &str, second: &str| {
        let mut orders = keys.iter().map(|key| key.compare(key.text(first, separator), key.text(second, separator)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    let keeps_ties = options.has('s') || options.has('u');
    let is_reversed = options.has('r');

    let mut texts = Vec::new();
    for operand in if options.operands.is_empty() { &["-"] } else { &options.operands[..] } {
        texts.push(process.read(operand)?);
    }
    let mut lines: Vec<&str> = texts.iter().flat_map(|text| lines_of(text)).collect();
    sort_by(&mut lines, |first, second| match by_keys(first, second) {
        Ordering::Equal if !keeps_ties && is_reversed => second.cmp(first),
        Ordering::Equal if !keeps_ties => first.cmp(second),
        order => order,
    });
    if options.has('u') {
        lines.dedup_by(|later, earlier| by_keys(later, earlier).is_eq());
    }
    for line in lines {
        process.print_line(line)?;
    }
    Ok(0)
}

impl Key {
    fn read(text: &str, general: &str) -> Option<Self> {
        let own: String = text.chars().filter(|letter| ORDERS.contains(*letter)).collect();
        let field =
            |text: &str| text.trim_end_matches(|letter| ORDERS.contains(letter)).parse::<usize>().ok()?.checked_sub(1);
        let (first_field, last_field) = match text.split_once(',') {
            Some((first, last)) => (field(first)?, Some(field(last)?)),
            None => (field(text)?, None),
        };
        Some(Self { first_field, last_field, letters: if own.is_empty() { general.into() } else { own } })
    }

    /// Without a separator, a field starts with the blanks before it.
    fn text<'a>(&self, line: &'a str, separator: Option<char>) -> &'a str {
        let end_of = |field: usize| match separator {
            Some(separator) => line.match_indices(separator).nth(field).map(|(end, _)| end),
            None => {
                let is_blank = |byte: u8| byte == b' ' || byte == b'\t';
                let pairs = line.as_bytes().windows(2).enumerate();
                pairs.filter(|(_, pair)| !is_blank(pair[0]) && is_blank(pair[1])).nth(field).map(|(index, _)| index + 1)
            }
        };
        let start = match self.first_field.checked_sub(1) {
            Some(before) => end_of(before).map_or(line.len(), |end| end + separator.map_or(0, char::len_utf8)),
            None => 0,
        };
        let text = line.get(start..self.last_field.and_then(end_of).unwrap_or(line.len())).unwrap_or_default();
        if self.letters.contains('b') { text.trim_start() } else { text }
    }

    fn compare(&self, first: &str, second: &str) -> Ordering {
        let order = if self.letters.contains('n') {
            leading_number(first).partial_cmp(&leading_number(second)).unwrap_or(Ordering::Equal)
        } else if self.letters.contains('f') {
            first.to_ascii_uppercase().cmp(&second.to_ascii_uppercase())
        } else {
            first.cmp(second)
        };
        if self.letters.contains('r') { order.reverse() } else { order }
    }
}

/// 0 for a text that does not start with one.
fn leading_number(text: &str) -> f64 {
    let text = text.trim_start();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let after_whole = text.strip_prefix('-').unwrap_or(text).trim_start_matches(is_digit);
    let after = after_whole.strip_prefix('.').map_or(after_whole, |fraction| fraction.trim_start_matches(is_digit));
    text.strip_suffix(after).and_then(|number| number.parse().ok()).unwrap_or(0.0)
}
