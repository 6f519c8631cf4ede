//! Who owns which field: reading `managedFields`, and keeping it through updates and applies.

mod applying;
mod entries;
mod fields;
#[cfg(test)]
mod tests;
mod tracker;

pub use applying::{Applied, Conflict};
pub use entries::{Entry, MANAGED_FIELDS, Manager, Operation, Owners};
pub use fields::{OwnedField, field_owners, implied_schema, layout_of};
pub use tracker::Tracker;
