//! What a person can do to the page.

use crate::share::Params;

pub enum Action {
    /// The address changed. `edited` is what the user had made of this history entry.
    Arrive {
        fragment: String,
        edited: Option<Params>,
    },
    /// Shows these parameters, `view` among them, as if they were a link.
    Open(Params),
    /// Starts one more lesson of the user's own, with this file.
    WriteLesson(String),
    Update(Params),
    /// An update that the user did not type, and can undo.
    Rewrite {
        changes: Params,
        message: String,
    },
    /// A release of Kubernetes is picked in the header, and is remembered.
    ChooseRelease(String),
    /// An answer has found that the texts are from this release.
    FollowRelease(String),
    Reset,
    Undo,
    Report(String),
    Dismiss,
}

impl Action {
    /// With a message, the changes can be undone.
    pub fn of(changes: Params, message: Option<String>) -> Self {
        match message {
            Some(message) => Self::Rewrite { changes, message },
            None => Self::Update(changes),
        }
    }
}
