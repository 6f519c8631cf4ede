//! A whole text: the script, or what `source`, `eval`, `$(…)` and their like run.

use super::session::Session;
use super::state::{Interpreter, Settings};
use super::streams::{Pipe, Sink};
use crate::report::Problem;
use crate::shell::files::FileSource;
use crate::shell::host::{Host, Place};
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::syntax::{parse, parse_above};
use std::sync::Arc;

/// Plays a script, and gives its exit status. As in bash, the commands above a fault in its syntax run. The error is for
/// a script that has none above.
pub fn run(
    session: &mut Session,
    script: &str,
    files: &dyn FileSource,
    host: &mut dyn Host,
) -> Result<Status, Problem> {
    let ((source, commands), fault) = match parse(script) {
        Ok(parsed) => (parsed, None),
        Err(problem) => match parse_above(script, &problem) {
            Some(parsed) => (parsed, Some(problem)),
            None => return Err(problem),
        },
    };
    let mut shell = Interpreter::new(session, host, files, Arc::new(source));
    shell.name_script(files.script_path());
    shell.follow_shebang(script);
    let mut result = shell.run_list(&commands);
    if let Some(problem) = fault
        && result.is_ok()
    {
        shell.report_fault(script, problem);
        result = Ok(Status::Unknown);
    }
    Ok(match shell.finish(result) {
        Ok(status) => status,
        Err(interrupt) => {
            shell.report_stop(interrupt);
            Status::Unknown
        }
    })
}

impl Interpreter<'_> {
    pub fn name_script(&mut self, path: Option<&str>) {
        self.settings.script_path = path.map(String::from);
        self.settings.source_path = path.map(String::from);
    }

    /// As in `#!/bin/bash -e` and `#!/usr/bin/env -S bash -eu`.
    pub fn follow_shebang(&mut self, script: &str) {
        let line = script.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
        let words = line.strip_prefix("#!").unwrap_or_default().split_whitespace();
        let flags: Vec<String> = words.skip_while(|word| !word.ends_with("sh")).skip(1).map(String::from).collect();
        // A flag that `set` does not know, such as `--login`, changes nothing here.
        _ = self.set(&flags);
    }

    /// Ends a shell or a subshell, and runs its `trap … EXIT`.
    pub fn finish(&mut self, result: Run<Status>) -> Run<Status> {
        let status = match result {
            Ok(status) | Err(Interrupt::Exit(status) | Interrupt::Return(status)) => status,
            Err(Interrupt::Break(_) | Interrupt::Continue(_)) => Status::SUCCESS,
            Err(other) => self.conclude(Err(other), true)?,
        };
        let Some(trap) = self.settings.exit_trap.take() else { return Ok(status) };
        self.status = status;
        match self.run_text(&trap) {
            Ok(_) => Ok(status),
            ended => self.finish(ended),
        }
    }

    fn report_stop(&mut self, interrupt: Interrupt) {
        let Interrupt::Limit(why) = interrupt else { return };
        let place = self.stopped_at.take().unwrap_or_default();
        self.report_end(&place, Problem::new(why));
    }

    fn report_fault(&mut self, script: &str, problem: Problem) {
        let line = problem.line.unwrap_or(1);
        let typed = script.lines().nth(line - 1).unwrap_or_default().trim().into();
        let span = self.script.typed.len()..script.len();
        self.report_end(&Place { line, span, statement_end: script.len(), typed }, problem);
    }

    /// The last step of a script that cannot be played to its end.
    fn report_end(&mut self, place: &Place, problem: Problem) {
        self.end_step(None);
        self.host.begin_step(place);
        self.host.leave_unanswered(Problem { line: Some(1), ..problem }, true);
        self.host.end_step(Some(Status::Unknown), false);
    }

    pub fn run_text(&mut self, text: &str) -> Run<Status> {
        self.budget.spend(2 + text.len() / 20)?;
        let (source, commands) = parse(text).map_err(|problem| Interrupt::NotModelled(problem.message))?;
        let outer = std::mem::replace(&mut self.source, Arc::new(source));
        let result = self.run_list(&commands);
        self.source = outer;
        result
    }

    /// Only files, and the cluster, keep what is done in it.
    pub fn subshell(&mut self, work: impl FnOnce(&mut Self) -> Run<Status>) -> Run<Status> {
        let scope = self.session.scope.clone();
        let inner = Settings { exit_trap: None, ..self.settings.clone() };
        let settings = std::mem::replace(&mut self.settings, inner);
        let streams = self.streams.clone();
        let doubt = self.doubt;
        let escape = self.escape;
        let locals = self.locals.last_mut().map(std::mem::take);
        let result = work(self);
        let result = self.finish(result);
        if let Some((innermost, locals)) = self.locals.last_mut().zip(locals) {
            *innermost = locals;
        }
        self.session.scope = scope;
        self.settings = settings;
        self.streams = streams;
        self.doubt = doubt;
        self.escape = escape;
        result
    }

    /// Runs a subshell, and gives what it printed.
    pub fn capture(&mut self, work: impl FnOnce(&mut Self) -> Run<Status>) -> Run<(Pipe, Status)> {
        let pipe = Pipe::default();
        let status = self.subshell(|shell| {
            shell.streams.output = Sink::Pipe(pipe.clone());
            let result = work(shell);
            shell.finish(result)
        })?;
        Ok((pipe, status))
    }
}
