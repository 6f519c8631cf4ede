//! The host's files as text. Each is read once, and only when something needs it.

use super::host::{Host, Stream};
use crate::kubectl::Input;
use crate::report::Problem;
use crate::shell::{FileError, FileSource};
use crate::value::MAX_TEXT_BYTES;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

const STDIN_PATH: &str = "/dev/stdin";
pub const NAMED_TWICE: &str = "The standard input is named twice, and can be read only once.";

pub struct Files<'a> {
    host: &'a dyn Host,
    /// From `--file`.
    stand_ins: &'a [(String, String)],
    runbook: Option<&'a str>,
    texts: RefCell<BTreeMap<String, Rc<str>>>,
    /// `--objects` or `run` has had the standard input.
    is_stdin_taken: Cell<bool>,
}

impl<'a> Files<'a> {
    pub fn new(host: &'a dyn Host, stand_ins: &'a [(String, String)], runbook: Option<&'a str>) -> Self {
        Self { host, stand_ins, runbook, texts: RefCell::default(), is_stdin_taken: Cell::new(false) }
    }

    /// A file that kubedry's own arguments name. `-` is the standard input.
    pub fn named(&self, name: &str) -> Result<Rc<str>, Problem> {
        let path = if name == "-" { STDIN_PATH } else { name };
        let text = self.read(path).map_err(|error| {
            let message = match error {
                FileError::Missing => "no such file or directory".into(),
                FileError::NotGiven => "kubedry fetches no URL. Give its file with `--file URL=PATH`.".into(),
                FileError::IsFolder => "It is a folder.".into(),
                FileError::Unreadable(cause) => cause,
            };
            Problem::new(message).in_input(shown_name(name))
        })?;
        if path == STDIN_PATH {
            self.is_stdin_taken.set(true);
        }
        Ok(text)
    }

    /// The files in a folder and its subfolders, in kubectl's order.
    pub fn under(&self, folder: &str) -> Result<Vec<String>, Problem> {
        let entries = self.host.walk(folder, true).map_err(|error| Problem::new(cause(&error)).in_input(folder))?;
        let prefix = folder.trim_end_matches(['/', '\\']);
        let files = entries.iter().filter(|entry| !entry.is_folder);
        let mut paths: Vec<_> = files.map(|entry| format!("{prefix}/{}", entry.path)).collect();
        paths.sort_by(|a, b| a.split('/').cmp(b.split('/')));
        Ok(paths)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.host.is_folder(path)
    }

    pub fn has_piped_input(&self) -> bool {
        !self.host.is_terminal(Stream::Stdin)
    }

    /// All that was read so far.
    pub fn texts(&self) -> Vec<Rc<str>> {
        self.texts.borrow().values().cloned().collect()
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, FileError> {
        if path.contains("://") {
            return Err(FileError::NotGiven);
        }
        if self.is_folder(path) {
            return Err(FileError::IsFolder);
        }
        let unreadable = |cause: &str| FileError::Unreadable(format!("`{path}` cannot be read: {cause}."));
        let file = if path == STDIN_PATH { None } else { Some(path) };
        match self.host.read(file, MAX_TEXT_BYTES) {
            Ok(bytes) if bytes.len() <= MAX_TEXT_BYTES => Ok(bytes),
            Ok(_) => Err(unreadable(&format!("it is over the limit of {} MB", MAX_TEXT_BYTES >> 20))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(FileError::Missing),
            Err(error) => Err(unreadable(&cause(&error))),
        }
    }
}

impl FileSource for Files<'_> {
    fn read(&self, name: &str) -> Result<Rc<str>, FileError> {
        let stand_in = self.stand_ins.iter().rfind(|(url, _)| url == name);
        let path = stand_in.map_or(name, |(_, path)| path.as_str());
        if path == STDIN_PATH && self.is_stdin_taken.get() {
            return Err(FileError::Unreadable(NAMED_TWICE.into()));
        }
        if let Some(text) = self.texts.borrow().get(path) {
            return Ok(text.clone());
        }
        // UTF-8, unless a byte order mark says otherwise.
        let text = Rc::<str>::from(encoding_rs::UTF_8.decode(&self.bytes(path)?).0);
        self.texts.borrow_mut().insert(path.into(), text.clone());
        Ok(text)
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        if !self.is_folder(folder) {
            return None;
        }
        let entries = self.host.walk(folder, false).ok()?;
        let mut names: Vec<_> = entries.into_iter().map(|entry| (entry.path, entry.is_folder)).collect();
        names.sort();
        Some(names)
    }

    fn script_path(&self) -> Option<&str> {
        self.runbook
    }
}

pub fn shown_name(name: &str) -> &str {
    if name == "-" { Input::STDIN } else { name }
}

/// The system's words, without its number for them.
pub fn cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase()
}
