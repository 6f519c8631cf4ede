//! YAML and JSON text to values and back, by kubectl's rules, with places for errors.

mod builder;
mod debris;
mod diagnosis;
mod encoding;
mod json;
mod objects;
mod place;
mod stream;
mod survey;
mod write;
mod yaml;

pub use debris::{after_prompt, without_colours};
pub use encoding::{decode_file, percent_encoded};
pub use json::json_length;
pub use objects::{Object, objects};
pub use place::{Places, excerpt, line_and_column, line_of, lines_at};
pub use write::{Printed, needs_escape, print, write, write_all, write_within_limit};

use crate::report::{Advice, Format, Problem, too_many_objects};
use crate::value::{MAX_OBJECTS, MAX_TEXT_BYTES, Value};
use builder::Builder;

/// What a text holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub documents: Vec<Value>,
    pub format: Format,
    /// What was removed around the text, and where it may not mean what its author thinks. Each has a line.
    pub notes: Vec<Advice>,
}

/// What a text is read as. kubectl has one set of rules for manifests and another for patches.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Manifests,
    Outputs,
    AnyValue,
    Patch,
}

/// Reads manifests as `kubectl -f` does. Every document is a map; empty ones are left out.
pub fn read(text: &str) -> Result<Reading, Problem> {
    read_as(text, Builder::new(Purpose::Manifests))
}

/// As [`read`], but outputs of `kubectl get` that follow one another without `---` stay separate documents.
pub fn read_outputs(text: &str) -> Result<Reading, Problem> {
    read_as(text, Builder::new(Purpose::Outputs))
}

/// As [`read`], but a list, a scalar or a lone `null` is a document too, and valid JSON is always read as JSON.
pub fn read_value(text: &str) -> Result<Reading, Problem> {
    read_as(text, Builder::new(Purpose::AnyValue))
}

/// Reads exactly one document as `kubectl patch -p` does: strict JSON if it starts with `{`, otherwise YAML.
pub fn read_patch(text: &str) -> Result<Reading, Problem> {
    diagnosis::refuse_patch_command(text).map_err(|stop| stop.problem(text, 0))?;
    read_as(text, Builder::new(Purpose::Patch))
}

/// Refuses a text that is over the size limit.
pub fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    Err(Problem::new(format!("The text is over the limit of {} MB.", MAX_TEXT_BYTES >> 20)).at(1, 1))
}

fn read_as(text: &str, mut builder: Builder) -> Result<Reading, Problem> {
    check_size(text.len())?;
    let paste = debris::remove(text, builder.purpose);
    let locate = |stop: place::Stop| stop.problem(&paste.text, paste.indent);
    diagnosis::refuse_other_output(&paste.text).map_err(locate)?;
    if paste.text.len() > survey::LARGE_BYTES {
        let objects = survey::run(&paste.text, builder.purpose).map_err(locate)?;
        if builder.purpose == Purpose::Outputs && objects > MAX_OBJECTS {
            return Err(too_many_objects());
        }
    }
    let (documents, format) = stream::documents(&paste.text, &mut builder)
        .map_err(|stop| locate(diagnosis::find_cause(&paste.text, stop)))?;
    let mut notes = paste.notes;
    notes.extend(builder.notes.into_advice(&paste.text));
    Ok(Reading { documents, format, notes })
}

/// The survey by itself, which a fuzzer's texts are too short to reach.
#[cfg(any(test, fuzzing))]
pub fn passes_survey(text: &str) -> bool {
    survey::run(text, Purpose::Outputs).is_ok()
}

#[cfg(test)]
mod tests;
