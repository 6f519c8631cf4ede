//! A runbook that has been played, as plain data.

use super::running::worded;
use crate::cluster::Key;
use crate::kubectl::{self, Input};
use crate::report::{Advice, Problem};
use crate::scenario::consequences::{controllers_work, data_loss, hang};
use crate::scenario::{Balance, History, ObjectDiff, Replaced, Turn, Verdict};
use serde::Serialize;

const COMMAND: &str = "command";

/// What [`Cluster::play`](super::Cluster::play) came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Playback {
    /// Whether every command was answered, and none was refused without a `||` after it.
    pub ok: bool,
    /// One for each command.
    pub steps: Vec<PlayedCommand>,
    /// The cluster at the end, against the cluster before the first command.
    pub summary: Summary,
}

/// One command of a runbook.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayedCommand {
    /// As it was typed.
    pub command: String,
    /// The same with the files and the standard input that it reads written out, as a link takes it.
    pub standalone: String,
    /// Its first line in the runbook, from 1.
    pub line: usize,
    /// Whether it was accepted.
    pub ok: bool,
    /// What came of it.
    pub verdict: Verdict,
    /// Whether it is a `kubectl diff` that found differences, for which kubectl exits with 1.
    pub differs: bool,
    /// What kubectl prints, warnings included and errors left out.
    pub output: String,
    /// Its standard output alone.
    pub stdout: String,
    /// Each without `Warning: `.
    pub warnings: Vec<String>,
    /// Why it was refused, or left unanswered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    /// kubedry's own remarks on it.
    pub advice: Vec<Advice>,
    /// What a cluster checks and kubedry does not.
    pub unchecked: Vec<String>,
    /// The part of that which could change this answer.
    pub doubts: Vec<String>,
    /// The line of an earlier command that kubedry could not answer, and that may have changed a real cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<usize>,
    /// The objects that it wrote.
    pub diffs: Vec<ObjectDiff>,
    /// What each controller then did, in a sentence.
    pub controllers: Vec<String>,
    /// The claims, volumes and CRDs with instances that it, or a controller after it, deletes.
    pub data_loss: Vec<String>,
}

/// What a runbook leaves. Objects are named as in `Pod demo/web-a`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// The new objects, without Pods that replace others.
    pub created: Vec<String>,
    /// The objects that differ in more than the status that controllers keep.
    pub changed: Vec<String>,
    /// The objects that are gone or about to go, without Pods that were replaced.
    pub removed: Vec<String>,
    /// Which Pods were replaced: a sentence for each workload.
    pub replaced: Vec<String>,
    /// What stays Terminating, never becomes ready or never comes to rest, in sentences.
    pub stuck: Vec<String>,
    /// A sentence for each claim, volume and CRD with instances that is deleted.
    pub data_loss: Vec<String>,
}

pub fn playback(history: &History, input: Input) -> Playback {
    let turns = history.turns(usize::MAX);
    let steps: Vec<_> = turns.iter().map(|turn| played(history, turn, input)).collect();
    let ok = turns.iter().map(|turn| &turn.played).all(|played| match played.verdict {
        Verdict::Accepted | Verdict::Skipped => true,
        Verdict::Refused => played.is_guarded,
        Verdict::Unanswered => false,
    });
    let balance = Balance::of(history);
    let ids = |keys: &[Key]| keys.iter().map(|key| history.end().identity(*key).id.clone()).collect::<Vec<_>>();
    let summary = Summary {
        created: ids(&balance.created),
        changed: ids(&balance.changed),
        removed: [ids(&balance.removed), ids(&balance.stopping)].concat(),
        replaced: balance.replaced.iter().map(|it: &Replaced| it.describe(history)).collect(),
        stuck: balance.troubles(history),
        data_loss: balance.data_loss,
    };
    Playback { ok, steps, summary }
}

fn played(history: &History, turn: &Turn, input: Input) -> PlayedCommand {
    let (played, reply, span) = (&turn.played, &turn.played.reply, history.span(turn.step));
    // What is neither a file nor the caller's standard input was typed in the script.
    let is_apart = |name: &str| {
        input.files.iter().any(|(file, _)| file == name) || name == Input::STDIN && played.here_document().is_none()
    };
    let place = |name: &Option<String>, line: Option<usize>| match name.as_deref() {
        Some(name) if is_apart(name) => (Some(name.into()), line),
        name => (Some(COMMAND.into()), Some(played.line_in_script(name, line))),
    };
    let advice = reply.advice.iter().cloned().chain(hang(history, turn)).map(|advice| {
        let (input, line) = place(&advice.input, advice.line);
        Advice { input, line, ..advice }
    });
    let error = reply.error.as_ref().map(|error| match &error.problem {
        problem if problem.line.is_none() => problem.clone(),
        problem => {
            let (input, line) = place(&problem.input, problem.line);
            Problem { input, line, ..problem.clone() }
        }
    });
    let (unchecked, doubts) = worded(&reply.caveats);
    PlayedCommand {
        command: played.typed.clone(),
        standalone: played.sent.as_ref().map_or_else(|| played.typed.clone(), |line| kubectl::standalone(line, input)),
        line: played.line,
        ok: played.verdict == Verdict::Accepted,
        verdict: played.verdict,
        differs: reply.differs,
        output: reply.output.clone(),
        stdout: reply.stdout.clone(),
        warnings: reply.warnings.clone(),
        error,
        advice: advice.collect(),
        unchecked,
        doubts,
        depends_on: turn.depends_on.map(|index| history.turns(turn.step)[index].played.line),
        diffs: history.writes(turn.step).filter_map(ObjectDiff::of).collect(),
        controllers: controllers_work(history, span.clone()),
        data_loss: data_loss(history, span),
    }
}
