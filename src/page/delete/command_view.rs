//! A played command, cut to what the page shows of it.

use super::opened_text::OpenedText;
use super::params::Source;
use super::summary::capped;
use crate::apiserver::Write;
use crate::kubectl::SentRequest;
use crate::page::status::Status;
use crate::report::{Format, Mode};
use crate::scenario::{CommandStep, Execution, History, ObjectDiff, PlayedCommand, Verdict};
use crate::text;
use crate::value::Value;
use borsh::{BorshDeserialize, BorshSerialize};

const DIFFS_SHOWN: usize = 5;
const REQUESTS_SHOWN: usize = 20;
const BODY_LETTERS_SHOWN: usize = 6000;
/// A longer body is spread over lines.
const SHORT_BODY_BYTES: usize = 100;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct CommandView {
    pub played: PlayedCommand,
    /// `None` for a line that is not kept.
    pub source: Option<Source>,
    /// Whether it is one of several commands of a script.
    pub is_in_runbook: bool,
    /// Whether it calls neither kubectl nor curl.
    is_shell_only: bool,
    /// What its script prints after it, if it is the last one there.
    pub printed_after: String,
    /// The editor for a file that it reads, and that nobody has given.
    pub lacking: Option<OpenedText>,
    pub diffs_left_out: usize,
    pub requests_left_out: usize,
}

impl CommandView {
    /// For a line that is answered and not kept.
    pub(super) fn aside(execution: &Execution) -> Self {
        let mut played = PlayedCommand::brief(execution);
        if let Some(error) = &mut played.error {
            let has_place = error.line.is_some() && execution.typed.contains('\n');
            error.line = has_place.then(|| execution.line_in_script(error.input.as_deref(), error.line));
        }
        // The page has no editor that these could lead to.
        for advice in &mut played.advice {
            advice.input = None;
            advice.line = None;
        }
        let requests = &execution.reply.requests;
        played.requests = requests.iter().take(REQUESTS_SHOWN).map(with_short_body).collect();
        Self {
            played,
            source: None,
            is_in_runbook: false,
            is_shell_only: execution.sent.is_none(),
            printed_after: String::new(),
            lacking: None,
            diffs_left_out: 0,
            requests_left_out: requests.len().saturating_sub(REQUESTS_SHOWN),
        }
    }

    pub(super) fn in_history(history: &History, command: &CommandStep) -> Self {
        let execution = &command.execution;
        let mut view = Self::aside(execution);
        view.source = Some(Source { script: command.script, start: execution.span.start, end: execution.span.end });
        view.is_in_runbook = history.is_in_runbook(command);
        view.printed_after.clone_from(&command.printed_after);
        if execution.verdict == Verdict::Unanswered {
            view.lacking = OpenedText::of_lacking(execution, view.source, &history.session(command.step));
        }

        let edits: Vec<&Write> = execution.own_writes().filter(|write| is_worth_a_diff(write)).collect();
        let diffs = edits.iter().take(DIFFS_SHOWN).copied().filter_map(ObjectDiff::of);
        view.played.diffs = diffs.filter(|object| !object.diff.is_empty()).collect();
        view.diffs_left_out = edits.len().saturating_sub(DIFFS_SHOWN);

        view.played.data_loss = capped(history.data_loss(history.span(command.step)));
        view.played.advice.extend_from_slice(&command.consequences);
        view.played.advice.extend(history.endless_wait(command));
        if execution.verdict != Verdict::Skipped {
            view.played.depends_on = command.depends_on;
        }
        view
    }

    /// All that it prints but the warnings, which are shown by themselves.
    pub fn output(&self) -> String {
        let played = &self.played;
        let is_warning = |line: &str| {
            line.strip_prefix("Warning: ").is_some_and(|text| played.warnings.iter().any(|warning| warning == text))
        };
        played.output.lines().filter(|line| !is_warning(line)).collect::<Vec<_>>().join("\n")
    }

    /// For a line that kubectl or the server has judged.
    pub fn status(&self) -> Option<Status> {
        match self.played.verdict {
            Verdict::Accepted => {
                let accepted = Status::accepted(Mode::Server).doubting(&self.played.caveats);
                let label = if self.is_shell_only { "Done" } else { "Accepted" };
                Some(Status { label: label.into(), ..accepted })
            }
            Verdict::Refused => self.played.error.as_ref().map(Status::refused),
            Verdict::Unanswered | Verdict::Skipped => None,
        }
    }
}

/// The graph shows a deletion better than a diff does.
fn is_worth_a_diff(write: &Write) -> bool {
    let Some(after) = &write.after else { return false };
    let was_terminating = write.before.as_ref().is_some_and(|before| before.is_terminating());
    !write.changes_nothing() && (was_terminating || !after.is_terminating())
}

fn with_short_body(request: &SentRequest) -> SentRequest {
    SentRequest { body: request.body.as_deref().map(readable), ..request.clone() }
}

fn readable(body: &str) -> String {
    let mut shown = match serde_json::from_str::<Value>(body) {
        Ok(json) if body.len() > SHORT_BODY_BYTES => text::write(&json, Format::Json).trim_end().to_string(),
        _ => body.to_string(),
    };
    if let Some((end, _)) = shown.char_indices().nth(BODY_LETTERS_SHOWN) {
        shown.replace_range(end.., "\n… The rest is left out.");
    }
    shown
}
