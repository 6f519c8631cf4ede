//! A whole template: text, expressions in braces, and `range` loops.

use super::find::{Finder, Found, check_count};
use super::read;
use super::step::Step;
use crate::value::{MAX_DEPTH, Value, go_json};

#[derive(Clone, Debug)]
pub struct JsonPath {
    parts: Vec<Part>,
    allows_missing_keys: bool,
}

#[derive(Clone, Debug)]
enum Part {
    /// Plain text is an expression of one literal.
    Expression(Vec<Step>),
    Range(Vec<Step>, Vec<Part>),
    /// An `end` that closes nothing.
    StrayEnd,
}

impl JsonPath {
    pub fn template(mut text: &str) -> Result<Self, String> {
        Ok(Self { parts: read_parts(&mut text, 0)?.parts, allows_missing_keys: true })
    }

    /// One path, which may lack its braces and its first dot.
    pub fn relaxed(text: &str) -> Result<Self, String> {
        let inside = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).unwrap_or(text);
        if inside.contains(['{', '}']) {
            return Err("unexpected path string, expected a 'name1.name2' or '.name1.name2' or '{name1.name2}' or \
                        '{.name1.name2}'"
                .into());
        }
        Self::template(&format!("{{.{}}}", inside.strip_prefix('.').unwrap_or(inside)))
    }

    pub fn allowing_missing_keys(self, allows_missing_keys: bool) -> Self {
        Self { allows_missing_keys, ..self }
    }

    /// What each expression finds, in the order in which they are printed.
    pub fn results<'a>(&'a self, root: &'a Value) -> Result<Vec<Vec<&'a Value>>, String> {
        let mut results = Vec::new();
        self.run(&self.parts, root, &mut results, &mut 0)?;
        Ok(results)
    }

    pub fn find<'a>(&'a self, root: &'a Value) -> Found<'a> {
        Ok(self.results(root)?.concat())
    }

    fn run<'a>(
        &self,
        parts: &'a [Part],
        current: &'a Value,
        results: &mut Vec<Vec<&'a Value>>,
        work: &mut usize,
    ) -> Result<(), String> {
        let finder = Finder { allows_missing_keys: self.allows_missing_keys };
        for part in parts {
            let (Part::Expression(steps) | Part::Range(steps, _)) = part else {
                return Err("not in range, nothing to end".into());
            };
            let found = finder.find(steps, vec![current])?;
            *work += 1 + found.len();
            check_count(*work)?;
            if let Part::Range(_, body) = part {
                for item in found {
                    self.run(body, item, results, work)?;
                }
            } else {
                results.push(found);
            }
        }
        Ok(())
    }
}

struct Block {
    parts: Vec<Part>,
    has_end: bool,
}

/// Up to the `end` of the range that they are in, or of the text.
fn read_parts(text: &mut &str, depth: usize) -> Result<Block, String> {
    if depth > MAX_DEPTH {
        return Err(format!("kubedry reads no more than {MAX_DEPTH} nested ranges"));
    }
    let mut parts = Vec::new();
    while !text.is_empty() {
        let whole = *text;
        let Some(inside) = whole.strip_prefix('{') else {
            let (plain, rest) = whole.split_at(whole.find('{').unwrap_or(whole.len()));
            parts.push(Part::Expression(vec![Step::Literal(plain.into())]));
            *text = rest;
            continue;
        };
        let (steps, rest) = read::expression(inside)?;
        *text = rest;
        match &steps[..] {
            [Step::Word(word), ..] if word == "end" && depth > 0 => return Ok(Block { parts, has_end: true }),
            [Step::Word(word), ..] if word == "end" => parts.push(Part::StrayEnd),
            [Step::Word(word), path @ ..] if word == "range" => {
                let body = read_parts(text, depth + 1)?;
                parts.push(Part::Range(path.to_vec(), body.parts.clone()));
                // kubectl runs a body that has no end once more, on the whole document.
                if depth == 0 && !body.has_end {
                    parts.extend(body.parts);
                }
            }
            _ => parts.push(Part::Expression(steps)),
        }
    }
    Ok(Block { parts, has_end: false })
}

/// As a template prints one value.
pub fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| go_json(value), String::from)
}
