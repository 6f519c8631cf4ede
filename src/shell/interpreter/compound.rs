//! Groups, conditions, loops and functions.

use super::session::Function;
use super::state::{Escape, Interpreter};
use crate::shell::interrupt::{Interrupt, Run, Status};
use crate::shell::patterns::matches_glob;
use brush_parser::ast::{
    ArithmeticForClauseCommand, CaseClauseCommand, CaseItem, CaseItemPostAction, CompoundCommand, CompoundList,
    ForClauseCommand, FunctionDefinition, IfClauseCommand, RedirectList, WhileOrUntilClauseCommand,
};
use std::sync::Arc;

/// A branch of `if`. That of `else` has no condition.
struct Branch<'a> {
    condition: Option<&'a CompoundList>,
    body: &'a CompoundList,
}

impl Interpreter<'_> {
    pub fn run_redirected(&mut self, compound: &CompoundCommand, redirects: Option<&RedirectList>) -> Run<Status> {
        let redirects: Vec<_> = redirects.iter().flat_map(|list| &list.0).collect();
        self.redirected(&redirects, |shell| shell.run_compound(compound))
    }

    fn run_compound(&mut self, compound: &CompoundCommand) -> Run<Status> {
        match compound {
            CompoundCommand::BraceGroup(group) => self.run_list(&group.list),
            CompoundCommand::Subshell(group) => self.subshell(|shell| shell.run_list(&group.list)),
            CompoundCommand::Arithmetic(command) => {
                self.decide(|shell| Ok(shell.arithmetic(&command.expr.value)? != 0))
            }
            CompoundCommand::IfClause(clause) => self.run_branches(&branches_of(clause)),
            CompoundCommand::CaseClause(clause) => self.run_case(clause),
            CompoundCommand::ForClause(clause) => self.run_for(clause),
            CompoundCommand::ArithmeticForClause(clause) => self.run_counting(clause),
            CompoundCommand::WhileClause(clause) => self.run_while(clause, true),
            CompoundCommand::UntilClause(clause) => self.run_while(clause, false),
        }
    }

    /// The status of a test, which is unknown if a value in it is.
    pub fn decide(&mut self, test: impl FnOnce(&mut Self) -> Run<bool>) -> Run<Status> {
        let (holds, unknown) = self.tracking(test)?;
        Ok(if unknown.is_some() { Status::Unknown } else { Status::of(holds) })
    }

    fn run_branches(&mut self, branches: &[Branch]) -> Run<Status> {
        for (index, branch) in branches.iter().enumerate() {
            match branch.condition.map_or(Ok(Status::SUCCESS), |condition| self.run_tested(condition))? {
                Status::SUCCESS => return self.run_list(branch.body),
                Status::Known(_) => {}
                Status::Unknown => {
                    return self.in_doubt(self.line(), |shell| {
                        let later = branches.iter().skip(index + 1);
                        let lists = later.flat_map(|later| later.condition.into_iter().chain([later.body]));
                        shell.walk([branch.body].into_iter().chain(lists).collect())
                    });
                }
            }
        }
        Ok(Status::SUCCESS)
    }

    fn walk(&mut self, lists: Vec<&CompoundList>) -> Run<Status> {
        for list in lists {
            self.run_list(list)?;
        }
        Ok(Status::Unknown)
    }

    fn run_case(&mut self, clause: &CaseClauseCommand) -> Run<Status> {
        let (value, unknown) = self.tracking(|shell| shell.expand_text(&clause.value.value))?;
        let mut status = Status::SUCCESS;
        let mut falls_through = false;
        for (index, case) in clause.cases.iter().enumerate() {
            let matches = self.decide(|shell| Ok(falls_through || shell.matches_case(case, &value)?))?;
            if unknown.is_some() || matches == Status::Unknown {
                let bodies = clause.cases.iter().skip(index).filter_map(|case| case.cmd.as_ref());
                return self.in_doubt(self.line(), |shell| shell.walk(bodies.collect()));
            }
            if matches.is_failure() {
                continue;
            }
            status = case.cmd.as_ref().map_or(Ok(Status::SUCCESS), |body| self.run_list(body))?;
            match case.post_action {
                CaseItemPostAction::ExitCase => break,
                CaseItemPostAction::UnconditionallyExecuteNextCaseItem => falls_through = true,
                CaseItemPostAction::ContinueEvaluatingCases => falls_through = false,
            }
        }
        Ok(status)
    }

    fn matches_case(&mut self, case: &CaseItem, value: &str) -> Run<bool> {
        for pattern in &case.patterns {
            if matches_glob(&self.expand_glob(&pattern.value)?, value)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn run_for(&mut self, clause: &ForClauseCommand) -> Run<Status> {
        let (values, unknown) = self.tracking(|shell| {
            let Some(words) = &clause.values else { return shell.expand_fields("\"$@\"") };
            let mut values = Vec::new();
            for word in words {
                values.extend(shell.expand_fields(&word.value)?);
            }
            Ok(values)
        })?;
        let name = &clause.variable_name;
        let mut values = values.into_iter();
        self.run_loop(&clause.body.list, &mut |shell| {
            if unknown.is_some() || shell.doubt.is_some() {
                shell.session.scope.forget(name);
                return Ok(Status::Unknown);
            }
            let Some(value) = values.next() else { return Ok(Status::FAILURE) };
            shell.assign(name, vec![value], true)?;
            Ok(Status::SUCCESS)
        })
    }

    fn run_counting(&mut self, clause: &ArithmeticForClauseCommand) -> Run<Status> {
        let mut advance = &clause.initializer;
        let condition = clause.condition.as_ref().map(|condition| condition.value.trim());
        let condition = condition.filter(|condition| !condition.is_empty());
        self.open_ended(condition.is_none(), |shell| {
            shell.run_loop(&clause.body.list, &mut |shell| {
                shell.decide(|shell| {
                    if let Some(expression) = std::mem::replace(&mut advance, &clause.updater) {
                        shell.arithmetic(&expression.value)?;
                    }
                    Ok(shell.arithmetic(condition.unwrap_or("1"))? != 0)
                })
            })
        })
    }

    /// `goes_on_after_success` is true for `while`, and false for `until`.
    fn run_while(&mut self, clause: &WhileOrUntilClauseCommand, goes_on_after_success: bool) -> Run<Status> {
        let WhileOrUntilClauseCommand(condition, body, _) = clause;
        let reads_lines = condition.to_string().split_whitespace().any(|word| word == "read");
        self.open_ended(!reads_lines, |shell| {
            shell.run_loop(&body.list, &mut |shell| match shell.run_tested(condition)? {
                Status::Known(code) => Ok(Status::of((code == 0) == goes_on_after_success)),
                Status::Unknown => Ok(Status::Unknown),
            })
        })
    }

    fn open_ended(&mut self, is_open_ended: bool, work: impl FnOnce(&mut Self) -> Run<Status>) -> Run<Status> {
        let outer = self.budget.is_open_ended;
        self.budget.is_open_ended |= is_open_ended;
        let result = work(self);
        self.budget.is_open_ended = outer;
        result
    }

    /// `next_round` succeeds while there is one.
    fn run_loop(&mut self, body: &CompoundList, next_round: &mut dyn FnMut(&mut Self) -> Run<Status>) -> Run<Status> {
        let doubt = self.doubt;
        if !self.budget.is_repeating {
            self.budget.cluster_work = self.host.work_done();
        }
        self.settings.loops += 1;
        let result = self.repeating(|shell| shell.run_rounds(body, next_round));
        self.settings.loops -= 1;
        if self.escape == Some(Escape::Loop) && doubt.is_none() {
            self.escape = None;
            self.doubt = None;
        }
        result
    }

    fn run_rounds(&mut self, body: &CompoundList, next_round: &mut dyn FnMut(&mut Self) -> Run<Status>) -> Run<Status> {
        let mut status = Status::SUCCESS;
        loop {
            self.budget.spend(1)?;
            let result = match next_round(self) {
                Ok(Status::SUCCESS) if self.doubt.is_none() => self.run_list(body),
                Ok(Status::Known(_)) if self.doubt.is_none() => return Ok(status),
                Ok(_) => return self.in_doubt(self.line(), |shell| shell.run_list(body)),
                Err(interrupt) => Err(interrupt),
            };
            status = match result {
                Err(Interrupt::Break(1)) => return Ok(Status::SUCCESS),
                Err(Interrupt::Continue(1)) => Status::SUCCESS,
                Err(Interrupt::Break(loops)) => return Err(Interrupt::Break(loops - 1)),
                Err(Interrupt::Continue(loops)) => return Err(Interrupt::Continue(loops - 1)),
                other => other?,
            };
        }
    }

    pub fn define_function(&mut self, definition: &FunctionDefinition) -> Status {
        let function = Function { body: Arc::new(definition.body.clone()), source: self.source.clone() };
        Arc::make_mut(&mut self.session.scope.functions).insert(definition.fname.value.clone(), function);
        Status::SUCCESS
    }

    /// Without `arguments`, they are not known.
    pub fn call_function(&mut self, function: Function, arguments: Option<Vec<String>>) -> Run<Status> {
        let doubt = self.doubt;
        let escape = self.escape;
        let source = std::mem::replace(&mut self.source, function.source);
        let arguments = std::mem::replace(&mut self.settings.arguments, arguments);
        let loops = std::mem::take(&mut self.settings.loops);
        let aliases = std::mem::take(&mut self.open_aliases);
        self.locals.push(Vec::new());

        let result = self.repeating(|shell| shell.run_redirected(&function.body.0, function.body.1.as_ref()));

        for (name, hidden) in self.locals.pop().into_iter().flatten().rev() {
            self.session.scope.restore(&name, hidden);
        }
        self.open_aliases = aliases;
        self.settings.loops = loops;
        self.settings.arguments = arguments;
        self.source = source;
        self.escape = escape;
        self.doubt = doubt;
        match result {
            Err(Interrupt::Return(status)) => Ok(status),
            other => other,
        }
    }
}

fn branches_of(clause: &IfClauseCommand) -> Vec<Branch<'_>> {
    let mut branches = vec![Branch { condition: Some(&clause.condition), body: &clause.then }];
    for other in clause.elses.iter().flatten() {
        branches.push(Branch { condition: other.condition.as_ref(), body: &other.body });
    }
    branches
}
