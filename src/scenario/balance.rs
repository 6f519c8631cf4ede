//! What all the commands of a history come to.

use super::consequences::{data_loss, substance};
use super::history::History;
use super::words::labels;
use crate::cluster::{Key, Object};
use crate::explain::narration::describe_halt;
use crate::report::{count, listing};
use crate::schema::kinds::POD;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A cycle of owners has no top.
const MOST_OWNERS_ABOVE: usize = 8;

/// The cluster at the end, against the cluster before the first command. Each object is in one list at most.
#[derive(Default)]
pub struct Balance {
    pub created: Vec<Key>,
    pub changed: Vec<Key>,
    pub removed: Vec<Key>,
    pub replaced: Vec<Replaced>,
    /// Terminating, and about to go.
    pub stopping: Vec<Key>,
    /// Terminating for good.
    pub stuck: Vec<Key>,
    /// New Pods that never become ready. They are among the created or the replacing ones too.
    pub not_ready: Vec<Key>,
    pub data_loss: Vec<String>,
}

/// The Pods of one workload that went, and those that came instead.
pub struct Replaced {
    pub owner: Key,
    pub old: Vec<Key>,
    pub new: Vec<Key>,
}

impl Balance {
    pub fn of(history: &History) -> Self {
        let (store, last) = (history.end(), history.last_step());
        let first = *history.span(0).end();
        let commanded: BTreeSet<_> =
            history.turns(last).iter().flat_map(|turn| history.writes(turn.step)).map(|it| it.key).collect();
        let mut outcome =
            Self { stuck: history.stuck(last), data_loss: data_loss(history, 0..=last), ..Self::default() };
        for key in store.keys() {
            match (history.object(key, first), store.get(key)) {
                (_, Some(_)) if outcome.stuck.binary_search(&key).is_ok() => {}
                (_, Some(after)) if after.is_terminating() => outcome.stopping.push(key),
                (Some(before), Some(after)) if before.uid == after.uid => {
                    outcome.changed.extend(differs(before, after, commanded.contains(&key)).then_some(key));
                }
                (before, after) => {
                    outcome.removed.extend(before.map(|_| key));
                    outcome.created.extend(after.map(|_| key));
                }
            }
        }
        let is_unready = |key: &Key| {
            let pod = store.get(*key).filter(|_| store.identity(*key).kind.is(POD));
            pod.is_some_and(|pod| !pod.is_ready() && pod.phase() != "Succeeded")
        };
        if history.last_cluster().runs_workloads() {
            outcome.not_ready = outcome.created.iter().copied().filter(is_unready).collect();
        }
        outcome.pair_pods(history, first);
        outcome
    }

    /// Moves the Pods of each workload that both lost and gained some out of `removed` and `created`.
    fn pair_pods(&mut self, history: &History, first: usize) {
        let by_workload = |keys: &[Key], step| {
            let pods = keys.iter().filter(|key| history.end().identity(**key).kind.is(POD));
            pods.filter_map(|key| Some((workload_of(history, *key, step)?, *key))).collect::<BTreeSet<_>>()
        };
        let (old, new) = (by_workload(&self.removed, first), by_workload(&self.created, usize::MAX));
        let of = |pods: &BTreeSet<(Key, Key)>, owner, least| {
            pods.range((owner, least)..)
                .take_while(|(other, _)| *other == owner)
                .map(|(_, pod)| *pod)
                .collect::<Vec<_>>()
        };
        let Some(least) = history.end().keys().next() else { return };
        for owner in old.iter().map(|(owner, _)| *owner).collect::<BTreeSet<_>>() {
            let (old, new) = (of(&old, owner, least), of(&new, owner, least));
            if !new.is_empty() {
                self.removed.retain(|key| old.binary_search(key).is_err());
                self.created.retain(|key| new.binary_search(key).is_err());
                self.replaced.push(Replaced { owner, old, new });
            }
        }
    }

    /// What has not come to a good end, in sentences.
    pub fn troubles(&self, history: &History) -> Vec<String> {
        let store = history.end();
        let sentence = |keys: &[Key], one: &str, many: &str| {
            let names = labels(store, keys);
            (!keys.is_empty()).then(|| format!("{names} {}.", if keys.len() == 1 { one } else { many }))
        };
        let troubles = [
            sentence(&self.stuck, "stays Terminating", "stay Terminating"),
            sentence(&self.not_ready, "never becomes ready", "never become ready"),
            history.last_cluster().halt().map(|halt| describe_halt(store, halt)),
        ];
        troubles.into_iter().flatten().collect()
    }
}

impl Replaced {
    pub fn describe(&self, history: &History) -> String {
        let store = history.end();
        let names = listing(&self.old.iter().map(|key| store.identity(*key).name.clone()).collect::<Vec<_>>());
        let (old, new) = (count(self.old.len(), "Pod"), count(self.new.len(), "new Pod"));
        format!("{} lost {old} ({names}) and got {new}.", store.label(self.owner))
    }
}

/// A status that only controllers have kept up to date is no change.
fn differs(before: &Arc<Object>, after: &Arc<Object>, is_commanded: bool) -> bool {
    let compared = |object| {
        let mut value = substance(object);
        if let Some(fields) = value.as_object_mut().filter(|_| !is_commanded) {
            fields.shift_remove("status");
        }
        value
    };
    !Arc::ptr_eq(before, after) && compared(before) != compared(after)
}

/// The topmost owner of a Pod.
fn workload_of(history: &History, pod: Key, step: usize) -> Option<Key> {
    let owner = |key: &Key| history.end().place_of_uid(&history.likeness(*key, step)?.owners.first()?.uid);
    std::iter::successors(owner(&pod), owner).take(MOST_OWNERS_ABOVE).last()
}
