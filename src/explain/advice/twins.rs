//! Two entries of a list with one key.

use super::case::{Case, MAX_JUDGED};
use super::finding::Finding;
use super::remedies::overlay;
use crate::explain::attempt::Verb;
use crate::explain::words::{brief, plain};
use crate::patch::MisfitKind;
use crate::report::code;
use crate::schema::Member;
use crate::server::{Cause, Fault, FaultKind};
use crate::value::{Path, Step, Value, entries_of, items_of};
use std::collections::HashMap;

pub fn list_around(path: &Path) -> Option<Path> {
    Some(Path(path.0[..path.0.iter().rposition(|step| matches!(step, Step::Index(_)))?].into()))
}

pub fn repeated_key(case: &Case, fault: &Fault) -> Option<Finding> {
    let merged = case.merged().filter(|_| fault.kind == FaultKind::Duplicate)?;
    let list = list_around(&fault.path)?;
    let (depth, inner) = (list.0.len(), Path(fault.path.0[list.0.len() + 1..].into()));
    let (Step::Index(later), entries) = (&fault.path.0[depth], items_of(list.get(merged)?)) else { return None };
    let identity = case.member(&list).identity;
    let id = |entry: &Value| -> Value {
        match inner.0.is_empty() && entry.is_object() {
            true => identity.iter().map(|key| (*key, entry[key].clone())).filter(|it| !it.1.is_null()).collect(),
            false => inner.get(entry).cloned().unwrap_or_default(),
        }
    };
    let shared = Some(id(entries.get(*later)?)).filter(|id| id.as_object().is_none_or(|map| !map.is_empty()))?;
    let earlier = (0..entries.len()).find(|index| index != later && id(&entries[*index]) == shared)?;
    let (earlier, later) = (earlier.min(*later), earlier.max(*later));
    let is_stored = list.get(case.before()).is_some_and(|stored| items_of(stored).iter().any(|it| id(it) == shared));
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
    let remedy = is_stored.then(|| case.reaching(&|intended| list.put(intended, joined.clone().into()))).flatten();
    let finding = Finding::error("repeated-key", message, &case.source_of(&list.index(later)));
    Some(finding.at(fault.path.clone()).remedy("Change the existing entry", remedy))
}

/// An apply finds an entry by all of its keys, so one of which someone changed a key is another entry to it.
pub fn doubled_entry(case: &Case, fault: &Fault) -> Option<Finding> {
    let (list, merged) = (list_around(&fault.path)?, case.answer.applied.as_ref().and(case.merged())?);
    let [key, other_key] = case.member(&list).identity[..] else { return None };
    let source = case.source_of(&list);
    let (sent, entries) = (items_of(source.get(case.manifest()?)?), items_of(list.get(merged)?));
    let with_key = |items: &[Value], entry: &Value| items.iter().filter(|it| it[key] == entry[key]).count();
    let entry = sent.iter().take(MAX_JUDGED).find(|it| with_key(entries, it) > with_key(sent, it))?;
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
        (Some(Cause::Unappliable(misfits)), _) if misfits.iter().any(|it| it.kind == MisfitKind::DuplicateKey) => true,
        (cause, Verb::ClientApply) => matches!(cause, Some(Cause::Patch(_))),
        _ => return Vec::new(),
    };
    let root = Member { shape: case.subject.shape, ..Member::default() };
    let is_whole_key = case.proposal.verb == Verb::Patch;
    let Some(twins) = find_twins(&case.proposal.patch, &root, &Path::root(), is_whole_key) else { return Vec::new() };
    let Twins { list, earlier, later, key, differ } = twins;
    let consequence = match (is_whole_key, differ) {
        (true, _) => "A server-side apply finds entries by their key, so it refuses the file. Keep one.",
        (_, true) => {
            "Client-side apply matches them on that alone, so it may lose one or mix them up. `--server-side` tells \
             them apart by their other keys."
        }
        _ => "Client-side apply cannot tell them apart, so a change to either may be lost or refused. Keep one.",
    };
    let field = code(list.field().unwrap_or_default());
    let message = format!("Entries {earlier} and {later} of {field} both have {key}. {consequence}");
    let drop_earlier = |entries: &mut Value| entries.as_array_mut().map(|entries| drop(entries.remove(earlier)));
    let remedy = (!differ).then(|| case.edited(&list, &drop_earlier)).flatten();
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
    let (items, mut seen) = (items_of(value), HashMap::new());
    let keys = if is_whole_key && !member.identity.is_empty() {
        member.identity.clone()
    } else {
        Vec::from_iter(member.merge.key)
    };
    let id = |item: &Value, keys: &[&str]| -> Value {
        keys.iter().map(|key| (*key, item[key].clone())).filter(|(_, it)| !it.is_null() && it != "TCP").collect()
    };
    for (later, item) in items.iter().enumerate().filter(|_| !keys.is_empty()) {
        if let Some(earlier) = seen.insert(id(item, &keys).to_string(), later) {
            let differ = id(item, &member.identity) != id(&items[earlier], &member.identity);
            return Some(Twins { list: path.clone(), earlier, later, key: brief(&id(item, &keys)), differ });
        }
    }
    let entry = Member { shape: member.shape.item(), ..Member::default() };
    let mut fields = entries_of(value).filter(|(_, it)| it.is_object() || it.is_array());
    let in_map = fields.find_map(|(key, it)| find_twins(it, &member.shape.member(key)?, &path.key(key), is_whole_key));
    in_map
        .or_else(|| items.iter().enumerate().find_map(|(at, it)| find_twins(it, &entry, &path.index(at), is_whole_key)))
}
