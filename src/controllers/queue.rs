//! The work that one controller has due.

use super::action::Action;
use crate::apiserver::{Event, Key, Store};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

#[derive(Clone, Debug, Default)]
pub struct Queue {
    due: BTreeSet<Key>,
    reports: BTreeSet<Key>,
    bookkeeping: BTreeSet<Key>,
    alarms: BTreeSet<(i64, Key)>,
    /// The earliest first.
    timers: BTreeSet<(i64, Key)>,
    time_of_timer: BTreeMap<Key, i64>,
    urgent: VecDeque<Action>,
    /// Each object that cannot go on, with the sentence that says why.
    stalls: BTreeMap<Key, String>,
    /// Those that the API server has not been told of yet, each with its subject.
    pub(super) events: Vec<(Key, Event)>,
    /// By the object that it was for.
    pub(super) refused: BTreeMap<Key, RefusedCreation>,
}

#[derive(Clone, Debug)]
pub struct RefusedCreation {
    pub name: String,
    /// The API server's.
    pub message: String,
}

impl Queue {
    pub fn add(&mut self, key: Key) {
        self.due.insert(key);
    }

    pub fn add_all(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.due.extend(keys);
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty()
    }

    /// The object that has been in the store the longest.
    pub fn pop(&mut self) -> Option<Key> {
        self.due.pop_first()
    }

    /// Empties the queue, the oldest object first. `None` if it was empty.
    pub fn take(&mut self) -> Option<Vec<Key>> {
        if self.due.is_empty() {
            return None;
        }
        Some(std::mem::take(&mut self.due).into_iter().collect())
    }

    pub fn take_in_name_order(&mut self, store: &Store) -> Option<Vec<Key>> {
        let mut keys = self.take()?;
        store.sort_by_name(&mut keys);
        Some(keys)
    }

    pub fn add_report(&mut self, key: Key) {
        self.reports.insert(key);
    }

    /// A report that nothing depends on, and that so waits until the cluster has come to rest.
    pub fn add_bookkeeping(&mut self, key: Key) {
        self.bookkeeping.insert(key);
    }

    /// Queues the object once the clock has reached `time`. Unlike a timer, this does not move the clock.
    pub fn set_alarm(&mut self, key: Key, time: i64) {
        self.alarms.insert((time, key));
    }

    /// An object has one timer, which this replaces.
    pub fn set_timer(&mut self, key: Key, time: i64) {
        if let Some(earlier) = self.time_of_timer.insert(key, time) {
            self.timers.remove(&(earlier, key));
        }
        self.timers.insert((time, key));
    }

    /// The action is sent before all that is planned, even in the middle of a round.
    pub fn send_at_once(&mut self, action: Action) {
        self.urgent.push_back(action);
    }

    /// Notes that an object cannot go on. The first reason stays, until a user writes and the object is woken again.
    pub fn stall(&mut self, key: Key, why: String) {
        self.stalls.entry(key).or_insert(why);
    }

    pub fn end_stall(&mut self, key: Key) {
        self.stalls.remove(&key);
    }

    pub(super) fn stalls(&self) -> &BTreeMap<Key, String> {
        &self.stalls
    }

    pub(super) fn take_stalled(&mut self) -> Vec<Key> {
        std::mem::take(&mut self.stalls).into_keys().collect()
    }

    pub(super) fn pop_urgent(&mut self) -> Option<Action> {
        self.urgent.pop_front()
    }

    pub(super) fn pop_report(&mut self) -> Option<Key> {
        self.reports.pop_first()
    }

    pub(super) fn pop_bookkeeping(&mut self) -> Option<Key> {
        self.bookkeeping.pop_first()
    }

    pub(super) fn ring_alarms(&mut self, now: i64) {
        while let Some(&(time, key)) = self.alarms.first().filter(|(time, _)| *time <= now) {
            self.alarms.remove(&(time, key));
            self.add(key);
        }
    }

    pub(super) fn next_timer(&self) -> Option<i64> {
        self.timers.first().map(|(time, _)| *time)
    }

    /// Takes a timer that has run out by `now`.
    pub(super) fn pop_timer(&mut self, now: i64) -> Option<Key> {
        if self.next_timer()? > now {
            return None;
        }
        let (_, key) = self.timers.pop_first()?;
        self.time_of_timer.remove(&key);
        Some(key)
    }
}
