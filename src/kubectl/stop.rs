//! Why a command, or its work on one object, ends, and how kubectl words that.

use super::reply::{Error, ErrorKind};
use crate::report::{Problem, distinct};
use crate::server::{Cause, Reason, Status};
use crate::value::go_quote;

pub struct Stop {
    kind: ErrorKind,
    /// As it is printed when it is the only error.
    problem: Box<Problem>,
    among_others: String,
    /// What is not modelled here would change no object, whatever else the command does.
    is_harmless: bool,
}

pub type Done<T = ()> = Result<T, Stop>;

impl Stop {
    /// In kubedry's words, or in words of kubectl's that are whole as they are.
    pub fn new(kind: ErrorKind, problem: Problem) -> Self {
        Self { kind, among_others: problem.message.clone(), problem: Box::new(problem), is_harmless: false }
    }

    /// kubectl's complaint about the command line or a file.
    pub fn usage(message: impl Into<String>) -> Self {
        Self::misused(Problem::new(message))
    }

    pub fn misused(problem: Problem) -> Self {
        let mut stop = Self::new(ErrorKind::Misused, problem);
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

    /// The same, where kubectl writes no `error: ` at all.
    pub fn bare(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, Problem::new(message))
    }

    /// `what` is the subject of a sentence.
    pub fn not_modelled(what: &str) -> Self {
        Self::unmodelled(Problem::new(format!("{what} is not modelled.")))
    }

    /// `what` is the command that needs one.
    pub fn no_container(what: &str) -> Self {
        let problem = Problem::new(format!("No container runs here, so `{what}` is not modelled."));
        Self { is_harmless: true, ..Self::unmodelled(problem) }
    }

    pub fn unmodelled(problem: Problem) -> Self {
        Self::new(ErrorKind::NotModelled, problem)
    }

    /// Adds a sentence to kubedry's own words.
    pub fn and(mut self, sentence: &str) -> Self {
        self.problem.message.extend([" ", sentence]);
        Self::new(self.kind, *self.problem)
    }

    pub fn server(status: &Status) -> Self {
        Self::server_during("", status)
    }

    /// `context` is such as `error when creating "web.yaml": `.
    pub fn server_during(context: &str, status: &Status) -> Self {
        if let Some(stop) = Self::of_kubedry(status) {
            return stop;
        }
        let among_others = match status.reason.name() {
            "" => format!("Error from server: {context}{}", status.message),
            reason => format!("Error from server ({reason}): {context}{}", status.message),
        };
        let message = if status.reason == Reason::Invalid { invalid(status) } else { among_others.clone() };
        Self { among_others, ..Self::new(ErrorKind::Refused, Problem { message, ..status.problem() }) }
    }

    /// A refusal that kubectl has made a part of its own sentence.
    pub fn quoting(before: &str, status: &Status, after: &str) -> Self {
        if let Some(stop) = Self::of_kubedry(status) {
            return stop;
        }
        let message = format!("{before}{}{after}", status.message);
        Self { kind: ErrorKind::Refused, ..Self::misused(Problem { message, ..status.problem() }) }
    }

    /// Some for a status that tells of kubedry's own limits, and that no real server would send.
    pub fn of_kubedry(status: &Status) -> Option<Self> {
        match status.cause {
            Cause::TooManyObjects => Some(Problem::new(&status.message).into()),
            Cause::NotModelled => Some(Self::unmodelled(Problem::new(&status.message))),
            _ => None,
        }
    }
}

impl From<Status> for Stop {
    fn from(status: Status) -> Self {
        Self::server(&status)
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
    let may_write = may_write && stops.iter().any(|stop| stop.kind == ErrorKind::NotModelled && !stop.is_harmless);
    let lines: Vec<_> = stops.iter().map(|stop| stop.among_others.clone()).collect();
    let mut problem = *stops.into_iter().find(|stop| stop.kind == kind)?.problem;
    if lines.len() > 1 {
        problem.message = lines.join("\n");
    }
    Some(Error { kind, problem, may_write })
}

/// kubectl names the kind without its group, and gives several causes a line each.
fn invalid(status: &Status) -> String {
    let details = &status.details;
    let has_subject = !details.kind.is_empty() || !details.name.is_empty();
    let opening = if has_subject {
        format!("The {} {} is invalid", details.kind, go_quote(&details.name))
    } else {
        "The request is invalid".into()
    };
    let causes = distinct(details.causes.iter().map(|cause| format!("{}: {}", cause.field, cause.message)));
    match &causes[..] {
        [] if has_subject => opening,
        [] => format!("{opening}: {}", status.message),
        [only] => format!("{opening}: {only}"),
        several => format!("{opening}: \n* {}", several.join("\n* ")),
    }
}
