//! A JSON Patch, an operation at a time.

use crate::explain::{Proposal, Subject};
use crate::page::comparison::Comparison;
use crate::report::{Format, Mode, PatchType};
use crate::server::Cause;
use crate::value::{Step, Value, items_of, text_of};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Steps {
    pub total: usize,
    /// The operation that fails, from 1. None after it runs.
    pub failed: Option<usize>,
    /// The operation on show, from 1. Without one, the whole patch is.
    pub current: Option<usize>,
    /// That operation in short: `replace /spec/replicas`.
    pub label: String,
}

impl Steps {
    pub(super) fn of(proposal: &Proposal, attempt: &crate::server::Answer, wanted: Option<usize>) -> Option<Self> {
        let total = items_of(&proposal.patch).len();
        if proposal.patch_type != PatchType::Json || total == 0 {
            return None;
        }
        let failed = match attempt.cause() {
            Some(Cause::Patch(error)) => match error.source.0.first()? {
                Step::Index(index) => Some(index + 1),
                Step::Key(_) => None,
            },
            _ => None,
        };
        let current = wanted.filter(|step| *step > 0).map(|step| step.min(failed.unwrap_or(total)));
        let label = current.map(|step| &proposal.patch[step - 1]);
        let label = label.map(|it| format!("{} {}", text_of(&it["op"]), text_of(&it["path"]))).unwrap_or_default();
        Some(Self { total, failed, current, label })
    }

    pub fn last(&self) -> usize {
        self.failed.unwrap_or(self.total)
    }
}

/// The document before and after operation `step`. The server sees only the end, so this is the algorithm alone.
pub(super) fn compare(
    subject: &Subject,
    proposal: &Proposal,
    document: &Value,
    step: usize,
    format: Format,
) -> Option<Comparison> {
    let mode = if subject.mode == Mode::Rfc { Mode::Rfc } else { Mode::Local };
    let subject = Subject { document, mode, ..*subject };
    let up_to = |length: usize| Proposal { patch: items_of(&proposal.patch)[..length].into(), ..proposal.clone() };
    let (before, so_far) = (subject.answer(&up_to(step - 1)).result.ok()?.object, up_to(step));
    super::compare(&before, &subject.answer(&so_far), &so_far, subject.shape, format)
}
