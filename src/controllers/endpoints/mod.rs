//! The two controllers that list the Pods which a Service selects: in its Endpoints, and in its EndpointSlices.

mod backends;
mod slices;
mod subsets;

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::Cache;
use super::controller::{Context, Controller};
use crate::apiserver::{Key, Store, Write};
use crate::schema::kinds::{ENDPOINT_SLICE, ENDPOINTS, SERVICE};
use crate::value::text_of;
use backends::Backends;

#[derive(Debug)]
pub struct Listing {
    pub actor: Actor,
    kind: (&'static str, &'static str),
    writes: fn(&Backends) -> Vec<Action>,
}

pub static OF_ENDPOINTS: Listing = Listing {
    actor: Actor {
        name: "Endpoints controller",
        user: "system:serviceaccount:kube-system:endpoint-controller",
        field_manager: CONTROLLER_MANAGER,
        is_workload: true,
    },
    kind: ENDPOINTS,
    writes: |backends| Vec::from_iter(subsets::next_write(backends)),
};

pub static OF_SLICES: Listing = Listing {
    actor: Actor {
        name: "EndpointSlice controller",
        user: "system:serviceaccount:kube-system:endpointslice-controller",
        field_manager: CONTROLLER_MANAGER,
        is_workload: true,
    },
    kind: ENDPOINT_SLICE,
    writes: slices::writes,
};

impl Listing {
    pub fn next_write(&self, store: &Store, cache: &Cache, service: Key) -> Option<Action> {
        self.writes(store, cache, service).into_iter().next()
    }

    fn writes(&self, store: &Store, cache: &Cache, service: Key) -> Vec<Action> {
        let Some(backends) = Backends::of(store, cache, service) else { return Vec::new() };
        let may_create = store.takes_new_objects(service) && !backends.service.is_terminating();
        let allowed = (self.writes)(&backends).into_iter().take_while(|action| may_create || !action.is_creation());
        allowed.map(|action| action.on_behalf_of(service)).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Lister(pub &'static Listing);

impl Controller for Lister {
    fn actor(&self) -> &'static Actor {
        &self.0.actor
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(SERVICE) {
            context.queue.add_bookkeeping(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        let store = context.store;
        let identity = &write.identity;
        // A pasted Service may select Pods that are not pasted, so it is left alone until something happens to it.
        if !store.was_changed(write.key) && !store.is_complete() {
            return;
        }
        self.wake(context, write.key);
        for service in context.cache.selections.touched_by(store, write, SERVICE) {
            self.wake(context, service);
        }
        if let Some(list) = write.after.as_ref().or(write.before.as_ref())
            && identity.kind.is(self.0.kind)
        {
            let name =
                if self.0.kind == ENDPOINTS { &identity.name } else { text_of(&list.labels()[slices::SERVICE_NAME]) };
            if let Some(service) = store.place_of_builtin(SERVICE, &identity.namespace, name) {
                self.wake(context, service);
            }
        }
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        // To work out each of a large Service's slices anew would read all of its Pods each time.
        let mut writes = self.0.writes(context.store, context.cache, key).into_iter();
        let first = writes.next();
        for later in writes {
            context.queue.send_at_once(later);
        }
        first
    }
}
