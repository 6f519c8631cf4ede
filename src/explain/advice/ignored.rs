//! Parts of an accepted patch that had no effect.

use super::case::{Case, Finding};
use crate::explain::attempt::Proposal;
use crate::explain::departures;
use crate::explain::words::{code, describe_place, nearest, shown};
use crate::patch::{Departure, Effect, Event, Turn};
use crate::report::Subresource;
use crate::server::AdjustmentKind;
use crate::value::{Path, Value, entries_of, items_of, text_of};

pub fn wrong_endpoint(case: &Case) -> Vec<Finding> {
    let first = |kind| case.attempt.server.adjustments.iter().find(|it| it.kind == kind).map(|it| &it.path);
    let (path, message, label, subresource) = if let Some(path) = first(AdjustmentKind::StatusIgnored) {
        let message = "`status` is a subresource: the main endpoint accepts the request and discards the status.";
        (path, message.into(), "Send it to the status subresource", Some(Subresource::Status))
    } else if let Some(path) = first(AdjustmentKind::OnlyStatusWritten) {
        let message = format!(
            "The status subresource writes only `status`: the change to {} is discarded.",
            code(&path.to_string())
        );
        (path, message, "Send it to the main endpoint", None)
    } else {
        return Vec::new();
    };
    // A patch that also has a part for this endpoint must be split in two.
    let did_nothing = case.attempt.result.as_ref().is_ok_and(|result| result == case.before());
    let moved = did_nothing.then(|| Proposal { subresource, ..case.proposal.clone() });
    vec![Finding::new(message, &case.source_of(path)).at(path.clone()).remedy(label, moved)]
}

pub fn overruled(case: &Case) -> Vec<Finding> {
    let mut findings = case.judge_adjustments(AdjustmentKind::ServerOwned, kept_by_server);
    findings.extend(case.judge_adjustments(AdjustmentKind::Defaulted, default_restored));
    findings
}

fn kept_by_server(case: &Case, path: &Path) -> Option<Finding> {
    let (asked, result) = (path.get(case.attempt.merged()?), case.attempt.result.as_ref().ok()?);
    let field = path.to_string();
    if asked == path.get(case.before()) || asked == path.get(result) || field == "metadata.resourceVersion" {
        return None;
    }
    let message = match field.as_str() {
        "spec.finalizers" => "A Namespace's `spec.finalizers` changes only through `/finalize`, so the server ignores \
             this. Clear what is left inside the Namespace instead: the Delete view shows what holds it."
            .into(),
        "metadata.deletionTimestamp" => "A deletion cannot be undone: the server keeps `deletionTimestamp`.".into(),
        _ => format!("The server manages {} itself, and ignores this change to it.", code(&field)),
    };
    Some(Finding::new(message, &case.source_of(path)).at(path.clone()))
}

fn default_restored(case: &Case, path: &Path) -> Option<Finding> {
    let source = case.source_of(path);
    let asked = source.get(&case.proposal.patch);
    let is_removal = source.parent()?.get(&case.proposal.patch)?["op"] == "remove";
    let default = path.get(case.attempt.result.as_ref().ok()?)?;
    let field = code(path.field()?);
    let message = match asked {
        Some(Value::Object(_)) => return None,
        Some(value) if !value.is_null() => {
            format!("To the server, {} in {field} is the same as no value", shown(value))
        }
        _ if path.get(case.before())? != default || (asked.is_none() && !is_removal) => return None,
        _ => format!("{field} cannot be absent"),
    };
    Some(Finding::new(format!("{message}, so it gets its default, {}.", shown(default)), &source).at(path.clone()))
}

pub fn idle_instruction(case: &Case) -> Vec<Finding> {
    let is_idle = |effect: &Effect| {
        use {Departure::*, Effect::*};
        matches!(effect, MergedNothing | NothingToRemove | Discarded | Undecided | Departed(MissingValue))
    };
    if case.attempt.result.is_ok() { case.judge_events(is_idle, idle) } else { Vec::new() }
}

fn idle(case: &Case, event: &Event) -> Option<Finding> {
    let (field, path) = (code(event.place.field()), event.place.resolve(case.before()));
    let finding = |message: String| Finding::new(message, &event.source).at(path.clone());
    Some(match event.effect {
        Effect::MergedNothing => {
            let stored = event.place.get(case.before()).filter(|_| !event.place.0.is_empty())?;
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
            case.edited(&event.source, &|it| it.as_object_mut()?.shift_remove("$patch").map(drop)),
        ),
        Effect::Departed(departure) => finding(departures::sentence(departure).into()),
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
            let rename = |map: &mut Value| {
                let map = map.as_object_mut()?;
                let value = map.shift_remove(key).filter(|_| !map.contains_key(meant))?;
                map.insert(meant.into(), value);
                Some(())
            };
            (meant, case.edited(&event.source.parent()?, &rename))
        }
        _ => return None,
    };
    let message = format!("There is no {} to remove. Did you mean {}?", describe_place(&event.place), code(meant));
    Some(Finding::new(message, &event.source).remedy(format!("Use “{meant}”"), remedy))
}
