//! The lessons: the built-in ones, and those that people bring. docs/lessons.md gives the format.
//!
//! While one is open, `example` names it or `source` holds it, and `guess` is the reader's prediction.

pub mod authoring;
mod catalog;
mod file;
mod format;
mod lesson;
mod observe;
mod opening;
mod pattern;
mod progress;
mod search;
#[cfg(test)]
mod tests;

pub use catalog::{Entry, TRACKS, Track, entry_of};
pub use lesson::{Lesson, NO_GUESS, Question, Variant, guessed, shows, switch_to};
pub use opening::{expand, of};
pub use progress::Progress;
pub use search::{search, topics};
