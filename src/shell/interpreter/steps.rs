//! Which pipeline is a step, where it stands, and what is said of one that cannot be played.

use super::state::Interpreter;
use crate::report::Problem;
use crate::shell::host::{Place, Printed};
use crate::shell::interrupt::{Interrupt, Run, Status};
use brush_parser::ast::{Command, Pipeline};
use std::sync::Arc;

impl Interpreter<'_> {
    /// Of the running pipeline at this depth.
    pub fn place_at(&self, depth: usize) -> Place {
        let Some(running) = self.running.get(depth) else { return Place::default() };
        let typed = running.source.typed.get(running.span.clone()).unwrap_or_default();
        let mut callers = self.running[..=depth].iter().rev();
        let caller = callers.find(|caller| Arc::ptr_eq(&caller.source, &self.script));
        let mut span = caller.map_or(0..self.script.typed.len(), |caller| caller.span.clone());
        if let Some(offset) = self.script.typed.get(span.clone()).and_then(|text| text.find(typed)) {
            span = span.start + offset..span.start + offset + typed.len();
        }
        let outermost = self.running.first().filter(|outermost| Arc::ptr_eq(&outermost.source, &self.script));
        let statement_end = outermost.map_or(self.script.typed.len(), |outermost| outermost.span.end);
        Place { line: self.script.line_at(span.start), span, statement_end, typed: typed.into() }
    }

    /// The depth of the innermost pipeline. What an alias stands for is a part of the pipeline that uses it.
    pub fn innermost(&self) -> usize {
        self.running.len().saturating_sub(1)
    }

    pub fn line(&self) -> usize {
        self.place_at(self.innermost()).line
    }

    /// Makes the pipeline at this depth the open step.
    pub fn begin_step(&mut self, depth: usize) {
        let id = self.running.get(depth).map_or(0, |running| running.id);
        if self.open_step == Some(id) {
            return;
        }
        self.end_step(None);
        let place = self.place_at(depth);
        self.host.begin_step(&place);
        self.open_step = Some(id);
        for running in self.running.iter_mut().take(depth + 1) {
            running.has_step = true;
        }
    }

    pub fn end_step(&mut self, status: Option<Status>) {
        if self.open_step.take().is_some() {
            self.host.end_step(status, self.is_tested);
        }
    }

    /// What is made of kubectl's output belongs to a step, as in `echo $(kubectl …)` or `for …; done | sort`.
    pub fn print(&mut self, printed: Printed) {
        if self.open_step.is_none() {
            let innermost = self.innermost();
            let mut depths = self.running.iter().enumerate().rev();
            let owner = depths.find(|(depth, running)| running.has_step && (running.is_piped || *depth == innermost));
            if let Some((depth, _)) = owner {
                self.begin_step(depth);
            }
        }
        self.host.print(printed);
    }

    pub fn leave_unanswered(&mut self, why: String, may_write: bool) {
        self.begin_step(self.innermost());
        self.host.leave_unanswered(Problem::new(why), may_write);
    }

    /// Turns a failure, or something that is not modelled, into a status.
    pub fn conclude(&mut self, result: Run<Status>, may_write: bool) -> Run<Status> {
        match result {
            Err(Interrupt::Fails(..)) if self.doubt.is_some() => Ok(Status::Unknown),
            Err(Interrupt::Fails(status, message)) => {
                self.write_errors(&format!("{message}\n"))?;
                Ok(Status::Known(status))
            }
            Err(Interrupt::NotModelled(why) | Interrupt::Unknown(why)) => {
                self.leave_unanswered(why, may_write);
                self.forget_output();
                Ok(Status::Unknown)
            }
            other => other,
        }
    }

    /// Lists a pipeline of the script that is passed over, if it looks as if it concerned the cluster.
    pub fn skip(&mut self, pipeline: &Pipeline) {
        let defines_function = matches!(pipeline.seq[..], [Command::Function(_)]);
        if defines_function || self.budget.is_repeating || !Arc::ptr_eq(&self.source, &self.script) {
            return;
        }
        let span = self.script.span_of(pipeline);
        let typed = self.script.typed.get(span.clone()).unwrap_or_default().to_string();
        let scope = &self.session.scope;
        let concerns_cluster =
            typed.split(|letter: char| letter.is_whitespace() || "(`|;".contains(letter)).any(|word| {
                matches!(word, "kubectl" | "k" | "curl" | "helm")
                    || scope.functions.contains_key(word)
                    || scope.aliases.contains_key(word)
            });
        if concerns_cluster {
            self.end_step(None);
            let statement_end = self.running.first().map_or(span.end, |outermost| outermost.span.end);
            self.host.skip(&Place { line: self.script.line_at(span.start), span, statement_end, typed });
        }
    }

    /// Walks code that runs or not by something unknown in `line`.
    pub fn in_doubt(&mut self, line: usize, work: impl FnOnce(&mut Self) -> Run<Status>) -> Run<Status> {
        let outer = self.doubt;
        self.doubt = outer.or(Some(line));
        let result = work(self);
        if self.escape.is_none() {
            self.doubt = outer;
        }
        result.map(|_| Status::Unknown)
    }
}

pub fn depends_on_line(line: usize) -> String {
    format!("Whether this runs depends on line {line}, whose outcome kubedry does not know.")
}

pub fn needs_value(typed: &str) -> String {
    format!("Only a real shell can fill in `{typed}`. Write its value, or use single quotes.")
}
