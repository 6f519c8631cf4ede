//! What an accepted request makes of a stored object.

use super::object::{Identity, Object};
use crate::server::Status;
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
    pub fn of_update(identity: &Identity, stored: &Object, next: Object) -> Self {
        if next.lifecycle.is_over(identity.strategy, &next.body) {
            Self::Removed(next)
        } else if next.is_like(stored) {
            Self::Unchanged
        } else {
            Self::Changed(next)
        }
    }

    pub fn of_delete(identity: &Identity, stored: &Object, options: &DeleteOptions, now: i64) -> Result<Self, Status> {
        let lifecycle = server::apply(&deletable(identity, stored), options, now)?;
        let mut next = Object { lifecycle, ..stored.clone() };
        if server::removes(identity.strategy, &stored.body, &stored.lifecycle, &next.lifecycle) {
            // Only a Pod is marked for deletion before it goes.
            let last = if identity.strategy == DeleteStrategy::Pod { next } else { stored.clone() };
            return Ok(Self::Removed(last));
        }
        if next.lifecycle == stored.lifecycle {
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
