//! Reads and writes kubectl command lines, with the quoting of bash, PowerShell and cmd.

pub mod cluster;
mod export;
pub mod flags;
mod paste;
mod patch_command;
pub mod selection;
pub mod shell;

pub use export::{ExportRequest, Target, export};
pub use paste::{is_command, read_patch_command};
pub use patch_command::PatchCommand;
