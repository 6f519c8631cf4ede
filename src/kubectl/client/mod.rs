//! What all verbs share: finding objects, reading files, sending requests and printing.

mod changes;
mod field_path;
mod files;
mod manifests;
mod print;
mod raw;
mod read;
mod record;
mod review;
mod select;
mod send;
mod state;
mod typed;

pub use changes::Changes;
pub use field_path::FieldPath;
pub use files::Manifest;
pub use print::{CustomColumn, Layout, aligned, list_of, slashed};
pub use raw::RawBody;
pub use read::objects_of;
pub use record::CHANGE_CAUSE;
pub use review::Source;
pub use select::{Selected, Target, Unnamed, Work};
pub use state::Client;
