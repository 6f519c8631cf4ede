//! Gives a list of controllers their turns, and sends what they plan. It knows no controller.

use super::action::{Action, Actor, Step};
use super::cache::Cache;
use super::controller::{Context, Controller};
use super::effort;
use super::queue::{Queue, RefusedCreation};
use crate::apiserver::{ApiServer, Key, Request, Store, User, Verb, Write};
use crate::report::PatchType;
use crate::server::verbs::delete::DeleteStrategy;
use crate::server::{Cause, Status};
use crate::value::edit::text_at;
use std::collections::VecDeque;
use std::sync::Arc;

/// Far more than any rollout or deletion takes.
const STEPS_PER_OBJECT: usize = 100;

#[derive(Clone, Debug)]
struct Running {
    controller: Box<dyn Controller>,
    queue: Queue,
}

/// What one controller has decided on. It is sent one action at a time.
#[derive(Clone, Debug, Default)]
struct Round {
    /// The controller's place in the list.
    position: usize,
    actions: VecDeque<Action>,
}

#[derive(Clone, Debug, Default)]
pub struct Manager {
    running: Vec<Running>,
    cache: Arc<Cache>,
    round: Round,
    /// Since a user last wrote.
    steps: usize,
    /// The controllers were stopped because they did not come to rest.
    is_endless: bool,
    /// Something has gone, ended or become ready, so a request that was refused may pass now.
    may_retry: bool,
}

impl Manager {
    pub fn new(cache: Cache) -> Self {
        Self { cache: Arc::new(cache), ..Self::default() }
    }

    /// Adds controllers to the end of the list. They see every stored object as if it had just been created.
    pub fn start(&mut self, server: &ApiServer, controllers: Vec<Box<dyn Controller>>) {
        let first = self.running.len();
        self.running.extend(controllers.into_iter().map(|controller| Running { controller, queue: Queue::default() }));
        let store = server.store();
        for (key, object) in store.objects() {
            let write = Write { key, identity: store.identity(key).clone(), before: None, after: Some(object.clone()) };
            self.show(server, &write, first);
        }
    }

    /// Takes the last controller off the list, with what it had due.
    pub fn stop_last(&mut self) {
        self.running.pop();
        if self.round.position == self.running.len() {
            self.round = Round::default();
        }
    }

    pub fn runs(&self, actor: &Actor) -> bool {
        self.running.iter().any(|running| running.controller.actor() == actor)
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Why the controllers have stopped short of what the objects ask for, in sentences.
    pub fn halts(&self, store: &Store) -> Vec<String> {
        if self.is_endless {
            let steps = self.steps;
            return vec![format!(
                "The controllers fight: they had not come to rest after {steps} steps, so kubedry has stopped them."
            )];
        }
        let stalls = self.running.iter().flat_map(|running| running.queue.stalls());
        stalls.filter(|(key, _)| store.get(**key).is_some()).map(|(_, why)| why.clone()).collect()
    }

    /// Whether a write is still to come.
    pub fn is_busy(&self, server: &ApiServer) -> bool {
        if self.is_endless {
            return false;
        }
        !self.round.actions.is_empty() || self.clone().next_action(server.store(), &mut server.now()).is_some()
    }

    /// Makes the next write that a controller has due. A loop over this always ends.
    pub fn step(&mut self, server: &mut ApiServer) -> Option<Step> {
        if effort::is_given_up() {
            return None;
        }
        if self.steps >= STEPS_PER_OBJECT * server.store().keys().len() {
            self.is_endless |= self.is_busy(server);
            return None;
        }
        loop {
            let mut now = server.now();
            let next = self.next_action(server.store(), &mut now);
            self.send_events(server);
            let (position, mut action) = next?;
            server.set_clock(now);
            let actor = self.running[position].controller.actor();
            let result = self.send(server, actor, &action);
            for event in action.take_events(&result) {
                server.record_event(action.owner, actor.component(), event);
            }
            let (controller, mut context) = self.turn_of(position, server.store(), now);
            controller.answered(&mut context, &action, result.as_ref().err());
            if let Err(refusal) = &result {
                self.note_refusal(position, &action, refusal);
            }
            if let Ok(Some(write)) = result {
                self.steps += 1;
                return Some(action.into_step(actor, write));
            }
        }
    }

    fn send_events(&mut self, server: &mut ApiServer) {
        for Running { controller, queue } in &mut self.running {
            for (subject, event) in queue.events.drain(..) {
                server.record_event(subject, controller.actor().component(), event);
            }
        }
    }

    /// A controller gives up the rest of a batch of creations when one is refused.
    fn note_refusal(&mut self, position: usize, action: &Action, refusal: &Status) {
        let Verb::Create(manifest) = &action.verb else { return };
        if matches!(refusal.cause, Cause::AlreadyExists) {
            return;
        }
        let name = text_at(manifest, "metadata.name").into();
        let refused = RefusedCreation { name, message: refusal.message.clone() };
        self.running[position].queue.refused.insert(action.owner, refused);
        self.round.actions.retain(|next| next.owner != action.owner || !next.is_creation());
    }

    /// Sends an action, and lets the controllers see its write. `None` if nothing changes.
    pub fn send(&mut self, server: &mut ApiServer, actor: &Actor, action: &Action) -> Result<Option<Write>, Status> {
        let Some(request) = request_for(server, actor, action) else { return Ok(None) };
        effort::spend();
        let response = server.request(&request);
        response.result?;
        let write = response.writes.into_iter().find(|write| !write.changes_nothing());
        if let Some(write) = &write {
            self.observe(server, write);
        }
        Ok(write)
    }

    /// Lets the controllers see a user's writes. The rest of the round may rest on what is no longer so, and is dropped.
    pub fn observe_user(&mut self, server: &ApiServer, writes: &[Write]) {
        if writes.iter().all(Write::changes_nothing) {
            return;
        }
        for write in writes.iter().filter(|write| !write.changes_nothing()) {
            self.observe(server, write);
        }
        self.steps = 0;
        self.is_endless = false;
        let round = std::mem::take(&mut self.round);
        for action in &round.actions {
            let (controller, mut context) = self.turn_of(round.position, server.store(), server.now());
            controller.wake(&mut context, action.owner);
        }
        for position in 0..self.running.len() {
            let (controller, mut context) = self.turn_of(position, server.store(), server.now());
            controller.restart(&mut context);
        }
        self.wake_stalled(server.store(), server.now());
    }

    fn wake_stalled(&mut self, store: &Store, now: i64) {
        self.may_retry = false;
        for position in 0..self.running.len() {
            let (controller, mut context) = self.turn_of(position, store, now);
            for key in context.queue.take_stalled() {
                controller.wake(&mut context, key);
            }
        }
    }

    fn observe(&mut self, server: &ApiServer, write: &Write) {
        self.show(server, write, 0);
        self.may_retry |= write.after.as_ref().is_none_or(|object| object.has_ended() || object.is_ready());
        // When a Namespace or a definition comes or goes, so does every controller's reach over what it holds.
        let is_holder = matches!(write.identity.strategy, DeleteStrategy::Namespace | DeleteStrategy::Definition);
        if is_holder && (write.before.is_none() || write.after.is_none()) {
            for (key, _) in server.store().contents(write.key) {
                self.wake_all(server, key);
            }
        }
    }

    /// Tells a write to the controllers from the place `first` on.
    fn show(&mut self, server: &ApiServer, write: &Write, first: usize) {
        for running in &self.running[first..] {
            running.controller.update_cache(&mut self.cache, write);
        }
        for position in first..self.running.len() {
            let (controller, mut context) = self.turn_of(position, server.store(), server.now());
            controller.observe(&mut context, write);
        }
    }

    fn wake_all(&mut self, server: &ApiServer, key: Key) {
        for position in 0..self.running.len() {
            let (controller, mut context) = self.turn_of(position, server.store(), server.now());
            controller.wake(&mut context, key);
        }
    }

    fn turn_of<'a>(&'a mut self, position: usize, store: &'a Store, now: i64) -> (&'a mut dyn Controller, Context<'a>) {
        let Running { controller, queue } = &mut self.running[position];
        (controller.as_mut(), Context { store, cache: &self.cache, now, queue })
    }

    /// With the place of its controller. Waiting for a timer moves `now` on.
    fn next_action(&mut self, store: &Store, now: &mut i64) -> Option<(usize, Action)> {
        for (position, running) in self.running.iter_mut().enumerate() {
            if let Some(action) = running.queue.pop_urgent() {
                return Some((position, action));
            }
        }
        if self.round.actions.is_empty() {
            self.round = self
                .next_plan(store, *now)
                .or_else(|| self.next_retry(store, *now))
                .or_else(|| self.next_report(store, *now, Queue::pop_report))
                .or_else(|| self.next_timers(store, now))
                .or_else(|| self.next_report(store, *now, Queue::pop_bookkeeping))?;
        }
        Some((self.round.position, self.round.actions.pop_front()?))
    }

    fn next_plan(&mut self, store: &Store, now: i64) -> Option<Round> {
        for position in 0..self.running.len() {
            let (controller, mut context) = self.turn_of(position, store, now);
            context.queue.ring_alarms(now);
            while let Some(actions) = controller.plan(&mut context) {
                if !actions.is_empty() {
                    return Some(Round { position, actions: actions.into() });
                }
            }
        }
        None
    }

    /// A real controller tries again and again. Here it does so only when that could make a difference.
    fn next_retry(&mut self, store: &Store, now: i64) -> Option<Round> {
        if !self.may_retry {
            return None;
        }
        self.wake_stalled(store, now);
        self.next_plan(store, now)
    }

    fn next_report(&mut self, store: &Store, now: i64, pop: fn(&mut Queue) -> Option<Key>) -> Option<Round> {
        for position in 0..self.running.len() {
            let (controller, mut context) = self.turn_of(position, store, now);
            while let Some(key) = pop(context.queue) {
                if let Some(action) = controller.report(&mut context, key) {
                    return Some(Round { position, actions: VecDeque::from([action]) });
                }
            }
        }
        None
    }

    /// The timers of one controller that run out at the same time make one round.
    fn next_timers(&mut self, store: &Store, now: &mut i64) -> Option<Round> {
        loop {
            let running = self.running.iter().enumerate();
            let (time, position) =
                running.filter_map(|(position, running)| Some((running.queue.next_timer()?, position))).min()?;
            let time = time.max(*now);
            let (controller, mut context) = self.turn_of(position, store, time);
            let mut actions = VecDeque::new();
            while let Some(key) = context.queue.pop_timer(time) {
                actions.extend(controller.on_timer(&mut context, key));
            }
            if !actions.is_empty() {
                *now = time;
                return Some(Round { position, actions });
            }
        }
    }
}

/// `None` if the object has gone since the action was planned.
fn request_for(server: &ApiServer, actor: &Actor, action: &Action) -> Option<Request> {
    let store = server.store();
    let object = store.get(action.key)?;
    let identity = match &action.verb {
        Verb::Create(manifest) => store.identify(manifest, "")?.into(),
        _ => store.identity(action.key).clone(),
    };
    Some(Request {
        subresource: action.subresource,
        // What is made for an object without field owners has none either.
        field_manager: object.is_tracked().then(|| actor.field_manager.into()),
        user: User::Controller(actor.user),
        // Controllers win their conflicts.
        force: matches!(action.verb, Verb::Patch(PatchType::Apply, _)),
        ..Request::new(identity, action.verb.clone())
    })
}
