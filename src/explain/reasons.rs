//! Why each difference came about.

use super::attempt::{Proposal, Verb};
use super::words::plain;
use crate::patch::{ChangeKind, Difference, Effect, Event, LAST_APPLIED, Op, Turn};
use crate::report::PatchType;
use crate::server::{AdjustmentKind, Answer, Mutation};
use crate::value::{Step, Value, text_of};
use std::collections::HashMap;

pub struct Reasons<'a> {
    proposal: &'a Proposal,
    /// The last event at each place.
    events: HashMap<&'a [Turn], &'a Event>,
    /// The last JSON Patch operation on an item of each list.
    list_operations: HashMap<&'a [Turn], &'a Event>,
    adjustments: HashMap<&'a [Step], AdjustmentKind>,
    /// What the request asked the server to store.
    merged: Option<&'a Value>,
    moved_string_data: bool,
    mutations: &'a [Mutation],
}

impl<'a> Reasons<'a> {
    pub fn new(answer: &'a Answer, proposal: &'a Proposal) -> Self {
        let mut events = HashMap::new();
        let mut list_operations = HashMap::new();
        for event in &answer.trace.events {
            let turns = &event.place.0[..];
            if !matches!(event.effect, Effect::Departed(_) | Effect::NothingToRemove | Effect::MergedNothing) {
                events.insert(turns, event);
            }
            if let Effect::Operation { .. } = event.effect {
                let lists = (0..turns.len()).filter(|&depth| !matches!(turns[depth], Turn::Key(_)));
                list_operations.extend(lists.map(|depth| (&turns[..depth], event)));
            }
        }
        Self {
            proposal,
            events,
            list_operations,
            adjustments: answer.adjustments.iter().map(|adjusted| (&adjusted.path.0[..], adjusted.kind)).collect(),
            merged: answer.merged.as_ref(),
            moved_string_data: answer.adjustments.iter().any(|adjusted| adjusted.kind == AdjustmentKind::StringData),
            mutations: &answer.mutations,
        }
    }

    pub fn reason(&self, difference: &Difference) -> String {
        let by_patch = self.by_patch(difference);
        if let Some(plugin) = self.plugin_behind(difference, by_patch.is_some()) {
            return format!("set by the {plugin}");
        }
        match (self.by_server(difference, by_patch.is_some()), by_patch) {
            (Some(reason), _) => reason.into(),
            (None, Some(reason)) => reason,
            (None, None) if self.merged.is_some() => "set by the API server".into(),
            (None, None) => "follows from the patch".into(),
        }
    }

    /// None for what the patch asks for itself, as a webhook's does.
    fn plugin_behind(&self, difference: &Difference, patched: bool) -> Option<String> {
        let steps = &difference.new_path.0[..];
        let is_asked_for = self.merged.is_some_and(|merged| difference.new_path.get(merged) == difference.new);
        if patched && is_asked_for {
            return None;
        }
        (0..=steps.len()).rev().find_map(|depth| match self.adjustments.get(&steps[..depth]) {
            Some(AdjustmentKind::Admitted(plugin)) => Some(format!("admission plugin {plugin}")),
            Some(AdjustmentKind::Mutated(index)) => Some(self.mutations.get(*index)?.label()),
            _ => None,
        })
    }

    fn by_server(&self, difference: &Difference, patched: bool) -> Option<&'static str> {
        let steps = &difference.new_path.0[..];
        if self.merged.is_some()
            && let [Step::Key(top), Step::Key(field), ..] = steps
            && top == "metadata"
        {
            match field.as_str() {
                "resourceVersion" => return Some("every stored change gets a new resourceVersion"),
                "managedFields" => return Some("the server records who owns what"),
                "generation" => return Some("the desired state changed, so generation rises"),
                _ => {}
            }
        }
        match (self.adjustments.get(steps), difference.kind) {
            (Some(AdjustmentKind::Defaulted), _) => Some("the API server filled in its default"),
            (Some(AdjustmentKind::Canonical), _) => Some("set by the patch, then respelled by the API server"),
            (Some(AdjustmentKind::EmptyDropped), ChangeKind::Removed) => Some("an empty value is not stored"),
            _ if !patched && self.moved_string_data => Some("stringData is encoded and stored under data"),
            _ => None,
        }
    }

    /// The reason, if it lies in the patch itself.
    pub fn by_patch(&self, difference: &Difference) -> Option<String> {
        if self.proposal.is_manifest() {
            return self.by_manifest(difference);
        }
        let turns = &difference.place.0[..];
        let mut prefixes = (0..=turns.len()).rev().map(|depth| &turns[..depth]);
        let mut enclosing = prefixes.clone().filter_map(|prefix| self.events.get(prefix).copied());
        if self.proposal.patch_type == PatchType::Json {
            let event = enclosing.next().or_else(|| prefixes.find_map(|list| self.list_operations.get(list).copied()));
            return event.map(|event| self.by_operation(event, difference));
        }
        if difference.kind == ChangeKind::Moved
            && let Some((_, list)) = turns.split_last()
            && let Some(event) = self.events.get(list)
        {
            match event.effect {
                Effect::Ordered => return Some("$setElementOrder asks for this order".into()),
                Effect::ListMerged => return Some("entries that the patch names come in the patch's order".into()),
                _ => {}
            }
        }
        let event = enclosing.next()?;
        let entry = enclosing.find(|event| matches!(event.effect, Effect::EntryMatched { .. }));
        Some(self.by_merge(event, entry, difference))
    }

    fn by_manifest(&self, difference: &Difference) -> Option<String> {
        let field = difference.place.field();
        if field == LAST_APPLIED {
            return Some("kubectl keeps a copy of the file here".into());
        }
        if difference.new.is_some_and(Value::is_null) {
            return Some("the file does not have this".into());
        }
        match difference.kind {
            ChangeKind::Moved => Some("entries come in the file's order".into()),
            ChangeKind::Removed if self.proposal.verb == Verb::Replace => {
                Some("the file is the whole object, and does not have this".into())
            }
            ChangeKind::Removed => Some("the file no longer has this".into()),
            _ => {
                let asked = difference.new_path.get(self.merged?)?;
                (Some(asked) != difference.old).then(|| format!("the file sets {field}"))
            }
        }
    }

    fn by_merge(&self, event: &Event, entry: Option<&Event>, difference: &Difference) -> String {
        let field = event.place.field();
        match (&event.effect, entry) {
            (Effect::Set, Some(entry)) => by_key(entry, "matched", ""),
            (Effect::Removed, Some(entry)) => by_key(entry, "matched", &format!("; null removes {field}")),
            (Effect::Removed, None) => format!("null removes {field}"),
            (Effect::Set, None) if field.is_empty() => "a patch that is not a map replaces the whole document".into(),
            (Effect::Set, None) if difference.kind == ChangeKind::Added => format!("the patch adds {field}"),
            (Effect::ListReplaced, _) if self.proposal.patch_type == PatchType::Merge => {
                format!("a merge patch never merges lists: {field} is replaced whole")
            }
            (Effect::ListReplaced, _) => format!("{field} has no merge key: replaced whole"),
            (Effect::MapReplaced, _) => format!("the patch strategy of {field} is replace: replaced whole"),
            (Effect::ReplacedOnRequest, _) => format!("$patch: replace swaps {field} whole"),
            (Effect::Emptied, _) => format!("$patch: delete empties {field}"),
            (Effect::Discarded, _) => format!("{field} carries $patch, so it is left out"),
            (Effect::NotRetained, _) => format!("$retainKeys does not list {field}"),
            (Effect::EntryMatched { .. }, _) => by_key(event, "matched", ""),
            (Effect::EntryAdded, _) => by_key(event, "nothing matched", ", so it is added"),
            (Effect::EntriesDeleted { .. }, _) => by_key(event, "$patch: delete matched", ""),
            (Effect::ListMerged | Effect::Ordered | Effect::ValuesDeleted, _) => match difference.kind {
                ChangeKind::Added => format!("{field} merges as a set: the value is new"),
                _ if event.effect == Effect::ListMerged => format!("{field} merges as a set: each value stays once"),
                _ => format!("$deleteFromPrimitiveList removes values from {field}"),
            },
            _ => format!("the patch sets {field}"),
        }
    }

    fn by_operation(&self, event: &Event, difference: &Difference) -> String {
        let index = event.operation().unwrap_or_default();
        let operation = &self.proposal.patch[index];
        let name = text_of(&operation["op"]);
        let path = text_of(&operation["path"]);
        let is_inside = event.place.0.len() < difference.place.0.len();
        let what = match event.effect {
            Effect::Operation { op: Op::Move | Op::Copy, .. } => format!("{} to {path}", text_of(&operation["from"])),
            Effect::Operation { overwrote: true, .. } if is_inside => format!("{path}, which is replaced whole"),
            _ => path.into(),
        };
        format!("operation {}: {name} {what}", index + 1)
    }
}

/// "containers merges by name: matched app"
fn by_key(event: &Event, verb: &str, rest: &str) -> String {
    match event.place.0.last() {
        Some(Turn::Entry { key, value }) => {
            format!("{} merges by {key}: {verb} {}{rest}", event.place.field(), plain(value))
        }
        _ => format!("{} merges by key", event.place.field()),
    }
}
