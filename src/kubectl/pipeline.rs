//! What one pipeline of a script did.

use super::reply::{Error, ErrorKind, Reply};
use crate::shell::{Place, Status};

/// A pipeline that runs kubectl, that kubedry cannot answer, or that the shell passes over.
#[derive(Clone, Debug, Default)]
pub struct Pipeline {
    pub place: Place,
    /// All that its calls of kubectl did, with what the whole pipeline printed.
    pub reply: Reply,
    pub status: Status,
    pub is_skipped: bool,
    /// The script tests its status, as with `if` or `||`.
    pub is_handled: bool,
    /// Each call, as lines that need no variable, no file and no standard input.
    pub calls: Vec<String>,
    /// The files that it read and that the script has not written, by the names that kubectl got.
    pub given_files: Vec<String>,
    /// What other commands have printed since the pipeline before it.
    pub printed_before: String,
    /// On the cluster's clock.
    pub started_at: i64,
}

impl Pipeline {
    /// The pipelines of one text as if they were one. A refusal that the text handles is only printed.
    pub fn joined(text: &str, pipelines: Vec<Self>, printed_after: &str, status: Status) -> Self {
        let place = Place { line: 1, span: 0..text.len(), statement_end: text.len(), typed: text.trim_end().into() };
        let mut whole = Self { place, status, ..Self::default() };
        for mut part in pipelines {
            whole.print(&part.printed_before);
            whole.reply.output += &part.reply.output;
            whole.reply.stdout += &part.reply.stdout;
            whole.reply.stderr += &part.reply.stderr;
            let is_handled = part.is_handled && !status.is_failure();
            if let Some(error) = part.reply.error.take_if(|error| is_handled && error.kind.is_refusal()) {
                whole.reply.print_to_stderr(&error.problem.message);
            }
            whole.calls.extend(part.calls);
            whole.given_files.extend(part.given_files);
            whole.absorb(part.reply);
        }
        whole.print(printed_after);
        whole
    }

    fn print(&mut self, text: &str) {
        self.reply.write(text);
    }

    /// Takes on all that a call did. What it printed is for the shell to pass on.
    pub(super) fn absorb(&mut self, call: Reply) {
        let reply = &mut self.reply;
        reply.warnings.extend(call.warnings);
        reply.effects.extend(call.effects);
        reply.requests.extend(call.requests);
        reply.writes.extend(call.writes);
        reply.steps.extend(call.steps);
        reply.used_counterpart |= call.used_counterpart;
        reply.changed_context |= call.changed_context;
        reply.waits |= call.waits;
        reply.differs |= call.differs;
        for advice in call.advice {
            reply.advise(advice);
        }
        for caveat in call.caveats {
            reply.add_caveat(caveat);
        }
        if let Some(error) = call.error {
            self.add_error(error);
        }
    }

    /// What follows from something unanswered is not said again.
    pub(super) fn add_error(&mut self, later: Error) {
        let Some(error) = &mut self.reply.error else {
            self.reply.error = Some(later);
            return;
        };
        error.may_write |= later.may_write;
        if error.kind == ErrorKind::Refused {
            error.problem.message.extend(["\n", &later.problem.message]);
            if later.kind == ErrorKind::NotModelled {
                error.kind = later.kind;
            }
        }
    }
}
