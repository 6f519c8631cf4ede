//! Turns traces into changes and advice. Only here do events become prose.

mod advice;
mod creation;
mod departures;
mod differences;
mod reasons;
mod words;

pub use advice::{PatchText, advise};
pub use creation::review_created;
pub use departures::departures;
pub use differences::{ChangeKind, Difference, differences};
pub use reasons::Reasons;
pub use words::{count, describe_place, short_place, shown};
