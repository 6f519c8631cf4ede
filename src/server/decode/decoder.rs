//! Which decoder reads a document, and where in it that decoder is.

use crate::schema::Struct;
use crate::value::{Path, Step};

/// The server's decoders differ in their messages and in a few numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Decoder {
    /// Reads JSON text: a whole object, or the result of a merge patch or a JSON Patch.
    Json,
    /// Converts the result of a strategic patch.
    Converter,
    /// The same for the result of an apply, except that a custom resource is not pruned.
    Applied,
}

/// The way to the value being decoded, kept on the stack.
#[derive(Clone, Copy)]
pub enum Trail<'a> {
    Root,
    Field(&'a Trail<'a>, &'a Struct, &'a str),
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    pub(super) fn path(&self) -> Path {
        let (above, step) = match *self {
            Self::Root => return Path::root(),
            Self::Field(above, _, key) | Self::Key(above, key) => (above, Step::Key(key.into())),
            Self::Index(above, index) => (above, Step::Index(index)),
        };
        let mut path = above.path();
        path.0.push(step);
        path
    }
}
