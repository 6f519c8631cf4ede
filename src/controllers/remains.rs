//! What is left in a terminating Namespace, or of a definition's instances. Counted once, then kept up to date.

use super::action::{Action, Reason};
use crate::apiserver::change::delete_would_change;
use crate::apiserver::object::{Identity, Object};
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store, Write};
use crate::schema::kinds::{NAMESPACE, POD};
use crate::server::verbs::delete::Policy;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Remains {
    /// What the holder's controller deletes with.
    policy: Option<Policy>,
    pub pods: usize,
    /// How many of each, by the start of its mention in a condition: `services. has`, `example.com/dns in`.
    pub resources: BTreeMap<String, usize>,
    pub finalizers: BTreeMap<String, usize>,
    /// The Pods, and the others, that a DELETE would change.
    pub undeleted_pods: BTreeSet<Key>,
    pub undeleted: BTreeSet<Key>,
}

impl Remains {
    pub fn of(store: &Store, holder: Key) -> Self {
        let policy = store.identity(holder).kind.is(NAMESPACE).then_some(Policy::Background);
        let mut remains = Self { policy, ..Self::default() };
        store.contents(holder).for_each(|(key, object)| remains.count(key, store.identity(key), object, 1));
        remains
    }

    pub fn observe(&mut self, Write { key, identity, before, after }: &Write) {
        before.iter().for_each(|object| self.count(*key, identity, object, -1));
        after.iter().for_each(|object| self.count(*key, identity, object, 1));
    }

    fn count(&mut self, key: Key, identity: &Identity, object: &Object, change: isize) {
        let kind = &identity.kind;
        let undeleted = if kind.is(POD) { &mut self.undeleted_pods } else { &mut self.undeleted };
        if change < 0 {
            undeleted.remove(&key);
        } else if delete_would_change(identity, object, self.policy) {
            undeleted.insert(key);
        }
        self.pods = self.pods.saturating_add_signed(if kind.is(POD) { change } else { 0 });
        tally(&mut self.resources, format!("{}.{} has", kind.plural, kind.group()), change);
        object.lifecycle.finalizers.iter().for_each(|name| tally(&mut self.finalizers, format!("{name} in"), change));
    }

    /// A DELETE for each, in name order.
    pub fn delete(&self, store: &Store, keys: &BTreeSet<Key>, reason: Reason) -> Vec<Action> {
        let mut keys = Vec::from_iter(keys.iter().copied());
        store.sort_by_name(&mut keys);
        keys.into_iter().map(|key| Action::new(key, Verb::delete(self.policy), reason)).collect()
    }
}

fn tally(counts: &mut BTreeMap<String, usize>, name: String, change: isize) {
    match counts.get(&name).map_or(0, |count| *count).saturating_add_signed(change) {
        0 => counts.remove(&name),
        count => counts.insert(name, count),
    };
}
