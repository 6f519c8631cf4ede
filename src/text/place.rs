//! Places in a text. The readers keep byte offsets; only what is shown becomes a line and a column.

use super::builder::{Builder, unmark};
use super::{Purpose, read_as};
use crate::report::{Advice, Problem};
use crate::value::{Path, Step, Value};
use memchr::memchr_iter;

const MAX_NOTES: usize = 20;
const MAX_EXCERPT_CHARS: usize = 40;

/// Why and where reading stopped.
#[derive(Debug)]
pub struct Stop {
    pub offset: usize,
    pub message: String,
    /// False when another reader or a look at the line cannot tell more: the syntax is not at fault.
    pub is_syntax: bool,
    /// One of kubedry's own limits is reached.
    pub is_limit: bool,
}

impl Stop {
    pub fn syntax(offset: usize, message: &str) -> Self {
        Self { offset, message: message.into(), is_syntax: true, is_limit: false }
    }

    pub fn refusal(offset: usize, message: &str) -> Self {
        Self { offset, message: message.into(), is_syntax: false, is_limit: false }
    }

    pub fn limit(offset: usize, message: &str) -> Self {
        Self { is_limit: true, ..Self::refusal(offset, message) }
    }

    /// `indent` is what was taken off the front of every line.
    pub fn problem(self, text: &str, indent: usize) -> Problem {
        let (line, column) = line_and_column(text, self.offset.min(text.trim_end().len()));
        Problem::new(self.message).at(line, column + indent)
    }
}

/// Both from 1.
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = text.get(..offset).unwrap_or(text);
    let last_line = before.rsplit('\n').next().unwrap_or_default();
    (memchr_iter(b'\n', before.as_bytes()).count() + 1, last_line.chars().count() + 1)
}

/// Each line without its line end, and the offset that it starts at.
pub fn lines_at(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // On short lines, `str::split` takes several times as long.
    let ends = memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.scan(0, |next, end| {
        let start = std::mem::replace(next, end + 1);
        Some((start, text.get(start..end)?))
    })
}

/// The user's text, cut to a length that fits in a sentence.
pub fn excerpt(text: &str) -> String {
    let shown = |letter: char| if letter == '`' || letter.is_control() { ' ' } else { letter };
    let cut = text.chars().nth(MAX_EXCERPT_CHARS).map(|_| '…');
    text.chars().take(MAX_EXCERPT_CHARS).map(shown).chain(cut).collect()
}

/// Remarks on a text that was read. Past the first few, they are only counted.
#[derive(Default)]
pub struct Notes {
    kept: Vec<(usize, String)>,
    more: usize,
}

impl Notes {
    pub fn add(&mut self, offset: usize, message: impl FnOnce() -> String) {
        if self.kept.len() < MAX_NOTES { self.add_always(offset, message()) } else { self.more += 1 }
    }

    /// For the loss of a whole object, which must not hide behind twenty lesser notes.
    pub fn add_always(&mut self, offset: usize, message: String) {
        if self.kept.len() < 2 * MAX_NOTES {
            self.kept.insert(self.kept.partition_point(|(earlier, _)| *earlier <= offset), (offset, message));
        } else {
            self.more += 1;
        }
    }

    pub fn before(mut self, offset: usize) -> Self {
        self.kept.retain(|(at, _)| *at < offset);
        Self { more: if self.kept.len() < MAX_NOTES { 0 } else { self.more }, ..self }
    }

    pub fn into_advice(self, text: &str) -> Vec<Advice> {
        let (mut line, mut counted) = (1, 0);
        let mut advice = Vec::new();
        for (offset, message) in self.kept {
            line += text.get(counted..offset).unwrap_or_default().matches('\n').count();
            counted = offset;
            advice.push(Advice::new(message).at_line(line));
        }
        if self.more > 0 {
            advice.push(Advice::new(format!("Notes like these that are not shown: {}.", self.more)).at_line(line));
        }
        advice
    }
}

/// The line of every key and list item in a text, for many look-ups at the price of one reading.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// In the form that [`unmark`] takes apart.
    documents: Vec<Value>,
    line_starts: Vec<usize>,
}

impl Places {
    /// For the documents of [`read`](super::read), or of [`read_value`](super::read_value) if that refuses the text.
    pub fn of(text: &str) -> Self {
        Self::read(text, Purpose::Manifests).or_else(|| Self::read(text, Purpose::AnyValue)).unwrap_or_default()
    }

    /// For the documents of [`read_outputs`](super::read_outputs).
    pub fn of_outputs(text: &str) -> Self {
        Self::read(text, Purpose::Outputs).unwrap_or_default()
    }

    fn read(text: &str, purpose: Purpose) -> Option<Self> {
        let documents = read_as(text, Builder::marking(purpose)).ok()?.documents;
        let line_starts = lines_at(&super::debris::remove(text, purpose).text).map(|(offset, _)| offset).collect();
        Some(Self { documents, line_starts })
    }

    /// From 1. A path that is not in the text gives the line of its nearest ancestor.
    pub fn line_of(&self, document: usize, path: &Path) -> Option<usize> {
        let (mut offset, mut value) = unmark(self.documents.get(document)?)?;
        for step in &path.0 {
            let child = match step {
                Step::Key(key) => value.get(key),
                Step::Index(index) => value.get(index),
            };
            let Some(found) = child.and_then(unmark) else { break };
            (offset, value) = found;
        }
        Some(self.line_starts.partition_point(|start| *start <= offset))
    }
}

/// One look-up in [`Places::of`].
pub fn line_of(text: &str, document: usize, path: &Path) -> Option<usize> {
    Places::of(text).line_of(document, path)
}
