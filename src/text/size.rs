//! The limit on the size of a text.

use crate::report::Problem;
use crate::value::MAX_TEXT_BYTES;

/// Refuses a text that is over the size limit.
pub fn check_size(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_TEXT_BYTES {
        return Ok(());
    }
    Err(Problem::new(format!("The text is over the limit of {} MB.", MAX_TEXT_BYTES >> 20)).at(1, 1))
}
