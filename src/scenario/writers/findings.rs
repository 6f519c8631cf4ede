//! The outcome of a race, held against each edit as it was typed.

use super::client::Client;
use super::survival::holds;
use crate::patch::{ChangeKind, Difference, Place, Turn, differences};
use crate::schema::Shape;
use crate::server::{Adjustment, AdjustmentKind, Cause, Conflict};
use crate::value::{Path, Value};

#[derive(Debug)]
pub enum Finding {
    /// The client was told that its change was written, and the object lacks it. No `value`: it was a removal.
    Lost {
        client: Client,
        place: Place,
        value: Option<Value>,
        was_seen: bool,
    },
    /// The client's copy already had this value, so the edit changed nothing there, and the other's write did.
    Overruled {
        client: Client,
        place: Place,
    },
    /// The server accepted the write, and passed over this part of the edit.
    Ignored {
        client: Client,
        path: Path,
        why: AdjustmentKind,
    },
    /// A change that neither edit asks for. `value` is what went, for a removal.
    Stray {
        place: Place,
        kind: ChangeKind,
        value: Value,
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
}

/// What one accepted edit would have done with nobody else about.
pub struct Intent {
    pub client: Client,
    pub read: Value,
    /// The client's edited copy.
    pub typed: Value,
    /// That copy as the server would store it, so that a respelled value or a default does not look like a change.
    pub meant: Value,
    pub adjustments: Vec<Adjustment>,
    pub is_retried: bool,
}

impl Intent {
    fn changes<'a>(&'a self, shape: Shape<'a>) -> Vec<Difference<'a>> {
        content_changes(&self.read, &self.meant, shape)
    }

    fn ignored(&self) -> impl Iterator<Item = Finding> {
        use AdjustmentKind::*;
        let is_ignored = |Adjustment { path, kind }: &&Adjustment| {
            let [read, typed, meant] = [&self.read, &self.typed, &self.meant].map(|object| path.get(object));
            matches!(kind, UnknownField | StatusIgnored | OnlyStatusWritten | ServerOwned)
                && typed != read
                && typed != meant
        };
        let ignored = self.adjustments.iter().filter(is_ignored);
        ignored.map(|it| Finding::Ignored { client: self.client, path: it.path.clone(), why: it.kind })
    }
}

/// `again` gives what a client's edit would do to the final object.
pub fn compare(
    shape: Shape,
    first: &Value,
    last: &Value,
    intents: &[Intent],
    again: &dyn Fn(Client) -> Option<Intent>,
    edits: [&Value; 2],
) -> Vec<Finding> {
    let (mut findings, was_seen) = (Vec::new(), intents.iter().any(|intent| intent.is_retried));
    for intent @ &Intent { client, .. } in intents {
        let count = findings.len();
        for Difference { place, new, .. } in intent.changes(shape).into_iter().filter(|change| !holds(change, last)) {
            findings.push(Finding::Lost { client, place, value: new.cloned(), was_seen });
        }
        // A partial object also says what is to stay as it is.
        if let Some(redone) =
            (findings.len() == count && edits[client as usize].is_object()).then(|| again(client)).flatten()
        {
            let missing = redone
                .changes(shape)
                .into_iter()
                .filter(|it| matches!(it.kind, ChangeKind::Added | ChangeKind::Changed));
            findings.extend(missing.map(|change| Finding::Overruled { client, place: change.place }));
        }
    }
    // Only an index that has gone stale makes a patch change what it does not name.
    let is_in_list = |place: &Place| place.0.iter().any(|turn| !matches!(turn, Turn::Key(_)));
    for change in content_changes(first, last, shape) {
        let is_meant = intents.iter().any(|intent| holds(&change, &intent.meant));
        if !is_meant && (is_in_list(&change.place) || change.kind == ChangeKind::Removed) {
            let value = change.new.or(change.old).cloned().unwrap_or_default();
            findings.push(Finding::Stray { place: change.place, kind: change.kind, value });
        }
    }
    findings.extend(intents.iter().flat_map(Intent::ignored));
    findings
}

/// Without the server's own bookkeeping, and without changes of order.
fn content_changes<'v>(old: &'v Value, new: &'v Value, shape: Shape<'v>) -> Vec<Difference<'v>> {
    let own = ["resourceVersion", "generation", "managedFields"].map(|field| Path::of(&["metadata", field]));
    let mut changes = differences(old, new, shape);
    changes.retain(|it| it.kind != ChangeKind::Moved && !own.iter().any(|field| it.path().starts_with(field)));
    changes
}
