//! The native `kubedry`: this machine's files and streams for the library's command.

use kubedry::cli::{self, FolderEntry, Host, Outcome, Stream};
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use walkdir::WalkDir;

/// Most of the work is making and dropping small values, which this does in half the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const CLEAR_LINE: &str = "\r\x1b[K";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    match cli::run(&arguments, &Machine::default()) {
        Outcome::Exit(status) => status.into(),
        Outcome::Serve => {
            eprintln!(
                "kubedry: Name a command: `kubedry --help` lists them. Only the npm package serves the playground."
            );
            2.into()
        }
    }
}

#[derive(Default)]
struct Machine {
    /// The thread that writes the progress line, until its sender is dropped.
    progress: Cell<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Host for Machine {
    fn read(&self, path: Option<&str>, limit: usize) -> io::Result<Vec<u8>> {
        let source: Box<dyn Read> = match path {
            Some(path) => Box::new(File::open(path)?),
            None => Box::new(io::stdin()),
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn is_folder(&self, path: &str) -> bool {
        Path::new(path).is_dir()
    }

    fn walk(&self, folder: &str, recursive: bool) -> io::Result<Vec<FolderEntry>> {
        let mut entries = Vec::new();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(if recursive { usize::MAX } else { 1 }) {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
            let path = path.replace(std::path::MAIN_SEPARATOR, "/");
            entries.push(FolderEntry { path, is_folder: entry.file_type().is_dir() });
        }
        Ok(entries)
    }

    fn save(&self, path: &str, text: &str) -> io::Result<()> {
        // A device or a pipe must not be replaced.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, text);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let draft = target.with_extension(format!("{}.tmp", std::process::id()));
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.write(true).create_new(true).open(&draft)?;
        let saved =
            file.write_all(text.as_bytes()).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, target));
        if saved.is_err() {
            fs::remove_file(draft)?;
        }
        saved
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        if stream == Stream::Stderr {
            return io::stderr().write_all(text.as_bytes());
        }
        io::stdout().write_all(text.as_bytes())?;
        io::stdout().flush()
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Stdin => io::stdin().is_terminal(),
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        }
    }

    fn variable(&self, name: &str) -> Option<String> {
        std::env::var(name).ok()
    }

    fn show_progress(&self, is_working: bool) {
        if is_working {
            let (sender, receiver) = mpsc::channel();
            self.progress.set(Some((sender, thread::spawn(move || count_seconds(&receiver)))));
        } else if let Some((sender, thread)) = self.progress.take() {
            drop(sender);
            drop(thread.join());
        }
    }
}

fn count_seconds(end: &mpsc::Receiver<()>) {
    let mut seconds = 0;
    while end.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
        seconds += 1;
        eprint!("{CLEAR_LINE}kubedry is working… {seconds} s");
    }
    if seconds > 0 {
        eprint!("{CLEAR_LINE}");
    }
}
