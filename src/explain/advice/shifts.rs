//! JSON Patch indexes that an earlier removal made mean another item.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use crate::patch::{Effect, Event, Op};
use crate::report::{PatchType, code};
use crate::server::Cause;
use crate::value::{Path, Value, items_of, sort_by, text_of};

pub fn shifted_indexes(case: &Case) -> Vec<Finding> {
    let is_shift = |effect: &Effect| matches!(effect, Effect::Operation { op: Op::Remove, shifted: true, .. });
    let shifts = case.events().iter().filter(|event| is_shift(&event.effect));
    Vec::from_iter(shifts.take(MAX_PER_RULE).find_map(|event| shifted(case, event)))
}

fn shifted(case: &Case, event: &Event) -> Option<Finding> {
    let operations = items_of(&case.proposal.patch);
    let first = event.operation()?;
    let (list, removed) = text_of(&operations[first]["path"]).rsplit_once('/')?;
    let removed: usize = removed.parse().ok()?;
    let index_in = |operation: &Value| -> Option<usize> {
        text_of(&operation["path"]).strip_prefix(list)?.strip_prefix('/')?.split('/').next()?.parse().ok()
    };
    let later =
        (first + 1..operations.len()).find(|&index| index_in(&operations[index]).is_some_and(|at| at > removed))?;
    // Whoever tests an item first has thought of this, and an insertion names a gap rather than an item.
    let is_on_item =
        |operation: &Value| text_of(&operation["path"]).rsplit_once('/').is_some_and(|(parent, _)| parent == list);
    let inserts = operations[later]["op"] == "add" && is_on_item(&operations[later]);
    if case.answer.result.is_ok() && (operations[later]["op"] == "test" || inserts) {
        return None;
    }
    let message = format!(
        "Operation {} removes item {removed} of {}, so the items after it move up. Index {} in operation {} no longer \
         means the item that it meant at the start.",
        first + 1,
        code(list),
        index_in(&operations[later])?,
        later + 1,
    );
    let is_removal = |operation: &Value| operation["op"] == "remove" && is_on_item(operation);
    let (mut removals, mut reordered): (Vec<_>, Vec<_>) = operations.iter().cloned().partition(is_removal);
    sort_by(&mut removals, |a, b| index_in(b).cmp(&index_in(a)));
    reordered.append(&mut removals);
    let finding = Finding::warning("shifted-index", message, &Path::root().index(later).key("path"))
        .error_if(matches!(case.answer.cause(), Some(Cause::Patch(_))));
    Some(finding.remedy("Remove last, from the back", case.with_patch(PatchType::Json, reordered.into())))
}
