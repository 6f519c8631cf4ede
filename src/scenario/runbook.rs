//! The statements of a script, each with what came of it. One command is a script too.

use crate::apiserver::Write;
use crate::cluster::Cluster;
use crate::kubectl::{self, Error, ErrorKind, Input, Reply};
use crate::report::Problem;
use crate::shell::{self, Action, Runs, Statement};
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
    /// The shell does not run it, because of `set -e`, `&&` or `||`.
    Skipped,
}

impl Verdict {
    fn of(reply: &Reply) -> Self {
        match reply.error.as_ref().map(|error| error.kind) {
            None => Self::Accepted,
            Some(ErrorKind::Refused) => Self::Refused,
            Some(_) => Self::Unanswered,
        }
    }
}

/// One statement that the shell came to, with kubectl's reply.
#[derive(Clone, Debug)]
pub struct Execution {
    /// Its first line in its script, from 1, and its bytes there.
    pub line: usize,
    pub span: Range<usize>,
    pub typed: String,
    /// What kubectl was given, with the script's variables and files filled in.
    pub sent: Option<String>,
    pub verdict: Verdict,
    /// `||` follows it, so the script reckons with its failure.
    pub is_guarded: bool,
    pub reply: Reply,
}

impl Execution {
    /// For a line that went to kubectl as it is.
    pub fn of_line(line: &str, reply: Reply) -> Self {
        let verdict = Verdict::of(&reply);
        let typed = line.trim_end().into();
        Self { line: 1, span: 0..line.len(), typed, sent: Some(line.into()), verdict, is_guarded: false, reply }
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

/// A script on its way through a shell.
pub struct Runbook<'a> {
    text: &'a str,
    statements: std::vec::IntoIter<Statement>,
    has_failed: bool,
    has_exited: bool,
}

impl<'a> Runbook<'a> {
    /// A text that is no script goes to kubectl whole, which says what is wrong with it.
    pub fn read(text: &'a str) -> Self {
        let statements = shell::runbook(text).ok().filter(|all| all.iter().any(|it| it.action != Action::Idle));
        let whole = || {
            let (span, action) = (0..text.len(), Action::Run(text.into()));
            vec![Statement { line: 1, span, action, stops_on_error: false, runs: Runs::Always }]
        };
        Self { text, statements: statements.unwrap_or_else(whole).into_iter(), has_failed: false, has_exited: false }
    }

    /// Whether a statement that concerns the cluster is still to come.
    pub fn has_more(&self) -> bool {
        self.statements.as_slice().iter().any(|statement| statement.action != Action::Idle)
    }

    /// Plays the next such statement. One that is not modelled is taken to succeed.
    pub fn play_next(&mut self, cluster: &mut Cluster, input: Input) -> Option<Execution> {
        loop {
            let Statement { line, span, action, stops_on_error, runs, .. } = self.statements.next()?;
            let is_due = match runs {
                Runs::Always => true,
                Runs::AfterSuccess => !self.has_failed,
                Runs::AfterFailure => self.has_failed,
            };
            let is_run = is_due && !self.has_exited;
            let (sent, reply) = match action {
                Action::Idle => {
                    self.has_failed &= !is_run;
                    continue;
                }
                _ if !is_run => (None, Reply::default()),
                Action::NotModelled { why, may_write } => {
                    let error = Error { kind: ErrorKind::NotModelled, problem: Problem::new(why), may_write };
                    (None, Reply { error: Some(error), ..Reply::default() })
                }
                Action::Run(sent) => {
                    let reply = kubectl::run(cluster, &sent, input);
                    (Some(sent), reply)
                }
            };
            let verdict = if is_run { Verdict::of(&reply) } else { Verdict::Skipped };
            if is_run {
                self.has_failed = verdict == Verdict::Refused || reply.differs;
                self.has_exited = self.has_failed && stops_on_error;
            }
            let typed = self.text.get(span.clone()).unwrap_or_default().trim_end().into();
            let mut list = self.statements.as_slice().iter().take_while(|next| next.runs != Runs::Always);
            let is_guarded = !stops_on_error && list.any(|next| next.runs == Runs::AfterFailure);
            return Some(Execution { line, span, typed, sent, verdict, is_guarded, reply });
        }
    }
}
