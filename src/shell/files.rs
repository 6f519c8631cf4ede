//! The shell's files: what commands have written, over a source that is only read.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// What `pwd` calls the folder that a script starts in.
pub const START: &str = "/workdir";

/// The files that are there before a script starts. Each is asked for only when a command reads it.
///
/// A path is relative to the folder that the script starts in, which is `.`, or else absolute. A URL comes as it is, and
/// the standard input is `/dev/stdin`.
pub trait FileSource {
    /// The text of a file.
    fn read(&self, path: &str) -> Result<Rc<str>, FileError>;
    /// The names in a folder, each with whether it is a folder too. `None` if there is no such folder.
    fn list(&self, folder: &str) -> Option<Vec<(String, bool)>>;
    /// The script's own path, for `$0`. Without one, that is not known.
    fn script_path(&self) -> Option<&str> {
        None
    }
}

/// Why a [`FileSource`] has no text for a path.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FileError {
    /// There is no such file, so a real command would fail too.
    Missing,
    /// The path leads to a folder.
    IsFolder,
    /// The file may be there, but kubedry cannot have its text. In a sentence.
    Unreadable(String),
    /// The source holds only the files that somebody gave it, and this is none of them.
    NotGiven,
}

/// Files by their names, and a standard input.
#[derive(Default)]
pub struct GivenFiles<'a> {
    stdin: Option<&'a str>,
    files: BTreeMap<String, &'a str>,
}

impl<'a> GivenFiles<'a> {
    pub fn new(stdin: Option<&'a str>, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        Self { stdin, files: files.into_iter().map(|(name, text)| (resolve(".", name), text)).collect() }
    }
}

impl FileSource for GivenFiles<'_> {
    fn read(&self, path: &str) -> Result<Rc<str>, FileError> {
        let text = if path == "/dev/stdin" { self.stdin } else { self.files.get(path).copied() };
        match text {
            Some(text) => Ok(text.into()),
            None if self.list(path).is_some() => Err(FileError::IsFolder),
            None => Err(FileError::NotGiven),
        }
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        let names = children(&self.files, folder, |_| false);
        if names.is_empty() && folder != "." { None } else { Some(names.into_iter().collect()) }
    }

    /// The script is taken to lie beside its files.
    fn script_path(&self) -> Option<&str> {
        Some("script.sh")
    }
}

/// A path as a [`FileSource`] takes it, for one that was typed in `folder`.
pub fn resolve(folder: &str, typed: &str) -> String {
    if typed.contains("://") {
        return typed.into();
    }
    let path = match typed.strip_prefix(START) {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => format!(".{rest}"),
        _ if typed.starts_with('/') => typed.into(),
        _ => format!("{folder}/{typed}"),
    };
    let mut names: Vec<&str> = Vec::new();
    for name in path.split('/') {
        match name {
            "" | "." => {}
            ".." if names.last().is_some_and(|last| *last != "..") => drop(names.pop()),
            _ => names.push(name),
        }
    }
    match names.join("/") {
        joined if path.starts_with('/') => format!("/{joined}"),
        joined if joined.is_empty() => ".".into(),
        joined => joined,
    }
}

fn prefix_of(folder: &str) -> String {
    if folder == "." { String::new() } else { format!("{}/", folder.trim_end_matches('/')) }
}

/// The names directly in a folder, each with whether it is a folder.
fn children<T>(paths: &BTreeMap<String, T>, folder: &str, is_folder: fn(&T) -> bool) -> BTreeMap<String, bool> {
    let prefix = prefix_of(folder);
    let mut names = BTreeMap::new();
    for (path, entry) in paths.range(prefix.clone()..) {
        let Some(rest) = path.strip_prefix(&prefix) else { break };
        let name = rest.split('/').next().unwrap_or_default();
        if !matches!(name, "" | "." | "..") && !rest.contains("://") {
            names.insert(name.into(), name != rest || is_folder(entry));
        }
    }
    names
}

#[derive(Clone, Debug, PartialEq)]
enum Node {
    File(String),
    /// Written by something that is not modelled.
    Unknown,
    Folder,
}

/// What commands have made of the files. A folder is there as soon as a file is in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    nodes: BTreeMap<String, Node>,
    /// The source's files at these paths and below them are gone.
    removed: BTreeSet<String>,
}

impl Files {
    /// The path and the text of each file that was written.
    pub fn written(&self) -> impl Iterator<Item = (&str, &str)> {
        self.nodes.iter().filter_map(|(path, node)| match node {
            Node::File(text) => Some((path.as_str(), text.as_str())),
            Node::Unknown | Node::Folder => None,
        })
    }

    pub fn write(&mut self, path: &str, text: String) {
        self.nodes.insert(path.into(), Node::File(text));
    }

    /// To a file that has been written. Returns its new length.
    pub(super) fn append(&mut self, path: &str, more: &str) -> usize {
        let Some(Node::File(text)) = self.nodes.get_mut(path) else { return 0 };
        text.push_str(more);
        text.len()
    }

    /// Makes a file ready for [`Self::append`].
    pub(super) fn open_to_append(&mut self, source: &dyn FileSource, path: &str) {
        if self.nodes.contains_key(path) {
            return;
        }
        match self.read(source, path) {
            Ok(text) => self.write(path, text.to_string()),
            Err(FileError::Missing | FileError::NotGiven) => self.write(path, String::new()),
            Err(FileError::IsFolder | FileError::Unreadable(_)) => self.forget(path),
        }
    }

    /// From now on, its text is not known.
    pub(super) fn forget(&mut self, path: &str) {
        self.nodes.insert(path.into(), Node::Unknown);
    }

    pub(super) fn is_written(&self, path: &str) -> bool {
        self.nodes.contains_key(path)
    }

    pub(super) fn is_unknown(&self, path: &str) -> bool {
        self.nodes.get(path) == Some(&Node::Unknown)
    }

    pub(super) fn make_folder(&mut self, path: &str) {
        self.nodes.insert(path.into(), Node::Folder);
    }

    /// A file, or a folder with all that is in it.
    pub(super) fn remove(&mut self, path: &str) {
        let prefix = prefix_of(path);
        self.nodes.retain(|other, _| other != path && !other.starts_with(&prefix));
        self.removed.insert(path.into());
    }

    fn is_removed(&self, path: &str) -> bool {
        let folders = path.match_indices('/').filter_map(|(end, _)| path.get(..end));
        folders.chain([path]).any(|part| self.removed.contains(part))
    }

    pub(super) fn read(&self, source: &dyn FileSource, path: &str) -> Result<Rc<str>, FileError> {
        match self.nodes.get(path) {
            Some(Node::File(text)) => Ok(text.as_str().into()),
            Some(Node::Folder) => Err(FileError::IsFolder),
            Some(Node::Unknown) => Err(FileError::Unreadable(format!(
                "kubedry does not know what is in `{}`, since something that it does not model wrote that file.",
                crate::text::excerpt(path)
            ))),
            None if path == "/dev/null" => Ok("".into()),
            None if !children(&self.nodes, path, |_| false).is_empty() => Err(FileError::IsFolder),
            None if self.is_removed(path) => Err(FileError::Missing),
            None => source.read(path),
        }
    }

    /// By name.
    pub(super) fn list(&self, source: &dyn FileSource, folder: &str) -> Option<BTreeMap<String, bool>> {
        let mut names = children(&self.nodes, folder, |node| *node == Node::Folder);
        let is_made = match self.nodes.get(folder) {
            Some(Node::Folder) => true,
            Some(Node::File(_) | Node::Unknown) => return None,
            None => !names.is_empty() || folder == "/tmp",
        };
        let given = if self.is_removed(folder) { None } else { source.list(folder) };
        if given.is_none() && !is_made {
            return None;
        }
        for (name, is_folder) in given.into_iter().flatten() {
            if !self.removed.contains(&resolve(folder, &name)) {
                names.entry(name).or_insert(is_folder);
            }
        }
        Some(names)
    }
}
