//! What is left in a terminating Namespace, or of a definition's instances. Counted once, then kept up to date.

use super::action::Action;
use super::words::Wording;
use crate::apiserver::change::delete_would_change;
use crate::apiserver::{Identity, Key, Object, Store, Verb, Write};
use crate::schema::kinds::POD;
use crate::server::verbs::delete::Policy;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub struct Remains {
    holder: Key,
    /// What the holder's controller deletes with.
    policy: Option<Policy>,
    pub pods: usize,
    /// How many of each resource, such as `services.` or `deployments.apps`.
    pub resources: BTreeMap<String, usize>,
    pub finalizers: BTreeMap<String, usize>,
    /// The Pods that a DELETE would change.
    pub undeleted_pods: BTreeSet<Key>,
    /// The other objects that a DELETE would change.
    pub undeleted: BTreeSet<Key>,
}

impl Remains {
    pub fn of(store: &Store, holder: Key, policy: Option<Policy>) -> Self {
        let mut remains = Self {
            holder,
            policy,
            pods: 0,
            resources: BTreeMap::new(),
            finalizers: BTreeMap::new(),
            undeleted_pods: BTreeSet::new(),
            undeleted: BTreeSet::new(),
        };
        for (key, object) in store.contents(holder) {
            remains.add(key, store.identity(key), object);
        }
        remains
    }

    pub fn observe(&mut self, write: &Write) {
        if let Some(before) = &write.before {
            self.undeleted_pods.remove(&write.key);
            self.undeleted.remove(&write.key);
            self.count(&write.identity, before, -1);
        }
        if let Some(after) = &write.after {
            self.add(write.key, &write.identity, after);
        }
    }

    /// A DELETE for each, in name order.
    pub fn delete(&self, store: &Store, keys: &BTreeSet<Key>, words: fn(&Wording) -> String) -> Vec<Action> {
        let mut keys: Vec<Key> = keys.iter().copied().collect();
        store.sort_by_name(&mut keys);
        let delete = |key| Action::new(key, Verb::delete(self.policy), words).on_behalf_of(self.holder);
        keys.into_iter().map(delete).collect()
    }

    fn add(&mut self, key: Key, identity: &Identity, object: &Object) {
        if delete_would_change(identity, object, self.policy) {
            let undeleted = if identity.kind.is(POD) { &mut self.undeleted_pods } else { &mut self.undeleted };
            undeleted.insert(key);
        }
        self.count(identity, object, 1);
    }

    fn count(&mut self, identity: &Identity, object: &Object, change: isize) {
        let kind = &identity.kind;
        if kind.is(POD) {
            self.pods = self.pods.saturating_add_signed(change);
        }
        tally(&mut self.resources, format!("{}.{}", kind.plural, kind.group()), change);
        for finalizer in &object.lifecycle.finalizers {
            tally(&mut self.finalizers, finalizer.clone(), change);
        }
    }
}

fn tally(counts: &mut BTreeMap<String, usize>, name: String, change: isize) {
    let count = counts.get(&name).copied().unwrap_or(0).saturating_add_signed(change);
    if count == 0 {
        counts.remove(&name);
    } else {
        counts.insert(name, count);
    }
}
