//! Runs one command line against a simulation, and answers as kubectl does.

mod create;
mod delete;
mod get;
mod patch;
mod rest;
mod select;
mod table;

use crate::cluster::simulation::Simulation;
use crate::cluster::store::Write;
use crate::kubectl::cluster::ClusterCommand;
use crate::report::{Advice, Problem, Subresource};
use crate::server::verbs::delete::DeleteOptions;
use crate::server::{Cause, Refusal};

/// What a command printed and did. It may have done a part of its work and failed at the rest.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub output: String,
    pub error: Option<Problem>,
    pub advice: Vec<Advice>,
    /// One for each request that was accepted, even if it changed nothing.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub request: Request,
    pub write: Write,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Delete(DeleteOptions),
    Patch(Option<Subresource>),
    Create,
    Finalize,
}

impl Reply {
    pub fn wrote(&self) -> bool {
        self.effects.iter().any(|effect| !effect.write.changes_nothing())
    }

    fn print(&mut self, line: &str) {
        self.output.push_str(line);
        self.output.push('\n');
    }

    fn warn(&mut self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.print(&format!("Warning: {warning}")));
    }

    fn advise(&mut self, message: impl Into<String>) {
        let advice = Advice::new(message);
        if !self.advice.contains(&advice) {
            self.advice.push(advice);
        }
    }

    /// kubectl goes on after an error, and prints all of them at the end.
    fn fail(&mut self, problem: Problem) {
        match &mut self.error {
            Some(first) => first.message.extend(["\n", &problem.message]),
            None => self.error = Some(problem),
        }
    }
}

impl Simulation {
    /// No controller acts until [`Self::step`].
    pub fn run(&mut self, line: &str) -> Reply {
        let mut reply = Reply::default();
        let outcome = ClusterCommand::read(line).and_then(|command| match command {
            ClusterCommand::Delete(command) => self.run_delete(&command, &mut reply),
            ClusterCommand::Get(command) => self.run_get(&command, &mut reply),
            ClusterCommand::Patch(command) => self.run_patch(command, &mut reply),
            ClusterCommand::Create(command) => self.run_create(&command, &mut reply),
            ClusterCommand::Rest(request) => self.run_rest(&request, &mut reply),
        });
        if let Err(problem) = outcome {
            reply.fail(problem);
        }
        if reply.wrote() {
            self.controllers.reconsider(&self.store);
        }
        reply
    }
}

/// A refusal by the API server, as kubectl prints it.
fn from_server(problem: Problem) -> Problem {
    let message = &problem.message;
    let reason = match problem.code {
        Some(422) => return Problem { message: invalid(message), ..problem },
        Some(400) => " (BadRequest)",
        Some(403) => " (Forbidden)",
        Some(404) => " (NotFound)",
        Some(409) if message.ends_with("already exists") => " (AlreadyExists)",
        Some(409) => " (Conflict)",
        Some(413) => " (RequestEntityTooLarge)",
        _ => "",
    };
    Problem { message: format!("Error from server{reason}: {message}"), ..problem }
}

/// kubectl names the kind without its group.
fn invalid(message: &str) -> String {
    let parts =
        message.split_once(" is invalid: ").and_then(|(subject, faults)| Some((subject.split_once(' ')?, faults)));
    match parts {
        Some((("", _), faults)) => format!("The request is invalid: {faults}"),
        Some(((kind, name), faults)) => {
            format!("The {} {name} is invalid: {faults}", kind.split('.').next().unwrap_or(kind))
        }
        None => format!("The request is invalid: {message}"),
    }
}

/// As the API server's message, but with several faults on lines of their own.
fn listed(refusal: &Refusal) -> Problem {
    let mut problem = refusal.problem();
    if let (Cause::Invalid(faults), Some((subject, _))) = (&refusal.cause, refusal.message.split_once(" is invalid: "))
        && faults.len() > 1
    {
        let lines: String = faults.iter().map(|fault| format!("\n* {fault}")).collect();
        problem.message = format!("{subject} is invalid: {lines}");
    }
    problem
}
