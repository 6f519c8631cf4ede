//! What a DELETE with each policy would come to, tried on a copy.

use super::lines::Order;
use crate::cluster::simulation::Simulation;
use crate::cluster::store::{Key, Store};
use crate::report::Problem;
use crate::server::verbs::delete::Policy;
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub struct Forecast {
    pub command: String,
    pub refusal: Option<Problem>,
    pub removed: Vec<Key>,
    pub left: Vec<Key>,
    /// Terminating, until someone outside the control plane acts.
    pub hanging: Vec<Key>,
}

/// In the order of [`Policy::ALL`].
pub fn forecasts(simulation: &Simulation, key: Key) -> [Forecast; 3] {
    let mut baseline = simulation.clone();
    baseline.settle();
    let within_reach = BTreeSet::from_iter(reach(&simulation.store, key));
    Policy::ALL.map(|policy| {
        let mut trial = simulation.clone();
        let command = Order::delete(Some(policy)).line(&trial.store, &[key]);
        let refusal = trial.run(&command).error;
        trial.settle();
        let mut forecast = Forecast { command, refusal, removed: Vec::new(), left: Vec::new(), hanging: Vec::new() };
        let state = |store: &Store, key| store.get(key).map(|object| object.is_terminating());
        for (key, _) in simulation.store.objects() {
            match state(&trial.store, key) {
                after if !within_reach.contains(&key) && after == state(&baseline.store, key) => {}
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
