//! A page's files, as one of its commands finds them. A reader of the page has no others.

use super::page::{Page, PageFile};
use crate::shell::{FileError, FileSource, GivenFiles};
use std::rc::Rc;

pub struct PageFiles<'a> {
    pub page: &'a Page,
    /// The command's.
    pub line: usize,
    /// From `--file`. Only these are read from `disk`.
    pub stand_ins: &'a [(String, String)],
    pub disk: &'a dyn FileSource,
}

impl PageFiles<'_> {
    /// The nearest one above the command, or else the first below it.
    fn nearest(&self, fits: impl Fn(&str) -> bool) -> Option<&PageFile> {
        let mut fitting = self.page.files.iter().filter(|file| fits(&file.name));
        let first = fitting.next()?;
        Some(fitting.take_while(|file| file.line < self.line).last().unwrap_or(first))
    }
}

impl FileSource for PageFiles<'_> {
    fn read(&self, path: &str) -> Result<Rc<str>, FileError> {
        if self.stand_ins.iter().any(|(name, _)| name == path) {
            return self.disk.read(path);
        }
        let named = self.nearest(|name| name == path);
        match named.or_else(|| self.nearest(|name| last_segment(name) == last_segment(path))) {
            Some(file) => Ok(file.text.as_str().into()),
            None if self.list(path).is_some() => Err(FileError::IsFolder),
            None => Err(FileError::NotGiven),
        }
    }

    fn list(&self, folder: &str) -> Option<Vec<(String, bool)>> {
        GivenFiles::new(None, self.page.files.iter().map(|file| (file.name.as_str(), ""))).list(folder)
    }
}

fn last_segment(path: &str) -> &str {
    let without_query = path.split('?').next().unwrap_or(path);
    without_query.rsplit('/').next().unwrap_or(path)
}
