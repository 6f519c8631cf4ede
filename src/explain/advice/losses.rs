//! What a patch took away.

use super::case::Case;
use super::finding::Finding;
use super::remedies::overlay;
use crate::explain::words::{brief, describe_turns, is_or_are, plain, shown};
use crate::patch::{Alignment, ChangeKind, Difference, Effect, Event, Op, Turn, entry_key, within};
use crate::report::{Mode, PatchType, code, listing};
use crate::schema::{Member, Strategy};
use crate::value::{Path, Value, entries_of, items_of};

pub fn replaced_whole(case: &Case) -> Vec<Finding> {
    use Effect::*;
    let replaces = |effect: &Effect| {
        matches!(effect, ListReplaced | MapReplaced | ReplacedOnRequest | Operation { overwrote: true, .. })
    };
    let mut findings = case.judge_events(replaces, replacement);
    let for_apply = findings.iter().find_map(|finding| by_apply(case, finding));
    findings.extend(for_apply);
    findings
}

/// A custom resource takes no strategic patch, but an apply merges its lists by their `list-map-keys`.
fn by_apply(case: &Case, loss: &Finding) -> Option<Finding> {
    let path = loss.path.as_ref()?;
    let is_custom = case.subject.definition.is_some() && case.subject.mode == Mode::Server;
    let keys: Vec<_> = case.member(path).identity.into_iter().map(code).collect();
    if !is_custom || !case.is(PatchType::Merge) || keys.is_empty() {
        return None;
    }
    let as_apply = |force: bool| {
        case.resent(&|proposal| {
            proposal.patch_type = PatchType::Apply;
            proposal.patch = case.as_manifest();
            proposal.force = force;
            proposal.field_manager = Some("manual-edit".into());
        })
    };
    let message = format!(
        "The schema gives {} the key {}, so a server-side apply merges it by entry, and keeps the others.",
        code(path.field()?),
        listing(&keys)
    );
    let finding = Finding::note("use-apply", message, &loss.source).at(path.clone()).if_proven();
    Some(finding.remedy("Use an apply", as_apply(false)).remedy("Use a forced apply", as_apply(true)))
}

fn replacement(case: &Case, event: &Event) -> Option<Finding> {
    let path = event.place.resolve(case.before())?;
    let old = path.get(case.before())?;
    let new = event.place.get(case.answer.outcome()?)?;
    let member = case.member(&path);
    let sent = event.place.get(case.merged()?)?;
    let mut lost = lost(old, new, &member);
    // A null names what it removes.
    lost.retain(|name| !entries_of(sent).any(|(key, value)| value.is_null() && code(key) == *name));
    if lost.is_empty() {
        return None;
    }
    let field = if event.place.0.is_empty() { "the document".into() } else { code(event.place.field()) };
    let how = match event.effect {
        Effect::ListReplaced if case.is(PatchType::Merge) => format!("A merge patch replaces {field} whole"),
        Effect::ListReplaced => format!("{field} has no merge key, so even a strategic patch replaces it whole"),
        Effect::MapReplaced => format!("The patch strategy of {field} is `replace`, so it is replaced whole"),
        Effect::Operation { op, .. } if matches!(event.place.0.last(), Some(Turn::Key(_)) | None) => {
            format!("{field} is there already, and `{}` replaces it whole", op.name())
        }
        Effect::Operation { .. } => format!("`replace` swaps this entry of {field} whole"),
        _ => format!("`$patch: replace` replaces {field} whole"),
    };
    let message = format!("{how}: {} {} gone.", listing(&lost), is_or_are(&lost));
    if matches!(event.effect, Effect::ReplacedOnRequest | Effect::Operation { op: Op::Move | Op::Copy, .. }) {
        return Some(Finding::note("replaced-on-request", message, &event.source).at(path));
    }
    let finding = if old.is_array() {
        Finding::warning("list-replaced", message, &event.source)
    } else {
        Finding::warning("map-replaced", message, &event.source)
    };
    let finding = finding.at(path).of_extent(lost.len()).if_proven();
    let merges = case.is(PatchType::Merge) && member.merge.strategy == Strategy::Merge;
    let mut both = old.clone();
    overlay(&mut both, sent);
    // A patch that brings nothing new can only have meant to remove.
    if both == *old && case.answer.result.is_ok() {
        return Some(finding);
    }
    let as_strategic = if merges { case.with_type(PatchType::Strategic) } else { None };
    let keeping_both = case.reaching_value(&event.place, both);
    Some(finding.remedy("Use a strategic patch", as_strategic).remedy("Keep what was there", keeping_both))
}

/// What `old` had and `new` lacks. Emptying a list, or editing one value of an item that is resent, is taken as meant.
pub fn lost(old: &Value, new: &Value, member: &Member) -> Vec<String> {
    let (Value::Array(was), Value::Array(now)) = (old, new) else { return name_removals(&within(old, new, member)) };
    if now.is_empty() {
        return Vec::new();
    }
    if was.iter().any(|item| entry_key(member, item).is_some()) {
        return name_removals(&within(old, new, member));
    }
    let alignment = Alignment::by_identity(was, now, member);
    let is_edit = |index: &usize| {
        if now.len() < was.len() {
            return false;
        }
        let successor = &now[*index];
        if was[*index].is_object() {
            is_small_edit(&was[*index], successor)
        } else {
            alignment.kept.contains(&true) && member.merge.strategy != Strategy::Merge
        }
    };
    alignment.dropped().filter(|index| !is_edit(index)).map(|index| brief(&was[index])).collect()
}

/// Whether an entry only gains something, or has one of several values changed that is not a member of a list.
/// A rule for another host is another rule.
fn is_small_edit(old: &Value, new: &Value) -> bool {
    let changes = within(old, new, &Member::default());
    let mut losses = changes.iter().filter(|change| change.kind != ChangeKind::Added);
    let is_in_list = |change: &Difference| matches!(change.place.0.last(), Some(Turn::Index(_)));
    match (losses.next(), losses.next()) {
        (Some(only), None) => {
            only.kind == ChangeKind::Changed
                && !is_in_list(only)
                && only.place.field() != "host"
                && entries_of(old).count() > 1
        }
        (first, _) => first.is_none(),
    }
}

/// Whole entries and fields first, then what entries that stayed have lost: "`proxy`", "`app`'s `env` and `args`".
fn name_removals(differences: &[Difference]) -> Vec<String> {
    let entry_name = |key: &str, value: &Value| match key {
        "name" | "key" => shown(value),
        _ => code(&format!("{key}: {}", plain(value))),
    };
    let mut whole = Vec::new();
    let mut parts: Vec<(String, Vec<String>)> = Vec::new();
    for removal in differences.iter().filter(|change| change.kind == ChangeKind::Removed) {
        match &removal.place.0[..] {
            [Turn::Entry { key, value }] => whole.push(entry_name(key, value)),
            [Turn::Entry { key, value }, inner @ ..] => {
                let entry = entry_name(key, value);
                let field = code(&describe_turns(inner));
                match parts.last_mut().filter(|(last, _)| *last == entry) {
                    Some((_, fields)) => fields.push(field),
                    None => parts.push((entry, vec![field])),
                }
            }
            [Turn::Index(_)] => whole.extend(removal.old.map(brief)),
            turns => whole.push(code(&describe_turns(turns))),
        }
    }
    for (entry, mut fields) in parts {
        fields[0] = format!("{entry}'s {}", fields[0]);
        whole.append(&mut fields);
    }
    whole
}

pub fn finalizers_removed(case: &Case) -> Vec<Finding> {
    let Some(result) = case.answer.object() else { return Vec::new() };
    let Some(merged) = case.merged() else { return Vec::new() };
    let path = Path::of(&["metadata", "finalizers"]);
    let after = if case.answer.removed() { merged } else { result };
    let old = items_of(&case.before()["metadata"]["finalizers"]);
    let new = items_of(&after["metadata"]["finalizers"]);
    let removed: Vec<_> =
        Alignment::by_identity(old, new, &Member::default()).dropped().map(|index| shown(&old[index])).collect();
    if removed.is_empty() {
        return Vec::new();
    }
    let noun = if removed.len() == 1 { "finalizer" } else { "finalizers" };
    let pronoun = if removed.len() == 1 { "it" } else { "them" };
    let consequence = if case.answer.removed() {
        format!("The object is removed at once, and any clean-up still due behind {pronoun} never runs.")
    } else {
        format!("Deletion will no longer wait for the clean-up behind {pronoun}.")
    };
    let message = format!("This removes the {noun} {}. {consequence}", listing(&removed));
    vec![Finding::note("finalizer-removed", message, &case.source_of(&path)).at(path)]
}
