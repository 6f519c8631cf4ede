//! The controllers that keep a claim while a Pod uses it, and a volume while it is bound.

use super::action::{Action, Reason};
use crate::apiserver::edit::Edit;
use crate::apiserver::object::{ClaimUse, Object};
use crate::apiserver::store::{Key, Store};
use crate::schema::kinds::CLAIM;

pub const CLAIM_PROTECTION: &str = "kubernetes.io/pvc-protection";
pub const VOLUME_PROTECTION: &str = "kubernetes.io/pv-protection";

pub fn plan(store: &Store, key: Key) -> Option<Action> {
    let object = store.get(key).filter(|_| store.stranded(key).is_none())?;
    let (finalizer, in_use, unprotected, unused) = if store.identity(key).kind.is(CLAIM) {
        (CLAIM_PROTECTION, users_of_claim(store, key).next().is_some(), Reason::ClaimUnprotected, Reason::ClaimUnused)
    } else {
        (VOLUME_PROTECTION, object.phase() == "Bound", Reason::VolumeUnprotected, Reason::VolumeUnbound)
    };
    match (object.is_terminating(), object.lifecycle.has(finalizer)) {
        (false, false) => Some(Action::new(key, Edit::AddFinalizer(finalizer), unprotected)),
        (true, true) if !in_use => Some(Action::new(key, Edit::DropFinalizer(finalizer), unused)),
        _ => None,
    }
}

/// A Pod on a node uses the claims that it names, even when it has finished or is terminating.
pub fn users_of_claim(store: &Store, claim: Key) -> impl Iterator<Item = Key> {
    let name = &store.identity(claim).name;
    let owned_by =
        move |pod: &Object| store.get(claim).is_some_and(|claim| claim.owners.iter().any(|o| o.uid == pod.uid));
    let uses = move |pod: &Object, usage| match usage {
        ClaimUse::Named => true,
        ClaimUse::Ephemeral => owned_by(pod) && !(pod.is_terminating() && pod.lifecycle.grace == Some(0)),
    };
    let scheduled = store.pods_naming(claim).filter(|(_, pod)| !pod.node_name().is_empty());
    scheduled
        .filter(move |(_, pod)| pod.claims().any(|(named, usage)| named == *name && uses(pod, usage)))
        .map(|(key, _)| key)
}
