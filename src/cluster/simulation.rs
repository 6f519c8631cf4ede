//! A cluster in motion: its store, the work that its controllers have due, and its counters.

use super::change::Change;
use super::controllers::{Action, Controllers, Halt, Motive, Race, Reason};
use super::object::{Identity, Object};
use super::reported::Reported;
use super::request::{Request, Verb};
use super::store::{Key, Store, Write};
use crate::server::WriteOptions;
use crate::server::validation::formats::time;
use crate::server::verbs::delete::Policy;

/// Far more than any rollout or deletion takes.
const STEPS_PER_OBJECT: usize = 100;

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
    pub(super) store: Store,
    pub(super) controllers: Controllers,
    /// It starts at the latest time that the paste mentions, and moves only while a workload is waited for.
    pub(super) now: i64,
    pub(super) now_text: String,
    /// The last `resourceVersion` given out, for any kind.
    pub(super) version: u64,
    /// How many the controllers have taken since a user last wrote.
    pub(super) steps: usize,
    /// Where a command without `-n` goes.
    pub(super) namespace: String,
}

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

    pub fn runs_workloads(&self) -> bool {
        self.controllers.workloads.are_on
    }

    /// Whether a Pod's node is marked as down, or looks so in the paste.
    pub fn is_on_down_node(&self, pod: Key) -> bool {
        self.store.get(pod).is_some_and(|pod| self.controllers.workloads.nodes.down.contains(pod.node_name()))
    }

    /// What a pasted Namespace's conditions say is left in it, and the paste lacks.
    pub fn unpasted(&self, namespace: Key) -> Option<&Reported> {
        self.controllers.reported.get(&namespace).filter(|reported| reported.names_content())
    }

    /// It holds until the next write by a user.
    pub fn halt(&self) -> Option<&Halt> {
        self.controllers.workloads.halt.as_ref()
    }

    /// Makes the next write that a controller has due. A loop over this always ends.
    pub fn step(&mut self) -> Option<Step> {
        if self.runs_workloads() && self.steps >= STEPS_PER_OBJECT * self.store.keys().len() {
            self.controllers.workloads.halt = Some(Halt::Endless(self.steps));
            return None;
        }
        loop {
            let mut now = self.now;
            let action = self.controllers.next(&self.store, &mut now)?;
            self.set_clock(now);
            if let Some(step) = self.perform(action) {
                self.steps += 1;
                return Some(step);
            }
        }
    }

    /// Sends a controller's request. One that is refused, or changes nothing, is no step.
    pub(super) fn perform(&mut self, Action { key, verb, subresource, reason, race }: Action) -> Option<Step> {
        let policy = if let Verb::Delete(options) = &verb { options.policy } else { None };
        let identity = match &verb {
            Verb::Create(manifest) => self.store.identify(manifest, "")?.into(),
            _ => self.store.identity(key).clone(),
        };
        // What is made for an object without field owners has none either.
        let field_manager = self.store.get(key)?.is_tracked().then(|| reason.actor().field_manager());
        let options = WriteOptions { field_manager, ..WriteOptions::default() };
        let result = self.serve(&Request { subresource, options, ..Request::new(identity, verb) }).result;
        if let Reason::Workload(_, workload, motive) = reason {
            let halt = &mut self.controllers.workloads.halt;
            match &result {
                Err(refusal) => _ = halt.get_or_insert(Halt::Refused(workload, refusal.message.clone())),
                Ok(_) if motive == Motive::Counts => {}
                Ok(_) => drop(halt.take_if(|halt| matches!(halt, Halt::Refused(key, _) if *key == workload))),
            }
        }
        let write = result.ok()?.write.filter(|write| !write.changes_nothing())?;
        Some(Step { write, reason, policy, race })
    }

    pub(super) fn set_clock(&mut self, now: i64) {
        if now != self.now {
            (self.now, self.now_text) = (now, time::text(now));
        }
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        std::iter::from_fn(|| self.step()).count()
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.halt(), Some(Halt::Endless(_))) && self.controllers.are_busy(&self.store, self.now)
    }

    pub(super) fn commit(&mut self, key: Key, change: Change) -> Write {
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
