//! One command's whole answer.

use super::params::Source;
use super::summary::first_few;
use crate::page::status::Status;
use crate::report::{Advice, Caveat, Mode, Problem};
use crate::scenario::consequences::{data_loss, hang};
use crate::scenario::{History, ObjectChange, ObjectDiff, Played, Turn, Verdict};
use borsh::{BorshDeserialize, BorshSerialize};

const DIFFS_PER_COMMAND: usize = 5;

/// A command line, what kubectl prints for it, and what kubedry has to add.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Exchange {
    pub line: String,
    /// `None` for a line that is not kept.
    pub source: Option<Source>,
    /// Its line in its runbook, if it is one of several there.
    pub number: Option<usize>,
    pub verdict: Verdict,
    pub stdout: String,
    pub warnings: Vec<String>,
    pub error: Option<Problem>,
    pub advice: Vec<Advice>,
    pub caveats: Vec<Caveat>,
    pub reached_objects: bool,
    /// The id and the unified diff of the first few objects that it changes.
    pub diffs: Vec<(String, String)>,
    pub further_diffs: usize,
    pub data_loss: Vec<String>,
    /// The line of an earlier command that is not modelled, and may have changed what this one finds.
    pub depends_on: Option<usize>,
}

impl Exchange {
    pub(super) fn of(played: &Played) -> Self {
        let Played { typed, verdict, reply, .. } = played;
        let in_script = |problem: &Problem| {
            let line = problem
                .line
                .filter(|_| typed.contains('\n'))
                .map(|line| played.line_in_script(problem.input.as_deref(), Some(line)));
            Problem { line, ..problem.clone() }
        };
        Self {
            verdict: *verdict,
            stdout: reply.stdout.clone(),
            warnings: reply.warnings.clone(),
            error: reply.error.as_ref().map(|error| in_script(&error.problem)),
            // The page has no editor that their lines could lead to.
            advice: reply.advice.iter().map(|advice| Advice { input: None, line: None, ..advice.clone() }).collect(),
            caveats: reply.caveats.clone(),
            reached_objects: !reply.effects.is_empty(),
            ..Self::unanswered(typed, Problem::default())
        }
    }

    /// For a line that kubectl or the server has judged.
    pub fn status(&self) -> Option<Status> {
        match (self.verdict, &self.error) {
            (Verdict::Accepted, _) => {
                Some(Status { label: "Accepted".into(), ..Status::accepted(Mode::Server).doubting(&self.caveats) })
            }
            (Verdict::Refused, Some(error)) => Some(Status::refused(error)),
            _ => None,
        }
    }

    pub(super) fn unanswered(line: &str, problem: Problem) -> Self {
        Self {
            line: line.into(),
            source: None,
            number: None,
            verdict: Verdict::Unanswered,
            stdout: String::new(),
            warnings: Vec::new(),
            error: Some(problem),
            advice: Vec::new(),
            caveats: Vec::new(),
            reached_objects: false,
            diffs: Vec::new(),
            further_diffs: 0,
            data_loss: Vec::new(),
            depends_on: None,
        }
    }

    pub(super) fn in_history(history: &History, turn: &Turn) -> Self {
        let (played, turns) = (&turn.played, history.turns(usize::MAX));
        let is_in_runbook = turns.iter().any(|other| other.command == turn.command && other.step != turn.step);
        let mut changes = history.writes(turn.step).filter(|write| {
            !write.changes_nothing()
                && write.after.as_ref().is_some_and(|after| {
                    !after.is_terminating() || write.before.as_ref().is_some_and(|it| it.is_terminating())
                })
        });
        let diffs = changes.by_ref().take(DIFFS_PER_COMMAND).filter_map(ObjectDiff::of);
        let diffs = diffs.filter(|it| it.change != ObjectChange::Removed && !it.diff.is_empty());
        let mut exchange = Self {
            source: Some(Source { command: turn.command, start: played.span.start, end: played.span.end }),
            number: is_in_runbook.then_some(played.line),
            diffs: diffs.map(|it| (it.object, it.diff)).collect(),
            further_diffs: changes.count(),
            data_loss: first_few(data_loss(history, history.span(turn.step))),
            ..Self::of(played)
        };
        exchange.advice.extend(hang(history, turn));
        exchange.depends_on =
            turn.depends_on.filter(|_| played.verdict != Verdict::Skipped).map(|index| turns[index].played.line);
        exchange
    }
}
