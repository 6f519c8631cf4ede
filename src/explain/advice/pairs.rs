//! Two fields that bound or exclude each other, of which the request sets one.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use crate::explain::attempt::Verb;
use crate::explain::words::{plain, shown};
use crate::patch::{ChangeKind, Difference};
use crate::report::{PatchType, code};
use crate::server::validation::formats::Quantity;
use crate::server::{Fault, FaultKind};
use crate::value::{Path, Step, Value};

/// How many old fields are tried as the one that excludes a new field.
const MAX_SUSPECTS: usize = 2;

/// Words in which the names of a lower and an upper bound differ.
const BOUNDS: [(&str, &str); 5] = [
    ("minReadySeconds", "progressDeadlineSeconds"),
    ("min", "max"),
    ("default", "max"),
    ("requests", "limits"),
    ("port", "endPort"),
];

/// The field that bounds one which the request sets.
struct Bound {
    path: Path,
    is_upper: bool,
}

pub fn crossed_bounds(case: &Case, fault: &Fault) -> Option<Finding> {
    if fault.kind != FaultKind::Invalid {
        return None;
    }
    case.changed_values().iter().find_map(|sent| crossing(case, fault, sent))
}

fn crossing(case: &Case, fault: &Fault, sent: &Path) -> Option<Finding> {
    let outcome = case.answer.outcome()?;
    let bound = crossed_bound(case, outcome, sent)?;
    let depth = shared_length(sent, &bound.path);
    let common = Path(sent.0[..depth].into());
    if !fault.path.starts_with(&common) && !common.starts_with(&fault.path) {
        return None;
    }
    let value = sent.get(outcome)?;
    let name = Path(sent.0[depth..].into()).to_string();
    let bound_name = Path(bound.path.0[depth..].into()).to_string();
    let message = format!(
        "{} and {} bound each other. The request sets the one to {}, and leaves the other at {}. Change both at once.",
        code(&name),
        code(&bound_name),
        shown(value),
        shown(bound.path.get(outcome)?),
    );
    let label = format!("{} “{bound_name}” too", if bound.is_upper { "Raise" } else { "Lower" });
    let step = if bound.is_upper { 1 } else { -1 };
    let beyond = value.as_i64().and_then(|number| case.also_setting(&bound.path, number.saturating_add(step).into()));
    let level = case.also_setting(&bound.path, value.clone());
    let finding = Finding::error("crossed-bounds", message, &case.source_of(sent)).at(sent.clone());
    Some(finding.if_proven().remedy(&label, level).remedy(&label, beyond))
}

/// A bound that the request does not mention, and that the value at `sent` has reached or passed.
fn crossed_bound(case: &Case, outcome: &Value, sent: &Path) -> Option<Bound> {
    let amount_at = |path: &Path| Some(Quantity::parse(&plain(path.get(outcome)?)).ok()?.nanos);
    let amount = amount_at(sent)?;
    for (low, high) in BOUNDS {
        if let Some(path) = with_word_swapped(sent, low, high)
            && amount_at(&path).is_some_and(|upper| amount >= upper)
            && case.is_unsent(&path)
        {
            return Some(Bound { path, is_upper: true });
        }
        if let Some(path) = with_word_swapped(sent, high, low)
            && amount_at(&path).is_some_and(|lower| amount <= lower)
            && case.is_unsent(&path)
        {
            return Some(Bound { path, is_upper: false });
        }
    }
    None
}

/// `path`, with `to` in place of `from` in the last key that starts with `from`.
fn with_word_swapped(path: &Path, from: &str, to: &str) -> Option<Path> {
    let mut swapped = path.clone();
    let key = swapped.0.iter_mut().rev().find_map(|step| match step {
        Step::Key(key) if key.starts_with(from) => Some(key),
        _ => None,
    })?;
    *key = key.replacen(from, to, 1);
    Some(swapped)
}

fn shared_length(a: &Path, b: &Path) -> usize {
    a.0.iter().zip(&b.0).take_while(|(a, b)| a == b).count()
}

/// Old fields that may exclude one that the request sets. Only removing each can tell.
pub fn exclusions(case: &Case, fault: &Fault) -> Vec<Finding> {
    if !matches!(fault.kind, FaultKind::Forbidden | FaultKind::Invalid) {
        return Vec::new();
    }
    let Some(merged) = case.merged() else { return Vec::new() };
    let mut suspects = Vec::new();
    // An amount that another one makes invalid is out of bounds, and not excluded.
    let is_amount = fault.kind == FaultKind::Invalid && fault.path.get(merged).and_then(Quantity::of).is_some();
    if matches!(fault.path.0.last(), Some(Step::Key(_))) && !is_amount {
        suspects.push(fault.path.clone());
    }
    let is_near = |map: Path| map == fault.path || Some(map) == fault.path.parent();
    let is_added_near =
        |change: &&Difference| change.kind == ChangeKind::Added && change.new_path.parent().is_some_and(is_near);
    for added in case.changes().iter().filter(is_added_near).take(MAX_SUSPECTS) {
        suspects.extend(alternatives_to(added, merged).into_iter().filter(|path| *path != fault.path));
    }
    let is_untouched = |path: &Path| !case.changes().iter().any(|change| change.new_path.starts_with(path));
    let unsent = suspects.into_iter().filter(|path| is_untouched(path) && case.is_unsent(path));
    unsent.take(MAX_SUSPECTS).filter_map(|old| leftover(case, old)).collect()
}

/// The fields beside an added one that may be other ways to say the same.
fn alternatives_to(added: &Difference, merged: &Value) -> Vec<Path> {
    let Some(Step::Key(name)) = added.new_path.0.last() else { return Vec::new() };
    let Some(map) = added.new_path.parent() else { return Vec::new() };
    let Some(siblings) = map.get(merged).and_then(Value::as_object) else { return Vec::new() };
    let adds_a_map = added.new.is_some_and(Value::is_object);
    let is_alternative = |(key, value): &(&String, &Value)| {
        siblings.len() <= 3 || (adds_a_map && value.is_object()) || resemble(key, name)
    };
    siblings.iter().take(MAX_JUDGED).filter(is_alternative).map(|(key, _)| map.key(key)).collect()
}

/// As `value` and `valueFrom` do, or `minAvailable` and `maxUnavailable`.
fn resemble(a: &str, b: &str) -> bool {
    fn ending(name: &str) -> Option<&str> {
        name.get(name.len().saturating_sub(6)..)
    }
    let start_alike = a.get(..4).is_some_and(|start| b.starts_with(start));
    let end_alike = ending(a).is_some() && ending(a) == ending(b);
    start_alike || end_alike
}

fn leftover(case: &Case, old: Path) -> Option<Finding> {
    let name = old.field()?;
    let source = case.source_of(&old);
    let stays = code(name);
    let label = format!("Remove “{name}” too");
    if case.proposal.verb != Verb::Patch || !case.is(PatchType::Apply) {
        let message = format!(
            "The old {stays} stays beside what the request sets, since a patch keeps what it does not mention, and the \
             two may not stand together. Remove it at the same time."
        );
        let finding = Finding::error("old-alternative", message, &source).if_proven();
        return Some(finding.remedy(&label, case.also_setting(&old, Value::Null)).at(old));
    }
    let why = match case.owners_of(&old) {
        Some(owners) => format!("It belongs to {owners}"),
        None => "It is a default that nobody owns".into(),
    };
    let message = format!(
        "The old {stays} may not stand beside what the file sets. {why}, and an apply removes only what its own manager \
         set before, even when forced. Remove it once with a patch; then the file applies."
    );
    let mut as_patch = case.also_setting(&old, Value::Null)?;
    let has_merge_keys = case.subject.shape.struct_name().is_some();
    as_patch.patch_type = if has_merge_keys { PatchType::Strategic } else { PatchType::Merge };
    as_patch.force = false;
    let finding = Finding::error("apply-blocked", message, &source).if_proven();
    Some(finding.remedy(&format!("Remove “{name}” with a patch"), Some(as_patch)).at(old))
}
