//! The one facade: text and plain data in, text and plain data out.

mod cluster;
mod creating;
mod owners;
mod parsing;
mod patching;
#[cfg(test)]
mod typescript;

pub use cluster::*;
pub use creating::{CreateRequest, Created, create_patch};
pub use owners::{FieldManager, FieldOwners, FieldOwnership, OwnersRequest, field_owners};
pub use parsing::{Parsed, parse};
pub use patching::{Change, PatchRequest, Patched, apply_patch};

pub(crate) use creating::Edit;
