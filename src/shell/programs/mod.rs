//! The programs that stand around kubectl, as GNU's do in the C locale. An option that is not listed is not modelled.

mod awk;
mod files;
mod grep;
mod jq;
mod lines;
mod options;
mod printing;
mod process;
mod sed;
mod sort;
mod table;
mod text;

pub use options::Options;
pub use process::{Process, Program, Surroundings};
pub use table::{files_written, find, is_harmless};
