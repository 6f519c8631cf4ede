//! YAML and JSON text to values and back, by kubectl's rules, with places for errors.

mod builder;
mod cleanup;
mod comments;
mod diagnosis;
mod json;
mod lines;
mod notes;
mod objects;
mod percent;
mod places;
mod size;
mod stop;
mod stream;
mod write;
mod yaml;

pub use cleanup::{after_prompt, refuse_clutter, without_clutter, without_colours};
pub use comments::rewrite;
pub use json::json_length;
pub use lines::{excerpt, line_and_column, lines_at};
pub use objects::{Object, is_list, objects};
pub use percent::percent_encoded;
pub use places::{Places, line_of};
pub use size::check_size;
pub use write::{Printed, needs_escape, print, write, write_all, write_kyaml, write_within_limit};

use crate::report::{Advice, Format, Problem};
use crate::value::Value;
use builder::{Builder, Purpose};

/// What a text holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub documents: Vec<Value>,
    pub format: Format,
    /// What was removed around the text, and where it may not mean what its author thinks. Each has a line.
    pub notes: Vec<Advice>,
}

/// Empty if the text cannot be read.
pub fn objects_in(text: &str) -> Vec<Object> {
    read_value(text).map(|reading| objects(reading.documents)).unwrap_or_default()
}

/// Reads manifests as `kubectl -f` does. Every document is a map; empty ones are left out.
pub fn read(text: &str) -> Result<Reading, Problem> {
    read_as(text, Purpose::Manifests)
}

/// As [`read`], but outputs of `kubectl get` that follow one another without `---` stay separate documents.
pub fn read_outputs(text: &str) -> Result<Reading, Problem> {
    read_as(text, Purpose::Outputs)
}

/// As [`read`], but a list, a scalar or a lone `null` is a document too, and valid JSON is always read as JSON.
pub fn read_value(text: &str) -> Result<Reading, Problem> {
    let reading = read_as(text, Purpose::AnyValue);
    let is_read = |reading: &Reading| reading.documents.iter().any(|it| it.is_array() || it.get("kind").is_some());
    if !reading.as_ref().is_ok_and(is_read) {
        let is_empty = reading.as_ref().is_ok_and(|reading| reading.documents.is_empty());
        diagnosis::refuse_command(text, is_empty).map_err(|stop| stop.problem(text, 0))?;
    }
    reading
}

/// Reads exactly one document as `kubectl patch -p` does: strict JSON if it starts with `{`, otherwise YAML.
pub fn read_patch(text: &str) -> Result<Reading, Problem> {
    diagnosis::refuse_patch_command(text).map_err(|stop| stop.problem(text, 0))?;
    read_as(text, Purpose::Patch).map_err(|problem| diagnosis::blame_lost_quotes(text, problem))
}

fn read_as(text: &str, purpose: Purpose) -> Result<Reading, Problem> {
    check_size(text.len())?;
    let paste = cleanup::remove(text, purpose);
    let locate = |stop: stop::Stop| stop.problem(&paste.text, paste.indent);
    diagnosis::refuse_other_output(&paste.text).map_err(locate)?;
    let mut builder = Builder::new(purpose);
    let (documents, format) = stream::documents(&paste.text, &mut builder)
        .map_err(|stop| locate(diagnosis::find_cause(&paste.text, stop)))?;
    if let Some(offset) = Some(&paste.text).filter(|text| !text.is_ascii()).and_then(|text| text.find('\u{fffd}')) {
        builder.notes.add_always(offset, "not-utf8", diagnosis::REPLACEMENT.into());
    }
    let mut notes = paste.notes;
    notes.extend(builder.notes.into_advice(&paste.text));
    Ok(Reading { documents, format, notes })
}

#[cfg(test)]
mod tests;
