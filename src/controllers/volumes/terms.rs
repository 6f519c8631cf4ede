//! What the parties to a binding read from a claim, a volume and a class.

use crate::apiserver::{Key, Object, Store};
use crate::controllers::cache::volumes::{class_of, is_kept_for};
use crate::schema::kinds::{CLAIM, STORAGE_CLASS, VOLUME};
use crate::value::edit::text_at;
use crate::value::{Value, text_of};
use serde_json::json;

pub const BIND_COMPLETED: &str = "pv.kubernetes.io/bind-completed";
pub const BOUND_BY_CONTROLLER: &str = "pv.kubernetes.io/bound-by-controller";
pub const PROVISIONED_BY: &str = "pv.kubernetes.io/provisioned-by";
pub const SELECTED_NODE: &str = "volume.kubernetes.io/selected-node";
pub const STORAGE_PROVISIONER: &str = "volume.kubernetes.io/storage-provisioner";
pub const NO_PROVISIONER: &str = "kubernetes.io/no-provisioner";

pub fn volume_name(claim: &Object) -> &str {
    text_at(&claim.body, "spec.volumeName")
}

pub fn reclaim_policy(volume: &Object) -> &str {
    text_at(&volume.body, "spec.persistentVolumeReclaimPolicy")
}

pub fn volume_of<'a>(store: &'a Store, claim: &Object) -> Option<(Key, &'a Object)> {
    let (key, volume) = store.find_builtin(VOLUME, "", volume_name(claim))?;
    (!volume.is_ghost()).then_some((key, volume))
}

/// The namespace and the name in a volume's `claimRef`.
pub fn claim_name(volume: &Object) -> (&str, &str) {
    (text_at(&volume.body, "spec.claimRef.namespace"), text_at(&volume.body, "spec.claimRef.name"))
}

/// The claim that a volume is kept for. A pasted claim may have been stripped of its uid, so there the names decide.
pub fn claim_of<'a>(store: &'a Store, volume: &Object) -> Option<(Key, &'a Object)> {
    let (namespace, name) = claim_name(volume);
    let (key, claim) = store.find_builtin(CLAIM, namespace, name)?;
    let is_pasted_pair = volume.phase() == "Bound" && !store.was_created_by_request(key);
    (is_pasted_pair || is_kept_for(volume, claim)).then_some((key, claim))
}

pub fn class_in<'a>(store: &'a Store, claim: &Object) -> Option<&'a Object> {
    let (_, class) = store.find_builtin(STORAGE_CLASS, "", class_of(claim))?;
    (!class.is_ghost()).then_some(class)
}

pub fn provisioner(class: &Object) -> &str {
    text_of(&class.body["provisioner"])
}

pub fn waits_for_consumer(store: &Store, claim: &Object) -> bool {
    class_in(store, claim).is_some_and(|class| class.body["volumeBindingMode"] == "WaitForFirstConsumer")
}

/// Whether a volume or a class that is not among the objects may serve a claim, in a paste that is not the whole cluster.
pub fn may_be_served_outside(store: &Store, claim: &Object) -> bool {
    let (kind, name) = match volume_name(claim) {
        "" => (STORAGE_CLASS, class_of(claim)),
        volume => (VOLUME, volume),
    };
    let is_shown = store.find_builtin(kind, "", name).is_some_and(|(_, object)| !object.is_ghost());
    !is_shown && !store.lacks(kind, "", name)
}

pub fn reference_to(claim: &Object) -> Value {
    let metadata = &claim.body["metadata"];
    json!({
        "apiVersion": "v1",
        "kind": "PersistentVolumeClaim",
        "name": metadata["name"],
        "namespace": metadata["namespace"],
        "resourceVersion": claim.resource_version,
        "uid": *claim.uid,
    })
}
