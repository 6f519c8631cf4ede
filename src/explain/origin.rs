//! Where a value was typed, so that advice can name its line and a fix can rewrite its text.

use crate::report::{Advice, Format};
use crate::text::{self, Object, Places};
use crate::value::{Path, Value};
use std::cell::OnceCell;

/// A named text. It is read again for its lines only if some advice needs one.
pub struct Input<'t> {
    name: &'t str,
    text: &'t str,
    is_ascii: bool,
    places: OnceCell<Places>,
}

/// One value in an [`Input`].
pub struct Origin<'a> {
    input: &'a Input<'a>,
    document: usize,
    path: Path,
}

impl<'t> Input<'t> {
    /// The text is empty for a request that nobody typed, such as the patch of `kubectl scale`.
    pub fn new(name: &'t str, text: &'t str) -> Self {
        Self { name, text, is_ascii: text.is_ascii(), places: OnceCell::new() }
    }

    pub fn whole(&self) -> Origin<'_> {
        Origin { input: self, document: 0, path: Path::root() }
    }

    pub fn object(&self, object: &Object) -> Origin<'_> {
        Origin { input: self, document: object.document, path: object.path.clone() }
    }
}

impl Origin<'_> {
    pub(super) fn text(&self) -> &str {
        self.input.text
    }

    pub(super) fn is_ascii(&self) -> bool {
        self.input.is_ascii
    }

    fn places(&self) -> &Places {
        self.input.places.get_or_init(|| Places::of(self.input.text))
    }

    fn in_document(&self, path: &Path) -> Path {
        Path([&self.path.0[..], &path.0].concat())
    }

    /// Points `advice` at the line of `path` in the value.
    pub(super) fn locate(&self, advice: Advice, path: &Path) -> Advice {
        if self.text().is_empty() {
            return advice;
        }
        let line = self.places().line_of(self.document, &self.in_document(path));
        advice.in_input(self.input.name).at_line(line.unwrap_or(1))
    }

    pub(super) fn spelling(&self, path: &Path) -> Option<String> {
        self.places().spelling(self.document, &self.in_document(path))
    }

    pub(super) fn key_spelling(&self, path: &Path) -> Option<String> {
        self.places().key_spelling(self.document, &self.in_document(path))
    }

    /// A text for `new` in place of `old`. Of a text with several objects, it holds this one alone.
    pub(super) fn rewrite(&self, old: &Value, new: &Value) -> String {
        let is_json = self.text().trim_start().starts_with(['{', '[']);
        let format = if is_json { Format::Json } else { Format::Yaml };
        let is_whole_text = self.path.0.is_empty() && self.places().document_count() <= 1;
        if !is_whole_text {
            text::write(new, format)
        } else if old == new {
            self.text().into()
        } else {
            text::rewrite(self.text(), self.places(), (old, new), format)
        }
    }
}
