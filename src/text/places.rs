//! The line of every key and list item in a text, for many look-ups at the price of one reading.

use super::builder::{Builder, Purpose, unmark};
use super::lines::lines_at;
use super::{cleanup, stream};
use crate::value::{Path, Step, Value};

#[derive(Clone, Debug, Default)]
pub struct Places {
    /// In the form that [`unmark`] takes apart.
    documents: Vec<Value>,
    line_starts: Vec<usize>,
    /// What the offsets are in.
    text: String,
}

impl Places {
    /// For the documents of [`read`](super::read), or of [`read_value`](super::read_value) if that refuses the text.
    pub fn of(text: &str) -> Self {
        let as_manifests = (!text.trim_start().starts_with('[')).then(|| Self::read(text, Purpose::Manifests));
        as_manifests.flatten().or_else(|| Self::read(text, Purpose::AnyValue)).unwrap_or_default()
    }

    /// For the documents of [`read_outputs`](super::read_outputs).
    pub fn of_outputs(text: &str) -> Self {
        Self::read(text, Purpose::Outputs).unwrap_or_default()
    }

    fn read(text: &str, purpose: Purpose) -> Option<Self> {
        let text = cleanup::remove(text, purpose).text;
        let (documents, _) = stream::documents(&text, &mut Builder::marking(purpose)).ok()?;
        Some(Self {
            documents,
            line_starts: lines_at(&text).map(|(offset, _)| offset).collect(),
            text: text.to_string(),
        })
    }

    pub fn document_count(&self) -> usize {
        self.documents.len()
    }

    /// From 1. A path that is not in the text gives the line of its nearest ancestor.
    pub fn line_of(&self, document: usize, path: &Path) -> Option<usize> {
        let mut here = unmark(self.documents.get(document)?)?;
        for step in &path.0 {
            let Some(found) = unmark(step.child_of(here.1)) else { break };
            here = found;
        }
        Some(self.line_at(here.0))
    }

    /// How the scalar at `path` was typed: `1.10` and `no` do not survive being read.
    pub fn spelling(&self, document: usize, path: &Path) -> Option<String> {
        let root = unmark(self.documents.get(document)?)?.1;
        match path.0.iter().try_fold(root, |here, step| Some(unmark(step.child_of(here))?.1))? {
            Value::String(text) => Some(text.clone()),
            Value::Bool(truth) => Some(truth.to_string()),
            _ => None,
        }
    }

    /// How the bare key at the end of `path` was typed: `n` and `on` do not survive being read.
    pub fn key_spelling(&self, document: usize, path: &Path) -> Option<String> {
        let root = unmark(self.documents.get(document)?)?;
        let (offset, _) = path.0.iter().try_fold(root, |here, step| unmark(step.child_of(here.1)))?;
        let (key, _) = self.text.get(offset..)?.split_once(':')?;
        key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '.').then(|| key.into())
    }

    /// The way to the innermost key or item of the first document that starts on `line`, or last before it.
    pub(super) fn path_at(&self, line: usize) -> Path {
        let (mut path, mut here) = (Path::root(), self.documents.first().and_then(unmark));
        let is_reached = |child: &Value| unmark(child).is_some_and(|(offset, _)| self.line_at(offset) <= line);
        while let Some((_, value)) = here {
            let step = match value {
                Value::Object(map) => map.iter().rev().find(|it| is_reached(it.1)).map(|it| Step::Key(it.0.clone())),
                Value::Array(items) => items.partition_point(is_reached).checked_sub(1).map(Step::Index),
                _ => None,
            };
            here = step.as_ref().and_then(|step| unmark(step.child_of(value)));
            path.0.extend(step);
        }
        path
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }
}

/// One look-up in [`Places::of`].
pub fn line_of(text: &str, document: usize, path: &Path) -> Option<usize> {
    Places::of(text).line_of(document, path)
}
