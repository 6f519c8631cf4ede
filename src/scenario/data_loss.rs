//! The writes that put data at stake: those to claims, to volumes, and to CRDs that have instances.

use super::object_diff::begins_deletion;
use super::words::by_kind;
use crate::apiserver::{Key, Store, Write};
use crate::explain::consequences::data;
use crate::schema::kinds::{CLAIM, DEFINITION, VOLUME};
use std::collections::BTreeSet;

/// A sentence for each such write among those of one step. `store` is as that step leaves it.
pub fn data_loss(store: &Store, writes: &[&Write]) -> Vec<String> {
    let loss = |write: &&Write| {
        if !begins_deletion(write) {
            return data::lost_by_update(store, write);
        }
        let deleted = write.before.as_ref()?;
        let kind = &write.identity.kind;
        let consequence = if kind.is(CLAIM) {
            data::of_deleted_claim(store, deleted)?
        } else if kind.is(VOLUME) {
            data::of_deleted_volume(deleted)?.into()
        } else if kind.is(DEFINITION) {
            let instances = Some(instances(store, write, writes)).filter(|instances| !instances.is_empty())?;
            format!("Every instance in every namespace goes with it: {}.", by_kind(store, instances.into_iter()))
        } else {
            return None;
        };
        Some(format!("{} is deleted. {consequence}", write.identity.id))
    };
    writes.iter().filter_map(loss).collect()
}

/// Those that a CRD had before the step: the stored ones, and those that the same step removes.
fn instances(store: &Store, definition: &Write, writes: &[&Write]) -> BTreeSet<Key> {
    let stored = store.contents(definition.key).map(|(key, _)| key);
    let is_instance = |write: &Write| write.identity.kind.definition.as_deref() == Some(&definition.identity.name);
    let written = writes.iter().filter(|write| is_instance(write)).map(|write| write.key);
    stored.chain(written).collect()
}
