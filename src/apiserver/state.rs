//! What the API server holds: its store, its clock and its counter of versions.

use super::change::Change;
use super::events::{Event, EventLog};
use super::object::Object;
use super::store::{Key, Store, Write};
use crate::schema::Release;
use crate::server::validation::formats::time;

/// 2025-01-01
const DEFAULT_NOW: i64 = 1_735_689_600;

/// A copy shares the objects, so it is cheap enough to try things out on.
#[derive(Clone, Debug)]
pub struct ApiServer {
    pub(crate) store: Store,
    pub(super) events: EventLog,
    /// In seconds since 1970.
    now: i64,
    now_text: String,
    /// The last `resourceVersion` given out, for any kind.
    pub(super) version: u64,
    pub(super) default_namespace: String,
    /// Controllers will make the Pods that workloads ask for, so those count against the limit of objects.
    pub(crate) expects_pods: bool,
    /// What is being created exists already in the cluster that a paste is from. So admission refuses none of it, and
    /// quotas have counted it.
    pub(crate) is_making_up: bool,
}

impl ApiServer {
    /// It serves the built-in kinds, and holds nothing, not even a Namespace.
    pub fn empty(release: &'static Release) -> Self {
        Self {
            store: Store::new(release),
            events: EventLog::default(),
            now: DEFAULT_NOW,
            now_text: time::text(DEFAULT_NOW),
            version: 0,
            default_namespace: "default".into(),
            expects_pods: false,
            is_making_up: false,
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn release(&self) -> &'static Release {
        self.store.release()
    }

    /// A copy that answers by the rules of another release. It serves the same kinds.
    pub fn in_release(&self, release: &'static Release) -> Self {
        let mut server = self.clone();
        server.store.release = release;
        server
    }

    /// In seconds since 1970.
    pub fn now(&self) -> i64 {
        self.now
    }

    /// In RFC 3339.
    pub(super) fn now_text(&self) -> &str {
        &self.now_text
    }

    pub fn set_clock(&mut self, now: i64) {
        if now != self.now {
            self.now = now;
            self.now_text = time::text(now);
        }
    }

    /// Where a command without `-n` goes.
    pub fn default_namespace(&self) -> &str {
        &self.default_namespace
    }

    /// Does nothing if the subject is gone.
    pub fn record_event(&mut self, subject: Key, component: &'static str, event: Event) {
        self.events.record(&self.store, self.now, subject, component, event);
    }

    pub(super) fn next_version(&self) -> u64 {
        self.version.saturating_add(1)
    }

    pub(super) fn commit(&mut self, key: Key, change: Change) -> Write {
        let next = match change {
            Change::Unchanged => return self.store.leave(key),
            Change::Changed(object) => Some(Object { resource_version: self.next_version().to_string(), ..object }),
            Change::Removed(_) => None,
        };
        self.version = self.next_version();
        self.store.note_change(key);
        self.store.put(key, next)
    }
}
