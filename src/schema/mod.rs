//! What is known of a kind: its fields, their types and merge rules, and its resource names.

mod api_version;
mod definition;
mod gates;
pub mod kinds;
mod layout;
mod merge_rule;
mod new_fields;
mod release;
mod shape;
mod table;
#[cfg(test)]
mod tests;
mod types;
pub mod versions;

pub use api_version::{group_of, version_of};
pub use definition::{Definition, ScalePaths, has_rules};
pub use gates::Gate;
pub use layout::{Form, Layout};
pub use merge_rule::Strategy;
pub use release::Release;
pub use shape::{Member, Shape};
pub use table::is_new_kind;
pub use types::{Field, Granularity, Struct, Type};
