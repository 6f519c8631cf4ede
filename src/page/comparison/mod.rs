//! Two documents side by side: which lines differ, why, and which are folded away.

mod hunks;
mod line;
mod rows;
#[cfg(test)]
mod tests;

pub use hunks::{Comparison, last_applied_place};
pub use line::{changed_part, cut_around_change};
pub use rows::{Line, Row};
