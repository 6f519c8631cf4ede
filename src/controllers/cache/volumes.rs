//! The volumes that a claim could be bound to, and the rule by which one is chosen.

use super::nodes::meets_any;
use crate::apiserver::{Key, Object, Store, Write};
use crate::server::validation::claim::CLASS_ANNOTATION;
use crate::server::validation::formats::Quantity;
use crate::server::validation::selector;
use crate::value::edit::{get, text_at};
use crate::value::{items_of, text_of};
use std::collections::{BTreeSet, HashMap};

const ACCESS_MODES: usize = 4;

/// A volume's class, the number of its access modes, and its size: the order in which volumes are tried.
type Rank = (String, usize, i128);

#[derive(Clone, Debug, Default)]
pub struct Volumes {
    free: BTreeSet<(Rank, Key)>,
    /// By the `namespace/name` in their `claimRef`.
    reserved: HashMap<String, BTreeSet<Key>>,
}

impl Volumes {
    pub fn observe(&mut self, write: &Write) {
        if let Some(old) = &write.before {
            self.free.remove(&(rank(old), write.key));
            self.reserved.entry(reservation(old)).or_default().remove(&write.key);
        }
        let Some(new) = &write.after else { return };
        if new.body["spec"]["claimRef"].is_object() {
            self.reserved.entry(reservation(new)).or_default().insert(write.key);
        } else if new.phase() == "Available" {
            self.free.insert((rank(new), write.key));
        }
    }

    /// Those whose `claimRef` has the claim's name, whatever its uid.
    pub fn naming(&self, store: &Store, claim: Key) -> impl Iterator<Item = Key> {
        let identity = store.identity(claim);
        self.reserved.get(&format!("{}/{}", identity.namespace, identity.name)).into_iter().flatten().copied()
    }

    /// A volume that is kept for this claim needs neither its class nor its labels.
    pub fn reserved_for(&self, store: &Store, key: Key) -> Option<Key> {
        let claim = store.get(key)?;
        self.naming(store, key).find(|volume| {
            store.get(*volume).is_some_and(|volume| {
                is_kept_for(volume, claim)
                    && !volume.is_terminating()
                    && size(volume) >= request(claim)
                    && has_access_modes(volume, claim)
            })
        })
    }

    /// Of the free volumes that fit, the smallest of those with the fewest access modes.
    pub fn best_free(&self, store: &Store, claim: &Object, node: Option<&Object>) -> Option<Key> {
        let class = class_of(claim);
        let least_key = store.keys().next()?;
        let large_enough = |modes: usize| {
            let from = ((class.to_string(), modes, request(claim)), least_key);
            self.free.range(from..).take_while(move |((other, count, _), _)| other == class && *count == modes)
        };
        let wanted_labels = &claim.body["spec"]["selector"];
        let fits = |volume: &Object| {
            mismatch(volume, claim).is_none()
                && (wanted_labels.is_null() || selector::matches(wanted_labels, volume.labels()))
                && node.is_none_or(|node| is_reachable_from(volume, node))
        };
        let mut candidates = (1..=ACCESS_MODES).flat_map(large_enough).map(|(_, key)| *key);
        candidates.find(|key| store.get(*key).is_some_and(|volume| fits(volume)))
    }
}

/// Of a claim or a volume. Empty for none.
pub fn class_of(object: &Object) -> &str {
    object.annotations()[CLASS_ANNOTATION].as_str().unwrap_or(text_at(&object.body, "spec.storageClassName"))
}

/// Whether the volume's `claimRef` names this claim, and no earlier one of its name.
pub fn is_kept_for(volume: &Object, claim: &Object) -> bool {
    let reference = get(&volume.body, "spec.claimRef");
    let uid = text_of(&reference["uid"]);
    ["name", "namespace"].iter().all(|field| reference[field] == claim.body["metadata"][field])
        && (uid.is_empty() || uid == &*claim.uid)
}

/// Why a volume does not serve a claim, in the controller's words.
pub fn mismatch(volume: &Object, claim: &Object) -> Option<&'static str> {
    let differ = |field| text_at(&volume.body, field) != text_at(&claim.body, field);
    if volume.is_terminating() {
        Some("the volume is marked for deletion")
    } else if size(volume) < request(claim) {
        Some("requested PV is too small")
    } else if class_of(volume) != class_of(claim) {
        Some("storageClassName does not match")
    } else if differ("spec.volumeAttributesClassName") {
        Some("volumeAttributesClassName does not match")
    } else if differ("spec.volumeMode") {
        Some("incompatible volumeMode")
    } else if !has_access_modes(volume, claim) {
        Some("incompatible accessMode")
    } else {
        None
    }
}

pub fn is_reachable_from(volume: &Object, node: &Object) -> bool {
    meets_any(node, get(&volume.body, "spec.nodeAffinity.required.nodeSelectorTerms"))
}

fn has_access_modes(volume: &Object, claim: &Object) -> bool {
    let offered = items_of(get(&volume.body, "spec.accessModes"));
    items_of(get(&claim.body, "spec.accessModes")).iter().all(|mode| offered.contains(mode))
}

fn size(volume: &Object) -> i128 {
    Quantity::nanos_of(get(&volume.body, "spec.capacity.storage"))
}

fn request(claim: &Object) -> i128 {
    Quantity::nanos_of(get(&claim.body, "spec.resources.requests.storage"))
}

fn rank(volume: &Object) -> Rank {
    (class_of(volume).into(), items_of(get(&volume.body, "spec.accessModes")).len(), size(volume))
}

fn reservation(volume: &Object) -> String {
    let reference = get(&volume.body, "spec.claimRef");
    format!("{}/{}", text_of(&reference["namespace"]), text_of(&reference["name"]))
}
