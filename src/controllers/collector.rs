//! The garbage collector. It works in rounds: each queued object is judged by the state at the round's start.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use super::words::{Wording, listing, lost_owners};
use crate::apiserver::edit::Edit;
use crate::apiserver::references::{Absence, Obstacle, Owner, describe_absence, follow};
use crate::apiserver::store::Stranded;
use crate::apiserver::{Key, Object, Reference, Store, Verb, Write};
use crate::server::verbs::delete::{DeleteStrategy, FOREGROUND, ORPHAN, Policy, is_collector_finalizer};
use std::collections::{BTreeSet, HashSet};

static GARBAGE_COLLECTOR: Actor = Actor {
    name: "garbage collector",
    user: "system:serviceaccount:kube-system:generic-garbage-collector",
    field_manager: CONTROLLER_MANAGER,
    is_workload: false,
};

pub const NON_BLOCKING_REFERENCE: &str =
    "A real cluster may differ: this reference does not block, so the owner can win the race and stop waiting.";
pub const SEVERAL_OWNERS: &str =
    "A real cluster may differ: its owners race to go, and it can lose a reference to one before it is deleted.";
pub const CYCLE_GUARD: &str =
    "A real cluster may differ: the collector's next look at this object races with its owner's removal.";

#[derive(Clone, Debug, Default)]
pub struct Collector {
    /// The owners whose dependents are to be orphaned.
    orphaning: BTreeSet<Key>,
    /// Seen terminating with `foregroundDeletion`. The mark outlives the finalizer.
    marked: BTreeSet<Key>,
    /// The cycle guard's write makes the DELETE after it fail, so these wait until the queue is empty.
    postponed: BTreeSet<Key>,
    /// A real collector retries these for ever. Here they wait for a change that could help.
    failed: BTreeSet<Key>,
}

impl Controller for Collector {
    fn actor(&self) -> &'static Actor {
        &GARBAGE_COLLECTOR
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        context.queue.add(key);
        if context.store.get(key).is_some_and(|object| object.orphans_dependents()) {
            self.orphaning.insert(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let comes_or_goes = write.before.is_none() || write.after.is_none();
        match write.identity.strategy {
            DeleteStrategy::Event => return,
            DeleteStrategy::Namespace | DeleteStrategy::Definition if comes_or_goes => self.restart(context),
            _ => {}
        }
        match (write.before.as_deref(), write.after.as_deref()) {
            (before, Some(after)) => self.observe_change(context, write.key, before, after),
            (Some(removed), None) => self.observe_removal(context, write.key, removed),
            (None, None) => {}
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let store = context.store;
        if context.queue.is_empty() && self.orphaning.is_empty() {
            if self.postponed.is_empty() {
                return None;
            }
            context.queue.add_all(std::mem::take(&mut self.postponed));
        }
        let mut queued = context.queue.take_in_name_order(store).unwrap_or_default();
        queued.retain(|key| !self.postponed.contains(key));
        let mut actions = Vec::new();
        for key in queued {
            let Some(action) = self.examine(context, key) else { continue };
            if can_reach(store, &action) {
                actions.push(action);
            } else {
                self.postponed.remove(&key);
                self.failed.insert(key);
            }
        }
        let mut orphaning: Vec<Key> = std::mem::take(&mut self.orphaning).into_iter().collect();
        store.sort_by_name(&mut orphaning);
        actions.extend(orphaning.into_iter().flat_map(|owner| orphan_dependents(store, owner)));
        Some(actions)
    }

    fn restart(&mut self, context: &mut Context) {
        context.queue.add_all(std::mem::take(&mut self.failed));
    }
}

impl Collector {
    fn observe_change(&mut self, context: &mut Context, key: Key, before: Option<&Object>, after: &Object) {
        if after.waits_for_dependents() && !before.is_some_and(Object::waits_for_dependents) {
            self.marked.insert(key);
            context.queue.add(key);
            context.queue.add_all(context.store.dependents(after).map(|(dependent, _)| dependent));
        }
        if after.orphans_dependents() && !before.is_some_and(Object::orphans_dependents) {
            self.orphaning.insert(key);
        }
        observe_references(context, key, before.map_or(&[], |object| &object.owners), &after.owners);
    }

    fn observe_removal(&mut self, context: &mut Context, key: Key, removed: &Object) {
        let store = context.store;
        self.marked.remove(&key);
        context.queue.add_all(store.dependents(removed).map(|(dependent, _)| dependent));
        let owners = removed.owners.iter().filter_map(|reference| store.find_uid(&reference.uid));
        context.queue.add_all(owners.map(|(owner, _)| owner).filter(|owner| self.marked.contains(owner)));
    }

    fn examine(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let store = context.store;
        let object = store.get(key)?;
        if store.identity(key).strategy == DeleteStrategy::Event {
            return None;
        }
        if self.marked.contains(&key) {
            return examine_marked(context, key, object);
        }
        if object.is_terminating() {
            return None;
        }
        let owners: Vec<Owner> = object.owners.iter().map(|reference| follow(store, key, reference)).collect();
        if let Some(unresolvable) = owners.iter().find(|owner| matches!(owner, Owner::Unresolvable(_))) {
            if *unresolvable == Owner::Unresolvable(Obstacle::UnservedKind) {
                self.failed.insert(key);
            }
            return None;
        }
        match owners.iter().find(|owner| matches!(owner, Owner::Present(_))) {
            Some(Owner::Present(keeper)) => drop_lost_owners(store, key, object, &owners, *keeper),
            _ => self.collect(store, key, object, &owners),
        }
    }

    /// For an object none of whose owners is present.
    fn collect(&mut self, store: &Store, key: Key, object: &Object, owners: &[Owner]) -> Option<Action> {
        let has_dependents = store.dependents(object).next().is_some();
        let own_policy = object.lifecycle.preset_policy().unwrap_or(Policy::Background);
        let waiting = owners.iter().find(|owner| matches!(owner, Owner::Waiting(_)));
        let delete = match *waiting.or(owners.first())? {
            Owner::Absent(absence) => {
                Action::new(key, Verb::delete(Some(own_policy)), move |step| step.deletes(&ownerless(step, absence)))
            }
            Owner::Waiting(owner) => {
                if let Some(guard) = self.guard_against_cycle(store, key, object) {
                    return Some(guard);
                }
                let policy = if has_dependents { Policy::Foreground } else { own_policy };
                Action::new(key, Verb::delete(Some(policy)), move |step| {
                    step.deletes(&format!("its owner {} is in Foreground deletion", step.store.label(owner)))
                })
            }
            Owner::Present(_) | Owner::Unresolvable(_) => return None,
        };
        Some(delete.with_race(race_of_deletion(store, object, owners, has_dependents)))
    }

    fn guard_against_cycle(&mut self, store: &Store, key: Key, object: &Object) -> Option<Action> {
        if !object.owners.iter().any(|owner| owner.blocking) {
            return None;
        }
        let (dependent, _) = store.dependents(object).find(|(dependent, _)| self.marked.contains(dependent))?;
        self.postponed.insert(key);
        let unblock = Action::new(key, Edit::UnblockOwners, move |step| {
            format!(
                "Makes the references of {} non-blocking, because its dependent {} is in a Foreground deletion too \
                 and they might form a cycle.",
                step.object(),
                step.store.label(dependent)
            )
        });
        Some(unblock.with_race(Some(CYCLE_GUARD)))
    }
}

fn observe_references(context: &mut Context, key: Key, old: &[Reference], new: &[Reference]) {
    if std::ptr::eq(old, new) {
        return;
    }
    let store = context.store;
    let blocked: HashSet<&str> = new.iter().filter(|owner| owner.blocking).map(|owner| &*owner.uid).collect();
    let freed = old.iter().filter(|owner| owner.blocking && !blocked.contains(&*owner.uid));
    context.queue.add_all(freed.filter_map(|owner| store.find_uid(&owner.uid)).map(|(owner, _)| owner));

    let known: HashSet<&str> = old.iter().map(|owner| &*owner.uid).collect();
    let mut gained = new.iter().filter(|owner| !known.contains(&*owner.uid));
    if gained.any(|owner| matches!(follow(store, key, owner), Owner::Absent(_) | Owner::Unresolvable(_))) {
        context.queue.add(key);
    }
}

fn can_reach(store: &Store, action: &Action) -> bool {
    match store.stranded(action.key) {
        None => true,
        Some(Stranded::NamespaceGone) => matches!(action.verb, Verb::Delete(_)),
        Some(Stranded::DefinitionGone) => false,
    }
}

/// An owner in Foreground deletion goes once no dependent blocks it.
fn examine_marked(context: &mut Context, key: Key, object: &Object) -> Option<Action> {
    let mut blockers = context.store.dependents(object).filter(|(_, dependent)| dependent.blocks(object)).peekable();
    if blockers.peek().is_some() {
        // Examining one that is terminating already would do nothing.
        context.queue.add_all(blockers.filter(|(_, blocker)| !blocker.is_terminating()).map(|(blocker, _)| blocker));
        return None;
    }
    if !object.lifecycle.has(FOREGROUND) {
        return None;
    }
    Some(Action::new(key, Edit::DropFinalizer(FOREGROUND), |step| {
        step.drops_finalizer(FOREGROUND, "no dependent blocks it")
    }))
}

/// An object with a present owner stays, and loses its references to the others.
fn drop_lost_owners(store: &Store, key: Key, object: &Object, owners: &[Owner], keeper: Key) -> Option<Action> {
    let lost = object.owners.iter().zip(owners).filter(|(_, owner)| !matches!(owner, Owner::Present(_)));
    let uids: Vec<_> = lost.map(|(reference, _)| reference.uid.clone()).collect();
    if uids.is_empty() {
        return None;
    }
    let action = Action::new(key, Edit::DropOwners(uids), move |step| {
        let keeper = step.store.label(keeper);
        let lost = lost_owners(step.write);
        format!("Keeps {}, because {keeper} still owns it, and drops its reference to {lost}.", step.object())
    });
    let is_race = is_held(object) && is_losing_its_owners(store, keeper);
    Some(action.with_race(is_race.then_some(SEVERAL_OWNERS)))
}

fn orphan_dependents(store: &Store, key: Key) -> Vec<Action> {
    let Some(owner) = store.get(key).filter(|owner| owner.orphans_dependents()) else { return Vec::new() };
    let mut dependents: Vec<Key> = store.dependents(owner).map(|(dependent, _)| dependent).collect();
    store.sort_by_name(&mut dependents);
    let mut actions = Vec::new();
    for dependent in dependents {
        let orphan = Action::new(dependent, Edit::DropOwners(vec![owner.uid.clone()]), |step| {
            format!("Orphans {}: it loses its reference to {}, and stays.", step.object(), step.owner())
        });
        actions.push(orphan.on_behalf_of(key));
    }
    actions.push(Action::new(key, Edit::DropFinalizer(ORPHAN), |step| {
        step.drops_finalizer(ORPHAN, "no dependent refers to it any more")
    }));
    actions.retain(|action| can_reach(store, action));
    actions
}

/// `absence` is that of the first owner.
fn ownerless(step: &Wording, absence: Absence) -> String {
    let references = step.before().map_or(&[][..], |object| &object.owners);
    let owners = listing(references.iter().map(Reference::label));
    if references.len() != 1 {
        format!("its owners {owners} are gone")
    } else if absence == Absence::Gone {
        format!("its owner {owners} is gone")
    } else {
        format!("its owner {owners} counts as gone: {}", describe_absence(step.store, absence))
    }
}

fn race_of_deletion(store: &Store, object: &Object, owners: &[Owner], has_dependents: bool) -> Option<&'static str> {
    for (reference, owner) in object.owners.iter().zip(owners) {
        if let Owner::Waiting(owner) = owner
            && !reference.blocking
            && (has_dependents || store.get(*owner).is_some_and(|owner| is_held(owner)))
        {
            return Some(NON_BLOCKING_REFERENCE);
        }
    }
    (owners.len() > 1 && (is_held(object) || has_dependents)).then_some(SEVERAL_OWNERS)
}

/// Whether the object would outlast its DELETE without the collector's finalizers.
fn is_held(object: &Object) -> bool {
    object.lifecycle.finalizers.iter().any(|name| !is_collector_finalizer(name)) || !object.node_name().is_empty()
}

fn is_losing_its_owners(store: &Store, key: Key) -> bool {
    let Some(object) = store.get(key) else { return false };
    let is_lost = |reference| matches!(follow(store, key, reference), Owner::Absent(_) | Owner::Waiting(_));
    !object.is_terminating() && !object.owners.is_empty() && object.owners.iter().all(is_lost)
}
