//! The garbage collector. It works in rounds: each queued object is judged by the state at the round's start.

use super::action::{Action, Race, Reason};
use crate::apiserver::edit::Edit;
use crate::apiserver::object::{Object, Reference};
use crate::apiserver::references::{Obstacle, Owner, follow};
use crate::apiserver::request::Verb;
use crate::apiserver::store::{Key, Store, Stranded, Write};
use crate::server::verbs::delete::{DeleteStrategy, FOREGROUND, ORPHAN, Policy, is_collector_finalizer};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Debug, Default)]
pub struct Collector {
    queue: BTreeSet<Key>,
    orphaning: BTreeSet<Key>,
    /// Seen terminating with `foregroundDeletion`. The mark outlives the finalizer.
    marked: BTreeSet<Key>,
    /// The cycle guard's write makes the DELETE after it fail, so these wait until the queue is empty.
    postponed: BTreeSet<Key>,
    /// A real collector retries these for ever. Here they wait for a change that could help.
    failed: BTreeSet<Key>,
}

impl Collector {
    pub fn has_work(&self) -> bool {
        !(self.queue.is_empty() && self.orphaning.is_empty() && self.postponed.is_empty())
    }

    pub fn retry_failures(&mut self) {
        self.queue.extend(std::mem::take(&mut self.failed));
    }

    pub fn examine_again(&mut self, store: &Store, key: Key) {
        self.queue.insert(key);
        if store.get(key).is_some_and(|object| object.orphans_dependents()) {
            self.orphaning.insert(key);
        }
    }

    pub fn observe(&mut self, store: &Store, write: &Write) {
        if write.identity.strategy == DeleteStrategy::Event {
            return;
        }
        let (key, before) = (write.key, write.before.as_deref());
        let Some(after) = &write.after else { return self.observe_removal(store, key, before) };
        if after.waits_for_dependents() && !before.is_some_and(Object::waits_for_dependents) {
            self.marked.insert(key);
            self.queue.extend(store.dependents(after).map(|(dependent, _)| dependent).chain([key]));
        }
        if after.orphans_dependents() && !before.is_some_and(Object::orphans_dependents) {
            self.orphaning.insert(key);
        }
        self.observe_references(store, key, before.map_or(&[], |object| &object.owners), &after.owners);
    }

    fn observe_removal(&mut self, store: &Store, key: Key, removed: Option<&Object>) {
        let Some(removed) = removed else { return };
        self.marked.remove(&key);
        self.queue.extend(store.dependents(removed).map(|(dependent, _)| dependent));
        let owners = removed.owners.iter().filter_map(|reference| store.find_uid(&reference.uid));
        self.queue.extend(owners.map(|(owner, _)| owner).filter(|owner| self.marked.contains(owner)));
    }

    fn observe_references(&mut self, store: &Store, key: Key, old: &[Reference], new: &[Reference]) {
        if std::ptr::eq(old, new) {
            return;
        }
        let blocked: HashSet<&str> = new.iter().filter(|owner| owner.blocking).map(|owner| &*owner.uid).collect();
        let freed = old.iter().filter(|owner| owner.blocking && !blocked.contains(&*owner.uid));
        self.queue.extend(freed.filter_map(|owner| store.find_uid(&owner.uid)).map(|(owner, _)| owner));

        let known: HashSet<&str> = old.iter().map(|owner| &*owner.uid).collect();
        let mut gained = new.iter().filter(|owner| !known.contains(&*owner.uid));
        if gained.any(|owner| matches!(follow(store, key, owner), Owner::Absent(_) | Owner::Unresolvable(_))) {
            self.queue.insert(key);
        }
    }

    /// Adds one round's writes to `plan`, and returns whom it examined.
    pub fn plan_round(&mut self, store: &Store, plan: &mut Vec<Action>) -> Vec<Key> {
        if self.queue.is_empty() && self.orphaning.is_empty() {
            self.queue = std::mem::take(&mut self.postponed);
        }
        let mut examined = store.in_name_order(&mut self.queue);
        examined.retain(|key| !self.postponed.contains(key));
        for key in &examined {
            let Some(action) = self.examine(store, *key) else { continue };
            match (store.stranded(*key), &action.verb) {
                (None, _) | (Some(Stranded::NamespaceGone), Verb::Delete(_)) => plan.push(action),
                (Some(_), _) => {
                    self.postponed.remove(key);
                    self.failed.insert(*key);
                }
            }
        }
        for key in store.in_name_order(&mut self.orphaning) {
            plan_orphaning(store, key, plan);
            examined.push(key);
        }
        examined
    }

    fn examine(&mut self, store: &Store, key: Key) -> Option<Action> {
        let object = store.get(key).filter(|_| store.identity(key).strategy != DeleteStrategy::Event)?;
        if self.marked.contains(&key) {
            return self.examine_marked(store, key, object);
        }
        if object.is_terminating() {
            return None;
        }
        let owners: Vec<_> = object.owners.iter().map(|reference| follow(store, key, reference)).collect();
        if let Some(Owner::Unresolvable(obstacle)) = owners.iter().find(|owner| matches!(owner, Owner::Unresolvable(_)))
        {
            if *obstacle == Obstacle::UnservedKind {
                self.failed.insert(key);
            }
            return None;
        }
        match owners.iter().find(|owner| matches!(owner, Owner::Present(_))) {
            Some(Owner::Present(keeper)) => trim(store, key, object, &owners, *keeper),
            _ => self.collect(store, key, object, &owners),
        }
    }

    fn examine_marked(&mut self, store: &Store, key: Key, object: &Object) -> Option<Action> {
        let mut blockers = store.dependents(object).filter(|(_, dependent)| dependent.blocks(object)).peekable();
        if blockers.peek().is_none() {
            let release = || Action::new(key, Edit::DropFinalizer(FOREGROUND), Reason::NothingBlocks);
            return object.lifecycle.has(FOREGROUND).then(release);
        }
        // Examining one that is terminating already would do nothing.
        self.queue.extend(blockers.filter(|(_, blocker)| !blocker.is_terminating()).map(|(blocker, _)| blocker));
        None
    }

    /// For an object none of whose owners is present.
    fn collect(&mut self, store: &Store, key: Key, object: &Object, owners: &[Owner]) -> Option<Action> {
        let reason = match owners.iter().find(|owner| matches!(owner, Owner::Waiting(_))).or(owners.first())? {
            Owner::Absent(absence) => Reason::Ownerless(*absence),
            Owner::Waiting(owner) => Reason::OwnerWaits(*owner),
            Owner::Present(_) | Owner::Unresolvable(_) => return None,
        };
        let has_dependents = store.dependents(object).next().is_some();
        let mut policy = object.lifecycle.preset_policy().unwrap_or(Policy::Background);
        if matches!(reason, Reason::OwnerWaits(_)) && has_dependents {
            let marked = store.dependents(object).find(|(dependent, _)| self.marked.contains(dependent));
            if let Some((dependent, _)) = marked.filter(|_| object.owners.iter().any(|owner| owner.blocking)) {
                self.postponed.insert(key);
                let guard = Action::new(key, Edit::UnblockOwners, Reason::CycleGuard(dependent));
                return Some(Action { race: Some(Race::CycleGuard), ..guard });
            }
            policy = Policy::Foreground;
        }
        let race = race_of_deletion(store, object, owners, has_dependents);
        Some(Action { race, ..Action::new(key, Verb::delete(Some(policy)), reason) })
    }
}

/// An object with a present owner stays, and loses its references to the others.
fn trim(store: &Store, key: Key, object: &Object, owners: &[Owner], keeper: Key) -> Option<Action> {
    let lost = object.owners.iter().zip(owners).filter(|(_, owner)| !matches!(owner, Owner::Present(_)));
    let uids: Vec<_> = lost.map(|(reference, _)| reference.uid.clone()).collect();
    let race = (is_held(object) && is_losing_its_owners(store, keeper)).then_some(Race::SeveralOwners);
    (!uids.is_empty())
        .then(|| Action { race, ..Action::new(key, Edit::DropOwners(uids), Reason::OtherOwnerRemains(keeper)) })
}

fn plan_orphaning(store: &Store, key: Key, plan: &mut Vec<Action>) {
    let Some(owner) = store.get(key).filter(|owner| owner.orphans_dependents()) else { return };
    let mut dependents: Vec<_> = store.dependents(owner).map(|(dependent, _)| dependent).collect();
    store.sort_by_name(&mut dependents);
    let release =
        |dependent| Action::new(dependent, Edit::DropOwners(vec![owner.uid.clone()]), Reason::OwnerOrphans(key));
    let actions = dependents.into_iter().map(release);
    let finish = Action::new(key, Edit::DropFinalizer(ORPHAN), Reason::AllOrphaned);
    plan.extend(actions.chain([finish]).filter(|action| store.stranded(action.key).is_none()));
}

fn race_of_deletion(store: &Store, object: &Object, owners: &[Owner], has_dependents: bool) -> Option<Race> {
    let outruns = |(reference, owner): (&Reference, &Owner)| match owner {
        Owner::Waiting(owner) if !reference.blocking => has_dependents || store.get(*owner).is_some_and(|o| is_held(o)),
        _ => false,
    };
    if object.owners.iter().zip(owners).any(outruns) {
        return Some(Race::NonBlockingReference);
    }
    (owners.len() > 1 && (is_held(object) || has_dependents)).then_some(Race::SeveralOwners)
}

/// Whether the object would outlast its DELETE without the collector's finalizers.
fn is_held(object: &Object) -> bool {
    object.lifecycle.finalizers.iter().any(|name| !is_collector_finalizer(name)) || !object.node_name().is_empty()
}

fn is_losing_its_owners(store: &Store, key: Key) -> bool {
    let Some(object) = store.get(key).filter(|object| !object.is_terminating()) else { return false };
    let lost = |reference| matches!(follow(store, key, reference), Owner::Absent(_) | Owner::Waiting(_));
    !object.owners.is_empty() && object.owners.iter().all(lost)
}
