//! The cause behind one fault of validation, for whole families of faults.

use super::case::Case;
use super::finding::Finding;
use super::pairs::crossed_bounds;
use super::twins::{doubled_entry, list_around, repeated_key};
use super::versions::STORED_VERSIONS;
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
    let is_related =
        |change: &&Difference| change.new_path.starts_with(&fault.path) || fault.path.starts_with(&change.new_path);
    let is_bookkeeping = |change: &&Difference| change.new_path == Path::of(&["metadata", "generation"]);
    case.changes().iter().filter(|change| !is_bookkeeping(change)).find(is_related)
}

pub fn blamed_source(case: &Case, fault: &Fault) -> Path {
    let inside = change_behind(case, fault).map(|change| &change.new_path).filter(|path| path.starts_with(&fault.path));
    case.source_of(inside.unwrap_or(&fault.path))
}

fn broken_rule(case: &Case, fault: &Fault) -> Option<Finding> {
    let rule = fault.rule.as_ref()?;
    let place = if fault.path.0.is_empty() { "the object".into() } else { code(&fault.path.to_string()) };
    let text = rule.rule.split_whitespace().collect::<Vec<_>>().join(" ");
    // Of a map, only the fields that the rule names are worth the room.
    let is_named = |(key, _): &(&String, &Value)| text.contains(&format!(".{key}"));
    let names_fields_of = |value: &Value| entries_of(value).any(|field| is_named(&field));
    let names_fields = names_fields_of(&rule.value) || rule.old_value.iter().any(names_fields_of);
    let seen = |value: &Value| {
        if !names_fields {
            return brief(value);
        }
        brief(&entries_of(value).filter(is_named).map(|(key, field)| (key, field.clone())).collect())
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
    if fault.kind != FaultKind::Required {
        return None;
    }
    let name = fault.field.rsplit('.').next()?;
    let is_taken = |change: &&Difference| {
        change.new.is_none_or(|new| new == "")
            && change.new_path.starts_with(&fault.path)
            && change.place.field() == name
    };
    let taken = case.changes().iter().find(is_taken)?;
    let replaces = |effect: &Effect| match effect {
        Effect::Operation { op, overwrote, .. } => *overwrote && *op != Op::Remove,
        other => matches!(other, Effect::ListReplaced | Effect::MapReplaced | Effect::ReplacedOnRequest),
    };
    let encloses = |turns: &[Turn]| turns.len() < taken.place.0.len() && taken.place.0.starts_with(turns);
    let replaced = case.events().iter().find(|event| replaces(&event.effect) && encloses(&event.place.0));
    let field = code(&taken.new_path.to_string());
    let source = case.source_of(&taken.new_path);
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
    let can_resend = replaced.is_some() || case.manifest().is_some();
    let remedy = if can_resend { taken.old.and_then(|old| case.setting(&source, old.clone())) } else { None };
    let finding = Finding::error("required-removed", message, &source).at(taken.new_path.clone());
    Some(finding.remedy(&format!("Keep “{name}”"), remedy))
}

/// A field names a list entry that the request removes, or that never was.
fn dangling(case: &Case, fault: &Fault) -> Option<Finding> {
    let name = fault.value.as_ref().filter(|value| value.is_string() && !fault.field.starts_with(STORED_VERSIONS))?;
    let is_named =
        |change: &&Difference| change.kind == ChangeKind::Removed && change.old.is_some_and(|old| old["name"] == *name);
    let removed =
        case.changes().iter().find(is_named).filter(|change| change.old_path.parent() != list_around(&fault.path));
    let Some(removed) = removed else {
        if fault.kind != FaultKind::NotFound {
            return None;
        }
        let message = format!("Nothing in the object is named {}. Define it in the same request.", shown(name));
        return Some(Finding::error("undefined-name", message, &case.source_of(&fault.path)).at(fault.path.clone()));
    };
    let list = code(removed.place.field());
    let field = code(&fault.field);
    let message = format!(
        "The request removes {} from {list}, but {field} still names it. Remove both in one request.",
        shown(name)
    );
    Some(Finding::error("still-referenced", message, &case.source_of(&removed.old_path)).at(fault.path.clone()))
}
