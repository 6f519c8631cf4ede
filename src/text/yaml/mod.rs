//! YAML as kubectl's library, go-yaml 2, reads it: YAML 1.1 with that library's own leniencies and refusals.
//!
//! YAML 1.2 parsers differ from it in syntax, not only in scalars: `?` in brackets, tabs, anchor names, under-indented
//! strings, text after the first value. One pass of recursive descent builds the values, with no tokens between.

mod anchors;
mod block;
mod cursor;
mod flow;
mod node;
mod parser;
mod resolve;
mod scalar;
mod surprises;

pub use anchors::AliasBudget;
pub use cursor::is_printable;
pub use resolve::reads_as_string;

use super::builder::Builder;
use super::stop::Stop;
use crate::value::Value;
use anchors::Anchors;
use block::Parent;
use cursor::Cursor;
use parser::Parser;

/// Reads the first document from `start` on, and gives its offset too. Like kubectl, it ignores whatever follows.
pub fn first_document(
    text: &str,
    start: usize,
    builder: &mut Builder,
    budget: &mut AliasBudget,
) -> Result<Option<(usize, Value)>, Stop> {
    let mut parser = Parser { cursor: Cursor::new(text, start)?, builder, anchors: Anchors::new(budget) };
    parser.opening()?;
    if parser.cursor.at_document_end() {
        parser.leftovers()?;
        return Ok(None);
    }
    let offset = parser.cursor.offset;
    let value = parser.block_value(Parent::Document)?;
    parser.leftovers()?;
    Ok(Some((offset, value)))
}

impl Parser<'_> {
    /// Passes `%YAML 1.1` and `---`.
    fn opening(&mut self) -> Result<(), Stop> {
        let cursor = &mut self.cursor;
        cursor.skip_to_token()?;
        let directive = cursor.offset;
        if cursor.column() == 0 && cursor.take_word("%YAML 1.1") {
            cursor.skip_to_token()?;
            if !cursor.at_marker("---") {
                return Err(Stop::syntax(directive, "kubectl takes no `%YAML` line in a manifest. Remove it."));
            }
        }
        if cursor.at_marker("...") {
            return Err(cursor.stop("`...` ends a document, but none has begun."));
        }
        if cursor.at_marker("---") {
            cursor.take_word("---");
            cursor.key_may_start = false;
            cursor.skip_to_token()?;
        }
        Ok(())
    }

    fn leftovers(&mut self) -> Result<(), Stop> {
        self.cursor.skip_to_token()?;
        let offset = self.cursor.offset;
        let message = if self.cursor.at_marker("...") {
            "`...` ends the document, so kubectl ignores the text between it and the next `---`."
        } else if self.cursor.at_marker("---") {
            "A patch is one document: kubectl ignores everything after this `---`."
        } else {
            self.cursor.check_next_token()?;
            "The document has ended before this line, so kubectl ignores the rest. Check the indentation and brackets."
        };
        let is_filler = |line: &str| matches!(line.trim(), "" | "..." | "---") || line.trim().starts_with('#');
        if !self.cursor.rest().lines().all(is_filler) {
            self.builder.notes.add_always(offset, "text-ignored", message.into());
        }
        Ok(())
    }
}
