//! What keeps an object in storage, and the walk from there down to the root causes.

use super::guards::{Guard, guard_of};
use crate::apiserver::Reported;
use crate::apiserver::object::Object;
use crate::apiserver::store::{Key, Store, Stranded};
use crate::cluster::Cluster;
use crate::controllers::{CLAIM_PROTECTION, NAMESPACE_FINALIZER, VOLUME_PROTECTION, users_of_claim};
use crate::schema::kinds::{API_SERVICE, CLAIM, DEFINITION, NAMESPACE, POD, VOLUME};
use crate::server::verbs::delete::{CRD_CLEANUP, DeleteStrategy, FOREGROUND, ORPHAN, namespace_finalizers};
use crate::value::text_of;

#[derive(Clone, Debug, PartialEq)]
pub enum Hold {
    /// `foregroundDeletion`, until these are gone.
    Dependents(Vec<Key>),
    /// A Namespace, until these are gone.
    Pods(Vec<Key>),
    Contents(Vec<Key>),
    /// A Namespace, until these APIServices are available or gone.
    Apis(Vec<Key>),
    Instances(Vec<Key>),
    /// A claim, until these Pods are gone.
    Users(Vec<Key>),
    /// A controller of the cluster is about to take this finalizer off.
    Due(&'static str),
    /// A finalizer whose controller is outside the cluster.
    Finalizer(String),
    /// The same in a Namespace's `spec.finalizers`.
    NamespaceFinalizer(String),
    /// A Pod, until its kubelet has stopped the containers.
    GracePeriod,
    /// The same, with no kubelet to do it.
    NodeDown,
    Bound,
    /// A Namespace's conditions name a cause that is not in the paste.
    Unpasted(Reported),
    /// An APIService whose API does not answer.
    Unavailable,
    Stranded(Stranded),
    Webhook(Guard),
    /// Terminating with nothing left on it, and nobody due to write it.
    Forgotten,
    /// It is not being deleted, and something waits for that.
    Live,
}

impl Hold {
    pub fn waits_for(&self) -> &[Key] {
        match self {
            Self::Dependents(keys)
            | Self::Pods(keys)
            | Self::Contents(keys)
            | Self::Apis(keys)
            | Self::Instances(keys)
            | Self::Users(keys) => keys,
            _ => &[],
        }
    }
}

/// One object on the way from a stuck one to the root causes.
#[derive(Clone, Debug)]
pub struct Link {
    pub key: Key,
    /// The first object found waiting for this one.
    pub waiter: Option<Key>,
    pub holds: Vec<Hold>,
    /// Objects above it in the chain that it waits for in turn: a deadlock.
    pub loops_to: Vec<Key>,
}

/// Depth first, and each object once.
pub fn chain(cluster: &Cluster, start: Key) -> Vec<Link> {
    let count = cluster.store().keys().len();
    let mut seen = vec![false; count];
    let mut on_trail = vec![false; count];
    let mut links = Vec::new();
    let mut trail: Vec<Key> = Vec::new();
    let mut pending = vec![(start, 0)];
    while let Some((key, depth)) = pending.pop() {
        if seen[key.index()] {
            continue;
        }
        seen[key.index()] = true;
        for left in trail.drain(depth..) {
            on_trail[left.index()] = false;
        }
        let waiter = trail.last().copied();
        trail.push(key);
        on_trail[key.index()] = true;
        let holds = holds(cluster, key);
        let awaited = || holds.iter().flat_map(Hold::waits_for).copied();
        pending.extend(awaited().rev().map(|next| (next, depth + 1)));
        let loops_to = awaited().filter(|next| on_trail[next.index()]).collect();
        links.push(Link { key, waiter, holds, loops_to });
    }
    links
}

pub fn holds(cluster: &Cluster, key: Key) -> Vec<Hold> {
    let store = cluster.store();
    let Some(object) = store.get(key) else { return Vec::new() };
    let mut holds = Vec::from_iter(store.stranded(key).map(Hold::Stranded));
    holds.extend(guard_of(cluster, key).map(Hold::Webhook));
    if !object.is_terminating() {
        let is_dead = store.identity(key).kind.is(API_SERVICE) && store.dead_apis().any(|dead| dead == key);
        holds.push(if is_dead { Hold::Unavailable } else { Hold::Live });
        return holds;
    }
    holds.extend(object.lifecycle.finalizers.iter().map(|name| finalizer_hold(store, key, object, name)));
    if object.lifecycle.in_grace_period() {
        holds.push(if cluster.is_on_down_node(key) { Hold::NodeDown } else { Hold::GracePeriod });
    }
    if store.identity(key).kind.is(NAMESPACE) {
        for name in namespace_finalizers(&object.body) {
            match text_of(name) {
                NAMESPACE_FINALIZER => holds.extend(namespace_holds(cluster, key)),
                other => holds.push(Hold::NamespaceFinalizer(other.into())),
            }
        }
    }
    if holds.is_empty() {
        holds.push(Hold::Forgotten);
    }
    holds
}

fn finalizer_hold(store: &Store, key: Key, object: &Object, name: &str) -> Hold {
    let kind = &store.identity(key).kind;
    let is_tracked = store.identity(key).strategy != DeleteStrategy::Event;
    match name {
        FOREGROUND if is_tracked => {
            let blockers = store.dependents(object).filter(|(_, dependent)| dependent.blocks(object));
            waiting(store, Hold::Dependents, blockers.map(|(key, _)| key).collect(), FOREGROUND)
        }
        ORPHAN if is_tracked => Hold::Due(ORPHAN),
        CLAIM_PROTECTION if kind.is(CLAIM) => {
            waiting(store, Hold::Users, users_of_claim(store, key).collect(), CLAIM_PROTECTION)
        }
        VOLUME_PROTECTION if kind.is(VOLUME) && object.phase() == "Bound" => Hold::Bound,
        VOLUME_PROTECTION if kind.is(VOLUME) => Hold::Due(VOLUME_PROTECTION),
        CRD_CLEANUP if kind.is(DEFINITION) => {
            waiting(store, Hold::Instances, store.contents(key).map(|(key, _)| key).collect(), CRD_CLEANUP)
        }
        _ => Hold::Finalizer(name.into()),
    }
}

fn namespace_holds(cluster: &Cluster, key: Key) -> Vec<Hold> {
    let store = cluster.store();
    let contents = store.contents(key).map(|(content, _)| content);
    let (pods, others): (Vec<_>, Vec<_>) = contents.partition(|content| store.identity(*content).kind.is(POD));
    let mut holds = Vec::new();
    if !pods.is_empty() {
        holds.push(waiting(store, Hold::Pods, pods, NAMESPACE_FINALIZER));
    } else if !others.is_empty() {
        holds.push(waiting(store, Hold::Contents, others, NAMESPACE_FINALIZER));
    }
    let dead_apis: Vec<_> = store.dead_apis().collect();
    if !dead_apis.is_empty() {
        holds.push(waiting(store, Hold::Apis, dead_apis, NAMESPACE_FINALIZER));
    }
    if let Some(reported) = cluster.unpasted(key) {
        holds.push(Hold::Unpasted(reported.clone()));
    }
    if holds.is_empty() {
        holds.push(Hold::Due(NAMESPACE_FINALIZER));
    }
    holds
}

fn waiting(store: &Store, hold: fn(Vec<Key>) -> Hold, mut keys: Vec<Key>, finalizer: &'static str) -> Hold {
    store.sort_by_name(&mut keys);
    if keys.is_empty() { Hold::Due(finalizer) } else { hold(keys) }
}
