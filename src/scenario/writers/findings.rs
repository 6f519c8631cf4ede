//! How the outcome of a race can fall short of the two edits.

use super::client::Client;
use crate::patch::Place;
use crate::server::{AdjustmentKind, Cause, Conflict};
use crate::value::{Path, Value};

#[derive(Debug)]
pub enum Finding {
    /// The object is not what the edits give one after the other. `client` is the one whose edit is about this place.
    Lost {
        client: Client,
        place: Place,
        /// What the edits give there, and what the server holds. They are equal for an entry that has moved.
        expected: Option<Value>,
        stored: Option<Value>,
    },
    /// An index in A's JSON Patch meant one entry in its copy, and reached another on the server. That alone is no
    /// loss: the edits do the same when they take turns.
    StaleIndex {
        list: Path,
        meant: Value,
        reached: Value,
    },
    /// The server accepted the write, and passed over this part of the edit.
    Ignored {
        client: Client,
        path: Path,
        why: AdjustmentKind,
    },
    Refused {
        client: Client,
        cause: Cause,
        conflicts: Vec<Conflict>,
    },
    /// After a conflict, the edit does not apply to the fresh copy.
    CannotRedo {
        client: Client,
        why: String,
    },
    /// The object was gone, and the client's apply made a new one.
    Recreated {
        client: Client,
    },
    /// No fault: the object is as if `later` had edited last, and the other order gives something else at this place.
    OrderMatters {
        later: Client,
        place: Place,
    },
}
