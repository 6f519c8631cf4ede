//! What one command came to: the objects that it changed, what the controllers then did, and the data that is lost.

use super::history::{Entry, History, Turn};
use super::words::{by_kind, labels};
use crate::cluster::{Actor, Key, Object, Write};
use crate::kubectl::unified_diff;
use crate::report::Advice;
use crate::schema::kinds::{CLAIM, DEFINITION, VOLUME};
use crate::value::{Value, text_of};
use serde::Serialize;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// What the server and kubectl write into `metadata` by themselves.
const BOOKKEEPING: [&str; 3] = ["resourceVersion", "generation", "managedFields"];
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// What a command did to an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ObjectChange {
    /// It was not there before.
    Created,
    /// It is still there, perhaps as Terminating.
    Changed,
    /// It is gone.
    Removed,
}

/// One object that a command wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ObjectDiff {
    /// Such as `Deployment shop/web`.
    pub object: String,
    /// What became of it.
    pub change: ObjectChange,
    /// The hunks of a unified diff of its YAML, without `resourceVersion`, `generation`, `managedFields` and the
    /// last-applied annotation. Empty for an object that is removed.
    pub diff: String,
}

impl ObjectDiff {
    pub(crate) fn of(write: &Write) -> Option<Self> {
        let (change, diff) = match (&write.before, &write.after) {
            _ if write.changes_nothing() => return None,
            (_, None) => (ObjectChange::Removed, String::new()),
            (None, Some(after)) => (ObjectChange::Created, unified_diff(&Value::Null, &substance(after))),
            (Some(before), Some(after)) => (ObjectChange::Changed, unified_diff(&substance(before), &substance(after))),
        };
        Some(Self { object: write.identity.id.clone(), change, diff })
    }
}

/// An object without its bookkeeping.
pub fn substance(object: &Object) -> Value {
    let mut value = object.without_managed_fields();
    if let Some(metadata) = value.get_mut("metadata").and_then(Value::as_object_mut) {
        if let Some(annotations) = metadata.get_mut("annotations").and_then(Value::as_object_mut) {
            annotations.shift_remove(LAST_APPLIED);
        }
        let is_empty = |value: &Value| value.as_object().is_some_and(|map| map.is_empty());
        metadata
            .retain(|name, value| !(BOOKKEEPING.contains(&name.as_str()) || name == "annotations" && is_empty(value)));
    }
    value
}

/// A warning, if a script would never get past this command.
pub fn hang(history: &History, turn: &Turn) -> Option<Advice> {
    let last = *history.span(turn.step).end();
    let goes_on = matches!(history.entry(last + 1), Entry::Command(next) if next.command == turn.command);
    let is_left = |key: &Key| history.object(*key, last).is_some_and(|object| object.is_terminating());
    let mut awaited: Vec<_> = history.writes(turn.step).map(|write| write.key).filter(is_left).collect();
    if !goes_on || !turn.played.reply.waits || awaited.is_empty() {
        return None;
    }
    let stuck = history.stuck(turn.step);
    awaited.retain(|key| stuck.binary_search(key).is_ok());
    let names = labels(history.end(), &awaited);
    let message = format!(
        "A real kubectl waits here for {names} to go, so the script does not get to its next line until somebody \
         frees that. With `--wait=false` it goes on, as it does here."
    );
    (!awaited.is_empty()).then(|| Advice::warning("delete-waits", message))
}

/// One sentence for each controller that acts within these steps.
pub fn controllers_work(history: &History, steps: RangeInclusive<usize>) -> Vec<String> {
    const VERBS: [&str; 4] = ["created", "deleted", "removed", "updated"];
    let mut work: Vec<(Actor, [BTreeSet<Key>; 4])> = Vec::new();
    for step in steps {
        let Some((actor, write)) = history.actor(step).zip(history.writes(step).next()) else { continue };
        let verb = match &write.before {
            None => 0,
            Some(_) if begins_deletion(write) => 1,
            Some(_) if write.after.is_none() => 2,
            Some(_) => 3,
        };
        let position = work.iter().position(|(known, _)| *known == actor).unwrap_or(work.len());
        if position == work.len() {
            work.push((actor, Default::default()));
        }
        work[position].1[verb].insert(write.key);
    }
    let sentence = |(actor, keys): &(Actor, [BTreeSet<Key>; 4])| {
        let deeds = VERBS.iter().zip(keys).filter(|(_, keys)| !keys.is_empty());
        let deeds = deeds.map(|(verb, keys)| format!("{verb} {}", by_kind(history.end(), keys.iter().copied())));
        format!("The {} {}.", actor.name(), deeds.collect::<Vec<_>>().join("; "))
    };
    work.iter().map(sentence).collect()
}

fn begins_deletion(write: &Write) -> bool {
    let was_live = write.before.as_ref().is_some_and(|object| !object.is_terminating());
    was_live && write.after.as_ref().is_none_or(|object| object.is_terminating())
}

/// One sentence for each claim, volume and CRD with instances whose deletion begins within these steps.
pub fn data_loss(history: &History, steps: RangeInclusive<usize>) -> Vec<String> {
    let deletions = steps.flat_map(|step| history.writes(step).map(move |write| (step, write)));
    deletions
        .filter(|(_, write)| begins_deletion(write))
        .filter_map(|(step, write)| loss(history, step, write))
        .collect()
}

fn loss(history: &History, step: usize, write: &Write) -> Option<String> {
    let (store, identity, spec) = (history.end(), &write.identity, &write.before.as_ref()?.body["spec"]);
    let retains = |spec: &Value| spec["persistentVolumeReclaimPolicy"] == "Retain";
    let consequence = if identity.kind.is(CLAIM) {
        match history.start().find_builtin(VOLUME, "", text_of(&spec["volumeName"])) {
            Some((key, _)) if history.likeness(key, step).is_some_and(|volume| retains(&volume.body["spec"])) => {
                "Its volume is retained, but a new claim does not get that data back by itself.".into()
            }
            Some(_) => "Its volume and the data on it go with it.".into(),
            None => "The data on its volume goes with it, unless that volume's reclaim policy is Retain.".into(),
        }
    } else if identity.kind.is(VOLUME) && retains(spec) {
        "Its storage is retained, but the cluster no longer knows of it.".into()
    } else if identity.kind.is(VOLUME) {
        "The storage behind it goes with it.".into()
    } else if identity.kind.is(DEFINITION) {
        let is_instance = |key: &Key| store.identity(*key).kind.definition.as_deref() == Some(&identity.name);
        let instances =
            by_kind(store, store.keys().filter(is_instance).filter(|key| history.object(*key, step - 1).is_some()));
        (!instances.is_empty()).then(|| format!("Every instance in every namespace goes with it: {instances}."))?
    } else {
        return None;
    };
    Some(format!("{} is deleted. {consequence}", identity.id))
}
