//! What a DELETE with each policy would come to, tried on a copy.

use super::lines::Operation;
use super::rest::come_to_rest;
use crate::cluster::Cluster;
use crate::cluster::store::{Key, Store};
use crate::kubectl::{self, Input};
use crate::report::Problem;
use crate::server::verbs::delete::Policy;
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Debug)]
pub struct Forecast {
    pub command: String,
    pub refusal: Option<Problem>,
    pub removed: Vec<Key>,
    /// Removed, and made again by a controller, perhaps under another name.
    pub replaced: Vec<Key>,
    pub left: Vec<Key>,
    /// Terminating, until someone outside the control plane acts.
    pub hanging: Vec<Key>,
}

/// In the order of [`Policy::ALL`].
pub fn forecasts(cluster: &Cluster, key: Key) -> [Forecast; 3] {
    let mut baseline = cluster.clone();
    come_to_rest(&mut baseline);
    let within_reach = BTreeSet::from_iter(reach(cluster.store(), key));
    Policy::ALL.map(|policy| {
        let mut trial = cluster.clone();
        let command = Operation::delete(Some(policy)).line(trial.store(), &[key]);
        let refusal = kubectl::run(&mut trial, &command, Input::default()).error.map(|error| error.problem);
        come_to_rest(&mut trial);
        let mut forecast = Forecast {
            command,
            refusal,
            removed: Vec::new(),
            replaced: Vec::new(),
            left: Vec::new(),
            hanging: Vec::new(),
        };
        // The owners that gain a dependent by this deletion.
        let (after, otherwise) = (trial.store(), baseline.store());
        let made = after.objects().filter(|(_, object)| otherwise.find_uid(&object.uid).is_none());
        let makers: HashSet<_> = made.flat_map(|(_, object)| object.owners.iter().map(|owner| &owner.uid)).collect();
        for (key, object) in cluster.store().objects() {
            let state = |store: &Store| store.find_uid(&object.uid).map(|(_, object)| object.is_terminating());
            match state(after) {
                now if !within_reach.contains(&key) && now == state(otherwise) => {}
                None if object.owners.iter().any(|owner| makers.contains(&owner.uid)) => forecast.replaced.push(key),
                None => forecast.removed.push(key),
                Some(true) => forecast.hanging.push(key),
                Some(false) => forecast.left.push(key),
            }
        }
        forecast
    })
}

/// `start`, and what is below it by ownership or containment, the nearest first.
pub fn reach(store: &Store, start: Key) -> Vec<Key> {
    let (mut reached, mut seen) = (vec![start], BTreeSet::from([start]));
    let mut next = 0;
    while let Some(&key) = reached.get(next) {
        let below = store.get(key).into_iter().flat_map(|object| store.dependents(object)).chain(store.contents(key));
        reached.extend(below.map(|(other, _)| other).filter(|other| seen.insert(*other)));
        next += 1;
    }
    reached
}
