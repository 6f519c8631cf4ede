//! Many steps of the controllers, summed up in one sentence for each controller.

use super::object_diff::begins_deletion;
use super::words::by_kind;
use crate::apiserver::{Key, Store};
use crate::controllers::Step;
use std::collections::BTreeSet;

/// In the order in which the controllers first acted.
#[derive(Default)]
pub struct ControllerWork(Vec<Written>);

/// The objects that one controller wrote.
#[derive(Default)]
struct Written {
    controller: &'static str,
    created: BTreeSet<Key>,
    deleted: BTreeSet<Key>,
    /// Those that were Terminating already.
    removed: BTreeSet<Key>,
    updated: BTreeSet<Key>,
    /// Where a real cluster may differ.
    races: BTreeSet<&'static str>,
}

impl ControllerWork {
    pub fn add(&mut self, step: &Step) {
        let written = self.written_by(step.actor.name);
        let write = &step.write;
        let keys = if write.before.is_none() {
            &mut written.created
        } else if begins_deletion(write) {
            &mut written.deleted
        } else if write.after.is_none() {
            &mut written.removed
        } else {
            &mut written.updated
        };
        keys.insert(write.key);
        written.races.extend(step.race);
    }

    fn written_by(&mut self, controller: &'static str) -> &mut Written {
        let index = self.0.iter().position(|written| written.controller == controller).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(Written { controller, ..Written::default() });
        }
        &mut self.0[index]
    }

    pub fn sentences(&self, store: &Store) -> Vec<String> {
        self.0.iter().map(|written| written.sentence(store)).collect()
    }
}

impl Written {
    fn sentence(&self, store: &Store) -> String {
        let lists = [
            ("created", &self.created),
            ("deleted", &self.deleted),
            ("removed", &self.removed),
            ("updated", &self.updated),
        ];
        let mut clauses = Vec::new();
        for (verb, keys) in lists {
            if !keys.is_empty() {
                clauses.push(format!("{verb} {}", by_kind(store, keys.iter().copied())));
            }
        }
        let races: String = self.races.iter().map(|race| format!(" {race}")).collect();
        format!("The {} {}.{races}", self.controller, clauses.join("; "))
    }
}
