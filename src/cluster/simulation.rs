//! A cluster in motion: its store, the work that its controllers have due, and its counters.

use super::change::Change;
use super::controllers::{Action, Controllers, Race, Reason};
use super::object::{Identity, Object};
use super::request::{Request, Verb};
use super::store::{Key, Store, Write};
use crate::server::verbs::delete::Policy;

/// One write by one controller.
#[derive(Clone, Debug)]
pub struct Step {
    pub write: Write,
    pub reason: Reason,
    /// The policy that a DELETE was sent with.
    pub policy: Option<Policy>,
    pub race: Option<Race>,
}

/// Copying one is cheap enough to try things out on.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) store: Store,
    pub(crate) controllers: Controllers,
    /// There is no clock: it is always the latest time that the paste mentions.
    pub(crate) now: i64,
    pub(crate) now_text: String,
    /// The last `resourceVersion` given out, for any kind.
    pub(crate) version: u64,
    /// Where a command without `-n` goes.
    pub(crate) namespace: String,
}

pub type Simulation = Cluster;

impl Cluster {
    /// In seconds since 1970.
    pub fn now(&self) -> i64 {
        self.now
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn default_namespace(&self) -> &str {
        &self.namespace
    }

    pub fn step(&mut self) -> Option<Step> {
        loop {
            let Action { key, verb, reason, race } = self.controllers.next(&self.store, self.now)?;
            let policy = if let Verb::Delete(options) = &verb { options.policy } else { None };
            let response = self.serve(&Request::new(self.store.identity(key).clone(), verb));
            if let Some(write) = response.result.ok().and_then(|it| it.write).filter(|write| !write.changes_nothing()) {
                return Some(Step { write, reason, policy, race });
            }
        }
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        std::iter::from_fn(|| self.step()).count()
    }

    pub fn is_busy(&self) -> bool {
        self.controllers.are_busy(&self.store, self.now)
    }

    pub(crate) fn commit(&mut self, key: Key, change: Change) -> Write {
        let next = match change {
            Change::Unchanged => return self.store.leave(key),
            Change::Changed(object) => Some(Object { resource_version: self.next_version().to_string(), ..object }),
            Change::Removed(_) => None,
        };
        self.version = self.next_version();
        let write = self.store.put(key, next);
        self.controllers.observe(&self.store, &write);
        self.controllers.observe_holder(&self.store, &write);
        write
    }

    pub(crate) fn next_version(&self) -> u64 {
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
