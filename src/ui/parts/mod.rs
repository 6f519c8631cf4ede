//! The pieces that the views share.

mod controls;
mod copy;
mod dialog;
mod diff;
mod editor;
mod messages;
mod on_demand;
mod prose;
mod release;
mod requests;

pub use controls::{checkbox, expand_button, pick_one, select, stepper};
pub use copy::{CopyButton, code_block};
pub use dialog::Dialog;
pub use diff::*;
pub use editor::{Editor, EditorPane, Mark, marks};
pub use messages::*;
pub use on_demand::{Draw, load_with, on_demand};
pub use prose::{folded_prose, prose};
pub use requests::requests;
