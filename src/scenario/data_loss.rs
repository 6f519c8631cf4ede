//! The writes that put data at stake: those to claims, to volumes, and to CRDs that have instances.

use super::object_diff::begins_deletion;
use super::words::by_kind;
use crate::apiserver::{Key, Store, Write};
use crate::controllers::Step;
use crate::explain::consequences::data;
use crate::kubectl::Reply;
use crate::schema::kinds::{CLAIM, DEFINITION, VOLUME};
use std::collections::BTreeSet;

/// A sentence for each such write of a command, or of the controllers that it waited for. `store` is as it leaves it.
pub fn of_command(store: &Store, reply: &Reply) -> Vec<String> {
    let own = reply.effects.iter().map(|effect| &effect.write);
    let awaited = reply.steps.iter().map(|step| &step.write).filter(|write| !reclaims(write));
    of_writes(store, &Vec::from_iter(own.chain(awaited)))
}

pub fn of_step(store: &Store, step: &Step) -> Vec<String> {
    if reclaims(&step.write) { Vec::new() } else { of_writes(store, &[&step.write]) }
}

/// Whether a controller's write carries out a reclaim policy. That loss was told when the volume's claim went.
fn reclaims(write: &Write) -> bool {
    write.identity.kind.is(VOLUME) && write.before.as_deref().is_some_and(data::awaits_reclaiming)
}

fn of_writes(store: &Store, writes: &[&Write]) -> Vec<String> {
    let loss = |write: &&Write| {
        if !begins_deletion(write) {
            return data::lost_by_update(store, write);
        }
        let deleted = write.before.as_ref()?;
        let kind = &write.identity.kind;
        let consequence = if kind.is(CLAIM) {
            data::of_deleted_claim(store, deleted)?
        } else if kind.is(VOLUME) {
            data::of_deleted_volume(store, write.key, deleted)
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
