//! The ReplicaSet controller: it creates and deletes Pods until their number is right.

use super::index::{Member, State, count};
use super::workload::{BURST, Workload, unless_zero};
use crate::controllers::action::{Action, Motive};
use crate::value::Value;
use serde_json::json;

pub fn plan(set: &Workload) -> Vec<Action> {
    let (has, wants) = (count(set.pods(), Member::is_active), set.number("replicas", 1));
    if has < wants {
        let names = set.pod_names(format!("{}-", set.identity().name)).take(BURST);
        let create = |(has, name): (i64, String)| {
            set.create(set.pod(&set.spec["template"], &name), Motive::TooFew { has, wants })
        };
        return (has..wants).zip(names).map(create).collect();
    }
    let delete =
        |(surplus, pod): (i64, &Member)| set.delete(pod.key, Motive::TooMany { has: wants + surplus + 1, wants });
    (0..has - wants).rev().zip(least_useful_first(set.pods())).map(delete).collect()
}

/// The active Pods: those that are not ready, then by deletion cost, then the newest.
pub fn least_useful_first(pods: &[Member]) -> impl Iterator<Item = &Member> {
    let in_state = |state| pods.iter().filter(move |pod| pod.state == state);
    in_state(State::Unready).chain(in_state(State::Ready))
}

pub fn status(set: &Workload) -> Value {
    let (active, ready) = (count(set.pods(), Member::is_active), unless_zero(count(set.pods(), Member::is_ready)));
    json!({
        "availableReplicas": ready, "fullyLabeledReplicas": unless_zero(active),
        "observedGeneration": set.object.lifecycle.generation, "readyReplicas": ready, "replicas": active,
    })
}
