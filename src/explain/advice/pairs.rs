//! Two fields that bound or exclude each other, of which the request sets one.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use crate::explain::attempt::Verb;
use crate::explain::words::{plain, shown};
use crate::patch::ChangeKind;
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

pub fn crossed_bounds(case: &Case, fault: &Fault) -> Option<Finding> {
    let outcome = case.answer.outcome().filter(|_| fault.kind == FaultKind::Invalid)?;
    let renamed = |path: &Path, from: &str, to: &str| {
        let is_bound = |step: &Step| matches!(step, Step::Key(key) if key.starts_with(from));
        let (mut other, at) = (path.clone(), path.0.iter().rposition(is_bound)?);
        let Step::Key(key) = &mut other.0[at] else { return None };
        *key = key.replacen(from, to, 1);
        Some(other)
    };
    let amount = |path: &Path| Some(Quantity::parse(&plain(path.get(outcome)?)).ok()?.nanos);
    let judge = |sent: &Path| {
        let mut pairs = BOUNDS.iter().flat_map(|&(low, high)| [(low, high, true), (high, low, false)]);
        let (other, is_lower) = pairs.find_map(|(from, to, is_lower)| {
            let other = renamed(sent, from, to)?;
            let order = amount(sent)?.cmp(&amount(&other)?);
            (if is_lower { order.is_ge() } else { order.is_le() } && case.is_unsent(&other))
                .then_some((other, is_lower))
        })?;
        let common = Path(sent.0[..shared_length(sent, &other)].into());
        if !fault.path.starts_with(&common) && !common.starts_with(&fault.path) {
            return None;
        }
        let (value, step) = (sent.get(outcome)?, if is_lower { 1 } else { -1 });
        let [name, other_name] = [sent, &other].map(|path| Path(path.0[common.0.len()..].into()).to_string());
        let message = format!(
            "{} and {} bound each other. The request sets the one to {}, and leaves the other at {}. Change both at once.",
            code(&name),
            code(&other_name),
            shown(value),
            shown(other.get(outcome)?),
        );
        let label = format!("{} “{other_name}” too", if is_lower { "Raise" } else { "Lower" });
        let beyond = value.as_i64().and_then(|it| case.also_setting(&other, it.saturating_add(step).into()));
        let finding = Finding::error("crossed-bounds", message, &case.source_of(sent)).at(sent.clone());
        Some(finding.if_proven().remedy(&label, case.also_setting(&other, value.clone())).remedy(&label, beyond))
    };
    case.changed_values().iter().find_map(judge)
}

fn shared_length(a: &Path, b: &Path) -> usize {
    a.0.iter().zip(&b.0).take_while(|(a, b)| a == b).count()
}

/// Old fields that may exclude one that the request sets. Only removing each can tell.
pub fn exclusions(case: &Case, fault: &Fault) -> Vec<Finding> {
    let (Some(merged), FaultKind::Forbidden | FaultKind::Invalid) = (case.merged(), fault.kind) else {
        return Vec::new();
    };
    let mut suspects = Vec::new();
    let is_near = |map: &Path| *map == fault.path || fault.path.parent().as_ref() == Some(map);
    let added = case
        .changes()
        .iter()
        .filter(|it| it.kind == ChangeKind::Added && it.new_path.parent().is_some_and(|it| is_near(&it)));
    for added in added.take(MAX_SUSPECTS) {
        let (Some(map), Some(Step::Key(name))) = (added.new_path.parent(), added.new_path.0.last()) else { continue };
        let siblings = map.get(merged).and_then(Value::as_object).into_iter().flatten().take(MAX_JUDGED);
        let is_small = siblings.clone().count() <= 3;
        let is_alternative = |(key, value): &(&String, &Value)| {
            is_small || value.is_object() && added.new.is_some_and(Value::is_object) || resemble(key, name)
        };
        suspects.extend(siblings.filter(is_alternative).map(|(key, _)| map.key(key)));
    }
    // An amount that another one makes invalid is out of bounds, and not excluded.
    let is_amount = fault.kind == FaultKind::Invalid && fault.path.get(merged).and_then(Quantity::of).is_some();
    let is_field = matches!(fault.path.0.last(), Some(Step::Key(_))) && !is_amount;
    suspects.retain(|path| *path != fault.path);
    suspects.splice(0..0, is_field.then(|| fault.path.clone()));
    let is_untouched = |path: &Path| !case.changes().iter().any(|it| it.new_path.starts_with(path));
    let unsent = suspects.into_iter().filter(|path| is_untouched(path) && case.is_unsent(path));
    unsent.take(MAX_SUSPECTS).filter_map(|old| leftover(case, old)).collect()
}

/// As `value` and `valueFrom` do, or `minAvailable` and `maxUnavailable`.
fn resemble(a: &str, b: &str) -> bool {
    let ends = |name: &str| [name.get(..4), name.get(name.len().saturating_sub(6)..)].map(|it| it.map(String::from));
    ends(a).iter().zip(ends(b)).any(|(a, b)| a.is_some() && *a == b)
}

fn leftover(case: &Case, old: Path) -> Option<Finding> {
    let (name, source) = (old.field()?, case.source_of(&old));
    let (stays, label) = (code(name), format!("Remove “{name}” too"));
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
    (as_patch.patch_type, as_patch.force) =
        (if has_merge_keys { PatchType::Strategic } else { PatchType::Merge }, false);
    let finding = Finding::error("apply-blocked", message, &source).if_proven();
    Some(finding.remedy(&format!("Remove “{name}” with a patch"), Some(as_patch)).at(old))
}
