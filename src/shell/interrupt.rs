//! How a command ends.

use crate::text::excerpt;

/// An exit status. That of something which is not modelled is not known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Known(u8),
    Unknown,
}

impl Status {
    pub const SUCCESS: Self = Self::Known(0);
    pub const FAILURE: Self = Self::Known(1);

    pub fn of(succeeded: bool) -> Self {
        Self::Known(u8::from(!succeeded))
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Known(1..))
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::SUCCESS
    }
}

/// Why a command does not run to its end.
#[derive(Debug)]
pub enum Interrupt {
    /// The real one fails too, with this status and this line on its standard error.
    Fails(u8, String),
    /// In a sentence.
    NotModelled(String),
    /// It reads something that kubedry does not know. In a sentence.
    Unknown(String),
    /// With the number of loops.
    Break(usize),
    Continue(usize),
    Return(Status),
    Exit(Status),
    /// Ends the whole script. In a sentence.
    Limit(String),
    /// Nobody wants the rest of the script.
    Dropped,
}

pub type Run<T> = Result<T, Interrupt>;

impl Interrupt {
    /// For a program, an option or a piece of syntax.
    pub fn not_modelled(typed: &str) -> Self {
        Self::NotModelled(format!("`{}` is not modelled.", excerpt(typed)))
    }

    /// `limit` is such as `32 MB of text`.
    pub fn limit(limit: &str) -> Self {
        Self::Limit(format!("kubedry stops the script here, at its limit of {limit}."))
    }
}

/// No word, file or pipe may grow without bound.
pub fn check_length(bytes: usize) -> Run<()> {
    if bytes > crate::value::MAX_TEXT_BYTES { Err(Interrupt::limit("32 MB for one text")) } else { Ok(()) }
}
