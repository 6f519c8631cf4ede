//! Several patches one at a time, or a JSON Patch an operation at a time.

use crate::explain::{Reasons, Run, Subject};
use crate::page::comparison::Comparison;
use crate::patch::{self, Difference};
use crate::report::{Format, Mode, PatchType, Subresource, count};
use crate::server::{Answer, Cause};
use crate::value::{Step, Value, items_of, text_of};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Steps {
    pub total: usize,
    are_patches: bool,
    /// The step that fails, from 1. None after it runs.
    pub failed: Option<usize>,
    /// The step on show, from 1. Without one, the whole is.
    pub current: Option<usize>,
    /// That step in short: `replace /spec/replicas`.
    pub label: String,
}

impl Steps {
    pub(super) fn of(run: &Run, wanted: Option<usize>) -> Option<Self> {
        let last = run.last();
        let are_patches = run.attempts.len() > 1;
        let total = if are_patches { run.attempts.len() } else { items_of(&last.proposal.patch).len() };
        // The operations for `scale` meet a Scale, and not the document.
        let has_operations =
            last.proposal.patch_type == PatchType::Json && last.proposal.subresource != Some(Subresource::Scale);
        if total == 0 || !(are_patches || has_operations) {
            return None;
        }
        let failed = match last.answer.cause() {
            Some(_) if are_patches => Some(total),
            Some(Cause::Patch(error)) => match error.source.0.first()? {
                Step::Index(index) => Some(index + 1),
                Step::Key(_) => None,
            },
            _ => None,
        };
        let current = wanted.filter(|step| *step > 0).map(|step| step.min(failed.unwrap_or(total)));
        let label = current.map(|step| {
            if are_patches {
                return format!("line {}", run.attempts[step - 1].line);
            }
            let operation = &last.proposal.patch[step - 1];
            format!("{} {}", text_of(&operation["op"]), text_of(&operation["path"]))
        });
        Some(Self { total, are_patches, failed, current, label: label.unwrap_or_default() })
    }

    pub fn last(&self) -> usize {
        self.failed.unwrap_or(self.total)
    }

    /// What comes before the label.
    pub fn title(&self) -> String {
        match (self.current, self.are_patches) {
            (Some(current), true) => format!("Patch {current} of {}: ", self.total),
            (Some(current), false) => format!("Operation {current} of {}: ", self.total),
            (None, true) => format!("All {} patches, in turn", self.total),
            (None, false) => format!("Whole patch: {}", count(self.total, "operation")),
        }
    }
}

/// The document before and after `step`, or the whole run, even if what came of it was then refused.
pub(super) fn compare(subject: &Subject, run: &Run, step: Option<usize>, format: Format) -> Option<Comparison> {
    let explained = |before: &Value, answer: &Answer, reason: &dyn Fn(&Difference) -> String| {
        let after = answer.outcome()?;
        let differences = patch::differences(before, after, subject.shape);
        let reasons: Vec<_> = differences.iter().map(|difference| (difference, reason(difference))).collect();
        Some(Comparison::of(before, after, format, &reasons))
    };
    let by = |before: &Value, answer: &Answer, proposal| {
        let reasons = Reasons::new(answer, proposal);
        explained(before, answer, &|difference| reasons.reason(difference))
    };
    let Some(step) = step else { return explained(run.before(), &run.last().answer, &run.reasons()) };
    let [only] = &run.attempts[..] else {
        let attempt = run.attempts.get(step - 1)?;
        return by(&attempt.answer.before, &attempt.answer, &attempt.proposal);
    };
    // The server sees only the end of a JSON Patch, so this is the algorithm alone.
    let mode = if subject.mode == Mode::Rfc { Mode::Rfc } else { Mode::Local };
    let subject = Subject { document: run.before(), mode, ..*subject };
    let up_to =
        |length: usize| only.proposal.with_patch(PatchType::Json, items_of(&only.proposal.patch)[..length].into());
    let so_far = up_to(step);
    by(subject.answer(&up_to(step - 1)).object()?, &subject.answer(&so_far), &so_far)
}
