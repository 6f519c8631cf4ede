//! What a DELETE with each policy would come to, tried on a copy.

use super::data_loss;
use super::lines::Operation;
use crate::apiserver::{Key, Object, Store, Write};
use crate::cluster::Cluster;
use crate::explain::consequences::Aftermath;
use crate::kubectl::{self, Input};
use crate::report::{Advice, Problem};
use crate::server::verbs::delete::Policy;
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    pub command: String,
    pub refusal: Option<Problem>,
    pub removed: Vec<Key>,
    /// Removed, and made again by a controller, perhaps under another name.
    pub replaced: Vec<Key>,
    pub left: Vec<Key>,
    /// Terminating, until someone outside the control plane acts.
    pub hanging: Vec<Key>,
    /// In sentences.
    pub data_loss: Vec<String>,
    /// What breaks among the objects that stay.
    pub breaks: Vec<Advice>,
}

#[derive(PartialEq)]
enum Presence {
    Live,
    Terminating,
    Gone,
}

/// In the order of [`Policy::ALL`].
pub fn forecasts(cluster: &Cluster, key: Key) -> [Forecast; 3] {
    let mut undisturbed = cluster.clone();
    undisturbed.come_to_rest();
    let within_reach = BTreeSet::from_iter(reach(cluster.store(), key));
    Policy::ALL.map(|policy| {
        let command = Operation::delete(Some(policy)).line(cluster.store(), &[key]);
        forecast(cluster, command, undisturbed.store(), &within_reach)
    })
}

/// `undisturbed` is where the cluster comes to rest without the command.
fn forecast(cluster: &Cluster, command: String, undisturbed: &Store, within_reach: &BTreeSet<Key>) -> Forecast {
    let mut trial = cluster.clone();
    let reply = kubectl::run(&mut trial, &command, Input::default());
    let writes: Vec<&Write> = reply.effects.iter().map(|effect| &effect.write).collect();
    let mut losses = data_loss::of_command(trial.store(), &reply);
    let mut aftermath = Aftermath::of(writes);
    trial.come_to_rest_watched(&mut |store, step| {
        losses.extend(data_loss::of_step(store, step));
        aftermath.add(&step.write);
    });
    let refusal = reply.error.map(|error| error.problem);
    let after = trial.store();
    let made = after.objects().filter(|(_, object)| undisturbed.find_uid(&object.uid).is_none());
    let owners_of_made: HashSet<_> =
        made.flat_map(|(_, object)| object.owners.iter().map(|owner| &owner.uid)).collect();

    let mut forecast =
        Forecast { command, refusal, data_loss: losses, breaks: aftermath.advice(&trial), ..Forecast::default() };
    for (key, object) in cluster.store().objects() {
        let presence = presence_in(after, object);
        if !within_reach.contains(&key) && presence == presence_in(undisturbed, object) {
            continue;
        }
        let is_made_again = object.owners.iter().any(|owner| owners_of_made.contains(&owner.uid));
        match presence {
            Presence::Gone if is_made_again => forecast.replaced.push(key),
            Presence::Gone => forecast.removed.push(key),
            Presence::Terminating => forecast.hanging.push(key),
            Presence::Live => forecast.left.push(key),
        }
    }
    forecast
}

fn presence_in(store: &Store, object: &Object) -> Presence {
    match store.find_uid(&object.uid) {
        None => Presence::Gone,
        Some((_, stored)) if stored.is_terminating() => Presence::Terminating,
        Some(_) => Presence::Live,
    }
}

/// `start`, and what is below it by ownership or containment, the nearest first.
pub fn reach(store: &Store, start: Key) -> Vec<Key> {
    let mut reached = vec![start];
    let mut seen = BTreeSet::from([start]);
    let mut next = 0;
    while let Some(&key) = reached.get(next) {
        let dependents = store.get(key).into_iter().flat_map(|object| store.dependents(object));
        for (below, _) in dependents.chain(store.contents(key)) {
            if seen.insert(below) {
                reached.push(below);
            }
        }
        next += 1;
    }
    reached
}
