//! The way back from one change that the user did not type.

use crate::share::Params;

/// Set once the texts are no longer those that `title` and `note` were written for.
pub const OUTDATED: &str = "outdated";

/// These say how an answer is shown. Changing them is no work that an Undo could take away.
pub const VIEWING: &[&str] = &[
    "unsent", "step", "select", "panel", "show", "output", "layout", "pane", "unfold", "owner", "title", "note",
    OUTDATED,
];

#[derive(Clone, Debug, PartialEq)]
pub struct Undo {
    /// What was done.
    pub message: String,
    /// The changes that take it back, or after that, do it again. They name only what it changed.
    pub changes: Params,
    pub is_undone: bool,
}

/// Whether the two differ in more than how they are shown.
pub fn is_work(before: &Params, after: &Params) -> bool {
    before.names_changed_in(after).iter().any(|name| !VIEWING.contains(name))
}
