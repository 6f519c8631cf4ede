//! kubectl as a client of the cluster, and its command lines as people paste and copy them.

mod client;
mod connection;
mod contexts;
mod curl;
mod describe;
mod export;
pub mod flags;
pub mod handover;
pub mod help;
mod input;
mod named_files;
pub mod operands;
mod paste;
pub mod patch_flags;
mod pipeline;
mod programs;
mod reply;
mod run;
mod stop;
#[cfg(test)]
mod tests;
mod unified_diff;
mod verbs;

pub use export::*;
pub use input::Input;
#[cfg(any(feature = "ui", test))]
pub use named_files::needs;
pub use paste::*;
pub use pipeline::Pipeline;
pub use programs::run_words;
pub use reply::{Error, ErrorKind, Reply, SentRequest};
pub use run::{Player, run, run_pipelines, run_script, run_whole};
pub use unified_diff::unified_diff;
pub use verbs::{arguments, command_names, flags_of};
