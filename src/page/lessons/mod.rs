//! The lessons: the built-in ones, and those that people bring. docs/lessons.md gives the format.
//!
//! While one is open, `example` names it or `source` holds it, and `guess` is the reader's prediction.

mod catalog;
mod drafting;
mod file;
mod format;
mod goals;
mod lesson;
mod observe;
mod opening;
mod pattern;
mod progress;
mod review;
mod search;
#[cfg(test)]
mod tests;

pub use catalog::{Entry, TRACKS, Track, entry_of};
pub use drafting::first_draft;
pub use lesson::{Lesson, NO_GUESS, PEEKED, Question, Variant, guessed, shows, switch_to};
pub use opening::{expand, of, title_of, unattempted};
pub use progress::Progress;
pub use review::review;
pub use search::{search, topics};
