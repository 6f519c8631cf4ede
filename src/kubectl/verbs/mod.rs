//! One file for each of kubectl's commands: flags in, requests out, text printed.

mod annotate;
mod apply;
mod command;
mod create;
mod delete;
mod diff;
mod get;
mod label;
mod metadata_map;
mod patch;
mod replace;
mod rollout;
mod scale;
mod server_side;
mod set;
mod table;
mod wait;

pub use table::{MODELLED, arguments, only_reads, run};
