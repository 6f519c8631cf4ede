//! What an accepted request makes of a stored object.

use super::object::{Identity, Object};
use super::store::{Key, Store};
use crate::server::Refusal;
use crate::server::verbs::delete::{self as server, Deletable, DeleteOptions, DeleteStrategy, Policy};

#[derive(Clone)]
pub enum Change {
    Unchanged,
    Changed(Object),
    /// With the last version, which is never stored.
    Removed(Object),
}

impl Change {
    /// An update removes an object that nothing holds any more.
    pub fn of_update(store: &Store, key: Key, next: Object) -> Self {
        let over = next.lifecycle.is_over(store.identity(key).strategy, &next.body);
        if over { Self::Removed(next) } else { Self::Changed(next) }
    }

    pub fn of_delete(identity: &Identity, object: &Object, options: &DeleteOptions, now: i64) -> Result<Self, Refusal> {
        let lifecycle = server::apply(&deletable(identity, object), options, now)?;
        let mut next = Object { lifecycle, ..object.clone() };
        if server::removes(identity.strategy, &object.body, &object.lifecycle, &next.lifecycle) {
            return Ok(Self::Removed(if identity.strategy == DeleteStrategy::Pod { next } else { object.clone() }));
        }
        if next.lifecycle == object.lifecycle {
            return Ok(Self::Unchanged);
        }
        if identity.strategy == DeleteStrategy::Namespace {
            next.set_field("status", "phase", "Terminating".into());
        }
        Ok(Self::Changed(next))
    }
}

fn deletable<'a>(identity: &'a Identity, object: &'a Object) -> Deletable<'a> {
    Deletable {
        strategy: identity.strategy,
        qualified_kind: &identity.kind.qualified,
        name: &identity.name,
        uid: &object.uid,
        resource_version: &object.resource_version,
        lifecycle: &object.lifecycle,
        object: &object.body,
    }
}

/// The time makes no difference to that.
pub fn delete_would_change(identity: &Identity, object: &Object, policy: Option<Policy>) -> bool {
    let change = Change::of_delete(identity, object, &DeleteOptions::with_policy(policy), 0);
    matches!(change, Ok(Change::Changed(_) | Change::Removed(_)))
}
