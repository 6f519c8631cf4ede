//! A cluster in motion: its store, the work that its controllers have due, and its counters.

use crate::apiserver::object::{Identity, Object};
use crate::apiserver::reported::Reported;
use crate::apiserver::request::{Request, Verb};
use crate::apiserver::store::{Key, Store, Write};
use crate::apiserver::{ApiServer, Response};
use crate::controllers::{Action, Controllers, Halt, Motive, Race, Reason};
use crate::server::Refusal;
use crate::server::verbs::delete::Policy;
use crate::value::Value;
use std::sync::Arc;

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
    pub(crate) server: ApiServer,
    pub(crate) controllers: Controllers,
    /// How many the controllers have taken since a user last wrote.
    pub(crate) steps: usize,
}

impl Cluster {
    /// No controller acts until [`Self::step`].
    pub fn request(&mut self, request: &Request) -> Response {
        let response = self.serve(request);
        if response.writes.iter().any(|write| !write.changes_nothing()) {
            self.controllers.reconsider(&self.server.store);
            self.steps = 0;
        }
        response
    }

    fn serve(&mut self, request: &Request) -> Response {
        let response = self.server.request(request);
        for write in response.writes.iter().filter(|write| !write.changes_nothing()) {
            self.controllers.observe(&self.server.store, write);
            self.controllers.observe_holder(&self.server.store, write);
        }
        response
    }

    pub fn get(&self, identity: &Identity) -> Result<(Key, &Arc<Object>), Refusal> {
        self.server.find(identity)
    }

    pub fn read(&self, identity: &Identity, _: &Object) -> Value {
        let read = self.server.dry_run(&Request::new(identity.clone(), Verb::Get)).accepted();
        read.map(|accepted| accepted.object.value()).unwrap_or_default()
    }

    pub fn server(&self) -> &ApiServer {
        &self.server
    }

    /// In seconds since 1970.
    pub fn now(&self) -> i64 {
        self.server.now()
    }

    pub fn store(&self) -> &Store {
        &self.server.store
    }

    pub fn default_namespace(&self) -> &str {
        self.server.default_namespace()
    }

    pub fn runs_workloads(&self) -> bool {
        self.controllers.workloads.are_on
    }

    /// Whether a Pod's node is marked as down, or looks so in the paste.
    pub fn is_on_down_node(&self, pod: Key) -> bool {
        self.server.store.get(pod).is_some_and(|pod| self.controllers.workloads.nodes.down.contains(pod.node_name()))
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
        if self.runs_workloads() && self.steps >= STEPS_PER_OBJECT * self.server.store.keys().len() {
            self.controllers.workloads.halt = Some(Halt::Endless(self.steps));
            return None;
        }
        loop {
            let mut now = self.server.now();
            let action = self.controllers.next(&self.server.store, &mut now)?;
            self.server.set_clock(now);
            if let Some(step) = self.perform(action) {
                self.steps += 1;
                return Some(step);
            }
        }
    }

    /// Sends a controller's request. One that is refused, or changes nothing, is no step.
    pub(crate) fn perform(&mut self, Action { key, verb, subresource, reason, race }: Action) -> Option<Step> {
        let policy = if let Verb::Delete(options) = &verb { options.policy } else { None };
        let identity = match &verb {
            Verb::Create(manifest) => self.server.store.identify(manifest, "")?.into(),
            _ => self.server.store.identity(key).clone(),
        };
        // What is made for an object without field owners has none either.
        let field_manager = self.server.store.get(key)?.is_tracked().then(|| reason.actor().field_manager().into());
        let Response { result, mut writes, .. } =
            self.serve(&Request { subresource, field_manager, ..Request::new(identity, verb) });
        if let Reason::Workload(_, workload, motive) = reason {
            let halt = &mut self.controllers.workloads.halt;
            match &result {
                Err(refusal) => _ = halt.get_or_insert(Halt::Refused(workload, refusal.message.clone())),
                Ok(_) if motive == Motive::Counts => {}
                Ok(_) => drop(halt.take_if(|halt| matches!(halt, Halt::Refused(key, _) if *key == workload))),
            }
        }
        let write = writes.pop().filter(|write| !write.changes_nothing())?;
        Some(Step { write, reason, policy, race })
    }

    /// Steps until nothing is due, and returns how many steps that took.
    pub fn settle(&mut self) -> usize {
        std::iter::from_fn(|| self.step()).count()
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.halt(), Some(Halt::Endless(_)))
            && self.controllers.are_busy(&self.server.store, self.server.now())
    }
}
