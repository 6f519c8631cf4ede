//! What the API server holds.

use super::change::Change;
use super::object::{Identity, Object};
use super::store::{Key, Store, Write};
use crate::server::validation::formats::time;

#[derive(Clone, Debug)]
pub struct ApiServer {
    pub(crate) store: Store,
    pub(crate) now: i64,
    pub(super) now_text: String,
    pub(super) version: u64,
    pub(super) namespace: String,
    /// Controllers will make the Pods that workloads ask for, so these count against the limit of objects.
    pub(crate) limits_pods: bool,
}

impl ApiServer {
    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn now(&self) -> i64 {
        self.now
    }

    pub fn default_namespace(&self) -> &str {
        &self.namespace
    }

    pub fn set_clock(&mut self, now: i64) {
        if now != self.now {
            self.now = now;
            self.now_text = time::text(now);
        }
    }

    pub(super) fn commit(&mut self, key: Key, change: Change) -> Write {
        let next = match change {
            Change::Unchanged => return self.store.leave(key),
            Change::Changed(object) => Some(Object { resource_version: self.next_version().to_string(), ..object }),
            Change::Removed(_) => None,
        };
        self.version = self.next_version();
        self.store.put(key, next)
    }

    pub(super) fn next_version(&self) -> u64 {
        self.version.saturating_add(1)
    }
}

/// A uid that depends on nothing but the name and its predecessors, so that a link's commands can mention it.
pub fn fresh_uid(store: &Store, identity: &Identity) -> String {
    const FNV_OFFSET: u128 = 0x6c62272e07bb014262b821756295c58d;
    const FNV_PRIME: u128 = 0x0000000001000000000000000000013b;
    let mut seed = identity.address();
    loop {
        let hash = seed.bytes().fold(FNV_OFFSET, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(FNV_PRIME));
        let hash = (hash ^ (hash >> 64)).wrapping_mul(FNV_OFFSET);
        let part = |from: u32, digits: u32| (hash >> from) & ((1 << (4 * digits)) - 1);
        let (a, b, c, d, e) = (part(96, 8), part(80, 4), part(64, 3), part(48, 3), part(0, 12));
        seed = format!("{a:08x}-{b:04x}-4{c:03x}-8{d:03x}-{e:012x}");
        if store.place_of_uid(&seed).is_none() {
            return seed;
        }
    }
}
