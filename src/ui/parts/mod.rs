//! The pieces that the views share.

mod controls;
mod copy;
mod dialog;
mod diff;
mod editor;
mod messages;

pub use controls::{checkbox, pick_one, select, stepper};
pub use copy::{CopyButton, code_block};
pub use dialog::Dialog;
pub use diff::{DiffView, Layout};
pub use editor::{Editor, EditorPane, Mark, marks};
pub use messages::{
    Tone, advice_list, callout, progress, prose, refusal, status_badge, unanswered, unchecked, unreadable, working,
};
