//! Values to text that kubectl reads back unchanged.

mod json;
mod kyaml;
mod yaml;

pub use kyaml::write_kyaml;

use super::builder::float_text;
use super::size::check_size;
use crate::report::{Format, Problem};
use crate::value::{MAX_DEPTH, MAX_TEXT_BYTES, Path, Step, Value, depth};
use std::collections::HashMap;
use std::fmt::Write;
use std::ops::Range;

/// In kubectl's style, with keys in their order and a final line break. Long lines are not folded.
pub fn write(value: &Value, format: Format) -> String {
    Output::new(usize::MAX, None).document(value, format).text
}

/// As [`write()`], but a value past the size or depth limit is refused as soon as that shows.
pub fn write_within_limit(value: &Value, format: Format) -> Result<String, Problem> {
    if depth(value) > MAX_DEPTH {
        return Err(Problem::new(format!("The result is nested deeper than the limit of {MAX_DEPTH} levels.")));
    }
    let output = Output::new(MAX_TEXT_BYTES, None).document(value, format);
    if output.is_full() {
        return Err(Problem::new(format!("The result is over the limit of {} MB.", MAX_TEXT_BYTES >> 20)));
    }
    Ok(output.text)
}

/// Several documents as one text, within the limits.
pub fn write_all(documents: &[Value], format: Format) -> Result<String, Problem> {
    let mut text = String::new();
    for document in documents {
        if format == Format::Yaml && !text.is_empty() {
            text.push_str("---\n");
        }
        text += &write_within_limit(document, format)?;
        check_size(text.len())?;
    }
    Ok(text)
}

/// The text of [`write()`], and the lines of each value in it.
pub fn print(value: &Value, format: Format) -> Printed {
    let output = Output::new(usize::MAX, Some(Outline::default())).document(value, format);
    Printed { text: output.text, outline: output.outline.unwrap_or_default() }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printed {
    pub text: String,
    outline: Outline,
}

impl Printed {
    /// The lines that a value and its key take, from 0.
    pub fn lines_of(&self, path: &Path) -> Option<Range<usize>> {
        let child = |parent, step: &Step| self.outline.children.get(&(parent, step.clone())).copied();
        self.outline.lines.get(path.0.iter().try_fold(0, child)?).cloned()
    }
}

/// Values are numbered in the order that they start in; the document is 0.
#[derive(Clone, Debug, Default, PartialEq)]
struct Outline {
    lines: Vec<Range<usize>>,
    children: HashMap<(usize, Step), usize>,
    open: Vec<usize>,
}

struct Output {
    text: String,
    line: usize,
    limit: usize,
    outline: Option<Outline>,
}

impl Output {
    fn new(limit: usize, outline: Option<Outline>) -> Self {
        Self { text: String::new(), line: 0, limit, outline }
    }

    fn document(mut self, value: &Value, format: Format) -> Self {
        self.enter(None, 0);
        match format {
            Format::Yaml => self.yaml_document(value),
            Format::Json => self.json(value, 0),
        }
        self.leave();
        self.new_line(0);
        self
    }

    fn is_full(&self) -> bool {
        self.text.len() > self.limit
    }

    /// Starts a child of the open value, by its key or else its index, on the current line.
    fn enter(&mut self, key: Option<&str>, index: usize) {
        let Some(outline) = &mut self.outline else { return };
        let number = outline.lines.len();
        if let Some(parent) = outline.open.last() {
            outline.children.insert((*parent, key.map_or(Step::Index(index), |key| Step::Key(key.into()))), number);
        }
        outline.lines.push(self.line..self.line);
        outline.open.push(number);
    }

    fn leave(&mut self) {
        let Some(outline) = &mut self.outline else { return };
        if let Some(lines) = outline.open.pop().and_then(|number| outline.lines.get_mut(number)) {
            lines.end = self.line + 1;
        }
    }

    fn new_line(&mut self, mut indent: usize) {
        const BREAK: &str = "\n                                                                ";
        self.line += 1;
        let mut start = 0;
        while start == 0 || indent > 0 {
            let width = indent.min(BREAK.len() - 1);
            self.text.push_str(&BREAK[start..width + 1]);
            (start, indent) = (1, indent - width);
        }
    }

    /// Null, a boolean, a number or an empty collection, which both formats write alike.
    fn atom(&mut self, value: &Value) {
        match value {
            Value::Bool(truth) => self.text.push_str(if *truth { "true" } else { "false" }),
            Value::Number(number) if number.is_f64() => self.text += &float_text(number.as_f64().unwrap_or_default()),
            Value::Number(number) => _ = write!(self.text, "{number}"),
            Value::Array(_) => self.text.push_str("[]"),
            Value::Object(_) => self.text.push_str("{}"),
            Value::Null | Value::String(_) => self.text.push_str("null"),
        }
    }

    /// A string in double quotes, with only such escapes as JSON and YAML share.
    fn double_quoted(&mut self, string: &str) {
        self.text.push('"');
        let mut rest = string;
        while let Some((plain, tail)) = rest.split_at_checked(unescaped_length(rest.as_bytes())) {
            self.text.push_str(plain);
            let mut letters = tail.chars();
            match letters.next() {
                None => break,
                Some(letter @ ('"' | '\\')) => self.text.extend(['\\', letter]),
                Some('\n') => self.text.push_str("\\n"),
                Some('\r') => self.text.push_str("\\r"),
                Some('\t') => self.text.push_str("\\t"),
                Some(letter) if needs_escape(letter) => _ = write!(self.text, "\\u{:04x}", letter as u32),
                Some(letter) => self.text.push(letter),
            }
            rest = letters.as_str();
        }
        self.text.push('"');
    }
}

fn unescaped_length(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let [b' ' | b'!' | b'#'..=b'[' | b']'..=b'~', tail @ ..] = rest {
        rest = tail;
    }
    bytes.len() - rest.len()
}

/// Characters that YAML refuses or takes for a line break, and those that nobody could see.
pub fn needs_escape(letter: char) -> bool {
    !super::yaml::is_printable(letter)
        || matches!(letter, '\r' | '\u{85}' | '\u{a0}' | '\u{200b}' | '\u{2028}' | '\u{2029}' | '\u{feff}')
}
