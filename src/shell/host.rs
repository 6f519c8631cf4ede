//! What the interpreter asks of whoever holds the cluster.

use super::interrupt::Status;
use crate::report::Problem;
use std::ops::Range;

/// Where a pipeline stands in the script.
#[derive(Clone, Debug, Default)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// In bytes, with its here-documents. For one that stands elsewhere, as in a sourced file, those of its caller.
    pub span: Range<usize>,
    /// Where the script could be cut after it: the end of the outermost loop, group or pipeline that it runs in.
    pub statement_end: usize,
    pub typed: String,
}

/// What a call of kubectl or curl needs.
pub struct Needs {
    pub files: Vec<FileName>,
    /// Whether it could change a cluster.
    pub may_write: bool,
}

pub struct FileName {
    /// As it was typed. `-` is the standard input.
    pub name: String,
    /// Whether the folders in a folder are read too.
    pub recursive: bool,
    /// It is a value of `-f`: it may be a glob, and of a folder only YAML and JSON are read.
    pub is_manifest: bool,
}

/// Takes the text to edit. Gives the text that was saved, or a sentence on what is not modelled.
pub type Editor<'a> = &'a dyn Fn(&str) -> Result<String, String>;

pub struct Call<'a> {
    /// With the program's name.
    pub words: &'a [String],
    pub stdin: Option<&'a str>,
    /// Each name and text.
    pub files: &'a [(String, String)],
    /// The names of those that the script has not written itself.
    pub given_files: &'a [String],
    /// The value of `KUBE_EDITOR` or `EDITOR`, and what runs it.
    pub editor: Option<(&'a str, Editor<'a>)>,
    pub kubeconfig: Option<&'a str>,
    /// The script does not wait for it.
    pub is_in_background: bool,
    /// Whether anybody sees its standard error.
    pub shows_stderr: bool,
}

#[derive(Default)]
pub struct Answer {
    pub stdout: String,
    /// Without `error`.
    pub stderr: String,
    /// Those two, in the order of their printing.
    pub output: String,
    /// What it prints last, on its standard error. A step shows that by itself.
    pub error: String,
    pub status: Status,
}

/// What reaches the terminal.
#[derive(Clone, Copy, Default)]
pub struct Printed<'a> {
    pub stdout: &'a str,
    pub stderr: &'a str,
    /// Those two, in the order of their printing.
    pub output: &'a str,
}

#[derive(Default)]
pub struct Time {
    /// Since 1970.
    pub seconds: i64,
    /// As in `2025-01-31T12:00:00Z`.
    pub text: String,
}

/// A step is one pipeline that runs kubectl, or that kubedry cannot answer. Steps never overlap.
pub trait Host {
    /// `None` unless the words call kubectl or curl.
    fn needs(&self, words: &[String]) -> Option<Needs>;
    fn begin_step(&mut self, place: &Place);
    fn call(&mut self, call: Call) -> Answer;
    /// `may_write` tells whether the real command could have changed the cluster.
    fn leave_unanswered(&mut self, problem: Problem, may_write: bool);
    /// Without a status, the pipeline goes on after another step. It is handled if the script tests its status.
    fn end_step(&mut self, status: Option<Status>, is_handled: bool);
    /// For a pipeline that the shell passes over.
    fn skip(&mut self, place: &Place);
    fn print(&mut self, printed: Printed);
    fn sleep(&mut self, seconds: i64);
    fn now(&mut self) -> Time;
    /// How many requests and writes the script has caused so far.
    fn work_done(&self) -> usize;
    /// The rest of the script is of no use.
    fn has_had_enough(&self) -> bool {
        false
    }
}
