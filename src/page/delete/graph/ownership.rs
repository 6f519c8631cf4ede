//! Every owner reference of a whole history, as one graph with a spanning forest.

use crate::apiserver::references::{Absence, Owner, follow};
use crate::apiserver::{Key, Reference};
use crate::scenario::{History, StepKind, Version};
use crate::schema::kinds::NAMESPACE;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub enum Party {
    Stored(Key),
    /// An owner that is referred to, and never was in the cluster.
    Missing(Reference),
}

pub struct Vertex {
    pub party: Party,
    pub ties: Vec<Tie>,
    /// The dependents that are drawn beside it. One with several owners goes beside the deepest.
    pub children: Vec<usize>,
}

/// A reference that its object has at some step.
#[derive(Clone)]
pub struct Tie {
    pub owner: usize,
    pub uid: Arc<str>,
    /// The collector does not find the owner through it.
    pub is_broken: bool,
}

/// The first vertices are the store's keys, in order.
pub struct Ownership {
    pub vertices: Vec<Vertex>,
    /// Those that are joined by a shared dependent stand together.
    pub roots: Vec<usize>,
}

impl Ownership {
    pub fn of(history: &History) -> Self {
        let mut vertices = vertices(history);
        let parents = parents(&vertices);
        let families = families(&vertices);
        let mut is_owner = vec![false; vertices.len()];
        for tie in vertices.iter().flat_map(|vertex| &vertex.ties) {
            is_owner[tie.owner] = true;
        }
        let mut roots_by_family = vec![Vec::new(); vertices.len()];
        for (index, parent) in parents.into_iter().enumerate() {
            match (parent, &vertices[index].party) {
                (Some(parent), _) => vertices[parent].children.push(index),
                (None, Party::Stored(key))
                    if !is_owner[index] && (is_scenery(history, *key) || only_keeps_books(history, *key)) => {}
                (None, _) => roots_by_family[families[index]].push(index),
            }
        }
        Self { vertices, roots: roots_by_family.concat() }
    }
}

/// Of what the paste only implies, the Namespaces that hold it and the APIs that are down are worth a click. The rest shows once it is touched.
fn is_scenery(history: &History, key: Key) -> bool {
    let is_untouched = history.all_versions(key).len() < 2;
    let is_implied = history.start().get(key).is_some_and(|object| object.is_implicit());
    let identity = history.end().identity(key);
    let is_home = || {
        identity.kind.is(NAMESPACE)
            && identity.name != "default"
            && history.start().contents(key).any(|(_, object)| !object.is_built_in())
    };
    let is_dead_api = || history.start().dead_apis().any(|dead| dead == key);
    is_implied && is_untouched && !is_home() && !is_dead_api()
}

/// Endpoints, slices and Events show only if a finalizer holds them, or a command writes to them.
fn only_keeps_books(history: &History, key: Key) -> bool {
    let is_plain = |version: &Version| {
        let is_by_command = match history.kind_of(version.since) {
            StepKind::Command(command) => command.execution.own_writes().any(|write| write.key == key),
            _ => false,
        };
        !is_by_command && version.object.as_ref().is_none_or(|object| object.lifecycle.finalizers.is_empty())
    };
    history.end().identity(key).is_bookkeeping() && history.all_versions(key).iter().all(is_plain)
}

fn vertices(history: &History) -> Vec<Vertex> {
    let store = history.end();
    let vertex = |party| Vertex { party, ties: Vec::new(), children: Vec::new() };
    let mut vertices: Vec<_> = store.keys().map(|key| vertex(Party::Stored(key))).collect();
    let mut missing = HashMap::new();
    for key in store.keys().filter(|key| !only_keeps_books(history, *key)) {
        let mut seen = HashSet::new();
        let versions = history.all_versions(key).iter().filter_map(|version| version.object.as_ref());
        let references = versions.flat_map(|object| object.owners.iter());
        for reference in references.filter(|reference| seen.insert(&*reference.uid)) {
            let was_pasted = key.index() < history.start().keys().len();
            let found = follow(if was_pasted { history.start() } else { store }, key, reference);
            let namesake = if let Owner::Absent(Absence::StaleUid(other)) = found { Some(other) } else { None };
            let owner = store.place_of_uid(&reference.uid).or(namesake).map(Key::index).unwrap_or_else(|| {
                *missing.entry(reference.uid.to_string()).or_insert_with(|| {
                    vertices.push(vertex(Party::Missing(reference.clone())));
                    vertices.len() - 1
                })
            });
            let is_broken = !matches!(found, Owner::Present(_) | Owner::Waiting(_) | Owner::Absent(Absence::Gone));
            vertices[key.index()].ties.push(Tie { owner, uid: reference.uid.clone(), is_broken });
        }
    }
    vertices
}

/// Each vertex's deepest owner, by a depth-first walk that leaves out the reference that closes a cycle.
fn parents(vertices: &[Vertex]) -> Vec<Option<usize>> {
    let mut entered = vec![false; vertices.len()];
    let mut depths = vec![None; vertices.len()];
    let mut parents = vec![None; vertices.len()];
    // From the last, so that the first of a cycle ends up as its root.
    for start in (0..vertices.len()).rev() {
        let mut trail = Vec::from_iter((!std::mem::replace(&mut entered[start], true)).then_some((start, 0)));
        while let Some((index, next)) = trail.pop() {
            let ties = &vertices[index].ties;
            if let Some(tie) = ties.get(next) {
                trail.push((index, next + 1));
                trail.extend((!std::mem::replace(&mut entered[tie.owner], true)).then_some((tie.owner, 0)));
                continue;
            }
            let placed = ties.iter().rev().filter_map(|tie| Some((depths[tie.owner]?, tie.owner)));
            let deepest = placed.max_by_key(|(depth, _): &(usize, usize)| *depth);
            depths[index] = Some(deepest.map_or(0, |(depth, _)| depth + 1));
            parents[index] = deepest.map(|(_, owner)| owner);
        }
    }
    parents
}

/// For each vertex, the lowest one that it is connected to.
fn families(vertices: &[Vertex]) -> Vec<usize> {
    fn head(heads: &mut [usize], mut index: usize) -> usize {
        while heads[index] != index {
            heads[index] = heads[heads[index]];
            index = heads[index];
        }
        index
    }
    let mut heads: Vec<_> = (0..vertices.len()).collect();
    for (index, vertex) in vertices.iter().enumerate() {
        for tie in &vertex.ties {
            let a = head(&mut heads, index);
            let b = head(&mut heads, tie.owner);
            heads[a.max(b)] = a.min(b);
        }
    }
    (0..vertices.len()).map(|index| head(&mut heads, index)).collect()
}
