//! One way out, played on a copy of the cluster.

use super::holds::{Hold, Link, chain};
use super::remedies::{Instruction, Move, Remedy, Risk, remedies};
use crate::apiserver::{Key, Store};
use crate::cluster::Cluster;
use crate::kubectl::{self, Input};
use crate::scenario::lines::Operation;
use crate::scenario::lines::kubelet_delete;
use crate::scenario::words::labels;
use std::collections::{BTreeMap, BTreeSet};

const NAMES_PER_COMMAND: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Way {
    pub title: String,
    /// For a real cluster. To be run in order, waiting after each.
    pub commands: Vec<String>,
    /// What the trial ran: the commands that write, and lines that stand in for kubelets or for a repair.
    pub tried: Vec<String>,
    pub skipped: Vec<String>,
    /// What to do next, if the commands alone do not remove the object.
    pub next: Option<String>,
    /// What the object waited for, and is still stored once it has gone.
    pub leaves: Vec<Key>,
    /// Objects that were live and are gone afterwards.
    pub takes: Vec<Key>,
    pub risk: Risk,
}

/// How far a trial goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Until a person should look again. Kubelets do their part meanwhile.
    NextLook,
    /// Until the object is gone, with nobody's help.
    End,
}

#[derive(Clone)]
pub struct Trial<'a> {
    /// As it was asked about.
    original: &'a Store,
    pub cluster: Cluster,
    key: Key,
    reach: Reach,
    /// The store and the chain once what was due has happened. No links if that removed the object.
    before: Store,
    pub links: Vec<Link>,
    pub way: Way,
}

/// What the objects that share a command have in common. Commands run in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    remedy: Remedy,
    instruction: Instruction,
    kind: String,
    namespace: String,
}

impl<'a> Trial<'a> {
    pub fn start(original: &'a Cluster, key: Key, reach: Reach) -> Self {
        let mut trial = Self {
            original: original.store(),
            before: original.store().clone(),
            cluster: original.clone(),
            key,
            reach,
            links: Vec::new(),
            way: Way::default(),
        };
        trial.settle();
        // A look at the object gives the others their turn before anything is changed.
        if original.is_busy() || trial.is_done() {
            trial.look();
        }
        if !trial.is_done() {
            trial.links = chain(&trial.cluster, key);
        }
        Self { before: trial.cluster.store().clone(), ..trial }
    }

    /// Begins the way with a command that only reads, unless it has begun.
    pub fn look(&mut self) {
        if self.way.commands.is_empty() {
            self.way.commands.push(look_at(self.original, self.key));
        }
    }

    pub fn is_done(&self) -> bool {
        !self.is_original(self.key)
    }

    /// Whether the object that was there is still stored. A controller may have made another of that name.
    fn is_original(&self, key: Key) -> bool {
        self.cluster.store().get(key).zip(self.original.get(key)).is_some_and(|(now, then)| now.uid == then.uid)
    }

    fn settle(&mut self) {
        match self.reach {
            Reach::NextLook => {
                let stopped = self.cluster.come_to_rest();
                let store = self.cluster.store();
                self.way.tried.extend(stopped.into_iter().map(|pod| kubelet_delete(store.identity(pod))));
            }
            Reach::End => drop(self.cluster.settle()),
        }
    }

    /// Works on the root causes, as far as the trial's reach.
    pub fn pursue(&mut self) {
        while !self.is_done() {
            let links = chain(&self.cluster, self.key);
            let mut moves: Vec<_> = links.iter().flat_map(|link| remedies(self.cluster.store(), link)).collect();
            // Deleting what a controller has just made again would go on for ever.
            moves.retain(|next| self.is_original(next.key));
            moves.retain(|next| self.reach == Reach::End || self.is_timely(next));
            if self.apply(moves) {
                continue;
            }
            let last_resort = vec![Remedy::DropAllFinalizers.on(self.key), Remedy::Finalize.on(self.key)];
            if self.reach == Reach::NextLook || !self.apply(last_resort) {
                return;
            }
        }
    }

    /// A finalizer's controller has had no chance while its object was live, and `/finalize` is a way of its own.
    fn is_timely(&self, next: &Move) -> bool {
        match next.remedy {
            Remedy::Finalize => false,
            Remedy::DropFinalizer(_) => self.original.get(next.key).is_some_and(|object| object.is_terminating()),
            _ => true,
        }
    }

    /// The objects whose finalizers' controllers first get to act in this trial.
    pub fn newly_held(&self) -> Vec<Key> {
        let is_new = |link: &Link| {
            let is_held = link.holds.iter().any(|hold| matches!(hold, Hold::Finalizer(_) | Hold::Bound));
            is_held && !self.original.get(link.key).is_some_and(|object| object.is_terminating())
        };
        chain(&self.cluster, self.key).into_iter().filter(is_new).map(|link| link.key).collect()
    }

    pub fn finish(mut self, title: &str) -> Way {
        let before = &self.before;
        let after = self.cluster.store();
        if self.is_done() {
            let awaited = self.links.iter().filter(|link| link.holds != [Hold::Unavailable]).map(|link| link.key);
            let awaited = awaited.chain(before.contents(self.key).map(|(key, _)| key));
            let leaves: BTreeSet<_> = awaited.filter(|key| *key != self.key && after.get(*key).is_some()).collect();
            self.way.leaves = leaves.into_iter().collect();
        } else {
            let held = labels(after, &self.newly_held());
            self.way.next = Some(if held.is_empty() {
                "Then look again: something else holds it too.".into()
            } else {
                format!(
                    "Then wait, and look again. Only now are the controllers behind the finalizers of {held} asked to \
                     clean up, and they may well do it."
                )
            });
        }
        let taken = before.objects().filter(|(key, object)| !object.is_terminating() && after.get(*key).is_none());
        self.way.takes = taken.map(|(key, _)| key).collect();
        // What controllers made during the trial means nothing to the cluster that was asked about.
        self.way.leaves.retain(|key| self.original.get(*key).is_some());
        self.way.takes.retain(|key| self.original.get(*key).is_some());
        Way { title: title.into(), ..self.way }
    }

    /// Objects that take the same operation share a command. Returns whether anything was written.
    pub fn apply(&mut self, moves: Vec<Move>) -> bool {
        let mut batches: BTreeMap<Batch, Vec<Key>> = BTreeMap::new();
        for Move { key, remedy } in moves {
            let Some(instruction) = remedy.instruction(self.cluster.store(), key) else { continue };
            let identity = self.cluster.store().identity(key);
            let kind = identity.kind.qualified.clone();
            let namespace = identity.namespace.to_string();
            let keys = batches.entry(Batch { remedy, instruction, kind, namespace }).or_default();
            if keys.last() != Some(&key) {
                keys.push(key);
            }
        }
        let mut wrote = false;
        for (batch, keys) in batches {
            for keys in keys.chunks(NAMES_PER_COMMAND) {
                if self.is_done() {
                    return wrote;
                }
                wrote |= self.run(&batch.remedy, &batch.instruction, keys);
            }
        }
        wrote
    }

    fn run(&mut self, remedy: &Remedy, instruction: &Instruction, keys: &[Key]) -> bool {
        let store = self.cluster.store();
        // An earlier command may have moved a list's entries. Those objects wait for the next pass.
        let keys: Vec<_> =
            keys.iter().copied().filter(|key| remedy.instruction(store, *key).as_ref() == Some(instruction)).collect();
        let Some(&first) = keys.first() else { return false };
        let Some(sample) = store.get(first) else { return false };
        let line = match instruction {
            Instruction::Operation(operation) => operation.line(store, &keys),
            Instruction::Line(line) => line.clone(),
        };
        // No command mends an API. What the server then reports is only pretended here.
        let command =
            if *remedy == Remedy::MendApi { Operation::get().line(store, &keys) + " -o yaml" } else { line.clone() };
        let skipped = remedy.skips(store, &labels(store, &keys), sample);
        let risk = remedy.risk(store, first);
        if !kubectl::run(&mut self.cluster, &line, Input::default()).wrote() {
            return false;
        }
        self.way.commands.push(command);
        self.way.tried.push(line);
        self.way.skipped.extend(skipped);
        self.way.risk = self.way.risk.max(risk);
        self.settle();
        true
    }
}

pub fn look_at(store: &Store, key: Key) -> String {
    let reachable = store.serves(&store.identity(key).kind);
    if reachable { Operation::get().line(store, &[key]) } else { "kubectl get crd".into() }
}
