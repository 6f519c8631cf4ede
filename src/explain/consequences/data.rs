//! What becomes of the data on a disk, and in the instances of a CRD.

use crate::apiserver::admission::{command_on, settled_by};
use crate::apiserver::{Key, Object, Store, Write};
use crate::controllers::volumes::DISK_FINALIZERS;
use crate::controllers::volumes::reclaiming::{Fate, fate};
use crate::controllers::volumes::terms::{volume_name, volume_of};
use crate::report::{code, distinct, listing};
use crate::schema::Definition;
use crate::schema::kinds::{DEFINITION, VOLUME};
use crate::server::read_defined;
use crate::shell::quote;
use crate::value::{Value, entries_of, items_of, text_of};
use std::collections::HashMap;

const RETAIN: &str = r#"{"spec":{"persistentVolumeReclaimPolicy":"Retain"}}"#;
const FREE: &str = r#"{"spec":{"claimRef":null}}"#;

/// None for a claim that never had a volume.
pub fn of_deleted_claim(store: &Store, claim: &Object) -> Option<String> {
    let name = volume_name(claim);
    let Some((key, volume)) = volume_of(store, claim) else {
        return match name {
            "" if claim.phase() == "Pending" && store.is_complete() => None,
            _ if claim.phase() == "Lost" => None,
            "" => {
                Some("If it has a volume, the disk is deleted, unless that volume's reclaim policy is Retain.".into())
            }
            _ => Some(format!(
                "The disk is deleted, unless its volume's reclaim policy is Retain, {}.",
                settled_by(&format!("kubectl get pv {}", quote(name)))
            )),
        };
    };
    if claim.phase() == "Pending" && volume.phase() != "Bound" {
        return None;
    }
    let label = store.label(key);
    let keep = how_to_keep(store, key);
    Some(match fate(volume) {
        _ if volume.is_terminating() && !deletes_disk_on_its_way_out(volume) => {
            format!("{label} goes with it. The disk is kept, but the cluster no longer knows of it.")
        }
        Fate::DeletedByProvisioner | Fate::DeletedByController => {
            format!("The disk is deleted with {label}, whose reclaim policy is Delete. {keep}")
        }
        Fate::Recycled => format!("The disk of {label} is wiped, because its reclaim policy is Recycle. {keep}"),
        Fate::Retained => format!("The disk is kept, and {label} turns Released. {}", how_to_bind(store, key)),
        Fate::Fails(_) => format!(
            "The disk is kept, and {label} turns Failed, since nothing can carry out its reclaim policy. {}",
            how_to_bind(store, key)
        ),
    })
}

pub fn of_deleted_volume(store: &Store, key: Key, volume: &Object) -> String {
    let keep = how_to_keep(store, key);
    match volume.phase() {
        "Bound" if deletes_disk_on_its_way_out(volume) => {
            format!("The disk is deleted once its claim is, because its reclaim policy is Delete. {keep}")
        }
        "Released" if deletes_disk_on_its_way_out(volume) => {
            format!("The disk is deleted with it, because its reclaim policy is Delete. {keep}")
        }
        _ => "The disk is kept, but the cluster no longer knows of it.".into(),
    }
}

/// Whether its reclaim policy is about to do away with its data.
pub fn awaits_reclaiming(volume: &Object) -> bool {
    volume.phase() == "Released" && destroys(volume)
}

pub fn lost_by_update(store: &Store, write: &Write) -> Option<String> {
    let before = write.before.as_ref()?;
    let after = write.after.as_ref()?;
    if write.identity.kind.is(DEFINITION) {
        return pruned_by_schema(store, write.key, before, after);
    }
    let is_unclaimed = write.identity.kind.is(VOLUME) && matches!(after.phase(), "Released" | "Failed");
    let is_lost = is_unclaimed && after.body["spec"]["claimRef"].is_object() && destroys(after) && !destroys(before);
    is_lost.then(|| {
        let verb = if fate(after) == Fate::Recycled { "wiped" } else { "deleted" };
        format!(
            "{} is Released, so its new reclaim policy acts at once: the disk is {verb}. With Retain it would have been kept.",
            write.identity.label()
        )
    })
}

fn destroys(volume: &Object) -> bool {
    matches!(fate(volume), Fate::DeletedByProvisioner | Fate::DeletedByController | Fate::Recycled)
}

/// Without such a finalizer, a volume that is deleted before its claim goes before its provisioner sees it.
fn deletes_disk_on_its_way_out(volume: &Object) -> bool {
    destroys(volume) && DISK_FINALIZERS.iter().any(|finalizer| volume.lifecycle.has(finalizer))
}

fn how_to_keep(store: &Store, volume: Key) -> String {
    format!("{} beforehand would have kept it.", patch(store, volume, RETAIN))
}

fn how_to_bind(store: &Store, volume: Key) -> String {
    format!(
        "To bind it again, run {}, and create a claim with {}.",
        patch(store, volume, FREE),
        code(&format!("volumeName: {}", store.identity(volume).name))
    )
}

fn patch(store: &Store, volume: Key, patch: &str) -> String {
    code(&format!("{} -p '{patch}'", command_on("patch", store.identity(volume))))
}

fn pruned_by_schema(store: &Store, key: Key, before: &Object, after: &Object) -> Option<String> {
    if before.body["spec"] == after.body["spec"] {
        return None;
    }
    let mut schemas = HashMap::new();
    let mut instances = Vec::new();
    let mut fields = Vec::new();
    for (instance, object) in store.contents(key) {
        let version = text_of(&object.body["apiVersion"]);
        let read = || [before, after].map(|crd| Definition::read(&crd.body, version).ok());
        let [Some(old), Some(new)] = &*schemas.entry(version).or_insert_with(read) else { continue };
        let [was, is] = [old, new].map(|definition| {
            let mut value = Value::clone(&object.body);
            read_defined(store.release(), &mut value, definition, version);
            value
        });
        let count = fields.len();
        collect_lost(&object.body, &was, &is, "", &mut fields);
        if fields.len() > count {
            instances.push(store.identity(instance).id.clone());
        }
    }
    (!instances.is_empty()).then(|| {
        format!(
            "The new schema of {} prunes {} from {}. Reads no longer show that, and the next write of each deletes it \
             for good. Until then, the old schema brings it back.",
            store.label(key),
            listing(&distinct(fields.iter().map(|field| code(field)))),
            listing(&instances)
        )
    })
}

/// The fields of `stored` that a read showed as `was`, and that it no longer shows as `is`.
fn collect_lost(stored: &Value, was: &Value, is: &Value, path: &str, lost: &mut Vec<String>) {
    for (name, value) in entries_of(stored).filter(|(name, _)| !was[name].is_null()) {
        let inner = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
        match is.get(name) {
            Some(kept) => collect_lost(value, &was[name], kept, &inner, lost),
            None => lost.push(inner),
        }
    }
    for (index, item) in items_of(stored).iter().enumerate() {
        collect_lost(item, &was[index], &is[index], &format!("{path}[]"), lost);
    }
}
