//! The values of `format` that the server checks.

use crate::server::validation::formats::{Url, canonical_time, lenient_duration, parse_cidr, parse_ip};

pub fn is_known_format(format: &str) -> bool {
    test_of(format).is_some()
}

/// Every text has a format that the server does not know.
pub fn has_format(text: &str, format: &str) -> bool {
    test_of(format).is_none_or(|test| test(text))
}

fn test_of(format: &str) -> Option<fn(&str) -> bool> {
    Some(match format.replace('-', "").as_str() {
        "bsonobjectid" => |text| is_hex(text, 24),
        "uri" => |text| Url::parse_request(text).is_ok(),
        "email" => is_email,
        "hostname" => is_hostname,
        "ipv4" => |text| parse_ip(text).is_some() && text.contains('.'),
        "ipv6" => |text| parse_ip(text).is_some() && text.contains(':'),
        "cidr" => |text| parse_cidr(text).is_some(),
        "mac" => is_mac,
        "uuid" => |text| is_uuid(text, None),
        "uuid3" => |text| is_uuid(text, Some('3')),
        "uuid4" => |text| is_uuid(text, Some('4')),
        "uuid5" => |text| is_uuid(text, Some('5')),
        "isbn" => |text| is_isbn(text, 10) || is_isbn(text, 13),
        "isbn10" => |text| is_isbn(text, 10),
        "isbn13" => |text| is_isbn(text, 13),
        "creditcard" => is_card_number,
        "ssn" => |text| text.replace(' ', "-").replace(|letter: char| letter.is_ascii_digit(), "0") == "000-00-0000",
        "hexcolor" => |text| [3, 6].iter().any(|length| is_hex(text.strip_prefix('#').unwrap_or(text), *length)),
        "rgbcolor" => is_rgb,
        "byte" => is_base64,
        "password" => |_| true,
        "date" => |text| canonical_time(&format!("{text}T00:00:00Z"), 0).is_ok(),
        "duration" => |text| lenient_duration(text).is_some(),
        "datetime" => |text| canonical_time(&text.to_ascii_uppercase(), 0).is_ok(),
        _ => return None,
    })
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

fn is_uuid(text: &str, version: Option<char>) -> bool {
    let mut rest = text;
    for (index, length) in [8, 4, 4, 4, 12].into_iter().enumerate() {
        if index > 0 {
            rest = rest.strip_prefix('-').unwrap_or(rest);
        }
        let is_marked = match (index, version) {
            (2, Some(version)) => rest.starts_with(version),
            (3, Some('4' | '5')) => rest.starts_with(['8', '9', 'a', 'b', 'A', 'B']),
            _ => true,
        };
        match rest.split_at_checked(length) {
            Some((group, after)) if is_marked && is_hex(group, length) => rest = after,
            _ => return false,
        }
    }
    rest.is_empty()
}

/// A single word may have a hyphen only as its second character, and the last of several is all letters.
fn is_hostname(text: &str) -> bool {
    let is_word = |word: &str| {
        word.chars().all(|sign| sign.is_ascii_alphanumeric() || !sign.is_ascii() || "$+<=>^`|~".contains(sign))
    };
    let is_label = |label: &str| !label.is_empty() && label.trim_matches('-') == label && label.split('-').all(is_word);
    let fits = match text.rsplit_once('.') {
        None => text.split_once('-').map_or(!text.is_empty() && is_word(text), |(first, rest)| {
            first.chars().count() == 1 && is_word(first) && is_word(rest)
        }),
        Some((labels, top)) => {
            let is_letter = |sign: char| sign.is_ascii_alphabetic() || !sign.is_ascii();
            labels.split('.').all(is_label) && top.chars().count() > 1 && top.chars().all(is_letter)
        }
    };
    fits && text.len() <= 255 && text.split('.').all(|label| label.len() <= 63)
}

/// `a@b`, or `Name <a@b>`.
fn is_email(text: &str) -> bool {
    let is_atom =
        |atom: &str| !atom.is_empty() && !atom.contains(|sign: char| sign <= ' ' || "()<>[]:;@\\,\"".contains(sign));
    let text = text.trim_matches([' ', '\t']);
    let address = text.strip_suffix('>').and_then(|named| named.rsplit_once('<')).map_or(text, |(_, address)| address);
    address.rsplit_once('@').is_some_and(|(local, domain)| {
        let is_quoted = local.len() > 2 && local.starts_with('"') && local.ends_with('"');
        let literal = domain.strip_prefix('[').and_then(|rest| parse_ip(rest.strip_suffix(']')?));
        (is_quoted || local.split('.').all(is_atom)) && (literal.is_some() || domain.split('.').all(is_atom))
    })
}

fn is_mac(text: &str) -> bool {
    [(':', 2), ('-', 2), ('.', 4)].into_iter().any(|(separator, width)| {
        text.split(separator).all(|group| is_hex(group, width))
            && matches!(text.split(separator).count() * width, 12 | 16 | 40)
    })
}

fn is_isbn(text: &str, length: u32) -> bool {
    let signs = text.replace(['-', ' ', '\t', '\n'], "");
    let weighed = signs.chars().zip(1..).map(|(sign, place)| {
        let digit = if (sign, place, length) == ('X', 10, 10) { 10 } else { sign.to_digit(10)? };
        Some(digit * if length == 10 { place } else { 3 - 2 * (place % 2) })
    });
    signs.len() == length as usize
        && weighed.sum::<Option<u32>>().is_some_and(|sum| sum % if length == 10 { 11 } else { 10 } == 0)
}

fn is_card_number(text: &str) -> bool {
    let digits: Vec<u32> = text.chars().filter_map(|sign| sign.to_digit(10)).collect();
    let has_issuer = matches!(
        (digits.as_slice(), digits.len()),
        ([4, ..], 13 | 16)
            | ([5, 1..=5, ..] | [6, 0, 1, 1, ..] | [6, 5, ..] | [3, 5, ..], 16)
            | ([3, 4 | 7, ..] | [2, 1, 3, 1, ..] | [1, 8, 0, 0, ..], 15)
            | ([3, 0, 0..=5, ..] | [3, 6 | 8, ..], 14)
    );
    let doubled = digits.iter().rev().zip([1, 2].iter().cycle()).map(|(digit, factor)| digit * factor);
    has_issuer && doubled.map(|number| number / 10 + number % 10).sum::<u32>() % 10 == 0
}

fn is_rgb(text: &str) -> bool {
    let is_channel = |digits: &str| digits.trim().parse::<u8>().is_ok_and(|number| number.to_string() == digits.trim());
    let channels = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')).unwrap_or_default();
    channels.split(',').count() == 3 && channels.split(',').all(is_channel)
}

fn is_base64(text: &str) -> bool {
    let letters = text.strip_suffix("==").or(text.strip_suffix('=')).unwrap_or(text);
    !text.is_empty()
        && text.len().is_multiple_of(4)
        && letters.bytes().all(|sign| sign.is_ascii_alphanumeric() || b"+/".contains(&sign))
}
