//! What the Delete view shows, and how its parameters change.

mod cache;
mod command_view;
pub mod completion;
mod current_step;
pub mod editing;
pub mod export;
pub mod form;
pub mod graph;
pub mod inspection;
mod opened_text;
pub mod params;
pub mod policies;
mod running;
mod scene;
mod standing;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod timeline;
pub mod why;

pub use command_view::CommandView;
pub use current_step::{Name, Panel};
pub use opened_text::OpenedText;
pub use params::{load, scripts};
pub use running::{Ran, Run};
pub use scene::{Look, Paste, Remark, Scene};
pub use standing::Standing;

use super::work::{Replier, reply};

pub const QUESTIONS: &[Replier] =
    &[reply::<Look>, reply::<Run>, reply::<completion::Words>, reply::<form::BlankForm>, reply::<export::Export>];
