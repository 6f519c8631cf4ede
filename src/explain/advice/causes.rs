//! The cause behind one fault of validation, for whole families of faults.

use super::case::Case;
use super::finding::Finding;
use super::pairs::crossed_bounds;
use super::twins::{doubled_entry, list_around, repeated_key};
use crate::explain::attempt::Verb;
use crate::explain::words::{blurred, brief, nearest, shown};
use crate::patch::{ChangeKind, Difference, Effect, Op, Turn};
use crate::report::code;
use crate::server::{Fault, FaultKind};
use crate::value::{Path, Value, entries_of};

/// Whether two faults are one, though a remedy may have moved its entry or changed its value.
pub fn is_same(a: &Fault, b: &Fault) -> bool {
    a.kind == b.kind && blurred(&a.field) == blurred(&b.field) && blurred(&a.detail) == blurred(&b.detail)
}

/// The causes that show in the request itself.
pub fn evident(case: &Case, fault: &Fault) -> Vec<Finding> {
    let rules =
        [broken_rule, misspelled_choice, last_applied, crossed_bounds, repeated_key, doubled_entry, required, dangling];
    rules.iter().filter_map(|rule| rule(case, fault)).collect()
}

/// Where kubedry knows no more than the server, it adds the line and nothing else.
pub fn server_message(case: &Case, fault: &Fault) -> Finding {
    let message = fault.to_string().trim_start_matches("<nil>: ").into();
    Finding::error("server-message", message, &blamed_source(case, fault)).at(fault.path.clone())
}

/// A fault may blame a whole map or list for one change inside it.
pub fn change_behind<'c>(case: &'c Case, fault: &Fault) -> Option<&'c Difference<'c>> {
    let is_related = |it: &&Difference| it.new_path.starts_with(&fault.path) || fault.path.starts_with(&it.new_path);
    let is_bookkeeping = |it: &&Difference| it.new_path == Path::of(&["metadata", "generation"]);
    case.changes().iter().filter(|it| !is_bookkeeping(it)).find(is_related)
}

pub fn blamed_source(case: &Case, fault: &Fault) -> Path {
    let inside = change_behind(case, fault).map(|it| &it.new_path).filter(|it| it.starts_with(&fault.path));
    case.source_of(inside.unwrap_or(&fault.path))
}

fn broken_rule(case: &Case, fault: &Fault) -> Option<Finding> {
    let rule = fault.rule.as_ref()?;
    let place = if fault.path.0.is_empty() { "the object".into() } else { code(&fault.path.to_string()) };
    let text = rule.rule.split_whitespace().collect::<Vec<_>>().join(" ");
    // Of a map, only the fields that the rule names are worth the room.
    let is_named = |(key, _): &(&String, &Value)| text.contains(&format!(".{key}"));
    let names_fields =
        rule.old_value.iter().chain([&rule.value]).any(|it| entries_of(it).any(|field| is_named(&field)));
    let seen = |value: &Value| match names_fields {
        true => brief(&entries_of(value).filter(is_named).map(|(key, it)| (key, it.clone())).collect()),
        false => brief(value),
    };
    let old = rule.old_value.as_ref().map(|old| format!(", and `oldSelf` as {}", seen(old))).unwrap_or_default();
    let saw = if names_fields { "In the fields that it names, it saw" } else { "It saw" };
    let message =
        format!("The schema's rule {} refuses {place}. {saw} `self` as {}{old}.", code(&text), seen(&rule.value));
    Some(Finding::error("cel-rule", message, &blamed_source(case, fault)).at(fault.path.clone()))
}

fn misspelled_choice(case: &Case, fault: &Fault) -> Option<Finding> {
    let meant = nearest(fault.value.as_ref()?.as_str()?, fault.choices.iter().map(String::as_str))?;
    let source = case.source_of(&fault.path);
    let message = format!("{} must be spelled exactly. Did you mean {}?", code(fault.path.field()?), code(meant));
    let remedy = case.setting(&source, meant.into());
    Some(Finding::error("misspelled-value", message, &source).at(fault.path.clone()).spelled(meant, remedy))
}

/// Faults that come from client-side apply's annotation, and not from the file.
fn last_applied(case: &Case, fault: &Fault) -> Option<Finding> {
    let is_stale =
        fault.field == "metadata.resourceVersion" && case.manifest()?["metadata"]["resourceVersion"].is_null();
    let is_too_long = fault.field == "metadata.annotations" && fault.kind == FaultKind::TooLong;
    let own_length = case.manifest()?["metadata"]["annotations"].to_string().len();
    let message = match case.proposal.verb {
        Verb::ClientApply | Verb::Create if is_too_long && own_length < 256 << 10 => {
            "Client-side apply copies the whole file into an annotation, and annotations stop at 256 KiB. \
             `kubectl apply --server-side` needs no copy."
        }
        Verb::ClientApply if is_stale => {
            "The file that was applied last had a `resourceVersion`, so kubectl now asks to remove it. Drop the \
             annotation `kubectl.kubernetes.io/last-applied-configuration`, and apply again."
        }
        _ => return None,
    };
    Some(Finding::error("last-applied", message.into(), &Path::root()).at(fault.path.clone()))
}

fn required(case: &Case, fault: &Fault) -> Option<Finding> {
    let name = fault.field.rsplit('.').next().filter(|_| fault.kind == FaultKind::Required)?;
    let is_taken = |it: &&Difference| {
        it.new.is_none_or(|new| new == "") && it.new_path.starts_with(&fault.path) && it.place.field() == name
    };
    let taken = case.changes().iter().find(is_taken)?;
    let replaces = |effect: &Effect| match effect {
        Effect::Operation { op, overwrote, .. } => *overwrote && *op != Op::Remove,
        other => matches!(other, Effect::ListReplaced | Effect::MapReplaced | Effect::ReplacedOnRequest),
    };
    let encloses = |turns: &[Turn]| turns.len() < taken.place.0.len() && taken.place.0.starts_with(turns);
    let replaced = case.events().iter().find(|it| replaces(&it.effect) && encloses(&it.place.0));
    let (field, source) = (code(&taken.new_path.to_string()), case.source_of(&taken.new_path));
    let message = match (replaced, case.manifest()) {
        (Some(event), _) => format!(
            "{} is replaced whole, and what takes its place lacks {field}, which is required. Send that again.",
            code(event.place.field())
        ),
        (_, Some(_)) => {
            format!("The file leaves out {field}, so it is removed, and it is required. Put it in the file.")
        }
        _ => format!("The patch takes away {field}, which is required. Give it another value instead."),
    };
    let remedy = (replaced.is_some() || case.manifest().is_some()).then(|| case.setting(&source, taken.old?.clone()));
    let finding = Finding::error("required-removed", message, &source).at(taken.new_path.clone());
    Some(finding.remedy(&format!("Keep “{name}”"), remedy.flatten()))
}

/// A field names a list entry that the request removes, or that never was.
fn dangling(case: &Case, fault: &Fault) -> Option<Finding> {
    let name = fault.value.as_ref().filter(|it| it.is_string())?;
    let is_named = |it: &&Difference| it.kind == ChangeKind::Removed && it.old.is_some_and(|old| old["name"] == *name);
    let removed = case.changes().iter().find(is_named).filter(|it| it.old_path.parent() != list_around(&fault.path));
    let Some(removed) = removed else {
        let message = format!("Nothing in the object is named {}. Define it in the same request.", shown(name));
        let finding = || Finding::error("undefined-name", message, &case.source_of(&fault.path)).at(fault.path.clone());
        return (fault.kind == FaultKind::NotFound).then(finding);
    };
    let first = match fault.field.starts_with("status") {
        true => "Take it out there first, with `--subresource=status`.",
        false => "Remove both in one request.",
    };
    let (list, field) = (code(removed.place.field()), code(&fault.field));
    let message = format!("The request removes {} from {list}, but {field} still names it. {first}", shown(name));
    Some(Finding::error("still-referenced", message, &case.source_of(&removed.old_path)).at(fault.path.clone()))
}
