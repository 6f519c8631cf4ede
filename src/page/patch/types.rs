//! One patch under all three types.

use super::status_of;
use crate::explain::{Proposal, Subject};
use crate::explain::Reasons;
use crate::report::count;
use crate::page::comparison::Comparison;
use crate::page::status::Status;
use crate::patch::{self, Guards};
use crate::report::{Format, PatchType};
use crate::text;
use crate::value::{Step, Value};
use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Types {
    /// Merge, strategic, JSON Patch.
    pub columns: Vec<Column>,
    /// The merge patch's result beside the strategic one's, when both were the user's own patch and gave one.
    pub results: Option<Comparison>,
}

#[derive(Debug, BorshSerialize, BorshDeserialize)]
pub struct Column {
    pub patch_type: PatchType,
    /// None if there is no patch of this type to try.
    pub status: Option<Status>,
    pub summary: String,
    /// A patch made to have the chosen type's effect. None where the user's own text is sent.
    pub made: Option<String>,
}

impl Types {
    pub(super) fn of(subject: &Subject, chosen: &Proposal, attempt: &crate::server::Answer, format: Format) -> Self {
        let takes_own_text = |patch_type| (patch_type == PatchType::Json) == (chosen.patch_type == PatchType::Json);
        let effect = effect_of(subject, attempt);
        let tried = [PatchType::Merge, PatchType::Strategic, PatchType::Json].map(|patch_type| {
            let patch = match takes_own_text(patch_type) {
                true => Some(chosen.patch.clone()),
                false => effect.as_ref().and_then(|merged| {
                    patch::create(patch_type, &attempt.before, merged, subject.shape, Guards::None).ok()
                }),
            };
            let proposal = patch.map(|patch| chosen.with_patch(patch_type, patch));
            (patch_type, proposal.map(|proposal| (subject.answer(&proposal), proposal)))
        });
        let column = |(patch_type, tried): &(PatchType, Option<(crate::server::Answer, Proposal)>)| {
            let Some((own, proposal)) = tried else {
                let summary = format!("The {} patch has no effect to copy.", chosen.patch_type.name());
                return Column { patch_type: *patch_type, status: None, summary, made: None };
            };
            let is_made = !takes_own_text(*patch_type);
            let summary = match (is_made, own.outcome() == attempt.outcome(), &own.result) {
                (true, true, _) => format!("Made to have the effect of your {} patch.", chosen.patch_type.name()),
                (true, false, _) => "The nearest that this type gets: it cannot express the whole effect.".into(),
                (false, _, Err(_)) => "Your patch, as it is.".into(),
                (false, _, Ok(result)) => {
                    let changes = crate::patch::differences(&own.before, &result.object, subject.shape).len();
                    format!("Your patch, as it is: {}.", count(changes, "change"))
                }
            };
            let made = is_made.then(|| text::write(&proposal.patch, format));
            Column { patch_type: *patch_type, status: Some(status_of(own, subject)), summary, made }
        };
        let results = match &tried {
            [(_, Some(merge)), (_, Some(strategic)), _] if chosen.patch_type != PatchType::Json => {
                results(subject, merge, &strategic.0, format)
            }
            _ => None,
        };
        Self { columns: tried.iter().map(column).collect(), results }
    }
}

/// What the patch made of the document, less the removal of defaults that the server puts straight back.
fn effect_of(subject: &Subject, attempt: &crate::server::Answer) -> Option<Value> {
    let merged = attempt.patched()?;
    let mut effect = merged.clone();
    for gone in crate::patch::differences(&attempt.before, merged, subject.shape).iter().filter(|it| it.new.is_none()) {
        let restored = attempt.outcome().and_then(|outcome| gone.new_path.get(outcome));
        if let Some(old) =
            gone.old.filter(|_| restored == gone.old && matches!(gone.new_path.0.last(), Some(Step::Key(_))))
        {
            gone.new_path.put(&mut effect, old.clone());
        }
    }
    Some(effect)
}

fn results(
    subject: &Subject,
    (merge, proposal): &(crate::server::Answer, Proposal),
    strategic: &crate::server::Answer,
    format: Format,
) -> Option<Comparison> {
    let (left, right) = (merge.outcome()?, strategic.outcome()?);
    let (differences, reasons) = (crate::patch::differences(left, right, subject.shape), Reasons::new(merge, proposal));
    let explained: Vec<_> = differences.iter().filter_map(|it| Some((it, reasons.by_patch(it)?))).collect();
    Some(Comparison::of(left, right, format, &explained))
}
