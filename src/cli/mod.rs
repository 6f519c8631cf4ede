//! The `kubedry` command: arguments in, a report and an exit status out. A [`Host`] gives it files and streams.

mod arguments;
mod check;
mod command;
mod earlier_apply;
mod files;
mod help;
mod host;
mod link;
mod mask;
mod objects;
mod play;
mod printer;
mod problems;
mod report;
mod spelt_secrets;
mod steps;
mod why;

pub use command::{Outcome, run};
pub use host::{FolderEntry, Host, Stream};
