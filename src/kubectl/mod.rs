//! Reads and writes kubectl command lines, with the quoting of bash, PowerShell and cmd.

pub mod flags;
pub mod selection;
pub mod shell;
