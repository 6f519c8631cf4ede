//! What a patch took away.

use super::case::{Case, Finding, overlay};
use crate::explain::words::{code, describe_turns, is_or_are, listing, plain, shown};
use crate::patch::within;
use crate::patch::{Alignment, ChangeKind, Difference, Effect, Event, Op, Turn};
use crate::report::PatchType;
use crate::schema::{Member, Strategy};
use crate::value::{Path, Value, items_of};

pub fn replaced_whole(case: &Case) -> Vec<Finding> {
    use Effect::*;
    let replaces = |effect: &Effect| {
        matches!(effect, ListReplaced | MapReplaced | ReplacedOnRequest | Operation { overwrote: true, .. })
    };
    case.judge_events(replaces, replacement)
}

fn replacement(case: &Case, event: &Event) -> Option<Finding> {
    let path = event.place.resolve(case.before())?;
    let (old, new) = (path.get(case.before())?, event.place.get(case.attempt.outcome()?)?);
    let member = case.member(&path);
    let lost = lost(old, new, &member);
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
    let finding = Finding::new(message, &event.source).at(path);
    if matches!(event.effect, Effect::ReplacedOnRequest | Effect::Operation { op: Op::Move | Op::Copy, .. }) {
        return Some(finding);
    }
    let merges = case.is(PatchType::Merge) && member.merge.strategy == Strategy::Merge;
    let mut both = old.clone();
    overlay(&mut both, event.place.get(case.attempt.merged()?)?);
    // A patch that brings nothing new can only have meant to remove.
    if both == *old {
        return Some(finding);
    }
    Some(
        finding
            .remedy("Use a strategic patch", case.with_type(PatchType::Strategic).filter(|_| merges))
            .remedy("Keep what was there", case.reaching_value(&event.place, both)),
    )
}

/// What `old` had and `new` lacks. Emptying a list, or editing an item of one that is resent, is taken as meant.
fn lost(old: &Value, new: &Value, member: &Member) -> Vec<String> {
    let mut lost = name_removals(&within(old, new, member));
    if let (Value::Array(old), Value::Array(new)) = (old, new) {
        let alignment = Alignment::by_identity(old, new, member);
        let is_unnamed = |item: &Value| crate::patch::entry_key(member, item).is_none();
        let is_edit = new.len() >= old.len() && (alignment.kept.contains(&true) || edits_in_place(old, new));
        if new.is_empty() {
            lost.clear();
        } else if old.iter().all(is_unnamed) && !is_edit {
            lost = alignment.dropped().map(|index| shown(&old[index])).collect();
        }
    }
    lost
}

/// Whole entries and fields first, then what entries that stayed have lost: "`proxy`", "`app`'s `env` and `args`".
fn name_removals(differences: &[Difference]) -> Vec<String> {
    let entry_name = |key: &str, value: &Value| match key {
        "name" | "key" => shown(value),
        _ => code(&format!("{key}: {}", plain(value))),
    };
    let (mut whole, mut parts) = (Vec::new(), Vec::<(String, Vec<String>)>::new());
    for removal in differences.iter().filter(|it| it.kind == ChangeKind::Removed) {
        match &removal.place.0[..] {
            [Turn::Entry { key, value }] => whole.push(entry_name(key, value)),
            [Turn::Entry { key, value }, inner @ ..] => {
                let (entry, field) = (entry_name(key, value), code(&describe_turns(inner)));
                match parts.last_mut().filter(|(last, _)| *last == entry) {
                    Some((_, fields)) => fields.push(field),
                    None => parts.push((entry, vec![field])),
                }
            }
            [Turn::Index(_)] => whole.extend(removal.old.map(shown)),
            turns => whole.push(code(&describe_turns(turns))),
        }
    }
    for (entry, mut fields) in parts {
        fields[0] = format!("{entry}'s {}", fields[0]);
        whole.append(&mut fields);
    }
    whole
}

/// Whether each new item is a map that shares a field's value with the old one in its position.
fn edits_in_place(old: &[Value], new: &[Value]) -> bool {
    let shares = |(was, now): (&Value, &Value)| crate::value::entries_of(was).any(|(key, value)| now[key] == *value);
    old.iter().zip(new).all(shares)
}

pub fn finalizers_removed(case: &Case) -> Vec<Finding> {
    let (Ok(result), Some(merged)) = (&case.attempt.result, case.attempt.merged()) else { return Vec::new() };
    let path = Path::of(&["metadata", "finalizers"]);
    let after = if case.attempt.server.removed { merged } else { result };
    let [old, new] = [case.before(), after].map(|it| path.get(it).map_or(&[][..], items_of));
    let removed: Vec<_> =
        Alignment::by_identity(old, new, &Member::default()).dropped().map(|it| shown(&old[it])).collect();
    if removed.is_empty() {
        return Vec::new();
    }
    let (noun, its) = if removed.len() == 1 { ("finalizer", "it") } else { ("finalizers", "them") };
    let consequence = match case.attempt.server.removed {
        true => format!("The object is removed at once, and any clean-up still due behind {its} never runs."),
        false => format!("Deletion will no longer wait for the clean-up behind {its}."),
    };
    let message = format!("This removes the {noun} {}. {consequence}", listing(&removed));
    vec![Finding::new(message, &case.source_of(&path)).at(path)]
}
