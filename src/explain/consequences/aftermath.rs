//! The writes of one command and of the controllers after it, and the cluster on either side of them.

use crate::apiserver::{Key, Object, Originals, Store, Write};

/// A command may break thousands of like things.
pub const MOST_FOR_ONE_RULE: usize = 10;

#[derive(Default)]
pub struct Aftermath {
    pub(super) own: Vec<Write>,
    originals: Originals,
}

impl Aftermath {
    /// Starts with the command's own writes.
    pub fn of<'a>(writes: impl IntoIterator<Item = &'a Write>) -> Self {
        let mut aftermath = Self::default();
        for write in writes.into_iter().filter(|write| !write.changes_nothing()) {
            aftermath.add(write);
            aftermath.own.push(write.clone());
        }
        aftermath
    }

    /// A controller's.
    pub fn add(&mut self, write: &Write) {
        self.originals.add(write);
    }
}

#[derive(Clone, Copy)]
pub enum Side {
    Before,
    After,
}

pub struct Scene<'a> {
    pub store: &'a Store,
    pub aftermath: &'a Aftermath,
    pub has_workloads: bool,
}

impl<'a> Scene<'a> {
    /// None for an object that is missing, on its way out, or only taken to exist.
    pub fn live(&self, key: Key, side: Side) -> Option<&'a Object> {
        let object: &Object = match side {
            Side::Before => self.aftermath.originals.get(self.store, key)?,
            Side::After => self.store.get(key)?,
        };
        (!object.is_terminating() && !object.is_ghost()).then_some(object)
    }

    /// The objects that were there before and were written, each as it was.
    pub fn touched(&self) -> impl Iterator<Item = (Key, &'a Object)> {
        self.aftermath.originals.keys().filter_map(|key| Some((key, self.live(key, Side::Before)?)))
    }

    /// Whether a pasted workload stands for this object, as a Deployment does for its ReplicaSets and their Pods.
    pub fn is_managed(&self, object: &Object, side: Side) -> bool {
        let controller = object.controller().and_then(|owner| self.store.place_of_uid(&owner.uid));
        let is_workload = |key: Key| self.store.identity(key).rules().pod_spec.is_some();
        controller.is_some_and(|key| is_workload(key) && self.live(key, side).is_some())
    }
}
