//! What a request to the API server makes of a stored object.

use super::controllers::{Edit, NAMESPACE_FINALIZER};
use super::object::{Object, Reference};
use super::store::{Key, Store};
use crate::report::Problem;
use crate::server::verbs::delete::{
    self as server, DeleteOptions, DeleteStrategy, Doomed, Policy, namespace_finalizers,
};
use crate::value::Value;
use std::collections::HashSet;

#[derive(Clone)]
pub enum Outcome {
    Unchanged,
    Changed(Object),
    /// With the last version, which is never stored.
    Removed(Object),
}

impl Outcome {
    /// Of an update, which removes an object that nothing holds any more.
    pub fn of_update(store: &Store, key: Key, next: Object) -> Self {
        let over = next.lifecycle.is_over(store.identity(key).kind.strategy, &next.body);
        if over { Self::Removed(next) } else { Self::Changed(next) }
    }
}

pub fn doomed<'a>(store: &'a Store, key: Key, object: &'a Object) -> Doomed<'a> {
    let identity = store.identity(key);
    Doomed {
        strategy: identity.kind.strategy,
        qualified_kind: &identity.kind.qualified,
        name: &identity.name,
        uid: &object.uid,
        resource_version: &object.resource_version,
        lifecycle: &object.lifecycle,
        object: &object.body,
    }
}

pub fn delete(store: &Store, key: Key, options: &DeleteOptions, now: i64) -> Result<Outcome, Problem> {
    let Some(object) = store.get(key) else { return Ok(Outcome::Unchanged) };
    let doomed = doomed(store, key, object);
    let next = Object { lifecycle: server::apply(&doomed, options, now)?, ..Object::clone(object) };
    Ok(if server::removes(doomed.strategy, &object.body, &object.lifecycle, &next.lifecycle) {
        Outcome::Removed(next)
    } else if next.lifecycle == object.lifecycle {
        Outcome::Unchanged
    } else if doomed.strategy == DeleteStrategy::Namespace {
        Outcome::Changed(next.with_field("status", "phase", Some("Terminating".into())))
    } else {
        Outcome::Changed(next)
    })
}

pub fn delete_would_change(store: &Store, key: Key, policy: Option<Policy>, now: i64) -> bool {
    let outcome = delete(store, key, &DeleteOptions::with_policy(policy), now);
    matches!(outcome, Ok(Outcome::Changed(_) | Outcome::Removed(_)))
}

/// A controller's write. One that the API server refuses changes nothing.
pub fn edit(store: &Store, key: Key, edit: &Edit, now: i64) -> Outcome {
    let Some(object) = store.get(key) else { return Outcome::Unchanged };
    let mut next = Object::clone(object);
    match edit {
        Edit::Delete(policy) => {
            return delete(store, key, &DeleteOptions::with_policy(*policy), now).unwrap_or(Outcome::Unchanged);
        }
        Edit::AddFinalizer(name) => next.lifecycle.finalizers.push((*name).into()),
        Edit::DropFinalizer(name) => next.lifecycle.finalizers.retain(|other| other != name),
        Edit::DropOwners(uids) => {
            let dropped: HashSet<&str> = uids.iter().map(|uid| &**uid).collect();
            next.owners = object.owners.iter().filter(|owner| !dropped.contains(&*owner.uid)).cloned().collect();
        }
        Edit::UnblockOwners => next.owners = object.owners.iter().map(Reference::unblocked).collect(),
        Edit::SetConditions(conditions) => {
            next = next.with_field("status", "conditions", Some(conditions.clone().into()))
        }
        Edit::DropNamespaceFinalizer => {
            let others = namespace_finalizers(&object.body).iter().filter(|name| *name != NAMESPACE_FINALIZER);
            next = with_namespace_finalizers(object, others.cloned().collect());
        }
    }
    Outcome::of_update(store, key, next)
}

pub fn with_namespace_finalizers(namespace: &Object, finalizers: Vec<Value>) -> Object {
    namespace.with_field("spec", "finalizers", (!finalizers.is_empty()).then(|| finalizers.into()))
}
