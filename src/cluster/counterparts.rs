//! Stored commands and tutorials name Pods and ReplicaSets that another cluster made. Where the controllers here have
//! made some of the same family, such a name stands for one of those.

use crate::apiserver::names::LETTERS;
use crate::apiserver::{Identity, Key, Store};
use crate::schema::kinds::{POD, REPLICA_SET};
use std::ops::RangeInclusive;

const SUFFIX_LENGTH: usize = 5;
/// A 32-bit number in decimal, with each digit spelt as a letter.
const HASH_LENGTHS: RangeInclusive<usize> = 6..=10;

#[derive(Clone, Debug)]
pub struct Counterparts {
    /// The keys below this are those of the paste.
    pasted: usize,
    /// Each name that has been asked for, by its id, with the object that it stands for.
    chosen: Vec<(String, Key)>,
}

impl Counterparts {
    /// For a store that holds the paste, and nothing that a controller made.
    pub fn new(store: &Store) -> Self {
        Self { pasted: store.keys().len(), chosen: Vec::new() }
    }

    /// Different names get different objects, as long as there are enough.
    pub fn find(&mut self, store: &Store, wanted: &Identity) -> Option<Key> {
        if store.place(wanted).is_some() {
            return None;
        }
        if let Some((_, key)) = self.chosen.iter().find(|(id, _)| *id == wanted.id) {
            return Some(*key);
        }
        let family = self.family(store, wanted)?;
        let unchosen = family.iter().find(|key| self.chosen.iter().all(|(_, chosen)| chosen != *key));
        let key = *unchosen.or(family.first())?;
        self.chosen.push((wanted.id.clone(), key));
        Some(key)
    }

    /// The objects that a name could stand for, the best first.
    fn family(&self, store: &Store, wanted: &Identity) -> Option<Vec<Key>> {
        if wanted.kind.is(REPLICA_SET) {
            let deployment = deployment_of(&wanted.name)?;
            let mut newest_first = self.made(store, wanted, &|name| deployment_of(name) == Some(deployment));
            newest_first.reverse();
            return Some(newest_first);
        }
        if !wanted.kind.is(POD) {
            return None;
        }
        let prefix = prefix_of(&wanted.name)?;
        let siblings = self.made(store, wanted, &|name| prefix_of(name) == Some(prefix));
        let owner = prefix.trim_end_matches('-');
        if !siblings.is_empty() || store.place_of_builtin(REPLICA_SET, &wanted.namespace, owner).is_some() {
            return Some(siblings);
        }
        // The hash in the name may be another cluster's too.
        let deployment = deployment_of(owner)?;
        let deployment_of_pod = |name: &str| deployment_of(prefix_of(name)?.trim_end_matches('-')).map(String::from);
        Some(self.made(store, wanted, &|name| deployment_of_pod(name).as_deref() == Some(deployment)))
    }

    /// The live objects of the same kind and namespace that controllers have made here, the oldest first.
    fn made(&self, store: &Store, wanted: &Identity, is_related: &dyn Fn(&str) -> bool) -> Vec<Key> {
        let is_made = |key: &Key| {
            let identity = store.identity(*key);
            key.index() >= self.pasted
                && store.get(*key).is_some_and(|object| object.controller().is_some() && !object.is_terminating())
                && identity.namespace == wanted.namespace
                && is_related(&identity.name)
        };
        store.keys_of(&wanted.kind).iter().copied().filter(is_made).collect()
    }
}

/// The `web-` of `web-x7k2p`.
fn prefix_of(pod: &str) -> Option<&str> {
    let (prefix, suffix) = pod.split_at_checked(pod.len().checked_sub(SUFFIX_LENGTH)?)?;
    looks_generated(suffix).then_some(prefix)
}

/// The `web` of `web-6d4cf56db6`.
fn deployment_of(replica_set: &str) -> Option<&str> {
    let (deployment, hash) = replica_set.rsplit_once('-')?;
    (HASH_LENGTHS.contains(&hash.len()) && looks_generated(hash)).then_some(deployment)
}

fn looks_generated(text: &str) -> bool {
    text.bytes().all(|letter| LETTERS.contains(&letter))
}
