//! The backslash escapes of `$'…'`, `echo -e`, `printf` and `tr`.

use super::interrupt::{Interrupt, Run};

#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    /// An octal number is `\101`, and quotes may be escaped.
    C,
    /// An octal number is `\0101`.
    Echo,
}

pub fn unescape(text: &str, escapes: Escapes) -> Run<String> {
    let mut bytes = Vec::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('\\') {
        bytes.extend(before.bytes());
        rest = after;
        let octal_prefix = if escapes == Escapes::Echo { "0" } else { "" };
        if let Some(byte) = number(&mut rest, "x", 16, 2).or_else(|| number(&mut rest, octal_prefix, 8, 3)) {
            bytes.push(byte as u8);
        } else if let Some(code) = number(&mut rest, "u", 16, 4).or_else(|| number(&mut rest, "U", 16, 8)) {
            bytes.extend(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER).to_string().bytes());
        } else if rest.starts_with('c') {
            return Err(Interrupt::not_modelled(r"\c"));
        } else if let Some(byte) = rest.bytes().next().and_then(|name| named(name, escapes)) {
            bytes.push(byte);
            rest = rest.get(1..).unwrap_or_default();
        } else {
            bytes.push(b'\\');
        }
    }
    bytes.extend(rest.bytes());
    text_of_bytes(bytes)
}

pub fn text_of_bytes(bytes: Vec<u8>) -> Run<String> {
    String::from_utf8(bytes).map_err(|_| Interrupt::NotModelled("Data that is not text is not modelled.".into()))
}

fn named(name: u8, escapes: Escapes) -> Option<u8> {
    Some(match name {
        b'0' => 0,
        b'a' => 7,
        b'b' => 8,
        b'e' | b'E' => 27,
        b'f' => 12,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'v' => 11,
        b'\\' => name,
        b'\'' | b'"' | b'?' if escapes == Escapes::C => name,
        _ => return None,
    })
}

fn number(rest: &mut &str, prefix: &str, radix: u32, most_digits: usize) -> Option<u32> {
    let digits = rest.strip_prefix(prefix)?;
    let length = digits.chars().take(most_digits).take_while(|digit| digit.is_digit(radix)).count();
    let (digits, after) = digits.split_at_checked(length)?;
    let number = u32::from_str_radix(digits, radix).ok()?;
    *rest = after;
    Some(number)
}
