//! What a DELETE with each policy would come to, tried on a copy.

use super::lines::Order;
use super::simulation::Simulation;
use super::store::{Key, Store};
use crate::server::delete::Policy;
use crate::value::Problem;

#[derive(Clone, Debug)]
pub struct Forecast {
    pub policy: Policy,
    pub command: String,
    pub refusal: Option<Problem>,
    pub removed: Vec<Key>,
    pub left: Vec<Key>,
    /// Terminating, until someone outside the control plane acts.
    pub hanging: Vec<Key>,
}

pub fn forecasts(simulation: &Simulation, key: Key) -> [Forecast; 3] {
    let mut baseline = simulation.clone();
    baseline.settle();
    let within_reach = reach(&simulation.store, key);
    Policy::ALL.map(|policy| {
        let mut trial = simulation.clone();
        let command = Order::delete(Some(policy)).line(&trial.store, &[key]);
        let refusal = trial.run(&command).error;
        trial.settle();
        let mut forecast =
            Forecast { policy, command, refusal, removed: Vec::new(), left: Vec::new(), hanging: Vec::new() };
        let state = |store: &Store, key| store.get(key).map(|object| object.is_terminating());
        for (key, _) in simulation.store.objects() {
            match state(&trial.store, key) {
                after if !within_reach[key.index()] && after == state(&baseline.store, key) => {}
                None => forecast.removed.push(key),
                Some(true) => forecast.hanging.push(key),
                Some(false) => forecast.left.push(key),
            }
        }
        forecast
    })
}

/// For each key, whether it is `start`, or below it by ownership or containment.
fn reach(store: &Store, start: Key) -> Vec<bool> {
    let mut reached = vec![false; store.keys().len()];
    let mut pending = vec![start];
    while let Some(key) = pending.pop() {
        if let Some(object) = store.get(key).filter(|_| !std::mem::replace(&mut reached[key.index()], true)) {
            pending.extend(store.dependents(object).chain(store.contents(key)).map(|(below, _)| below));
        }
    }
    reached
}
