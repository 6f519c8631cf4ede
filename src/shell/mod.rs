//! Scripts and command lines. The interpreter plays bash on a [`Host`]. The small reader beside it only finds the words of a
//! pasted command, in bash, PowerShell or cmd, so that the Patch view needs no interpreter.

mod bash;
mod dialect;
mod escapes;
mod expansion;
mod files;
mod folder;
mod host;
mod interpreter;
mod interrupt;
mod patterns;
mod programs;
mod quoting;
mod reader;
mod script;
mod syntax;
mod windows;

pub use dialect::Shell;
pub use files::{FileError, FileSource, GivenFiles};
pub use folder::glob;
pub use host::{Answer, Call, FileName, Host, Needs, Place, Printed, Time};
pub use interpreter::{Session, run};
pub use interrupt::Status;
pub use quoting::{quote, writing_file, written};
pub use script::{Command, Script, Word};
pub use windows::{cmd_quote, powershell_quote, windows_words};

#[cfg(test)]
pub mod tests;
