//! The algebra of server-side apply: sets of fields, and merging by a schema's list and map types.
//! Who owns which set is the server's affair.

mod compare;
mod element;
mod field_set;
mod locate;
mod merge;
mod misfit;

pub use compare::FieldChanges;
pub use field_set::FieldSet;
pub use locate::{Located, implied_schema, locate};
pub use merge::{abandoned, merge, without};
pub use misfit::{Misfit, MisfitKind, misfits};
