//! What all verbs share: finding objects, reading files, sending requests and printing.

mod aligner;
mod changes;
mod files;
mod layout;
mod manifests;
mod print;
mod raw;
mod read;
mod record;
mod review;
mod select;
mod send;
mod state;
mod templates;
mod typed;

pub use aligner::{Aligner, aligned};
pub use changes::Changes;
pub use files::Manifest;
pub use layout::{CustomColumn, Layout};
pub use print::{list_of, slashed};
pub use raw::RawBody;
pub use read::objects_of;
pub use record::CHANGE_CAUSE;
pub use review::Source;
pub use select::{Selected, Target, Unnamed, Work};
pub use state::Client;
