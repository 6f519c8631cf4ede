//! What all verbs share: finding objects, reading files, sending requests and printing.

mod changes;
mod field_path;
mod files;
mod print;
mod review;
mod select;
mod selector;
mod send;
mod state;

pub use changes::Changes;
pub use field_path::FieldPath;
pub use files::{KUSTOMIZE, Manifest};
pub use print::{Layout, aligned, as_printed, list_of, slashed};
pub use review::Typed;
pub use select::Unnamed;
pub use send::CHANGE_CAUSE;
pub use state::Client;
