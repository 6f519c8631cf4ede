//! What the command needs of the machine. src/bin/kubedry.rs gives it natively, and www/package/host.js in Node.

use serde::Deserialize;
use std::io;

/// A standard stream, as its file descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdin = 0,
    Stdout = 1,
    Stderr = 2,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FolderEntry {
    /// From the folder that was walked, with `/` between the names.
    pub path: String,
    /// False for a link to a folder.
    pub is_folder: bool,
}

pub trait Host {
    /// A file, or without a path the standard input. Reading may stop once it has more than `limit` bytes.
    fn read(&self, path: Option<&str>, limit: usize) -> io::Result<Vec<u8>>;

    /// True also for a link to a folder.
    fn is_folder(&self, path: &str) -> bool;

    /// What a folder holds, in any order. As in kubectl, no link in it is followed, so a walk always ends.
    fn walk(&self, folder: &str, recursive: bool) -> io::Result<Vec<FolderEntry>>;

    /// Writes a file that only its owner can read. If that fails, the old file stays whole.
    fn save(&self, path: &str, text: &str) -> io::Result<()>;

    fn write(&self, stream: Stream, text: &str) -> io::Result<()>;

    fn is_terminal(&self, stream: Stream) -> bool;

    /// An environment variable.
    fn variable(&self, name: &str) -> Option<String>;

    /// Starts or ends a progress line on standard error, which shows only once a second has passed.
    fn show_progress(&self, is_working: bool);
}

impl dyn Host + '_ {
    pub(super) fn working<T>(&self, work: impl FnOnce() -> T) -> T {
        if !self.is_terminal(Stream::Stderr) {
            return work();
        }
        self.show_progress(true);
        let result = work();
        self.show_progress(false);
        result
    }
}
