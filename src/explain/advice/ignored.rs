//! Parts of an accepted patch that had no effect.

use super::case::Case;
use super::finding::Finding;
use super::operations::misspelled_member;
use super::remedies::{relocate, rename};
use crate::explain::attempt::Proposal;
use crate::explain::departures;
use crate::explain::words::{brief, describe_place, nearest, shown};
use crate::patch::{Departure, Effect, Event, Turn};
use crate::report::{Subresource, code, listing};
use crate::schema::kinds::SECRET;
use crate::server::AdjustmentKind;
use crate::value::{Path, Value, entries_of, items_of, text_of};

pub fn wrong_endpoint(case: &Case) -> Vec<Finding> {
    let finding = |path: &Path, message: String| {
        Finding::warning("wrong-endpoint", message, &case.source_of(path)).at(path.clone())
    };
    if let Some(path) = first_discarded(case, AdjustmentKind::StatusIgnored) {
        let message = "`status` is a subresource: the main endpoint accepts the request and discards the status.";
        let remedy = sent_to(case, Some(Subresource::Status));
        return vec![finding(path, message.into()).remedy("Send it to the status subresource", remedy)];
    }
    if let Some(path) = first_discarded(case, AdjustmentKind::OnlyStatusWritten) {
        let field = code(&path.to_string());
        let message = format!("The status subresource writes only `status`: the change to {field} is discarded.");
        return vec![finding(path, message).remedy("Send it to the main endpoint", sent_to(case, None))];
    }
    Vec::new()
}

fn first_discarded<'a>(case: &Case<'a>, kind: AdjustmentKind) -> Option<&'a Path> {
    let path = &case.answer.adjustments.iter().find(|adjustment| adjustment.kind == kind)?.path;
    // A file often has an empty status, or lacks the stored one.
    let is_sent = case.manifest().is_none_or(|file| path.get(file).is_some_and(|sent| !sent.is_object()));
    is_sent.then_some(path)
}

/// None for a patch that also has a part for its own endpoint: that one must be split in two.
fn sent_to(case: &Case, subresource: Option<Subresource>) -> Option<Proposal> {
    if case.answer.object() != Some(case.before()) {
        return None;
    }
    case.resent(&|proposal| proposal.subresource = subresource)
}

pub fn overruled(case: &Case) -> Vec<Finding> {
    if case.manifest().is_some() || case.subject.admission.is_some() {
        return Vec::new();
    }
    let mut findings = case.judge_adjustments(AdjustmentKind::ServerOwned, kept_by_server);
    findings.extend(case.judge_adjustments(AdjustmentKind::Defaulted, default_restored));
    findings
}

fn kept_by_server(case: &Case, path: &Path) -> Option<Finding> {
    let asked = path.get(case.merged()?);
    let result = case.answer.object()?;
    let field = path.to_string();
    if asked == path.get(case.before()) || asked == path.get(result) || field == "metadata.resourceVersion" {
        return None;
    }
    let message = match field.as_str() {
        "spec.finalizers" => "A Namespace's `spec.finalizers` changes only through `/finalize`, so the server ignores \
             this. Clear what is left inside the Namespace instead: the Delete view shows what holds it."
            .into(),
        "metadata.deletionTimestamp" => "A deletion cannot be undone: the server keeps `deletionTimestamp`.".into(),
        _ if field.starts_with("metadata") => {
            format!("The server manages {} itself, and ignores this change to it.", code(&field))
        }
        _ => match path.get(result) {
            Some(stored) => {
                format!("The server does not keep this change to {}: it stores {}.", code(&field), brief(stored))
            }
            None => format!(
                "The server does not keep {}: it is turned off by default, or does not apply here.",
                code(&field)
            ),
        },
    };
    Some(Finding::warning("server-owned", message, &case.source_of(path)).at(path.clone()))
}

fn default_restored(case: &Case, path: &Path) -> Option<Finding> {
    let source = case.source_of(path);
    let asked = source.get(&case.proposal.patch);
    let is_removal = source.parent()?.get(&case.proposal.patch)?["op"] == "remove";
    let default = path.get(case.answer.object()?)?;
    let field = code(path.field()?);
    if let Some(other) = other_name(path.field()?) {
        return refilled(case, path, other);
    }
    let is_blank =
        |value: &Value| value == "" || value == 0 || value == false || value.as_array().is_some_and(Vec::is_empty);
    let cause = match asked {
        Some(Value::Object(_)) => return None,
        Some(value) if is_blank(value) => format!("{} in {field} is the same as no value", shown(value)),
        Some(value) if !value.is_null() => format!("{field} cannot hold {} exactly", brief(value)),
        _ if path.get(case.before())? != default || (asked.is_none() && !is_removal) => return None,
        _ => format!("{field} cannot be absent"),
    };
    let message = format!("{cause}, so the server stores {}.", brief(default));
    Some(Finding::warning("default-restored", message, &source).at(path.clone()))
}

/// The server keeps the two of a pair in step, so neither has a default of its own.
fn other_name(field: &str) -> Option<&'static str> {
    match field {
        "serviceAccountName" => Some("serviceAccount"),
        "serviceAccount" => Some("serviceAccountName"),
        "podCIDR" => Some("podCIDRs"),
        "podCIDRs" => Some("podCIDR"),
        _ => None,
    }
}

fn refilled(case: &Case, path: &Path, other: &str) -> Option<Finding> {
    if case.is_unsent(path) || path.get(case.answer.object()?) != path.get(case.before()) {
        return None;
    }
    let message = format!("The server refills `{}` from `{other}`. Change or remove both at once.", path.field()?);
    let remedy = case.also_setting(&path.parent()?.key(other), path.get(case.merged()?).cloned().unwrap_or_default());
    let finding = Finding::warning("comes-back", message, &case.source_of(path)).at(path.clone());
    Some(finding.remedy(&format!("Change “{other}” too"), remedy))
}

pub fn null_in_string_data(case: &Case) -> Vec<Finding> {
    let stays = |key: &str| {
        case.is_about(SECRET) && case.answer.object().is_some_and(|result| result["data"].get(key).is_some())
    };
    let is_mistaken = |(key, value): &(&String, &Value)| value.is_null() && stays(key);
    let keys: Vec<_> = entries_of(&case.proposal.patch["stringData"]).filter(is_mistaken).map(|(key, _)| key).collect();
    let Some(first) = keys.first() else { return Vec::new() };
    let names = listing(&keys.iter().map(|key| code(key)).collect::<Vec<_>>());
    let message =
        format!("`stringData` is never stored, so a null there removes nothing. Set {names} to null under `data`.");
    let to_data = |patch: &mut Value| {
        keys.iter().try_for_each(|key| relocate(patch, &Path::of(&["stringData", key]), &Path::of(&["data", key])))
    };
    let finding = Finding::warning("string-data-null", message, &Path::of(&["stringData", first]));
    vec![finding.at(Path::of(&["data", first])).remedy("Remove it from data", case.edited(&Path::root(), &to_data))]
}

/// A write that is stored, until a controller that works the field out from something else gets to it.
pub fn overwritten_by_controller(case: &Case) -> Vec<Finding> {
    if !case.before().is_object() {
        return Vec::new();
    }
    let Some(result) = case.answer.object() else { return Vec::new() };
    let controller = items_of(&result["metadata"]["ownerReferences"]).iter().find(|owner| owner["controller"] == true);
    let controller = controller.map_or("", |owner| text_of(&owner["kind"]));
    let Some((fields, how)) = (case.rules().derived)(result, controller) else { return Vec::new() };
    let path = Path::of(fields);
    if path.get(result) == path.get(case.before()) {
        return Vec::new();
    }
    let message =
        format!("The change to {} is stored, but a controller will overwrite it {how}.", code(&path.to_string()));
    vec![Finding::warning("controller-overwrites", message, &case.source_of(&path)).at(path)]
}

pub fn idle_instruction(case: &Case) -> Vec<Finding> {
    let is_idle = |effect: &Effect| {
        use {Departure::*, Effect::*};
        matches!(effect, MergedNothing | NothingToRemove | Discarded | Undecided | Departed(MissingValue))
    };
    if case.answer.result.is_ok() { case.judge_events(is_idle, idle) } else { Vec::new() }
}

fn idle(case: &Case, event: &Event) -> Option<Finding> {
    let field = code(event.place.field());
    let path = event.place.resolve(case.before());
    let finding = |message: String| Finding::warning("no-effect", message, &event.source).at(path.clone());
    Some(match event.effect {
        Effect::MergedNothing => {
            let sent = event.source.get(&case.proposal.patch)?;
            if entries_of(sent).next().is_some() || event.place.0.is_empty() {
                return None;
            }
            let stored = event.place.get(case.before())?;
            let empty = match stored {
                Value::Array(items) if items.is_empty() => return None,
                Value::Array(_) => "`[]`",
                _ => "`{}`",
            };
            finding(format!(
                "{field} is merged, not replaced, so {empty} removes nothing from it. Null removes it all."
            ))
            .remedy("Send null", case.setting(&event.source, Value::Null))
        }
        Effect::NothingToRemove => return misspelled_removal(case, event),
        Effect::Discarded => finding(format!(
            "{field} is not in the document yet, and a new map that carries `$patch` is left out whole."
        ))
        .remedy(
            "Drop the directive",
            case.edited(&event.source, &|map| map.as_object_mut()?.shift_remove("$patch").map(drop)),
        ),
        Effect::Departed(departure) => {
            misspelled_member(case, &event.source).unwrap_or_else(|| finding(departures::sentence(departure).into()))
        }
        _ => finding(format!(
            "The patch adds a value to {field} and deletes it too. Kubernetes does these in random order, so a real \
             cluster may or may not keep the value."
        )),
    })
}

fn misspelled_removal(case: &Case, event: &Event) -> Option<Finding> {
    let parent = event.place.parent().get(case.before())?;
    let (meant, remedy) = match event.place.0.last()? {
        Turn::Entry { key, value } => {
            let meant = nearest(value.as_str()?, items_of(parent).iter().map(|entry| text_of(&entry[key])))?;
            (meant, case.setting(&event.source.key(key), meant.into()))
        }
        Turn::Key(key) if parent.get(key).is_none() => {
            let meant = nearest(key, entries_of(parent).map(|(key, _)| key.as_str()))?;
            (meant, case.edited(&Path::root(), &|patch| rename(patch, &event.source, meant)))
        }
        _ => return None,
    };
    let message = format!("There is no {} to remove. Did you mean {}?", describe_place(&event.place), code(meant));
    Some(Finding::warning("misspelled-removal", message, &event.source).spelled(meant, remedy))
}
