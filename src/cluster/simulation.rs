//! A cluster in motion: an API server, and a list of controllers that act on it one step at a time.

use super::counterparts::Counterparts;
use super::kubeconfig::Kubeconfig;
use crate::apiserver::{ApiServer, Identity, Key, Object, Reported, Request, Response, Store, TimedWrite, WatchEvent};
use crate::controllers::kubelet::Kubelet;
use crate::controllers::{Actor, KUBELET, Manager, Step, effort};
use crate::server::Status;
use std::sync::Arc;

/// The most steps that are kept for a watch, which bounds the memory that their old versions take.
const MAX_UNSEEN: usize = 2_000;

/// Copying one is cheap enough to try things out on.
#[derive(Clone, Debug)]
pub struct Cluster {
    pub(crate) server: ApiServer,
    pub(super) manager: Manager,
    counterparts: Counterparts,
    pub(crate) kubeconfig: Kubeconfig,
    /// The controllers' writes since the last request. `None` if there were too many.
    unseen: Option<Arc<Vec<TimedWrite>>>,
}

impl Cluster {
    /// Nothing but a request ever changes it. No controller's code is reachable from here.
    pub fn without_controllers(server: ApiServer) -> Self {
        Self::new(server, Manager::default())
    }

    pub(super) fn new(server: ApiServer, manager: Manager) -> Self {
        let counterparts = Counterparts::new(server.store());
        Self { server, manager, counterparts, unseen: None, kubeconfig: Kubeconfig::new() }
    }

    /// No controller acts until [`Self::step`].
    pub fn request(&mut self, request: &Request) -> Response {
        self.unseen = Some(Arc::default());
        effort::spend();
        let response = self.server.request(request);
        self.manager.observe_user(&self.server, &response.writes);
        response
    }

    pub fn server(&self) -> &ApiServer {
        &self.server
    }

    /// In seconds since 1970.
    pub fn now(&self) -> i64 {
        self.server.now()
    }

    /// Moves the clock on. The controllers' timers may have moved it further already.
    pub fn wait_until(&mut self, time: i64) {
        self.server.set_clock(time.max(self.now()));
    }

    pub fn store(&self) -> &Store {
        self.server.store()
    }

    /// Where a command without `-n` goes.
    pub fn default_namespace(&self) -> &str {
        self.kubeconfig.namespace_of(&self.kubeconfig.current).unwrap_or(self.server.default_namespace())
    }

    /// Whether a controller is in this cluster's list.
    pub fn runs(&self, actor: &Actor) -> bool {
        self.manager.runs(actor)
    }

    /// The Pod or ReplicaSet, made by a controller here, that a generated name from elsewhere stands for. A name keeps
    /// its counterpart, even when that is gone. `None` for a name that this cluster has or had.
    pub fn counterpart(&mut self, identity: &Identity) -> Option<Identity> {
        let store = self.server.store();
        let key = self.counterparts.find(store, identity)?;
        Some(Identity::clone(store.identity(key)))
    }

    /// Whether a Pod's node is marked as down, or looks so in the paste.
    pub fn is_on_down_node(&self, pod: Key) -> bool {
        self.store().get(pod).is_some_and(|pod| self.manager.cache().nodes.down.contains(pod.node_name()))
    }

    /// What a pasted Namespace's conditions say is left in it, and the paste lacks.
    pub fn unpasted(&self, namespace: Key) -> Option<&Reported> {
        let uid = &self.store().get(namespace)?.uid;
        self.manager.cache().reported.get(uid).filter(|reported| reported.names_content())
    }

    /// Why the controllers have stopped short of what the objects ask for: a sentence for each object that is stalled.
    /// They hold until the next write by a user.
    pub fn halts(&self) -> Vec<String> {
        self.manager.halts(self.store())
    }

    /// Makes the next write that a controller has due. A loop over this always ends.
    pub fn step(&mut self) -> Option<Step> {
        let step = self.manager.step(&mut self.server)?;
        match &mut self.unseen {
            Some(writes) if writes.len() < MAX_UNSEEN => {
                Arc::make_mut(writes).push(TimedWrite { write: step.write.clone(), time: self.server.now() });
            }
            _ => self.unseen = None,
        }
        Some(step)
    }

    /// What a watch sees that starts right after the last request, and lasts until the controllers are at rest.
    pub fn watch(&self, list: &Request) -> Result<Vec<WatchEvent>, Status> {
        let mut writes = self.unseen.as_deref().cloned().unwrap_or_default();
        let mut ahead = self.clone();
        while let Some(step) = ahead.step() {
            writes.push(TimedWrite { write: step.write, time: ahead.now() });
        }
        ahead.server.watch_since(&writes, list)
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        std::iter::from_fn(|| self.step()).count()
    }

    /// Settles as a real cluster would, where a Pod in its grace period goes by itself. A cluster without a kubelet
    /// has one for that long, and the Pods that this one stops are returned.
    pub fn come_to_rest(&mut self) -> Vec<Key> {
        self.come_to_rest_watched(&mut |_, _| {})
    }

    /// The same, and `watch` sees each step with the store that it leaves.
    pub fn come_to_rest_watched(&mut self, watch: &mut dyn FnMut(&Store, &Step)) -> Vec<Key> {
        while let Some(step) = self.step() {
            watch(self.store(), &step);
        }
        let is_stopping = |object: &Arc<Object>| object.lifecycle.in_grace_period();
        if self.runs(&KUBELET) || !self.store().objects().any(|(_, object)| is_stopping(object)) {
            return Vec::new();
        }
        self.manager.start(&self.server, vec![Box::new(Kubelet::default())]);
        let mut stopped = Vec::new();
        while let Some(step) = self.step() {
            watch(self.store(), &step);
            let Step { actor, write, .. } = step;
            if *actor == KUBELET && write.before.iter().any(is_stopping) && !write.after.iter().any(is_stopping) {
                stopped.push(write.key);
            }
        }
        self.manager.stop_last();
        stopped
    }

    /// Whether a write is still to come.
    pub fn is_busy(&self) -> bool {
        self.manager.is_busy(&self.server)
    }
}
