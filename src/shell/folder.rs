//! The files, as a command sees them from the working directory.

use super::files::{FileError, FileSource, Files, resolve};
use super::interrupt::{Interrupt, Run};
use super::patterns::{glob_regex, has_wildcard, unescape_glob};
use crate::text::excerpt;
use std::collections::BTreeMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 40;

pub struct Folder<'a> {
    pub files: &'a mut Files,
    pub source: &'a dyn FileSource,
    /// `None` after a `cd` to a place that is not known.
    pub path: Option<&'a str>,
}

impl Folder<'_> {
    pub fn resolve(&self, typed: &str) -> Run<String> {
        match self.path {
            Some(folder) => Ok(resolve(folder, typed)),
            None if typed.starts_with('/') || typed.contains("://") => Ok(resolve(".", typed)),
            None => Err(Interrupt::Unknown(format!(
                "kubedry does not know which folder the script is in, and so cannot find `{}`.",
                excerpt(typed)
            ))),
        }
    }

    pub fn try_read(&self, typed: &str) -> Run<Result<Rc<str>, FileError>> {
        Ok(self.files.read(self.source, &self.resolve(typed)?))
    }

    /// It fails in the words of `program`.
    pub fn read(&self, program: &str, typed: &str) -> Run<Rc<str>> {
        self.try_read(typed)?.map_err(|error| match error {
            FileError::Missing => Interrupt::Fails(1, format!("{program}: {typed}: No such file or directory")),
            FileError::IsFolder => Interrupt::Fails(1, format!("{program}: {typed}: Is a directory")),
            FileError::Unreadable(why) => Interrupt::NotModelled(why),
            FileError::NotGiven => {
                Interrupt::NotModelled(format!("The file `{}` was not given to kubedry.", excerpt(typed)))
            }
        })
    }

    pub fn list(&self, typed: &str) -> Run<Option<BTreeMap<String, bool>>> {
        Ok(self.files.list(self.source, &self.resolve(typed)?))
    }

    pub fn is_folder(&self, typed: &str) -> Run<bool> {
        Ok(self.list(typed)?.is_some())
    }

    pub fn exists(&self, typed: &str) -> Run<bool> {
        Ok(!typed.is_empty() && !matches!(self.try_read(typed)?, Err(FileError::Missing | FileError::NotGiven)))
    }

    pub fn write(&mut self, typed: &str, text: String) -> Run<()> {
        let path = self.resolve(typed)?;
        if path != "/dev/null" {
            self.files.write(&path, text);
        }
        Ok(())
    }

    /// The files in a folder, by their paths from it.
    pub fn files_in(&self, typed: &str, recursive: bool) -> Run<Vec<String>> {
        let mut found = Vec::new();
        let mut folders = vec![String::new()];
        while let Some(inner) = folders.pop() {
            for (name, is_folder) in self.list(&format!("{typed}/{inner}"))?.unwrap_or_default() {
                if !is_folder {
                    found.push(format!("{inner}{name}"));
                } else if recursive && inner.matches('/').count() < MAX_DEPTH {
                    folders.push(format!("{inner}{name}/"));
                }
            }
        }
        Ok(found)
    }

    /// The paths that match a pattern, in order.
    pub fn glob(&self, pattern: &str) -> Run<Vec<String>> {
        let mut paths = vec![String::new()];
        let mut parts = pattern.split('/').peekable();
        while let Some(part) = parts.next() {
            let slash = if parts.peek().is_some() { "/" } else { "" };
            if !has_wildcard(part) {
                for path in &mut paths {
                    path.extend([&unescape_glob(part), slash]);
                }
                continue;
            }
            let regex = glob_regex(part, "^", "$")?;
            let mut matching = Vec::new();
            for path in &paths {
                for (name, is_folder) in self.list(path)?.unwrap_or_default() {
                    let is_hidden = name.starts_with('.') && !part.starts_with('.');
                    if !is_hidden && (is_folder || slash.is_empty()) && regex.is_match(&name) {
                        matching.push(format!("{path}{name}{slash}"));
                    }
                }
            }
            paths = matching;
        }
        if !pattern.rsplit('/').next().is_some_and(has_wildcard) {
            paths.retain(|path| self.exists(path).unwrap_or(false));
        }
        Ok(paths)
    }
}

/// The paths of a source that match a pattern, in order.
pub fn glob(pattern: &str, source: &dyn FileSource) -> Vec<String> {
    Folder { files: &mut Files::default(), source, path: Some(".") }.glob(pattern).unwrap_or_default()
}
