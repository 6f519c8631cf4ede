//! Two entries of a list with one key.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use super::remedies::overlay;
use crate::explain::attempt::Verb;
use crate::explain::words::{brief, plain};
use crate::patch::MisfitKind;
use crate::report::{PatchType, code};
use crate::schema::Member;
use crate::server::{Cause, Fault, FaultKind};
use crate::value::{Path, Step, Value, entries_of, items_of};
use std::collections::HashMap;

pub fn list_around(path: &Path) -> Option<Path> {
    let item = path.0.iter().rposition(|step| matches!(step, Step::Index(_)))?;
    Some(Path(path.0[..item].into()))
}

pub fn repeated_key(case: &Case, fault: &Fault) -> Option<Finding> {
    if fault.kind != FaultKind::Duplicate {
        return None;
    }
    let list = list_around(&fault.path)?;
    let [Step::Index(blamed), inner @ ..] = &fault.path.0[list.0.len()..] else { return None };
    let inner = Path(inner.into());
    let entries = items_of(list.get(case.merged()?)?);
    let identity = case.member(&list).identity;
    let id = |entry: &Value| -> Value {
        if inner.0.is_empty() && entry.is_object() {
            identity.iter().map(|key| (*key, entry[key].clone())).filter(|(_, value)| !value.is_null()).collect()
        } else {
            inner.get(entry).cloned().unwrap_or_default()
        }
    };
    let shared = id(entries.get(*blamed)?);
    if shared.as_object().is_some_and(|map| map.is_empty()) {
        return None;
    }
    let twin = (0..entries.len()).find(|index| index != blamed && id(&entries[*index]) == shared)?;
    let earlier = twin.min(*blamed);
    let later = twin.max(*blamed);
    let is_stored =
        list.get(case.before()).is_some_and(|stored| items_of(stored).iter().any(|entry| id(entry) == shared));
    let message = format!(
        "Entries {earlier} and {later} of {} both have {}{}, which must be unique.{}",
        code(list.field()?),
        inner.field().map(|name| code(name) + " ").unwrap_or_default(),
        brief(&shared),
        if is_stored {
            " One was there already, and the request adds the other beside it instead of changing it."
        } else {
            ""
        },
    );
    let mut joined = entries.to_vec();
    let added = joined.remove(later);
    overlay(&mut joined[earlier], &added);
    let remedy = if is_stored { case.reaching(&|intended| list.put(intended, joined.clone().into())) } else { None };
    let finding = Finding::error("repeated-key", message, &case.source_of(&list.index(later)));
    Some(finding.at(fault.path.clone()).remedy("Change the existing entry", remedy))
}

/// An apply finds an entry by all of its keys, so one of which someone changed a key is another entry to it.
pub fn doubled_entry(case: &Case, fault: &Fault) -> Option<Finding> {
    if !case.is(PatchType::Apply) || case.answer.applied.is_none() {
        return None;
    }
    let list = list_around(&fault.path)?;
    let merged = case.merged()?;
    let [key, other_key] = case.member(&list).identity[..] else { return None };
    let source = case.source_of(&list);
    let sent = items_of(source.get(case.manifest()?)?);
    let entries = items_of(list.get(merged)?);
    let with_key = |items: &[Value], entry: &Value| items.iter().filter(|item| item[key] == entry[key]).count();
    let entry = sent.iter().take(MAX_JUDGED).find(|entry| with_key(entries, entry) > with_key(sent, entry))?;
    let message = format!(
        "The object has an entry of {} with {} and another `{other_key}`. To an apply that is a different entry, so \
         the file's is added beside it. Remove the stored one with a patch, or give the file its `{other_key}`.",
        code(list.field()?),
        code(&format!("{key}: {}", plain(&entry[key]))),
    );
    Some(Finding::error("partial-identity", message, &source).at(list))
}

pub fn entries_with_one_key(case: &Case) -> Vec<Finding> {
    let is_refused = match (case.answer.cause(), case.proposal.verb) {
        (Some(Cause::Unappliable(misfits)), _)
            if misfits.iter().any(|misfit| misfit.kind == MisfitKind::DuplicateKey) =>
        {
            true
        }
        (cause, Verb::ClientApply) => matches!(cause, Some(Cause::Patch(_))),
        _ => return Vec::new(),
    };
    let root = Member { shape: case.subject.shape, ..Member::default() };
    let is_whole_key = case.proposal.verb == Verb::Patch;
    let Some(twins) = find_twins(&case.proposal.patch, &root, &Path::root(), is_whole_key) else { return Vec::new() };
    let Twins { list, earlier, later, key, differ } = twins;
    let consequence = if is_whole_key {
        "A server-side apply finds entries by their key, so it refuses the file. Keep one."
    } else if differ {
        "Client-side apply matches them on that alone, so it may lose one or mix them up. `--server-side` tells them \
         apart by their other keys."
    } else {
        "Client-side apply cannot tell them apart, so a change to either may be lost or refused. Keep one."
    };
    let field = code(list.field().unwrap_or_default());
    let message = format!("Entries {earlier} and {later} of {field} both have {key}. {consequence}");
    let remedy = if differ { None } else { case.without(&list.index(earlier)) };
    vec![
        Finding::warning("repeated-key", message, &list.index(later))
            .error_if(is_refused)
            .remedy("Keep the later one", remedy),
    ]
}

struct Twins {
    list: Path,
    earlier: usize,
    later: usize,
    key: String,
    /// In the rest of what identifies an entry.
    differ: bool,
}

fn find_twins(value: &Value, member: &Member, path: &Path, is_whole_key: bool) -> Option<Twins> {
    let items = items_of(value);
    let keys = if is_whole_key && !member.identity.is_empty() {
        member.identity.clone()
    } else {
        Vec::from_iter(member.merge.key)
    };
    if !keys.is_empty() {
        let mut seen = HashMap::new();
        for (later, item) in items.iter().enumerate() {
            let key = key_of(item, &keys);
            if let Some(earlier) = seen.insert(key.to_string(), later) {
                let differ = key_of(item, &member.identity) != key_of(&items[earlier], &member.identity);
                return Some(Twins { list: path.clone(), earlier, later, key: brief(&key), differ });
            }
        }
    }
    if value.is_array() {
        let entry = Member { shape: member.shape.item(), ..Member::default() };
        let mut items = items.iter().enumerate();
        return items.find_map(|(index, item)| find_twins(item, &entry, &path.index(index), is_whole_key));
    }
    let mut fields = entries_of(value).filter(|(_, field)| field.is_object() || field.is_array());
    fields.find_map(|(key, field)| find_twins(field, &member.shape.member(key)?, &path.key(key), is_whole_key))
}

/// The fields of an entry that `keys` names, but for the default protocol.
fn key_of(entry: &Value, keys: &[&str]) -> Value {
    let fields = keys.iter().map(|key| (*key, entry[key].clone()));
    fields.filter(|(_, value)| !value.is_null() && value != "TCP").collect()
}
