//! Why an accepted patch changed nothing.

use super::case::Case;
use super::finding::Finding;
use crate::explain::words::{describe_place, is_or_are, shown};
use crate::patch::{Effect, Event};
use crate::report::{PatchType, code, listing};
use crate::schema::kinds::NAMESPACE;
use crate::server::AdjustmentKind;
use crate::value::{Path, Value, entries_of, equal};

pub fn no_change(case: &Case) -> Vec<Finding> {
    let is_unchanged = case.answer.object().is_some_and(|result| equal(result, case.before()));
    if !is_unchanged || case.answer.removed() || case.manifest().is_some() || case.origin.text().is_empty() {
        return Vec::new();
    }
    let causes = [
        Vec::from_iter(namespace_finalizers(case)),
        case.judge_events(|effect| *effect == Effect::NothingToRemove, absent_already),
        case.judge_adjustments(AdjustmentKind::EmptyDropped, empty_value),
        case.judge_adjustments(AdjustmentKind::Canonical, same_quantity),
        case.judge_events(|effect| *effect == Effect::Set, keys_left_out),
        case.judge_events(|effect| *effect == Effect::ListMerged, items_left_out),
    ];
    let first = case.events().first();
    let cause = match first {
        Some(_) => "the document has these values already",
        None => "the patch writes nothing",
    };
    let fallback = Finding::note(
        "no-change",
        format!("Nothing changed: {cause}."),
        &first.map_or(Path::root(), |event| event.source.clone()),
    );
    causes.into_iter().find(|found| !found.is_empty()).unwrap_or(vec![fallback])
}

/// A patch of `metadata.finalizers` that was meant for the list that really holds a Namespace.
fn namespace_finalizers(case: &Case) -> Option<Finding> {
    let is_held = case.is_about(NAMESPACE) && case.before()["spec"]["finalizers"].is_array();
    if !is_held {
        return None;
    }
    let event = case.events().iter().find(|event| event.place.field() == "finalizers")?;
    let message = "Nothing changed. A Namespace has a second list, `spec.finalizers`, and only its `/finalize` endpoint \
                   changes that one.";
    Some(Finding::warning("server-owned", message.into(), &event.source))
}

fn absent_already(_: &Case, event: &Event) -> Option<Finding> {
    let message = format!("Nothing changed: what the patch removes at {} is not there.", describe_place(&event.place));
    Some(Finding::note("no-change", message, &event.source))
}

fn empty_value(case: &Case, path: &Path) -> Option<Finding> {
    let value = shown(path.get(case.merged()?)?);
    let field = code(path.field()?);
    let message = format!("Nothing changed: to the server, {value} in {field} is the same as no value.");
    Some(Finding::note("no-change", message, &case.source_of(path)).at(path.clone()))
}

fn same_quantity(case: &Case, path: &Path) -> Option<Finding> {
    let sent = shown(path.get(case.merged()?)?);
    let stored = shown(path.get(case.before())?);
    let message = format!("Nothing changed: {sent} is another spelling of {stored}.");
    Some(Finding::note("no-change", message, &case.source_of(path)).at(path.clone()))
}

/// A patch that restates part of a free-form map was probably meant to drop the rest.
fn keys_left_out(case: &Case, event: &Event) -> Option<Finding> {
    let path = event.place.parent().resolve(case.before())?;
    let source = event.source.parent()?;
    let sent = source.get(&case.proposal.patch)?;
    let is_free_form = case.holds_scalars(&path);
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
    Some(Finding::note("left-out", message, &source).at(path).remedy("Remove the keys that were left out", remedy))
}

/// Likewise for a patch that restates, in full, some of the items of a merged list.
fn items_left_out(case: &Case, event: &Event) -> Option<Finding> {
    let stored = event.place.get(case.before())?.as_array()?;
    let sent = event.source.get(&case.proposal.patch)?;
    let is_part = sent
        .as_array()
        .is_some_and(|sent| sent.len() < stored.len() && sent.first().is_some_and(|first| stored.contains(first)));
    if !is_part || !case.is(PatchType::Strategic) {
        return None;
    }
    let message = format!(
        "Nothing changed: {} is merged, so the entries that the patch leaves out stay.",
        code(event.place.field())
    );
    let remedy = case.reaching_value(&event.place, sent.clone());
    let finding = Finding::note("left-out", message, &event.source).at(event.place.resolve(case.before()));
    Some(finding.remedy("Remove the entries that were left out", remedy))
}
