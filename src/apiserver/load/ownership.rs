//! The owner references of a paste or a write that the garbage collector reads otherwise than their author meant.

use super::warnings::{Topic, Warning, Warnings};
use crate::apiserver::object::Reference;
use crate::apiserver::references::{Absence, Obstacle, Owner, describe_absence, describe_obstacle, follow};
use crate::apiserver::store::{Key, Store, Write};

pub fn inspect(store: &Store, warnings: &mut Warnings) {
    for (key, object) in store.objects() {
        for reference in object.owners.iter() {
            inspect_reference(store, key, reference, warnings);
        }
    }
    warn_of_cycles(store, back_edges(store, store.keys().collect()), warnings);
}

/// The same for the references that a write brings in. `store` may be later, and may have lost the object to them.
pub fn inspect_write(store: &Store, write: &Write) -> Vec<Warning> {
    let is_new = |reference: &&Reference| {
        write.before.iter().flat_map(|old| old.owners.iter()).all(|old| old.uid != reference.uid)
    };
    let new: Vec<&Reference> = write.after.iter().flat_map(|object| object.owners.iter()).filter(is_new).collect();
    if new.is_empty() {
        return Vec::new();
    }
    let mut warnings = Warnings::default();
    for reference in new {
        let is_collected = store.get(write.key).is_none_or(|object| object.is_terminating());
        match follow(store, write.key, reference) {
            Owner::Absent(Absence::Gone) if is_collected => warnings.add(Topic::Misplaced, Some(write.key), || {
                let object = write.identity.label();
                let owner = reference.label();
                format!(
                    "{object} names {owner} as its owner, but there is none here, so the collector deletes it at once."
                )
            }),
            Owner::Unresolvable(Obstacle::UnservedKind) if !store.is_complete() => {}
            _ => inspect_reference(store, write.key, reference, &mut warnings),
        }
    }
    let mut cycles = back_edges(store, vec![write.key]);
    cycles.retain(|edge| edge.owner == write.key);
    warn_of_cycles(store, cycles, &mut warnings);
    warnings.finish()
}

fn warn_of_cycles(store: &Store, edges: Vec<Edge>, warnings: &mut Warnings) {
    for Edge { dependent, owner } in edges {
        warnings.add(Topic::Cycle, Some(dependent), || {
            let label = store.label(dependent);
            if dependent == owner {
                format!("{label} owns itself, a cycle. If the reference blocks, a Foreground deletion hangs for good.")
            } else {
                format!(
                    "{label} and {} are in a cycle of owners. The collector never deletes a cycle that nobody touches.",
                    store.label(owner)
                )
            }
        });
    }
}

fn inspect_reference(store: &Store, key: Key, reference: &Reference, warnings: &mut Warnings) {
    let subject = || format!("{} names {} as its owner, but", store.label(key), reference.label());
    match follow(store, key, reference) {
        Owner::Absent(Absence::Gone) | Owner::Present(_) | Owner::Waiting(_) => {}
        Owner::Absent(absence) => {
            let topic = if matches!(absence, Absence::StaleUid(_)) { Topic::StaleUid } else { Topic::Misplaced };
            warnings.add(topic, Some(key), || {
                format!("{} {}. To the collector, that owner is gone.", subject(), describe_absence(store, absence))
            });
        }
        Owner::Unresolvable(obstacle) => warnings.add(Topic::Unresolvable, Some(key), || {
            format!("{} {}. The collector never deletes it.", subject(), describe_obstacle(reference, obstacle))
        }),
    }
}

struct Edge {
    dependent: Key,
    owner: Key,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    Open,
    Done,
}

/// One reference of each cycle, found by a depth-first walk from dependents to owners.
fn back_edges(store: &Store, starts: Vec<Key>) -> Vec<Edge> {
    let mut visits = vec![Visit::New; store.keys().len()];
    let mut found = Vec::new();
    for start in starts {
        if visits[start.index()] != Visit::New {
            continue;
        }
        // Each object on the way, with the index of its next reference.
        let mut trail = vec![(start, 0)];
        while let Some((dependent, next)) = trail.pop() {
            let Some(reference) = store.get(dependent).and_then(|object| object.owners.get(next)) else {
                visits[dependent.index()] = Visit::Done;
                continue;
            };
            visits[dependent.index()] = Visit::Open;
            trail.push((dependent, next + 1));
            let Some(owner) = store.place_of_uid(&reference.uid) else { continue };
            match visits[owner.index()] {
                Visit::New => trail.push((owner, 0)),
                Visit::Open => found.push(Edge { dependent, owner }),
                Visit::Done => {}
            }
        }
    }
    found
}
