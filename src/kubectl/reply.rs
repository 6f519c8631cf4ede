//! What a command printed and did.

use crate::apiserver::{Effect, HttpRequest, Request};
use crate::controllers::Step;
use crate::report::{Advice, Caveat, Problem};
use serde::Serialize;
use std::sync::Arc;

/// A command may have done a part of its work and failed at the rest.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// All that kubectl prints before its error.
    pub output: String,
    pub stdout: String,
    /// Without the error.
    pub stderr: String,
    /// Each without `Warning: `.
    pub warnings: Vec<String>,
    pub error: Option<Error>,
    pub advice: Vec<Advice>,
    pub caveats: Vec<Caveat>,
    /// One for each write that was accepted, even if it changed nothing.
    pub effects: Vec<Effect>,
    /// What kubectl sent, in order, without discovery and OpenAPI.
    pub requests: Vec<SentRequest>,
    /// Those of the requests that were no reads, as the server took them.
    pub writes: Vec<Arc<Request>>,
    /// What the controllers did while kubectl waited for an object to go, as in `replace --force`.
    pub steps: Vec<Step>,
    /// A generated name was taken to stand for another object, which the cluster now remembers.
    pub used_counterpart: bool,
    /// The kubeconfig was written to.
    pub changed_context: bool,
    /// kubectl would not return until the objects that it deleted are gone.
    pub waits: bool,
    /// `kubectl diff` found differences, for which it exits with status 1.
    pub differs: bool,
}

/// One HTTP request of a command, and the status that it was answered with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(any(feature = "ui", test), derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct SentRequest {
    /// Such as `PATCH`.
    pub method: String,
    /// With its query.
    pub path: String,
    /// The type of the body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content_type: Option<String>,
    /// As it is sent. A GET has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    /// The HTTP status of the answer.
    pub status: u16,
}

impl SentRequest {
    pub(super) fn new(http: HttpRequest, status: u16) -> Self {
        let HttpRequest { method, path, content_type, body } = http;
        let body = if body.is_empty() { None } else { Some(body) };
        Self { method, path, content_type, body, status }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub kind: ErrorKind,
    pub problem: Problem,
    /// For what is not modelled: whether the real command could have changed the cluster.
    pub may_write: bool,
}

/// Of several errors, the last kind here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ErrorKind {
    /// By the API server, or by kubectl for what it found in the cluster.
    Refused,
    /// By kubectl, for the way in which it was called.
    Misused,
    /// kubedry cannot read the command, or what that reads is missing or unreadable.
    Input,
    NotModelled,
}

impl ErrorKind {
    /// Whether a real kubectl is known to fail so.
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refused | Self::Misused)
    }
}

impl Reply {
    pub fn wrote(&self) -> bool {
        self.effects.iter().any(|effect| !effect.write.changes_nothing())
    }

    pub(super) fn write(&mut self, text: &str) {
        self.output.push_str(text);
        self.stdout.push_str(text);
    }

    pub(super) fn print(&mut self, line: &str) {
        self.write(line);
        self.write("\n");
    }

    pub(super) fn print_to_stderr(&mut self, line: &str) {
        self.output.extend([line, "\n"]);
        self.stderr.extend([line, "\n"]);
    }

    pub(super) fn warn(&mut self, warning: &str) {
        self.print_to_stderr(&format!("Warning: {warning}"));
        self.warnings.push(warning.into());
    }

    pub(super) fn add_caveat(&mut self, caveat: Caveat) {
        if !self.caveats.contains(&caveat) {
            self.caveats.push(caveat);
        }
    }

    /// One rule speaks only so often, since a file may hold thousands of like objects.
    pub(super) fn advise(&mut self, advice: Advice) {
        const MOST_FOR_ONE_RULE: usize = 50;
        let alike = self.advice.iter().filter(|other| other.rule == advice.rule);
        if alike.count() < MOST_FOR_ONE_RULE && !self.advice.contains(&advice) {
            self.advice.push(advice);
        }
    }
}
