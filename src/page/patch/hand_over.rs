//! What `kubectl apply --server-side` does beyond the one request that the view answers.

use super::facts::own_changes;
use crate::explain::{Attempt, Subject, Verb, describe_place};
use crate::kubectl::handover::upgraded_managed_fields;
use crate::report::{Advice, PatchType, code, listing};
use crate::value::Path;

/// For an object that client-side apply has managed, what kubectl's second apply would do.
pub fn second_apply(subject: &Subject, Attempt { proposal, answer, .. }: &Attempt, manager: &str) -> Option<Advice> {
    let is_server_side = proposal.patch_type == PatchType::Apply && proposal.verb == Verb::Patch;
    let first = answer.object().filter(|_| is_server_side && proposal.subresource.is_none())?;
    let (entries, mut upgraded) = (upgraded_managed_fields(first, manager)?, first.clone());
    Path::of(&["metadata", "managedFields"]).put(&mut upgraded, entries)?;
    let second = Subject { document: &upgraded, ..*subject }.answer(proposal);
    let what = format!(
        "This is the API server's answer. `kubectl apply --server-side` goes further: it gives {} every field that \
         client-side apply owns, and applies again.",
        code(manager)
    );
    let Some(second) = second.object() else {
        let fate =
            "That second apply is refused, as every later one is until the file is complete. kubectl only warns.";
        return Some(Advice::warning("hand-over", format!("{what} {fate}")));
    };
    let places: Vec<_> = own_changes(subject, first, second).iter().map(|it| describe_place(&it.place)).collect();
    Some(match places.is_empty() {
        true => Advice::note("hand-over", format!("{what} No further value changes.")),
        false => Advice::warning("hand-over", format!("{what} That also removes or resets {}.", listing(&places))),
    })
}
