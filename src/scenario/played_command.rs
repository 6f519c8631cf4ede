//! One command's whole answer, as the page, the API and the terminal show it.

use super::object_diff::ObjectDiff;
use super::runbook::{Execution, Verdict};
use crate::kubectl::{ErrorKind, SentRequest};
use crate::report::{Advice, Caveat, Problem};
use crate::shell::Status;
use serde::Serialize;

/// A command, what kubectl prints for it, and what kubedry has to add.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PlayedCommand {
    /// As it was typed.
    pub command: String,
    /// The same with the files and the standard input that it reads written out, as a link takes it.
    #[serde(skip)]
    pub standalone: String,
    /// Its first line in the runbook, from 1.
    pub line: usize,
    /// Whether it was accepted and, in a script, no `grep` or the like after it failed.
    pub ok: bool,
    /// What came of it.
    pub verdict: Verdict,
    /// It was refused for the way in which kubectl was called.
    #[serde(skip)]
    is_misuse: bool,
    /// The exit status of the whole pipeline, unless it was skipped or is not known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<u8>,
    /// Whether the script tests that status, as with `if` or `||`.
    pub is_handled: bool,
    /// What commands without kubectl, such as `echo`, have printed since the step before.
    pub printed_before: String,
    /// Whether it is a `kubectl diff` that found differences, for which kubectl exits with 1.
    pub differs: bool,
    /// What the pipeline prints, warnings included and `error` left out.
    pub output: String,
    /// Its standard output alone.
    pub stdout: String,
    /// The rest of `output`.
    #[serde(skip)]
    pub stderr: String,
    /// Each without `Warning: `.
    pub warnings: Vec<String>,
    /// Why it was refused, or left unanswered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Problem>,
    /// kubedry's own remarks on it.
    pub advice: Vec<Advice>,
    /// What a cluster checks and kubedry does not, and what it assumes.
    pub unchecked: Vec<String>,
    /// The part of that which could change this answer.
    pub doubts: Vec<String>,
    /// The same two lists before they are worded, for the page to sort.
    #[serde(skip)]
    pub(crate) caveats: Vec<Caveat>,
    /// The line of an earlier command that kubedry could not answer, and that may have changed a real cluster.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<usize>,
    /// What it sent to the API server, in order.
    pub requests: Vec<SentRequest>,
    /// The objects that it wrote.
    pub diffs: Vec<ObjectDiff>,
    /// What each controller then did, in a sentence.
    pub controllers: Vec<String>,
    /// The claims, volumes and CRDs with instances that it, or a controller after it, deletes.
    pub data_loss: Vec<String>,
}

impl PlayedCommand {
    /// It got no answer, or it is a slip in the script that says nothing of the cluster.
    pub(crate) fn is_unjudged(&self) -> bool {
        self.verdict == Verdict::Unanswered || (self.is_misuse && !self.is_handled)
    }

    pub(crate) fn is_unhandled_refusal(&self) -> bool {
        self.verdict == Verdict::Refused && !self.is_handled
    }

    /// What the reply says. The requests, the diffs and all that follows the command are for the caller to add, since
    /// they take time, and the page shows only the first few.
    pub(crate) fn brief(execution: &Execution) -> Self {
        let reply = &execution.reply;
        let doubts = reply.caveats.iter().filter(|caveat| caveat.is_doubt());
        Self {
            command: execution.typed.clone(),
            standalone: match (&execution.sent, execution.verdict) {
                (Some(sent), _) => sent.clone(),
                (None, Verdict::Unanswered) => execution.typed.clone(),
                (None, _) => String::new(),
            },
            line: execution.line,
            ok: execution.verdict == Verdict::Accepted,
            verdict: execution.verdict,
            is_misuse: reply.error.as_ref().is_some_and(|error| error.kind == ErrorKind::Misused),
            status: match execution.status {
                Status::Known(status) if execution.verdict != Verdict::Skipped => Some(status),
                _ => None,
            },
            is_handled: execution.is_guarded,
            printed_before: execution.printed_before.clone(),
            differs: reply.differs,
            output: reply.output.clone(),
            stdout: reply.stdout.clone(),
            stderr: reply.stderr.clone(),
            warnings: reply.warnings.clone(),
            error: reply.error.as_ref().map(|error| error.problem.clone()),
            advice: reply.advice.clone(),
            unchecked: reply.caveats.iter().map(Caveat::to_string).collect(),
            doubts: doubts.map(Caveat::to_string).collect(),
            caveats: reply.caveats.clone(),
            depends_on: None,
            requests: Vec::new(),
            diffs: Vec::new(),
            controllers: Vec::new(),
            data_loss: Vec::new(),
        }
    }
}
