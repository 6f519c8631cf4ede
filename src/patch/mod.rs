//! The patch algorithms, and their creators. Each works on a copy, so a failed patch changes nothing.

mod align;
pub mod apply;
mod create;
mod dialect;
mod diff;
mod error;
mod json;
mod last_applied;
mod merge;
mod strategic;
#[cfg(test)]
pub mod tests;
mod trace;

pub use align::{Alignment, entry_key};
pub use apply::{FieldSet, Misfit, MisfitKind};
pub use create::{Guards, create, create_json, create_three_way, with_lock};
pub use dialect::{Dialect, drop_nulls};
pub use diff::{ChangeKind, Difference, differences, within};
pub use error::{Error, ErrorKind, Miss, PathFault};
pub use last_applied::{
    CLIENT_SIDE_MANAGER, ClientApply, ClientApplyError, LAST_APPLIED, with_last_applied, without_last_applied,
};
pub use strategic::is_directive;
pub use trace::{Departure, Effect, Event, Op, Place, Trace, Turn};

use crate::report::PatchType;
use crate::schema::Layout;
use crate::value::Value;

pub struct Outcome {
    pub result: Result<Value, Error>,
    /// After a failure, what happened until then.
    pub trace: Trace,
}

pub fn apply(patch_type: PatchType, document: &Value, patch: &Value, dialect: Dialect, layout: Layout) -> Outcome {
    let shape = layout.shape();
    let mut trace = Trace::default();
    let document = document.clone();
    let result = match patch_type {
        PatchType::Json => json::apply(document, patch, dialect, shape, &mut trace),
        PatchType::Merge => merge::apply(document, patch, dialect, &mut trace),
        PatchType::Strategic => strategic::apply(document, patch, shape, &mut trace),
        // With no server there are no owners, so nothing conflicts and nothing is taken out.
        PatchType::Apply => Ok(apply::merge(&document, patch, layout)),
    };
    Outcome { result, trace }
}
