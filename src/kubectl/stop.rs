//! Why a command, or its work on one object, ends, and how kubectl words that.

use super::reply::{Error, ErrorKind};
use crate::report::Problem;
use crate::server::{Cause, Refusal};

pub struct Stop {
    kind: ErrorKind,
    /// As it is printed when it is the only error.
    problem: Box<Problem>,
    among_others: String,
}

pub type Done<T = ()> = Result<T, Stop>;

impl Stop {
    /// In kubedry's words, or in words of kubectl's that are whole as they are.
    pub fn new(kind: ErrorKind, problem: Problem) -> Self {
        Self { kind, among_others: problem.message.clone(), problem: Box::new(problem) }
    }

    /// kubectl's complaint about the command line or a file.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::misused(Problem::new(message))
    }

    pub fn misused(problem: Problem) -> Self {
        let mut stop = Self::new(ErrorKind::Input, problem);
        stop.problem.message.insert_str(0, "error: ");
        stop
    }

    /// kubectl's complaint about what it found in the cluster.
    pub fn refused(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Refused, ..Self::usage(message) }
    }

    /// The same, where kubectl writes `error: ` itself, also among other errors.
    pub fn announced(message: &str) -> Self {
        Self::new(ErrorKind::Refused, Problem::new(format!("error: {message}")))
    }

    /// `what` is the subject of a sentence.
    pub fn not_modelled(what: &str) -> Self {
        Self::unmodelled(Problem::new(format!("{what} is not modelled.")))
    }

    pub fn unmodelled(problem: Problem) -> Self {
        Self::new(ErrorKind::NotModelled, problem)
    }

    /// Adds a sentence to kubedry's own words.
    pub fn and(mut self, sentence: &str) -> Self {
        self.problem.message.extend([" ", sentence]);
        Self::new(self.kind, *self.problem)
    }

    pub fn server(refusal: &Refusal) -> Self {
        Self::server_during("", refusal)
    }

    /// `context` is such as `error when creating "web.yaml": `.
    pub fn server_during(context: &str, refusal: &Refusal) -> Self {
        if matches!(refusal.cause, Cause::TooManyObjects) {
            return Problem::new(&refusal.message).into();
        }
        let among_others = format!("Error from server{}: {context}{}", reason(refusal), refusal.message);
        let message = if refusal.code == 422 { invalid(refusal) } else { among_others.clone() };
        Self { kind: ErrorKind::Refused, problem: Box::new(Problem { message, ..refusal.problem() }), among_others }
    }

    /// A refusal that kubectl has made a part of its own sentence.
    pub fn quoting(before: &str, refusal: &Refusal, after: &str) -> Self {
        if matches!(refusal.cause, Cause::TooManyObjects) {
            return Self::server(refusal);
        }
        let message = format!("{before}{}{after}", refusal.message);
        Self { kind: ErrorKind::Refused, ..Self::misused(Problem { message, ..refusal.problem() }) }
    }
}

/// What kubedry's readers say of a text.
impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::new(ErrorKind::Input, problem)
    }
}

/// kubectl goes on after an error, and prints all of them at the end.
pub fn error_of(stops: Vec<Stop>, may_write: bool) -> Option<Error> {
    let kind = stops.iter().map(|stop| stop.kind).max()?;
    let lines: Vec<_> = stops.iter().map(|stop| stop.among_others.as_str()).collect();
    let together = (stops.len() > 1).then(|| lines.join("\n"));
    let mut problem = *stops.into_iter().find(|stop| stop.kind == kind)?.problem;
    problem.message = together.unwrap_or(problem.message);
    Some(Error { kind, problem, may_write: may_write && kind == ErrorKind::NotModelled })
}

fn reason(refusal: &Refusal) -> &'static str {
    match refusal.code {
        400 => " (BadRequest)",
        403 => " (Forbidden)",
        404 => " (NotFound)",
        405 => " (MethodNotAllowed)",
        409 if matches!(refusal.cause, Cause::AlreadyExists) => " (AlreadyExists)",
        409 => " (Conflict)",
        413 => " (RequestEntityTooLarge)",
        415 => " (UnsupportedMediaType)",
        422 => " (Invalid)",
        _ => "",
    }
}

/// kubectl names the kind without its group, and gives several faults a line each.
fn invalid(refusal: &Refusal) -> String {
    let (subject, faults) = refusal.message.split_once(" is invalid: ").unwrap_or(("", &refusal.message));
    let faults = match &refusal.cause {
        Cause::Invalid(faults) if faults.len() > 1 => faults.iter().map(|fault| format!("\n* {fault}")).collect(),
        _ => faults.to_string(),
    };
    match subject.split_once(' ').filter(|(kind, _)| !kind.is_empty()) {
        Some((kind, name)) => format!("The {} {name} is invalid: {faults}", kind.split('.').next().unwrap_or(kind)),
        None => format!("The request is invalid: {faults}"),
    }
}
