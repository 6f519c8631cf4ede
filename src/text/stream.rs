//! How kubectl chooses between JSON and YAML, and where it ends one document and starts the next.

use super::builder::{Builder, Purpose};
use super::lines::{excerpt, lines_at};
use super::stop::Stop;
use super::{json, yaml};
use crate::report::Format;
use crate::value::{Value, type_name};
use std::borrow::Cow;

pub fn documents(text: &str, builder: &mut Builder) -> Result<(Vec<Value>, Format), Stop> {
    let first = text.trim_start().bytes().next();
    let format = if matches!(first, Some(b'{' | b'[')) { Format::Json } else { Format::Yaml };
    let mut stream = Stream { text, builder, documents: Vec::new(), aliases: yaml::AliasBudget::default() };
    match (stream.builder.purpose, first) {
        (Purpose::Patch, Some(b'{')) => stream.json_patch()?,
        (Purpose::Patch, _) => stream.yaml_patch()?,
        (Purpose::Outputs, _) => stream.outputs()?,
        (_, Some(b'{')) => stream.json_then_yaml(0)?,
        (Purpose::AnyValue, _) => match stream.lone_json() {
            Ok(()) => return Ok((stream.documents, Format::Json)),
            Err(stop) if stop.is_limit => return Err(stop),
            Err(_) => stream.yaml(0)?,
        },
        _ => stream.yaml(0)?,
    }
    Ok((stream.documents, format))
}

struct Stream<'a> {
    text: &'a str,
    builder: &'a mut Builder,
    documents: Vec<Value>,
    aliases: yaml::AliasBudget,
}

impl Stream<'_> {
    fn keep(&mut self, offset: usize, document: Value) -> Result<(), Stop> {
        let takes_any = matches!(self.builder.purpose, Purpose::AnyValue | Purpose::Patch);
        if takes_any && (self.documents.is_empty() || !document.is_null()) || document.is_object() {
            self.documents.push(self.builder.mark(offset, document));
        } else if !document.is_null() {
            let found = type_name(&document);
            return Err(Stop::syntax(
                offset,
                &format!("This is {found}, but an object is a map of `key: value` lines."),
            ));
        }
        Ok(())
    }

    /// Reads one JSON value from `start`. Returns where it ends, and where the next thing starts.
    fn json_value(&mut self, start: usize) -> Result<(Value, usize, usize), Stop> {
        let mut reader = json::Reader::new(self.text, start, self.builder);
        let value = reader.document();
        let end = reader.offset;
        reader.skip_space();
        let next = reader.offset;
        value.map(|value| (value, end, next)).inspect_err(|_| self.builder.restart(start))
    }

    fn first_offset(&self, from: usize) -> usize {
        self.text.len() - self.text.get(from..).unwrap_or_default().trim_start().len()
    }

    fn lone_json(&mut self) -> Result<(), Stop> {
        let (value, _, next) = self.json_value(0)?;
        if next < self.text.len() {
            self.builder.restart(0);
            return Err(Stop::syntax(next, "The JSON has ended, but more text follows. Is there a `}` too many?"));
        }
        self.keep(self.first_offset(0), value)
    }

    fn json_patch(&mut self) -> Result<(), Stop> {
        let Err(mut stop) = self.lone_json() else { return Ok(()) };
        if stop.is_syntax && self.yaml(0).is_ok() {
            stop.message += " A manifest may be written so, but kubectl sends a patch that starts with `{` as it is, \
                             and it must be strict JSON.";
        }
        Err(stop)
    }

    fn yaml_patch(&mut self) -> Result<(), Stop> {
        match yaml::first_document(self.text, 0, self.builder, &mut self.aliases)? {
            Some((offset, patch)) => self.keep(offset, patch),
            None => Err(Stop::refusal(0, "The patch is empty.")),
        }
    }

    /// After two JSON values, or for the last three bytes, kubectl no longer falls back to YAML.
    fn json_then_yaml(&mut self, mut start: usize) -> Result<(), Stop> {
        let (mut next, mut count) = (self.first_offset(start), 0);
        while next < self.text.len() {
            match self.json_value(start) {
                Ok((value, end, following)) => {
                    self.keep(next, value)?;
                    (start, next, count) = (end, following, count + 1);
                }
                Err(stop) if count > 1 || !stop.is_syntax || self.text.len() - start < 4 => return Err(stop),
                Err(stop) => return self.yaml(self.past_blank_rest(start)).map_err(|other| self.likelier(stop, other)),
            }
        }
        Ok(())
    }

    /// Unlike kubectl, takes JSON and YAML in any order. YAML ends at a line that is only `{`.
    fn outputs(&mut self) -> Result<(), Stop> {
        let (whole, mut start) = (self.text, 0);
        while self.first_offset(start) < whole.len() {
            let first = self.first_offset(start);
            let rest = whole.get(first..).unwrap_or_default();
            if !rest.starts_with('{') {
                let end = rest.find("\n{\n").map_or(whole.len(), |at| first + at + 1);
                self.text = whole.get(..end).unwrap_or_default();
                self.yaml(start)?;
                (self.text, start) = (whole, end);
                continue;
            }
            match self.json_value(start) {
                Ok((value, end, _)) => {
                    self.keep(first, value)?;
                    start = end;
                }
                Err(stop) if stop.is_limit => return Err(stop),
                Err(_) => return self.json_then_yaml(start),
            }
        }
        Ok(())
    }

    /// Past the white space at `offset`, but no further than the start of the next line.
    fn past_blank_rest(&self, offset: usize) -> usize {
        let line = self.text.get(offset..).and_then(|rest| rest.split_inclusive('\n').next()).unwrap_or_default();
        offset + line.len() - line.trim_start().len()
    }

    /// When both readers fail, the JSON one is right unless it stopped at something that YAML allows.
    fn likelier(&self, json: Stop, yaml: Stop) -> Stop {
        let stopped_at = self.text.as_bytes().get(json.offset).copied().unwrap_or_default();
        let looks_like_yaml = stopped_at.is_ascii_alphanumeric() || b"'#,-$".contains(&stopped_at);
        if yaml.offset > json.offset && (looks_like_yaml || !yaml.is_syntax) { yaml } else { json }
    }

    /// kubectl cuts the text at `---` lines before any YAML is parsed, even inside a quoted string.
    fn yaml(&mut self, from: usize) -> Result<(), Stop> {
        let mut start = from;
        let mut outputs = Outputs::default();
        for (offset, line) in lines_at(self.text.get(from..).unwrap_or_default()) {
            let offset = from + offset;
            if let Some(after) = line.strip_prefix("---").map(str::trim) {
                if !after.is_empty() && !after.starts_with('#') {
                    let message = format!("Only a comment may follow `---` on its line, not `{}`.", excerpt(after));
                    return Err(Stop::syntax(offset, &message));
                }
                if offset > start {
                    self.yaml_document(start, offset)?;
                    start = offset + line.len() + 1;
                }
                outputs = Outputs::default();
            } else if self.builder.purpose == Purpose::Outputs && outputs.starts_another(line) {
                self.yaml_document(start, offset)?;
                start = offset;
            }
        }
        self.yaml_document(start, self.text.len())
    }

    fn yaml_document(&mut self, start: usize, end: usize) -> Result<(), Stop> {
        if start >= end {
            return Ok(());
        }
        let mut text = Cow::from(self.text.get(..end).unwrap_or_default());
        // kubectl ends the last line, which gives a final block scalar its line break.
        if !text.ends_with('\n') {
            text.to_mut().push('\n');
        }
        match yaml::first_document(&text, start, self.builder, &mut self.aliases)? {
            Some((offset, document)) => self.keep(offset, document),
            None => Ok(()),
        }
    }
}

/// Finds where one output ends and the next begins: at the second `apiVersion` or `kind` of the top level.
#[derive(Default)]
struct Outputs {
    seen: [bool; 2],
}

impl Outputs {
    fn starts_another(&mut self, line: &str) -> bool {
        let keys = [line.starts_with("apiVersion:"), line.starts_with("kind:")];
        let repeated = keys[0] && self.seen[0] || keys[1] && self.seen[1];
        self.seen = if repeated { keys } else { [keys[0] || self.seen[0], keys[1] || self.seen[1]] };
        repeated
    }
}
