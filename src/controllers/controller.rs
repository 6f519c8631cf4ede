//! What a controller is.

use super::action::{Action, Actor};
use super::cache::Cache;
use super::queue::Queue;
use crate::apiserver::{Edit, Event, Key, Store, Verb, Write};
use crate::server::Status;
use std::fmt::Debug;
use std::sync::Arc;

/// What a controller sees, and its own queue.
pub struct Context<'a> {
    pub store: &'a Store,
    pub cache: &'a Cache,
    /// In seconds since 1970.
    pub now: i64,
    pub queue: &'a mut Queue,
}

impl Context<'_> {
    /// Reports an Event that goes with no action.
    pub fn record(&mut self, subject: Key, event: Event) {
        self.queue.events.push((subject, event));
    }
}

/// A controller is fed by writes and never sweeps the store. It does not write either: it plans [`Action`]s, which
/// are sent one step at a time.
///
/// Work comes in stages, and a stage is reached only while every controller is idle in the earlier ones:
/// [`Self::plan`], then [`Self::report`], then [`Self::on_timer`]. Bookkeeping is reported last of all.
pub trait Controller: Debug + Send + Sync + CloneController {
    fn actor(&self) -> &'static Actor;

    /// Queues an object of any kind, if it is one that this controller looks after.
    fn wake(&mut self, _context: &mut Context, _key: Key) {}

    /// Is told of every write, and of every stored object when it starts.
    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
    }

    /// One round: writes that are decided on together. `None` if nothing is queued.
    fn plan(&mut self, _context: &mut Context) -> Option<Vec<Action>> {
        None
    }

    /// The write of a status that [`Queue::add_report`] has put off until the cluster is about to wait.
    fn report(&mut self, _context: &mut Context, _key: Key) -> Option<Action> {
        None
    }

    /// For a timer from [`Queue::set_timer`]. The clock moves on to `context.now` only if this plans something.
    fn on_timer(&mut self, _context: &mut Context, _key: Key) -> Vec<Action> {
        Vec::new()
    }

    /// Is told how the API server answered one of its actions. A refusal stalls the action's owner.
    fn answered(&mut self, context: &mut Context, action: &Action, refusal: Option<&Status>) {
        if let Some(refusal) = refusal {
            let owner = context.store.label(action.owner);
            let why =
                format!("{owner} cannot go on, because a request of its controller is refused: {}", refusal.message);
            context.queue.stall(action.owner, why);
        } else if !matches!(action.verb, Verb::Edit(Edit::Status(_))) {
            context.queue.end_stall(action.owner);
        }
    }

    /// A user has written, so what the controller gave up on deserves another try. Stalled objects are woken anyway.
    fn restart(&mut self, _context: &mut Context) {}

    /// Brings the shared cache up to date with a write, before any controller observes that.
    fn update_cache(&self, _cache: &mut Arc<Cache>, _write: &Write) {}
}

/// Lets a cluster be copied with its controllers. `#[derive(Clone)]` gives it.
pub trait CloneController {
    fn clone_boxed(&self) -> Box<dyn Controller>;
}

impl<C: Controller + Clone + 'static> CloneController for C {
    fn clone_boxed(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Controller> {
    fn clone(&self) -> Self {
        self.as_ref().clone_boxed()
    }
}
