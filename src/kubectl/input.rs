//! What a command can read besides its own line.

use super::stop::{Done, Stop};
use crate::report::Problem;
use crate::text::excerpt;
use crate::value::sort_by;

const EXTENSIONS: [&str; 3] = [".json", ".yaml", ".yml"];

/// Takes the text that `kubectl edit` opens, and gives the text that was saved, or a sentence that says why there is
/// none. A caller whose editor is a person keeps the text, declines, and runs the command again once it is saved.
pub type Editor<'a> = &'a dyn Fn(&str) -> Result<String, String>;

#[derive(Clone, Copy, Default)]
pub struct Input<'a> {
    pub stdin: Option<&'a str>,
    /// Each file's name and content. `-f folder` reads those named `folder/…`.
    pub files: &'a [(String, String)],
    pub editor: Option<Editor<'a>>,
}

fn plain(path: &str) -> &str {
    path.trim_start_matches("./").trim_end_matches('/')
}

fn folder_prefix(path: &str) -> String {
    if matches!(plain(path), "" | ".") { String::new() } else { format!("{}/", plain(path)) }
}

impl<'a> Input<'a> {
    /// The name of the standard input, in advice and errors.
    pub const STDIN: &'static str = "STDIN";

    pub(super) fn file(&self, path: &str) -> Done<&'a str> {
        match (self.named(path), self.stdin) {
            (Some((_, text)), _) => Ok(text),
            (None, Some(stdin)) if path == "/dev/stdin" => Ok(stdin),
            (None, _) => Err(missing(path)),
        }
    }

    fn all(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    fn named(&self, path: &str) -> Option<(&'a str, &'a str)> {
        self.all().find(|(name, _)| plain(name) == plain(path))
    }

    /// The names and texts that one value of `-f` stands for.
    pub(super) fn files_at(&self, path: &str, recursive: bool) -> Done<Vec<(&'a str, &'a str)>> {
        if matches!(path, "-" | "/dev/stdin") {
            let unfed =
                || Stop::from(Problem::new("Nothing is on standard input. Add a here-document, as in `-f - <<EOF`."));
            return Ok(vec![(Self::STDIN, self.stdin.ok_or_else(unfed)?)]);
        }
        match self.named(path) {
            Some(file) => Ok(vec![file]),
            None if path.starts_with("http://") || path.starts_with("https://") => Err(unfetched(path)),
            None => self.files_in_folder(path, recursive),
        }
    }

    /// The names and texts of the files that lie directly in a folder. None if the path is no folder.
    pub(super) fn folder(&self, path: &str) -> Option<Vec<(&'a str, &'a str)>> {
        let folder = folder_prefix(path);
        let mut inside: Vec<_> =
            self.all().filter_map(|(name, text)| Some((plain(name).strip_prefix(&folder)?, text))).collect();
        if inside.is_empty() {
            return None;
        }
        inside.retain(|(name, _)| !name.contains('/'));
        Some(inside)
    }

    fn files_in_folder(&self, path: &str, recursive: bool) -> Done<Vec<(&'a str, &'a str)>> {
        let folder = folder_prefix(path);
        let mut inside: Vec<_> = self.all().filter(|(name, _)| plain(name).starts_with(&folder)).collect();
        if inside.is_empty() {
            return Err(missing(path));
        }
        inside.retain(|(name, _)| {
            let is_nested = plain(name).get(folder.len()..).is_some_and(|rest| rest.contains('/'));
            (recursive || !is_nested) && EXTENSIONS.iter().any(|extension| name.ends_with(extension))
        });
        if inside.is_empty() {
            let extensions = EXTENSIONS.join(" ");
            return Err(Stop::usage(format!("error reading [{path}]: recognized file extensions are [{extensions}]")));
        }
        sort_by(&mut inside, |a, b| a.0.split('/').cmp(b.0.split('/')));
        Ok(inside)
    }
}

fn missing(path: &str) -> Stop {
    let advice = "Give its content with `-f -` and a here-document.";
    Stop::from(Problem::new(format!("The file `{}` was not given to kubedry.", excerpt(path)))).and(advice)
}

fn unfetched(url: &str) -> Stop {
    let problem = Problem::new(format!("kubedry never fetches, and has no file for `{}`.", excerpt(url)));
    Stop::unmodelled(problem).and(if cfg!(feature = "ui") {
        "Give one here, or put its content in a here-document after `-f -`."
    } else {
        "Give one with `--file URL=PATH` on the command line or under the URL in `files`, or put its content in a \
             here-document after `-f -`."
    })
}
