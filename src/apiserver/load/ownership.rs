//! The owner references of a paste that the garbage collector reads otherwise than their author meant.

use super::warnings::{Topic, Warnings};
use crate::apiserver::object::Reference;
use crate::apiserver::references::{Absence, Owner, describe_absence, describe_obstacle, follow};
use crate::apiserver::store::{Key, Store};

pub fn inspect(store: &Store, warnings: &mut Warnings) {
    for (key, object) in store.objects() {
        for reference in object.owners.iter() {
            inspect_reference(store, key, reference, warnings);
        }
    }
    for Edge { dependent, owner } in back_edges(store) {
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
fn back_edges(store: &Store) -> Vec<Edge> {
    let mut visits = vec![Visit::New; store.keys().len()];
    let mut found = Vec::new();
    for start in store.keys() {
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
