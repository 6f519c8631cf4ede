//! Why an accepted patch changed nothing.

use super::case::{Case, Finding};
use crate::explain::words::{code, describe_place, is_or_are, listing, shown};
use crate::patch::{Effect, Event};
use crate::report::PatchType;
use crate::schema::{Shape, Type};
use crate::server::AdjustmentKind;
use crate::value::{Path, Value, entries_of, equal};

pub fn no_change(case: &Case) -> Vec<Finding> {
    let is_unchanged = case.attempt.result.as_ref().is_ok_and(|result| equal(result, case.before()));
    if !is_unchanged || case.attempt.server.removed {
        return Vec::new();
    }
    let causes = [
        case.judge_events(|effect| *effect == Effect::NothingToRemove, absent_already),
        case.judge_adjustments(AdjustmentKind::EmptyDropped, empty_value),
        case.judge_adjustments(AdjustmentKind::Canonical, same_quantity),
        case.judge_events(|effect| *effect == Effect::Set, keys_left_out),
        case.judge_events(|effect| *effect == Effect::ListMerged, items_left_out),
    ];
    let first = case.attempt.trace.events.first();
    let cause = match first {
        Some(_) => "the document has these values already",
        None => "the patch writes nothing",
    };
    let fallback =
        Finding::new(format!("Nothing changed: {cause}."), &first.map_or(Path::root(), |it| it.source.clone()));
    causes.into_iter().find(|found| !found.is_empty()).unwrap_or(vec![fallback])
}

fn absent_already(_: &Case, event: &Event) -> Option<Finding> {
    let message = format!("Nothing changed: what the patch removes at {} is not there.", describe_place(&event.place));
    Some(Finding::new(message, &event.source))
}

fn empty_value(case: &Case, path: &Path) -> Option<Finding> {
    let (value, field) = (shown(path.get(case.attempt.merged()?)?), code(path.field()?));
    let message = format!("Nothing changed: to the server, {value} in {field} is the same as no value.");
    Some(Finding::new(message, &case.source_of(path)).at(path.clone()))
}

fn same_quantity(case: &Case, path: &Path) -> Option<Finding> {
    let (sent, stored) = (shown(path.get(case.attempt.merged()?)?), shown(path.get(case.before())?));
    let message = format!("Nothing changed: {sent} is another spelling of {stored}.");
    Some(Finding::new(message, &case.source_of(path)).at(path.clone()))
}

/// A patch that restates part of a free-form map was probably meant to drop the rest.
fn keys_left_out(case: &Case, event: &Event) -> Option<Finding> {
    let (path, source) = (event.place.parent().resolve(case.before())?, event.source.parent()?);
    let sent = source.get(&case.proposal.patch)?;
    let is_free_form = matches!(case.member(&path).shape, Shape::Builtin(Type::Map(_)));
    let left_out: Vec<_> = entries_of(path.get(case.before())?).filter(|(key, _)| sent.get(key).is_none()).collect();
    if !is_free_form || left_out.is_empty() {
        return None;
    }
    let names: Vec<_> = left_out.iter().map(|(key, _)| code(key)).collect();
    let message = format!(
        "Nothing changed: leaving a key out of a patch means keep it, so {} {} still in {}. Null removes a key.",
        listing(&names),
        is_or_are(&names),
        code(path.field()?),
    );
    let with_nulls = |map: &mut Value| {
        map.as_object_mut()?.extend(left_out.iter().map(|(key, _)| ((*key).clone(), Value::Null)));
        Some(())
    };
    let remedy = case.edited(&source, &with_nulls);
    Some(Finding::new(message, &source).at(path).remedy("Remove the keys that were left out", remedy))
}

/// Likewise for a patch that restates, in full, some of the items of a merged list.
fn items_left_out(case: &Case, event: &Event) -> Option<Finding> {
    let stored = event.place.get(case.before())?.as_array()?;
    let sent = event.source.get(&case.proposal.patch)?;
    let is_part = sent.as_array().is_some_and(|sent| sent.len() < stored.len() && stored.contains(&sent[0]));
    let message = format!(
        "Nothing changed: {} is merged, so the entries that the patch leaves out stay.",
        code(event.place.field())
    );
    let remedy = (is_part && case.is(PatchType::Strategic)).then(|| case.reaching_value(&event.place, sent.clone()))?;
    let finding = Finding::new(message, &event.source).at(event.place.resolve(case.before()));
    Some(finding.remedy("Remove the entries that were left out", remedy))
}
