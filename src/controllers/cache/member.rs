//! What a controller needs to know of one of its Pods, small enough to go over thousands at every step.

use crate::apiserver::names::hash_of;
use crate::apiserver::{Identity, Key, Object};
use crate::controllers::template::{JOB_INDEX, JOB_TRACKING, REVISION_HASH};
use crate::server::validation::formats::time;
use crate::value::text_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Unready,
    Ready,
    /// Terminating, and its containers may still run.
    Stopping,
    /// Succeeded or Failed.
    Ended,
    /// Ended and terminating.
    Leaving,
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// The ordinal in a StatefulSet or an indexed Job. Otherwise, a lower one is deleted sooner.
    pub order: i64,
    pub key: Key,
    pub state: State,
    /// The hash of its `controller-revision-hash`.
    pub revision: u64,
    /// A Job has yet to count it.
    pub is_tracked: bool,
}

impl Member {
    pub fn of(key: Key, identity: &Identity, pod: &Object) -> Self {
        let state = match (pod.has_ended(), pod.is_terminating()) {
            (true, true) => State::Leaving,
            (true, false) => State::Ended,
            (false, true) => State::Stopping,
            (false, false) if pod.is_ready() => State::Ready,
            (false, false) => State::Unready,
        };
        Self {
            order: order(identity, pod),
            key,
            state,
            revision: hash_of(text_of(&pod.labels()[REVISION_HASH])),
            is_tracked: pod.lifecycle.has(JOB_TRACKING),
        }
    }

    pub fn is_active(&self) -> bool {
        matches!(self.state, State::Unready | State::Ready)
    }

    pub fn is_ready(&self) -> bool {
        self.state == State::Ready
    }

    pub fn is_stopping(&self) -> bool {
        self.state == State::Stopping
    }

    pub fn is_terminating(&self) -> bool {
        matches!(self.state, State::Stopping | State::Leaving)
    }
}

fn order(identity: &Identity, pod: &Object) -> i64 {
    if let Some(owner) = pod.controller()
        && owner.kind() == "StatefulSet"
    {
        return ordinal(owner.name(), &identity.name).unwrap_or(-1);
    }
    let annotation = |name| text_of(&pod.annotations()[name]).parse::<i32>().ok().map(i64::from);
    if let Some(index) = annotation(JOB_INDEX) {
        return index;
    }
    let cost = annotation("controller.kubernetes.io/pod-deletion-cost").unwrap_or(0);
    let created = time::seconds(text_of(&pod.body["metadata"]["creationTimestamp"])).unwrap_or(0);
    (cost << 31) - created
}

pub fn count(pods: &[Member], test: impl Fn(&Member) -> bool) -> i64 {
    pods.iter().filter(|pod| test(pod)).count() as i64
}

/// The active Pods: those that are not ready, then by deletion cost, then the newest.
pub fn least_useful_first(pods: &[Member]) -> impl Iterator<Item = &Member> {
    let in_state = |state| pods.iter().filter(move |pod| pod.state == state);
    in_state(State::Unready).chain(in_state(State::Ready))
}

/// The 2 of `db-2`.
pub fn ordinal(set: &str, pod: &str) -> Option<i64> {
    pod.strip_prefix(set)?.strip_prefix('-')?.parse::<u32>().ok().map(i64::from)
}
