//! The pipelines of a script, each with what came of it. One command is a script too.

use crate::apiserver::Write;
use crate::explain::consequences::Aftermath;
use crate::kubectl::{Input, Pipeline, Reply};
use crate::shell::Status;
use serde::Serialize;
use std::ops::Range;

/// What came of a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// kubectl exits with 0.
    Accepted,
    /// kubectl or the API server refuses it.
    Refused,
    /// kubedry cannot read it, or does not model it.
    Unanswered,
    /// The shell does not run it, because of `set -e`, `exit`, `&&` or `||`.
    Skipped,
}

impl Verdict {
    fn of(reply: &Reply) -> Self {
        match reply.error.as_ref().map(|error| error.kind) {
            None => Self::Accepted,
            Some(kind) if kind.is_refusal() => Self::Refused,
            Some(_) => Self::Unanswered,
        }
    }
}

/// One pipeline that the shell came to, with kubectl's reply.
#[derive(Clone, Debug)]
pub struct Execution {
    /// Its first line in its script, from 1, and its bytes there.
    pub line: usize,
    pub span: Range<usize>,
    /// The end of the outermost loop or group that it ran in, or else its own.
    pub statement_end: usize,
    pub typed: String,
    /// What kubectl was given, with the script's variables and files filled in.
    pub sent: Option<String>,
    pub verdict: Verdict,
    pub status: Status,
    /// The script tests its status, as with `if` or `||`, and so reckons with its failure.
    pub is_guarded: bool,
    /// The files that it read and that the script has not written.
    pub given_files: Vec<String>,
    pub printed_before: String,
    /// On the cluster's clock.
    pub started_at: i64,
    pub reply: Reply,
}

impl From<Pipeline> for Execution {
    fn from(pipeline: Pipeline) -> Self {
        let place = pipeline.place;
        Self {
            line: place.line,
            span: place.span,
            statement_end: place.statement_end,
            typed: place.typed,
            sent: if pipeline.calls.is_empty() { None } else { Some(pipeline.calls.join("\n")) },
            verdict: if pipeline.is_skipped { Verdict::Skipped } else { Verdict::of(&pipeline.reply) },
            status: pipeline.status,
            is_guarded: pipeline.is_handled,
            given_files: pipeline.given_files,
            printed_before: pipeline.printed_before,
            started_at: pipeline.started_at,
            reply: pipeline.reply,
        }
    }
}

impl Execution {
    /// Its own writes, and those of the controllers that it waited for.
    pub fn aftermath(&self) -> Aftermath {
        let mut aftermath = Aftermath::of(self.own_writes());
        for step in &self.reply.steps {
            aftermath.add(&step.write);
        }
        aftermath
    }

    /// For a line that went to kubectl as it is.
    pub fn of_line(line: &str, reply: Reply) -> Self {
        let whole = Pipeline::joined(line, Vec::new(), "", Status::of(reply.error.is_none()));
        Pipeline { reply, calls: vec![line.into()], ..whole }.into()
    }

    /// The writes of its own requests.
    pub fn own_writes(&self) -> impl Iterator<Item = &Write> {
        self.reply.effects.iter().map(|effect| &effect.write)
    }

    /// Those, and what controllers wrote while it waited for them.
    pub fn writes(&self) -> impl Iterator<Item = &Write> {
        self.own_writes().chain(self.reply.steps.iter().map(|step| &step.write))
    }

    /// How many of its lines come before its here-document's, if it has one.
    pub fn here_document(&self) -> Option<usize> {
        self.typed.lines().position(|line| line.contains("<<") && !line.contains("<<<")).map(|index| index + 1)
    }

    /// The script's line for a line of the text that kubectl calls `input`, or else the statement's first.
    pub fn line_in_script(&self, input: Option<&str>, line: Option<usize>) -> usize {
        let before = match input {
            Some(Input::STDIN) => self.here_document(),
            // With variables or files filled in, a command no longer has the lines that were typed.
            None | Some("command") => self.sent.as_ref().filter(|sent| sent.trim_end() == self.typed).map(|_| 0),
            Some(_) => None,
        };
        self.line + before.zip(line).map_or(0, |(before, line)| before + line.saturating_sub(1))
    }

    /// Whether a real cluster may have been changed in a way that the simulated one was not.
    pub fn may_have_written(&self) -> bool {
        self.verdict == Verdict::Unanswered && self.reply.error.as_ref().is_some_and(|error| error.may_write)
    }
}
