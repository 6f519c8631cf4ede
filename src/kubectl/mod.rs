//! Reads and writes kubectl command lines, with the quoting of bash, PowerShell and cmd.

pub mod cluster;
mod export;
pub mod flags;
pub mod help;
pub mod operands;
mod paste;
pub mod patch_flags;
pub mod selection;
pub mod verbs;

pub use export::{ExportRequest, Target, export};
pub use paste::PatchCommand;
pub use paste::{is_command, read_patch_command};
