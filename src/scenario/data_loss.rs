//! The deletions that take data with them: of a claim, of a volume, and of a CRD that has instances.

use super::object_diff::begins_deletion;
use super::words::by_kind;
use crate::apiserver::{Key, Store, Write};
use crate::schema::kinds::{CLAIM, DEFINITION, VOLUME};
use crate::value::{Value, text_of};
use std::collections::BTreeSet;

/// A sentence for each such deletion that begins with the writes of one step. `store` is as that step leaves it.
pub fn data_loss(store: &Store, writes: &[&Write]) -> Vec<String> {
    let mut sentences = Vec::new();
    for write in writes.iter().filter(|write| begins_deletion(write)) {
        let Some(deleted) = &write.before else { continue };
        let kind = &write.identity.kind;
        let consequence = if kind.is(CLAIM) {
            of_claim(store, &deleted.body).into()
        } else if kind.is(VOLUME) {
            of_volume(&deleted.body).into()
        } else if kind.is(DEFINITION) {
            let instances = instances(store, write, writes);
            if instances.is_empty() {
                continue;
            }
            format!("Every instance in every namespace goes with it: {}.", by_kind(store, instances.into_iter()))
        } else {
            continue;
        };
        sentences.push(format!("{} is deleted. {consequence}", write.identity.id));
    }
    sentences
}

fn of_claim(store: &Store, claim: &Value) -> &'static str {
    match store.find_builtin(VOLUME, "", text_of(&claim["spec"]["volumeName"])) {
        Some((_, volume)) if is_retained(&volume.body) => {
            "Its volume is retained, but a new claim does not get that data back by itself."
        }
        Some(_) => "Its volume and the data on it go with it.",
        None => "The data on its volume goes with it, unless that volume's reclaim policy is Retain.",
    }
}

fn of_volume(volume: &Value) -> &'static str {
    if is_retained(volume) {
        "Its storage is retained, but the cluster no longer knows of it."
    } else {
        "The storage behind it goes with it."
    }
}

fn is_retained(volume: &Value) -> bool {
    volume["spec"]["persistentVolumeReclaimPolicy"] == "Retain"
}

/// Those that a CRD had before the step: the stored ones, and those that the same step removes.
fn instances(store: &Store, definition: &Write, writes: &[&Write]) -> BTreeSet<Key> {
    let stored = store.contents(definition.key).map(|(key, _)| key);
    let is_instance = |write: &Write| write.identity.kind.definition.as_deref() == Some(&definition.identity.name);
    let written = writes.iter().filter(|write| is_instance(write)).map(|write| write.key);
    stored.chain(written).collect()
}
