//! Lists, `&&` and `||`, and pipelines.

use super::state::{Interpreter, Running};
use super::streams::{Pipe, Sink};
use crate::shell::interrupt::{Interrupt, Run, Status};
use brush_parser::ast::{
    AndOrList, Command, CompoundCommand, CompoundList, CompoundListItem, Pipeline, PipelineOperator, SeparatorOperator,
};

impl Interpreter<'_> {
    pub fn run_list(&mut self, list: &CompoundList) -> Run<Status> {
        let mut status = Status::SUCCESS;
        let mut items = list.0.iter();
        while let Some(CompoundListItem(chain, separator)) = items.next() {
            let result = match separator {
                SeparatorOperator::Sequence => self.run_chain(chain),
                SeparatorOperator::Async => self.run_in_background(chain),
            };
            if let Err(Interrupt::Exit(_)) = result {
                for (_, pipeline) in items.by_ref().flat_map(|item| &item.0) {
                    self.skip(pipeline);
                }
            }
            status = result?;
        }
        Ok(status)
    }

    /// For the condition of `if` or of a loop.
    pub fn run_tested(&mut self, list: &CompoundList) -> Run<Status> {
        let outer = std::mem::replace(&mut self.is_tested, true);
        let result = self.run_list(list);
        self.is_tested = outer;
        result
    }

    /// It is played at once, and to its end.
    fn run_in_background(&mut self, chain: &AndOrList) -> Run<Status> {
        self.background_status = self.subshell(|shell| {
            shell.settings.is_in_background = true;
            shell.run_chain(chain)
        })?;
        self.status = Status::SUCCESS;
        Ok(self.status)
    }

    fn run_chain(&mut self, chain: &AndOrList) -> Run<Status> {
        let mut status = Status::SUCCESS;
        for (index, (operator, pipeline)) in chain.into_iter().enumerate() {
            let is_tested = index < chain.additional.len();
            status = match status {
                Status::Unknown => {
                    let line = self.line_of(&chain.first);
                    self.in_doubt(line, |shell| shell.run_pipeline(pipeline, is_tested))?
                }
                _ if status.is_failure() == matches!(operator, PipelineOperator::Or) => {
                    self.run_pipeline(pipeline, is_tested)?
                }
                _ => {
                    self.skip(pipeline);
                    status
                }
            };
            self.status = status;
        }
        Ok(status)
    }

    fn line_of(&self, pipeline: &Pipeline) -> usize {
        if std::sync::Arc::ptr_eq(&self.source, &self.script) {
            self.script.line_at(self.script.span_of(pipeline).start)
        } else {
            self.line()
        }
    }

    fn run_pipeline(&mut self, pipeline: &Pipeline, is_tested: bool) -> Run<Status> {
        let was_tested = self.is_tested;
        self.is_tested |= is_tested || pipeline.bang;
        let result = self.nested(|shell| {
            if shell.open_aliases.is_empty() { shell.run_as_step(pipeline) } else { shell.run_stages(&pipeline.seq) }
        });
        let exits_on_error = self.settings.exits_on_error && !self.is_tested && has_own_status(pipeline);
        self.is_tested = was_tested;
        match result? {
            status if status.is_failure() && exits_on_error => Err(Interrupt::Exit(status)),
            Status::Known(code) if pipeline.bang => Ok(Status::of(code != 0)),
            status => Ok(status),
        }
    }

    fn run_as_step(&mut self, pipeline: &Pipeline) -> Run<Status> {
        self.pipelines_started += 1;
        let id = self.pipelines_started;
        let span = self.source.span_of(pipeline);
        let is_piped = pipeline.seq.len() > 1;
        self.running.push(Running { id, source: self.source.clone(), span, is_piped, has_step: false });
        let result = self.run_stages(&pipeline.seq);
        let is_loop = matches!(pipeline.seq.last(), Some(Command::Compound(compound, _)) if is_loop(compound));
        if matches!(result, Err(Interrupt::Limit(_))) && (self.stopped_at.is_none() || is_loop) {
            self.stopped_at = Some(self.place_at(self.innermost()));
        }
        if self.open_step == Some(id) {
            self.end_step(Some(*result.as_ref().unwrap_or(&Status::Unknown)));
        }
        self.running.pop();
        result
    }

    fn run_stages(&mut self, stages: &[Command]) -> Run<Status> {
        if let [only] = stages {
            return self.run_command(only);
        }
        let mut statuses = Vec::new();
        let mut input = self.streams.input.clone();
        for (index, stage) in stages.iter().enumerate() {
            let pipe = Pipe::default();
            statuses.push(self.subshell(|shell| {
                shell.streams.input = input.replace(pipe.clone());
                if index + 1 < stages.len() {
                    shell.streams.output = Sink::Pipe(pipe);
                }
                shell.run_command(stage)
            })?);
        }
        let last = statuses.last().copied().unwrap_or_default();
        let last_failed = statuses.into_iter().rfind(|status| *status != Status::SUCCESS);
        Ok(if self.settings.pipefail { last_failed.unwrap_or(last) } else { last })
    }

    fn run_command(&mut self, command: &Command) -> Run<Status> {
        if self.host.has_had_enough() {
            return Err(Interrupt::Dropped);
        }
        self.budget.spend(1)?;
        let result = match command {
            Command::Simple(simple) => self.run_simple(simple),
            Command::Compound(compound, redirects) => self.run_redirected(compound, redirects.as_ref()),
            Command::Function(definition) => Ok(self.define_function(definition)),
            Command::ExtendedTest(test) => self.decide(|shell| shell.extended_test(&test.expr)),
        };
        let status = self.conclude(result, true)?;
        Ok(if self.doubt.is_some() { Status::Unknown } else { status })
    }
}

/// A group or a loop only passes on the status of a command that `set -e` has already judged.
fn has_own_status(pipeline: &Pipeline) -> bool {
    match &pipeline.seq[..] {
        [Command::Compound(compound, _)] => {
            matches!(compound, CompoundCommand::Subshell(_) | CompoundCommand::Arithmetic(_))
        }
        _ => true,
    }
}

fn is_loop(compound: &CompoundCommand) -> bool {
    use CompoundCommand::{ArithmeticForClause, ForClause, UntilClause, WhileClause};
    matches!(compound, ArithmeticForClause(_) | ForClause(_) | UntilClause(_) | WhileClause(_))
}
