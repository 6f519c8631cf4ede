//! Turns traces into changes and advice. Only here do events become prose.

mod advice;
pub mod attempt;
mod creation;
mod departures;
pub mod input;
pub mod narration;
mod reasons;
mod setting;
mod words;

pub use crate::text::is_list;
pub use advice::{PatchText, advise};
pub use creation::review_created;
pub use departures::departures;
pub use input::{Source, read_one};
pub use reasons::Reasons;
pub use setting::{Sent, Setting};
pub use words::{count, describe_place, short_place, shown};
