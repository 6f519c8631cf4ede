//! Who acts, what it means to send, and the step that comes of that.

use super::words::Wording;
use crate::apiserver::{Event, Key, Store, Verb, Write};
use crate::report::Subresource;
use crate::server::Status;
use crate::server::verbs::delete::Policy;
use std::fmt;
use std::sync::Arc;

/// The field manager of most controllers.
pub const CONTROLLER_MANAGER: &str = "kube-controller-manager";

/// A controller, as others know it.
#[derive(Debug, PartialEq, Eq)]
pub struct Actor {
    /// As it stands in the middle of a sentence. The API makes it public.
    pub name: &'static str,
    /// Who its requests come from.
    pub user: &'static str,
    pub field_manager: &'static str,
    /// Whether "workload controllers off" leaves it out.
    pub is_workload: bool,
}

impl Actor {
    /// The source of its Events.
    pub fn component(&self) -> &'static str {
        match self.user.rsplit(':').next().unwrap_or(self.user) {
            "kube-scheduler" => "default-scheduler",
            "daemon-set-controller" => "daemonset-controller",
            account if self.field_manager == CONTROLLER_MANAGER => account,
            _ => self.field_manager,
        }
    }
}

/// Puts a step into one sentence, whose subject is the actor. It is only called for a step that somebody looks at.
pub trait Words: Fn(&Wording) -> String + Send + Sync + 'static {}

impl<F: Fn(&Wording) -> String + Send + Sync + 'static> Words for F {}

#[derive(Clone)]
struct Sentence(Arc<dyn Words>);

impl fmt::Debug for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Sentence")
    }
}

/// One request that a controller means to send.
#[derive(Clone, Debug)]
pub struct Action {
    /// The object written or, for a creation, the one that it is made for.
    pub key: Key,
    /// The object on whose behalf it is sent. The controller looks at that again if the action is dropped or refused.
    pub owner: Key,
    pub verb: Verb,
    pub subresource: Option<Subresource>,
    /// A sentence that says why a real cluster may differ here.
    pub race: Option<&'static str>,
    events: Vec<Event>,
    refusal_event: Option<Event>,
    sentence: Sentence,
}

impl Action {
    pub fn new(key: Key, verb: impl Into<Verb>, words: impl Words) -> Self {
        Self {
            key,
            owner: key,
            verb: verb.into(),
            subresource: None,
            race: None,
            events: Vec::new(),
            refusal_event: None,
            sentence: Sentence(Arc::new(words)),
        }
    }

    pub fn is_creation(&self) -> bool {
        matches!(self.verb, Verb::Create(_))
    }

    pub fn on_behalf_of(self, owner: Key) -> Self {
        Self { owner, ..self }
    }

    pub fn with_race(self, race: Option<&'static str>) -> Self {
        Self { race, ..self }
    }

    /// The Event is recorded on the owner, if the action is accepted.
    pub fn with_event(mut self, event: Event) -> Self {
        self.events.push(event);
        self
    }

    /// The Event is recorded on the owner, if the action is refused. The refusal's message is added to its own.
    pub fn with_refusal_event(self, event: Event) -> Self {
        Self { refusal_event: Some(event), ..self }
    }

    pub fn on_subresource(self, subresource: Subresource) -> Self {
        Self { subresource: Some(subresource), ..self }
    }

    /// The Events that the API server's answer calls for.
    pub(super) fn take_events(&mut self, answer: &Result<Option<Write>, Status>) -> Vec<Event> {
        match (answer, self.refusal_event.take()) {
            (Ok(Some(_)), _) => std::mem::take(&mut self.events),
            (Err(refusal), Some(event)) => vec![Event { message: event.message + &refusal.message, ..event }],
            _ => Vec::new(),
        }
    }

    /// The record of this action, once the API server has stored it.
    pub(super) fn into_step(self, actor: &'static Actor, write: Write) -> Step {
        let policy = match &self.verb {
            Verb::Delete(options) => options.policy,
            _ => None,
        };
        Step { write, actor, policy, race: self.race, owner: self.owner, sentence: self.sentence }
    }
}

/// One write by one controller.
#[derive(Clone, Debug)]
pub struct Step {
    pub write: Write,
    pub actor: &'static Actor,
    /// The policy that a DELETE was sent with.
    pub policy: Option<Policy>,
    /// A sentence that says why a real cluster may differ here.
    pub race: Option<&'static str>,
    owner: Key,
    sentence: Sentence,
}

impl Step {
    /// What the actor did, and why. `store` is any state of the cluster from this step on.
    pub fn sentence(&self, store: &Store) -> String {
        (self.sentence.0)(&Wording { store, write: &self.write, owner: self.owner, policy: self.policy })
    }
}
