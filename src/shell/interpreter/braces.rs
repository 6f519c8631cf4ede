//! `{a,b}` and `{1..3}`.

use crate::shell::interrupt::{Interrupt, Run, check_length};
use crate::shell::syntax::parser_options;
use brush_parser::word::{BraceExpressionMember, BraceExpressionOrText, parse_brace_expansions};

const MAX_WORDS: usize = 100_000;
/// The parser's time grows exponentially with the depth.
const MAX_DEPTH: usize = 6;
/// The parser cannot take a number with more.
const MAX_DIGITS: usize = 18;

pub fn expand_braces(word: &str) -> Run<Vec<String>> {
    let bare = outside_quotes(word);
    if !bare.contains('{') || !(bare.contains(',') || bare.contains("..")) {
        return Ok(vec![word.into()]);
    }
    let has_huge_number = bare.split(|letter: char| !letter.is_ascii_digit()).any(|digits| digits.len() > MAX_DIGITS);
    if depth(&bare) > MAX_DEPTH || has_huge_number {
        return Err(Interrupt::not_modelled(word));
    }
    match parse_brace_expansions(word, &parser_options()) {
        Ok(Some(pieces)) => product(&pieces, padded_width(&bare)),
        _ => Ok(vec![word.into()]),
    }
}

fn outside_quotes(word: &str) -> String {
    let mut bare = String::new();
    let mut quote = None;
    let mut letters = word.chars();
    while let Some(letter) = letters.next() {
        match (letter, quote) {
            ('\\', None | Some('"')) => drop(letters.next()),
            ('\'' | '"', None) => quote = Some(letter),
            (_, None) => bare.push(letter),
            _ if quote == Some(letter) => quote = None,
            _ => {}
        }
    }
    bare
}

fn depth(bare: &str) -> usize {
    let mut open = 0_usize;
    let mut deepest = 0;
    for letter in bare.chars() {
        open = (open + usize::from(letter == '{')).saturating_sub(usize::from(letter == '}'));
        deepest = deepest.max(open);
    }
    deepest
}

/// Of the numbers in `{01..10}`. The parser keeps only their values.
fn padded_width(bare: &str) -> usize {
    let ranges = bare.split(['{', '}']).filter_map(|inside| inside.split_once(".."));
    let padded = ranges.filter(|(first, _)| first.len() > 1 && first.starts_with('0'));
    padded.map(|(first, rest)| first.len().max(rest.find('.').unwrap_or(rest.len()))).max().unwrap_or(0)
}

fn too_many() -> Interrupt {
    Interrupt::limit("100,000 words from braces")
}

fn product(pieces: &[BraceExpressionOrText], width: usize) -> Run<Vec<String>> {
    let mut words = vec![String::new()];
    for piece in pieces {
        let mut endings = Vec::new();
        match piece {
            BraceExpressionOrText::Text(text) => endings.push(text.clone()),
            BraceExpressionOrText::Expr(members) => {
                for member in members {
                    endings.extend(alternatives(member, width)?);
                }
            }
        }
        let count = words.len().saturating_mul(endings.len());
        if count > MAX_WORDS {
            return Err(too_many());
        }
        let longest = |texts: &[String]| texts.iter().map(String::len).max().unwrap_or(0);
        check_length(count.saturating_mul(longest(&words) + longest(&endings)))?;
        words = words.iter().flat_map(|word| endings.iter().map(move |ending| format!("{word}{ending}"))).collect();
    }
    Ok(words)
}

fn alternatives(member: &BraceExpressionMember, width: usize) -> Run<Vec<String>> {
    match member {
        BraceExpressionMember::Child(pieces) => product(pieces, width),
        BraceExpressionMember::NumberSequence { start, end, increment } => {
            Ok(sequence(*start, *end, *increment)?.map(|number| format!("{number:0width$}")).collect())
        }
        BraceExpressionMember::CharSequence { start, end, increment } => {
            let codes = sequence(u32::from(*start).into(), u32::from(*end).into(), *increment)?;
            Ok(codes.map(|code| char::from(code as u8).into()).collect())
        }
    }
}

fn sequence(start: i64, end: i64, increment: i64) -> Run<impl Iterator<Item = i64>> {
    let step = increment.abs().max(1) * if end < start { -1 } else { 1 };
    let last = (end - start) / step;
    if last >= MAX_WORDS as i64 {
        return Err(too_many());
    }
    Ok((0..=last).map(move |index| start + index * step))
}
