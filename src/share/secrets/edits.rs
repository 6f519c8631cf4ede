//! Replacements in a text.

/// A text with some of its ranges replaced, from left to right.
pub struct Edits<'a> {
    pub original: &'a str,
    edited: Option<String>,
    /// How much of the original has been dealt with.
    done: usize,
}

impl<'a> Edits<'a> {
    pub fn of(original: &'a str) -> Self {
        Self { original, edited: None, done: 0 }
    }

    pub fn replace(&mut self, range: std::ops::Range<usize>, replacement: Option<String>) {
        if let (Some(kept), Some(replacement)) = (self.original.get(self.done..range.start), replacement) {
            self.edited.get_or_insert_default().extend([kept, &replacement]);
            self.done = range.end;
        }
    }

    pub fn finish(self) -> Option<String> {
        Some(self.edited? + self.original.get(self.done..).unwrap_or_default())
    }
}
