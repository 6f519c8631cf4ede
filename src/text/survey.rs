//! Building the values of a large text takes seconds. If it looks like being past a limit, it is first read without them.

use super::builder::Builder;
use super::place::Stop;
use super::{Purpose, objects, stream};
use crate::value::{MAX_DEPTH, MAX_OBJECTS};

/// A smaller text is read whole in a fraction of a second.
const LARGE_BYTES: usize = 2 << 20;

/// Only a guess: a wrong one costs time, and changes no answer.
pub fn is_due(text: &str, purpose: Purpose) -> bool {
    let has_many_objects = || purpose == Purpose::Outputs && text.matches("metadata").count() > MAX_OBJECTS;
    text.len() > LARGE_BYTES && (has_many_objects() || may_nest_or_expand(text))
}

/// Gives the number of objects. It finds no fault that a full reading does not, and misses some that show only in values.
pub fn run(text: &str, purpose: Purpose) -> Result<usize, Stop> {
    let (outlines, _) = stream::documents(text, &mut Builder::surveying(purpose))?;
    Ok(objects(outlines).len())
}

fn may_nest_or_expand(text: &str) -> bool {
    let mut signs = Signs::default();
    // In pieces, since a browser optimises a function only between calls.
    text.as_bytes().chunks(1 << 16).any(|piece| signs.show_in(piece))
}

#[derive(Clone, Copy, Default)]
struct Signs {
    brackets: usize,
    /// The columns of indentation and dashes that start the line. Each can hold a map and a list.
    margin: usize,
    is_past_margin: bool,
}

impl Signs {
    #[inline(never)]
    fn show_in(&mut self, piece: &[u8]) -> bool {
        let Self { mut brackets, mut margin, mut is_past_margin } = *self;
        for (at, &byte) in piece.iter().enumerate() {
            match byte {
                b'\n' => (margin, is_past_margin) = (0, false),
                b' ' | b'-' | b'?' => margin += usize::from(!is_past_margin),
                b'[' | b'{' => (brackets, is_past_margin) = (brackets + 1, true),
                b']' | b'}' => brackets = brackets.saturating_sub(1),
                b'*' if piece.get(at + 1).is_some_and(u8::is_ascii_alphanumeric) => return true,
                _ => is_past_margin = true,
            }
            if brackets + 2 * (margin + 1) > MAX_DEPTH {
                return true;
            }
        }
        *self = Self { brackets, margin, is_past_margin };
        false
    }
}
