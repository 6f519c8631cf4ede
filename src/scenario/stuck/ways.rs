//! The ways out. Each is played on a copy of the simulation, and offered only if the object is gone afterwards.

use super::holds::{Hold, Link, chain};
use super::remedies::{Instruction, Remedy, Risk, remedies};
use crate::cluster::simulation::Simulation;
use crate::cluster::store::{Key, Store};
use crate::explain::narration::listing;
use crate::scenario::lines::Order;
use crate::schema::kinds::NAMESPACE;
use std::collections::{BTreeMap, BTreeSet};

const NAMES_PER_COMMAND: usize = 200;

#[derive(Clone, Debug)]
pub struct Way {
    pub title: String,
    /// To be run in order, settling after each.
    pub commands: Vec<String>,
    pub skipped: Vec<String>,
    /// What the object waited for, and is still stored afterwards.
    pub leaves: Vec<Key>,
    /// Objects that were live and are gone afterwards.
    pub takes: Vec<Key>,
    pub risk: Risk,
}

/// The way that works on the root causes and nothing else.
pub fn root_cause_way(simulation: &Simulation, key: Key) -> Option<Way> {
    let attempt = Attempt::start(simulation, key);
    let title = match attempt.links.first().map(|link| &link.holds[..]).unwrap_or_default() {
        [] => "Wait: the controllers remove it by themselves",
        [Hold::Dependents(_), ..] => "Get rid of the dependents that block it",
        [Hold::Users(_), ..] => "Get rid of the Pods that use it",
        [Hold::Pods(_) | Hold::Contents(_) | Hold::Instances(_), ..] => "Get rid of what is left in it",
        [Hold::GracePeriod] => "Force the deletion",
        [Hold::Stranded(_), ..] => "Bring back what was removed by force, then finish",
        [Hold::Forgotten] => "Delete it again",
        [Hold::Outside(_) | Hold::NamespaceFinalizer(_), ..] => "Empty `spec.finalizers` through `/finalize`",
        _ => "Take its finalizers off by hand",
    };
    attempt.finish(title, Vec::new())
}

/// The ways that cut the wait short instead.
pub fn shortcuts(simulation: &Simulation, key: Key) -> Vec<Way> {
    let attempt = Attempt::start(simulation, key);
    let holds = attempt.links.first().map(|link| &link.holds[..]).unwrap_or_default();
    let mut openings = Vec::new();
    for hold in holds {
        let for_each_awaited = |remedy: Remedy| hold.waits_for().iter().map(|other| (*other, remedy.clone())).collect();
        match hold {
            Hold::Dependents(_) => openings.extend([
                ("Set `blockOwnerDeletion: false` on the dependents", for_each_awaited(Remedy::Unblock(key))),
                ("Delete it again, with Background", vec![(key, Remedy::DeleteAgain)]),
                ("Remove the dependents' references to it", for_each_awaited(Remedy::Disown(key))),
            ]),
            Hold::Pods(_) | Hold::Contents(_) if simulation.store.identity(key).kind.is(NAMESPACE) => {
                openings.push(("Empty `spec.finalizers` through `/finalize`", vec![(key, Remedy::Finalize)]));
            }
            Hold::Users(_) | Hold::Instances(_) => {
                openings.push(("Take its finalizers off by hand", vec![(key, Remedy::DropAllFinalizers)]));
            }
            _ => {}
        }
    }
    openings.into_iter().filter_map(|(title, opening)| attempt.clone().finish(title, opening)).collect()
}

#[derive(Clone)]
struct Attempt {
    simulation: Simulation,
    key: Key,
    /// The store and the chain once the controllers have done what was due. No links if that removed the object.
    before: Store,
    links: Vec<Link>,
    way: Way,
}

impl Attempt {
    fn start(original: &Simulation, key: Key) -> Self {
        let mut simulation = original.clone();
        // A look at the object gives the controllers their turn before anything is changed.
        let look = (simulation.settle() > 0).then(|| look_at(&original.store, key));
        let links = if simulation.store.get(key).is_some() { chain(&simulation, key) } else { Vec::new() };
        let commands = Vec::from_iter(look);
        let way = Way {
            title: String::new(),
            commands,
            skipped: Vec::new(),
            leaves: Vec::new(),
            takes: Vec::new(),
            risk: Risk::None,
        };
        Self { before: simulation.store.clone(), simulation, key, links, way }
    }

    fn is_done(&self) -> bool {
        self.simulation.store.get(self.key).is_none()
    }

    /// After the opening moves, works on the root causes until the object is gone.
    fn finish(mut self, title: &str, opening: Vec<(Key, Remedy)>) -> Option<Way> {
        if !opening.is_empty() && !self.apply(opening) {
            return None;
        }
        while !self.is_done() {
            let links = chain(&self.simulation, self.key);
            let moves = links.iter().flat_map(|link| remedies(&self.simulation.store, link)).collect();
            let last_resort = vec![(self.key, Remedy::DropAllFinalizers), (self.key, Remedy::Finalize)];
            if !self.apply(moves) && !self.apply(last_resort) {
                return None;
            }
        }
        let (before, after) = (&self.before, &self.simulation.store);
        let awaited = self.links.iter().map(|link| link.key).chain(before.contents(self.key).map(|(key, _)| key));
        let leaves: BTreeSet<_> = awaited.filter(|key| after.get(*key).is_some()).collect();
        let taken = before.objects().filter(|(key, object)| !object.is_terminating() && after.get(*key).is_none());
        let takes = taken.map(|(key, _)| key).collect();
        Some(Way { title: title.into(), leaves: leaves.into_iter().collect(), takes, ..self.way })
    }

    /// Objects that take the same order share a command. Returns whether anything was written.
    fn apply(&mut self, moves: Vec<(Key, Remedy)>) -> bool {
        let mut batches: BTreeMap<_, Vec<Key>> = BTreeMap::new();
        for (key, remedy) in moves {
            let identity = self.simulation.store.identity(key);
            let Some(instruction) = remedy.instruction(&self.simulation.store, key) else { continue };
            let batch = batches
                .entry((remedy, instruction, identity.kind.qualified.clone(), identity.namespace.clone()))
                .or_default();
            if batch.last() != Some(&key) {
                batch.push(key);
            }
        }
        let mut wrote = false;
        for ((remedy, instruction, ..), keys) in batches {
            for keys in keys.chunks(NAMES_PER_COMMAND) {
                wrote |= !self.is_done() && self.run(&remedy, &instruction, keys);
            }
        }
        wrote
    }

    fn run(&mut self, remedy: &Remedy, instruction: &Instruction, keys: &[Key]) -> bool {
        let store = &self.simulation.store;
        // An earlier command may have moved a list's entries. Those objects wait for the next pass.
        let keys: Vec<_> =
            keys.iter().copied().filter(|key| remedy.instruction(store, *key).as_ref() == Some(instruction)).collect();
        let Some((first, sample)) = keys.first().and_then(|key| Some((*key, store.get(*key)?))) else { return false };
        let line = match instruction {
            Instruction::Order(order) => order.line(store, &keys),
            Instruction::Line(line) => line.clone(),
        };
        let skipped = remedy.skips(store, &listing(keys.iter().map(|key| store.label(*key))), sample);
        let risk = remedy.risk(store, first);
        if !self.simulation.run(&line).wrote() {
            return false;
        }
        self.simulation.settle();
        self.way.commands.push(line);
        self.way.skipped.extend(skipped);
        self.way.risk = self.way.risk.max(risk);
        true
    }
}

fn look_at(store: &Store, key: Key) -> String {
    let reachable = store.serves(&store.identity(key).kind);
    if reachable { Order::get().line(store, &[key]) } else { "kubectl get crd".into() }
}
