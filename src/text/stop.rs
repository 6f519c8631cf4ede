//! Why and where reading stopped.

use super::lines::line_and_column;
use crate::report::Problem;

#[derive(Debug)]
pub struct Stop {
    pub offset: usize,
    pub message: String,
    /// False when another reader or a look at the line cannot tell more: the syntax is not at fault.
    pub is_syntax: bool,
    /// One of kubedry's own limits is reached, so no other reader is tried.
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
