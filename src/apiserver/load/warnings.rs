//! What is worth saying about a paste at once: what was assumed, and the references that bite.

use crate::apiserver::references::{Absence, Owner, describe_absence, describe_obstacle, follow};
use crate::apiserver::store::{Key, Store};

const SHOWN_PER_TOPIC: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub key: Option<Key>,
    pub message: String,
    /// Whether a real cluster would do something unwelcome, as opposed to kubedry having assumed something.
    pub bites: bool,
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    StaleUid,
    Misplaced,
    Unresolvable,
    Cycle,
    UnknownKind,
    MadeUp,
    NotRun,
    Assumed,
    Placed,
    Linked,
    Repeated,
    Refused,
}

#[derive(Default)]
pub struct Warnings {
    /// For each topic, the first few and the number of all.
    topics: [(Vec<Warning>, usize); Topic::Refused as usize + 1],
}

impl Warnings {
    pub fn add(&mut self, topic: Topic, key: Option<Key>, message: impl FnOnce() -> String) {
        let (shown, count) = &mut self.topics[topic as usize];
        *count += 1;
        if shown.len() < SHOWN_PER_TOPIC {
            shown.push(Warning { key, message: message(), bites: topic <= Topic::UnknownKind });
        }
    }

    pub fn finish(self) -> Vec<Warning> {
        let with_count = |(mut shown, count): (Vec<Warning>, usize)| {
            let hidden = count - shown.len();
            if let Some(last) = shown.last_mut().filter(|_| hidden > 0) {
                last.message.push_str(&format!(" There are {hidden} more like this."));
            }
            shown
        };
        self.topics.into_iter().flat_map(with_count).collect()
    }
}

pub fn inspect(store: &Store, warnings: &mut Warnings) {
    for (key, object) in store.objects() {
        for reference in object.owners.iter() {
            let subject = || format!("{} names {} as its owner, but", store.label(key), reference.label());
            match follow(store, key, reference) {
                Owner::Absent(Absence::Gone) | Owner::Present(_) | Owner::Waiting(_) => {}
                Owner::Absent(absence) => {
                    let topic =
                        if matches!(absence, Absence::StaleUid(_)) { Topic::StaleUid } else { Topic::Misplaced };
                    warnings.add(topic, Some(key), || {
                        format!(
                            "{} {}. To the collector, that owner is gone.",
                            subject(),
                            describe_absence(store, absence)
                        )
                    });
                }
                Owner::Unresolvable(obstacle) => warnings.add(Topic::Unresolvable, Some(key), || {
                    format!("{} {}. The collector never deletes it.", subject(), describe_obstacle(reference, obstacle))
                }),
            }
        }
    }
    for (dependent, owner) in back_edges(store) {
        warnings.add(Topic::Cycle, Some(dependent), || match dependent == owner {
            true => format!(
                "{} owns itself, a cycle. If the reference blocks, a Foreground deletion hangs for good.",
                store.label(owner)
            ),
            false => format!(
                "{} and {} are in a cycle of owners. The collector never deletes a cycle that nobody touches.",
                store.label(dependent),
                store.label(owner)
            ),
        });
    }
}

/// One reference of each cycle, found by a depth-first walk from dependents to owners.
fn back_edges(store: &Store) -> Vec<(Key, Key)> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        New,
        Open,
        Done,
    }
    let mut visits = vec![Visit::New; store.keys().len()];
    let mut found = Vec::new();
    for start in store.keys() {
        let mut trail = Vec::from_iter((visits[start.index()] == Visit::New).then_some((start, 0)));
        while let Some((key, next)) = trail.pop() {
            let reference = store.get(key).and_then(|object| object.owners.get(next));
            visits[key.index()] = if reference.is_some() { Visit::Open } else { Visit::Done };
            let Some(reference) = reference else { continue };
            trail.push((key, next + 1));
            match store.place_of_uid(&reference.uid).map(|owner| (owner, visits[owner.index()])) {
                Some((owner, Visit::New)) => trail.push((owner, 0)),
                Some((owner, Visit::Open)) => found.push((key, owner)),
                _ => {}
            }
        }
    }
    found
}
