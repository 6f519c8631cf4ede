//! List entries that a strategic patch matched, added or deleted otherwise than meant.

use super::case::{Case, MAX_PER_RULE};
use super::finding::Finding;
use super::remedies::overlay;
use crate::explain::attempt::Proposal;
use crate::explain::words::{near_miss, plain, shown};
use crate::patch::{Effect, Event, Op, Place, Turn};
use crate::report::{code, listing};
use crate::server::{Fault, FaultKind};
use crate::value::{Path, Value, entries_of, items_of, text_of};
use std::collections::HashMap;

const MAX_NAMES_COMPARED: usize = 500;

/// An entry of the patch, and the stored list that it is for.
struct SentEntry<'a> {
    sent: &'a Value,
    key: &'a str,
    list: Place,
    list_path: Path,
    stored: &'a [Value],
}

impl<'a> SentEntry<'a> {
    fn of(case: &'a Case, event: &'a Event) -> Option<Self> {
        let Turn::Entry { key, .. } = event.place.0.last()? else { return None };
        let list = event.place.parent();
        let list_path = list.resolve(case.before())?;
        let stored = items_of(list_path.get(case.before())?);
        Some(Self { sent: event.source.get(&case.proposal.patch)?, key, list, list_path, stored })
    }

    fn namesakes(&self) -> impl Iterator<Item = usize> {
        (0..self.stored.len()).filter(|&index| self.stored[index][self.key] == self.sent[self.key])
    }

    /// "`port: 443`"
    fn label(&self) -> String {
        code(&format!("{}: {}", self.key, plain(&self.sent[self.key])))
    }

    /// A JSON Patch that merges the sent entry into the stored one at `index`, or else appends it.
    fn aimed_at(&self, case: &Case, index: Option<usize>) -> Option<Proposal> {
        let mut list = self.stored.to_vec();
        match index {
            Some(index) => overlay(&mut list[index], self.sent),
            None => list.push(self.sent.clone()),
        }
        // Other entries of the same list would be left out of the rewritten patch.
        let is_alone = items_of(case.source_of(&self.list_path).get(&case.proposal.patch)?).len() == 1;
        if !is_alone {
            return None;
        }
        case.reaching_value(&self.list, list.into())
    }
}

pub fn partial_identity(case: &Case) -> Vec<Finding> {
    case.judge_events(|effect| matches!(effect, Effect::EntryMatched { .. }), matched_on_part)
}

fn matched_on_part(case: &Case, event: &Event) -> Option<Finding> {
    let entry = SentEntry::of(case, event)?;
    let first = entry.namesakes().next()?;
    let field = code(entry.list.field());
    let label = entry.label();
    let others: Vec<_> = case.member(&entry.list_path).identity.into_iter().filter(|key| *key != entry.key).collect();
    let differs = |index: usize, name: &str| {
        let sent = &entry.sent[name];
        let stored = &entry.stored[index][name];
        !sent.is_null() && sent != stored && !(stored.is_null() && sent == "TCP")
    };
    let finding =
        |message: String| Finding::warning("partial-identity", message, &event.source).at(entry.list_path.index(first));
    let Some(name) = others.iter().find(|name| differs(first, name)) else {
        let twins = entry.namesakes().count();
        let is_ambiguous = twins > 1 && others.iter().all(|name| entry.sent[name].is_null());
        let message = format!("{twins} entries of {field} have {label}. The patch went into the first one only.");
        return is_ambiguous.then(|| finding(message));
    };
    let meant = entry.namesakes().find(|&index| !differs(index, name));
    let stored = entry.stored[first].get(name).map_or("existing".into(), shown);
    let message = format!(
        "{field} merges by {} alone, although {} is part of an entry's identity: the {} entry with {label} \
         was merged into the {stored} one.",
        code(entry.key),
        code(name),
        shown(&entry.sent[name]),
    );
    let action = if meant.is_some() { "Edit the right entry by index" } else { "Append it with a JSON Patch" };
    Some(finding(message).remedy(action, entry.aimed_at(case, meant)))
}

pub fn unmatched_name(case: &Case) -> Vec<Finding> {
    case.judge_events(|effect| *effect == Effect::EntryAdded, added_entry)
}

fn added_entry(case: &Case, event: &Event) -> Option<Finding> {
    let entry = SentEntry::of(case, event).filter(|entry| !entry.stored.is_empty())?;
    let field = code(entry.list.field());
    let label = entry.label();
    let path = case.merged().and_then(|merged| event.place.resolve(merged));
    let has_name = |stored: &Value| entry.sent["name"].is_string() && stored["name"] == entry.sent["name"];
    let is_blamed = |path: &Path| case.answer.faults().iter().any(|fault| fault.path.starts_with(path));
    if let Some(index) = entry.stored.iter().position(has_name)
        && is_blamed(&entry.list_path)
    {
        let message = format!(
            "{field} merges by {}, not by `name`. No entry has {label}, so this adds a second {} and changes none.",
            code(entry.key),
            shown(&entry.sent["name"]),
        );
        let finding = Finding::error("partial-identity", message, &event.source).at(path);
        return Some(finding.remedy("Change the existing entry", entry.aimed_at(case, Some(index))));
    }
    let target = likely_target(case, &entry);
    let meant = target.as_ref().map(|target| target.name);
    let lacks = |fault: &Fault| fault.kind == FaultKind::Required && path.as_ref() == Some(&fault.path);
    let is_incomplete = case.answer.faults().iter().any(lacks);
    if meant.is_none() && !is_incomplete {
        return None;
    }
    let known: Vec<_> = entry.stored.iter().map(|stored| shown(&stored[entry.key])).collect();
    let question = meant.map_or(String::new(), |name| format!(" Did you mean {}?", code(name)));
    let message =
        format!("No entry of {field} has {label}, so the patch adds a new one beside {}.{question}", listing(&known));
    let renamed = meant.and_then(|name| case.setting(&event.source.key(entry.key), name.into()));
    let finding = if target.is_some_and(|target| target.is_misspelled) {
        Finding::warning("unmatched-name", message, &event.source)
    } else {
        Finding::note("unmatched-name", message, &event.source)
    };
    let is_an_edit = is_incomplete && meant.is_none() && entry.stored.len() == 1;
    let edit = if is_an_edit { entry.aimed_at(case, Some(0)) } else { None };
    let finding = finding.error_if(is_incomplete).at(path).spelled(meant.unwrap_or_default(), renamed);
    Some(finding.remedy("Change the existing entry", edit))
}

/// A stored entry that the patch leaves alone, and may have been meant for.
struct LikelyTarget<'a> {
    name: &'a str,
    /// The sent name is one slip from this one.
    is_misspelled: bool,
}

fn likely_target<'a>(case: &Case, entry: &SentEntry<'a>) -> Option<LikelyTarget<'a>> {
    let sent_name = entry.sent[entry.key].as_str()?;
    let name_of = |stored: &'a Value| text_of(&stored[entry.key]);
    let near = near_miss(sent_name, entry.stored.iter().map(name_of).take(MAX_NAMES_COMPARED));
    let name = near.or(with_same_image(entry).or(only_container(case, entry, sent_name)).map(name_of))?;
    let place = entry.list.then(Turn::Entry { key: entry.key.into(), value: Box::new(name.into()) });
    if case.events().iter().any(|event| event.place == place) {
        return None;
    }
    Some(LikelyTarget { name, is_misspelled: near.is_some() })
}

/// For an entry that has no more than a name and an image: the container that runs another tag of that image.
fn with_same_image<'a>(entry: &SentEntry<'a>) -> Option<&'a Value> {
    fn repository(container: &Value) -> Option<&str> {
        container["image"].as_str()?.split([':', '@']).next()
    }
    if entries_of(entry.sent).count() > 2 {
        return None;
    }
    let sent = repository(entry.sent)?;
    entry.stored.iter().find(|stored| repository(stored) == Some(sent))
}

fn only_container<'a>(case: &Case, entry: &SentEntry<'a>, sent_name: &str) -> Option<&'a Value> {
    let looks_like_an_edit = entry.sent.get("image").is_none() || case.before()["metadata"]["name"] == sent_name;
    match entry.stored {
        [only] if only.get("image").is_some() && looks_like_an_edit => Some(only),
        _ => None,
    }
}

/// A JSON Patch appends whatever it is given, even an entry whose key the list has already.
pub fn appended_twin(case: &Case) -> Vec<Finding> {
    case.judge_events(|effect| matches!(effect, Effect::Operation { op: Op::Add, overwrote: false, .. }), added_twin)
}

fn added_twin(case: &Case, event: &Event) -> Option<Finding> {
    let entry = SentEntry::of(case, event)?;
    let sent = &entry.sent["value"];
    let list = case.member(&entry.list_path);
    if list.merge.key != Some(entry.key) {
        return None;
    }
    let is_twin =
        |item: &Value| item[entry.key] == sent[entry.key] && list.identity.iter().all(|key| item[key] == sent[key]);
    let index = entry.stored.iter().position(is_twin)?;
    let merged = items_of(entry.list.get(case.merged()?)?);
    if merged.iter().filter(|item| is_twin(item)).count() < 2 {
        return None;
    }
    let message = format!(
        "{} has an entry with {} already, and `add` puts a second one beside it instead of changing it.",
        code(entry.list.field()),
        code(&format!("{}: {}", entry.key, plain(&sent[entry.key]))),
    );
    let mut joined = entry.stored[index].clone();
    overlay(&mut joined, sent);
    let replacing = Op::Replace.at(entry.list_path.index(index).pointer(), Some(("value", joined)));
    let finding = Finding::warning("repeated-key", message, &event.source).at(entry.list_path.index(index));
    Some(finding.remedy("Change the existing entry", case.setting(&event.source, replacing)))
}

pub fn several_deleted(case: &Case) -> Vec<Finding> {
    case.judge_events(|effect| matches!(effect, Effect::EntriesDeleted { count: 2.. }), deleted_twins)
}

fn deleted_twins(case: &Case, event: &Event) -> Option<Finding> {
    let entry = SentEntry::of(case, event)?;
    let twins: Vec<_> = entry.namesakes().collect();
    let is_described = |index: &usize| {
        entries_of(entry.sent).all(|(name, value)| name == "$patch" || entry.stored[*index][name] == *value)
    };
    // Of two copies of a variable the last one counts, so the first is the one to lose.
    let unwanted = twins.iter().copied().find(is_described)?;
    let mut list = entry.stored.to_vec();
    list.remove(unwanted);
    let message = format!(
        "`$patch: delete` removes every entry of {} with {}: {} are gone.",
        code(entry.list.field()),
        entry.label(),
        if twins.len() == 2 { "both".into() } else { format!("all {}", twins.len()) },
    );
    let finding = Finding::warning("several-deleted", message, &event.source).at(entry.list_path.clone());
    Some(finding.remedy("Remove only one, by index", case.reaching_value(&entry.list, list.into())))
}

pub fn variable_before_its_reference(case: &Case) -> Vec<Finding> {
    let mut lists = Vec::new();
    for turns in case.events().iter().map(|event| &event.place.0) {
        let Some(end) = turns.iter().position(|turn| matches!(turn, Turn::Key(key) if key == "env")) else { continue };
        let list = &turns[..=end];
        if lists.len() < MAX_PER_RULE && !lists.contains(&list) {
            lists.push(list);
        }
    }
    lists.iter().filter_map(|turns| early_variable(case, &Place(turns.to_vec()))).collect()
}

fn early_variable(case: &Case, list: &Place) -> Option<Finding> {
    let merged = case.merged()?;
    let path = list.resolve(merged)?;
    let old = list.get(case.before()).map_or(&[][..], items_of);
    let variables = items_of(path.get(merged)?);
    let known: Vec<_> = forward_references(old).map(|(user, used)| (&old[user], &old[used]["name"])).collect();
    let is_new = |&(user, used): &(usize, usize)| !known.contains(&(&variables[user], &variables[used]["name"]));
    let (user, used) = forward_references(variables).find(is_new)?;
    let name = shown(&variables[user]["name"]);
    let other = plain(&variables[used]["name"]);
    let message = format!(
        "{name} lands before {}, and a variable can refer only to earlier ones: {} will not be expanded.",
        code(&other),
        code(&format!("$({other})")),
    );
    let put_last = |intended: &mut Value| {
        path.get_mut(intended)?.as_array_mut()?[user..].rotate_left(1);
        Some(())
    };
    let is_one_of_few = forward_references(variables).nth(known.len() + MAX_PER_RULE).is_none();
    let finding = Finding::warning("variable-order", message, &case.source_of(&path.index(user))).at(path.index(user));
    let remedy = if is_one_of_few { case.reaching(&put_last) } else { None };
    Some(finding.remedy("Put it last", remedy))
}

/// The indexes of each variable that says `$(NAME)`, and of a `NAME` that is first defined after it.
fn forward_references(variables: &[Value]) -> impl Iterator<Item = (usize, usize)> {
    let defined: HashMap<_, _> =
        variables.iter().enumerate().rev().map(|(index, variable)| (text_of(&variable["name"]), index)).collect();
    variables.iter().enumerate().filter_map(move |(user, variable)| {
        let unescaped = text_of(&variable["value"]).replace("$$", "");
        let names = unescaped.split("$(").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        names.filter_map(|name| defined.get(name).copied()).find(|&used| used > user).map(|used| (user, used))
    })
}
