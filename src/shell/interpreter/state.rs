//! A script in motion, and the limits that end one that would not end by itself.

use super::session::{Session, Variable};
use super::streams::{Pipe, Sink, Streams};
use crate::shell::files::FileSource;
use crate::shell::folder::Folder;
use crate::shell::host::{Host, Place, Printed};
use crate::shell::interrupt::{Interrupt, Run, Status, check_length};
use crate::shell::syntax::Source;
use crate::text::excerpt;
use std::sync::Arc;

/// For all of a script's loops and functions together. A command of the shell's own is one unit.
const MAX_WORK: usize = 100_000;
const CALL_WORK: usize = 5;
/// For each request, and each write of a controller, in a loop that may never end.
const OPEN_ENDED_WORK: usize = 40;
const BYTES_PER_UNIT: usize = 256;
/// For all the words and output of a script, in loops or not.
const MAX_BYTES: usize = 256 * 1024 * 1024;
/// Of pipelines within one another. It bounds the interpreter's own recursion.
const MAX_DEPTH: usize = 60;

/// What `set` sets, and what else ends with a script or a subshell.
#[derive(Clone, Default)]
pub struct Settings {
    pub exits_on_error: bool,
    pub refuses_unset: bool,
    pub pipefail: bool,
    pub exports_all: bool,
    pub skips_globs: bool,
    pub drops_unmatched_globs: bool,
    /// `None` for those of the script itself, which are not known.
    pub arguments: Option<Vec<String>>,
    /// `$0`, and `$BASH_SOURCE`, which differs from it in a sourced file.
    pub script_path: Option<String>,
    pub source_path: Option<String>,
    pub exit_trap: Option<String>,
    pub is_in_background: bool,
    /// How many loops `break` can leave.
    pub loops: usize,
}

/// A pipeline that is running.
pub struct Running {
    pub id: usize,
    pub source: Arc<Source>,
    pub span: std::ops::Range<usize>,
    pub is_piped: bool,
    /// Whether it, or a pipeline within it, has been a step.
    pub has_step: bool,
}

/// How far the doubt lasts after a `break`, `continue` or `return` that only may run.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Escape {
    Loop,
    Function,
}

pub struct Interpreter<'a> {
    pub session: &'a mut Session,
    pub host: &'a mut dyn Host,
    pub file_source: &'a dyn FileSource,
    pub script: Arc<Source>,
    /// The text whose commands are running: the script, or such as a substitution or a sourced file.
    pub source: Arc<Source>,
    pub settings: Settings,
    pub streams: Streams,
    /// The script's standard input, once something has read it.
    pub stdin: Option<Pipe>,
    /// `$?`
    pub status: Status,
    /// That of the last `$(…)` of the command that is being expanded.
    pub substitution_status: Option<Status>,
    pub background_status: Status,
    /// For each function that is running, what its `local` variables hide.
    pub locals: Vec<Vec<(String, Option<Variable>)>>,
    /// The aliases that are being expanded.
    pub open_aliases: Vec<String>,
    /// The first unknown value that an expansion has met, as it was typed.
    pub unknown: Option<String>,
    /// The line whose unknown outcome decides whether the present code runs at all.
    pub doubt: Option<usize>,
    pub escape: Option<Escape>,
    /// The script tests the status of what is running, so `set -e` does not.
    pub is_tested: bool,
    pub running: Vec<Running>,
    pub pipelines_started: usize,
    /// The id of the pipeline whose step is open.
    pub open_step: Option<usize>,
    /// The pipeline that was running when a limit was reached.
    pub stopped_at: Option<Place>,
    pub budget: Budget,
}

#[derive(Default)]
pub struct Budget {
    work: usize,
    bytes: usize,
    depth: usize,
    /// What the host had done by the last call.
    pub cluster_work: usize,
    /// In a loop or a function. Other code runs once, so its length bounds its work.
    pub is_repeating: bool,
    /// In a loop that only its condition ends.
    pub is_open_ended: bool,
}

impl Budget {
    pub fn spend(&mut self, units: usize) -> Run<()> {
        if self.is_repeating {
            self.work = self.work.saturating_add(units);
        }
        if self.work > MAX_WORK {
            return Err(Interrupt::limit("100,000 units of work in loops. The loop may never end"));
        }
        Ok(())
    }

    pub fn spend_on_call(&mut self, cluster_work: usize) -> Run<()> {
        let since_last = cluster_work - std::mem::replace(&mut self.cluster_work, cluster_work);
        self.spend(if self.is_open_ended { since_last.saturating_mul(OPEN_ENDED_WORK) } else { CALL_WORK })
    }

    pub fn spend_bytes(&mut self, bytes: usize) -> Run<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MAX_BYTES {
            return Err(Interrupt::limit("256 MB of text"));
        }
        self.spend(bytes / BYTES_PER_UNIT)
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(
        session: &'a mut Session,
        host: &'a mut dyn Host,
        files: &'a dyn FileSource,
        script: Arc<Source>,
    ) -> Self {
        Self {
            session,
            host,
            file_source: files,
            source: script.clone(),
            script,
            settings: Settings::default(),
            streams: Streams::default(),
            stdin: None,
            status: Status::SUCCESS,
            substitution_status: None,
            background_status: Status::SUCCESS,
            locals: Vec::new(),
            open_aliases: Vec::new(),
            unknown: None,
            doubt: None,
            escape: None,
            is_tested: false,
            running: Vec::new(),
            pipelines_started: 0,
            open_step: None,
            stopped_at: None,
            budget: Budget::default(),
        }
    }

    pub fn folder(&mut self) -> Folder<'_> {
        Folder { files: &mut self.session.files, source: self.file_source, path: self.session.scope.folder.as_deref() }
    }

    /// Goes one level deeper.
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        if self.budget.depth == MAX_DEPTH {
            return Err(Interrupt::limit("60 commands within one another"));
        }
        self.budget.depth += 1;
        let result = work(self);
        self.budget.depth -= 1;
        result
    }

    pub fn repeating<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let outer = std::mem::replace(&mut self.budget.is_repeating, true);
        let result = work(self);
        self.budget.is_repeating = outer;
        result
    }

    /// Gives the result of an expansion, and the first unknown value that went into it.
    pub fn tracking<T>(&mut self, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<(T, Option<String>)> {
        let outer = self.unknown.take();
        let result = work(self);
        let unknown = std::mem::replace(&mut self.unknown, outer);
        Ok((result?, unknown))
    }

    pub fn note_unknown(&mut self, typed: &str) {
        self.unknown.get_or_insert_with(|| excerpt(typed));
    }

    /// Sets a variable, or makes it unknown if the value is, or if this code only may run.
    pub fn assign(&mut self, name: &str, values: Vec<String>, is_known: bool) -> Run<()> {
        if self.session.scope.variable(name).is_some_and(|variable| variable.is_read_only) && self.doubt.is_none() {
            return Err(Interrupt::NotModelled(format!("Assigning to the read-only `{name}` is not modelled.")));
        }
        self.session.scope.set_all(name, values);
        let variable = self.session.scope.variable_mut(name);
        variable.is_unknown = !is_known || self.doubt.is_some();
        variable.is_exported |= self.settings.exports_all;
        Ok(())
    }

    /// `None` if only a person at the keyboard could give it.
    pub fn input(&mut self) -> Option<Pipe> {
        if self.streams.input.is_none() && self.stdin.is_none() {
            self.stdin = self.file_source.read("/dev/stdin").ok().map(|text| Pipe::of(text.to_string()));
        }
        self.streams.input.clone().or_else(|| self.stdin.clone())
    }

    pub fn write(&mut self, sink: &Sink, text: &str) -> Run<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.budget.spend_bytes(text.len())?;
        match sink {
            Sink::Stdout => self.print(Printed { output: text, stdout: text, stderr: "" }),
            Sink::Stderr => self.print(Printed { output: text, stdout: "", stderr: text }),
            Sink::Null => {}
            Sink::Pipe(pipe) => check_length(pipe.write(text))?,
            Sink::File(path) => check_length(self.session.files.append(path, text))?,
        }
        Ok(())
    }

    pub fn write_output(&mut self, text: &str) -> Run<()> {
        self.write(&self.streams.output.clone(), text)
    }

    pub fn write_errors(&mut self, text: &str) -> Run<()> {
        self.write(&self.streams.errors.clone(), text)
    }

    /// What the present command would have printed is not known.
    pub fn forget_output(&mut self) {
        for sink in [&self.streams.output, &self.streams.errors] {
            match sink {
                Sink::Pipe(pipe) => pipe.forget(),
                Sink::File(path) => self.session.files.forget(path),
                Sink::Stdout | Sink::Stderr | Sink::Null => {}
            }
        }
    }
}
