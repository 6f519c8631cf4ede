//! The Pod garbage collector: it deletes the Pods of a deleted Node by force.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use super::kubelet::delete_at_once;
use crate::apiserver::{Key, Store, Write};
use crate::schema::kinds::{NODE, POD};

static POD_COLLECTOR: Actor = Actor {
    name: "Pod garbage collector",
    user: "system:serviceaccount:kube-system:pod-garbage-collector",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

#[derive(Clone, Debug)]
pub struct PodCollector;

impl Controller for PodCollector {
    fn actor(&self) -> &'static Actor {
        &POD_COLLECTOR
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(POD) {
            context.queue.add(key);
        }
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.wake(context, write.key);
        if write.identity.kind.is(NODE) && write.after.is_none() {
            let on_node = context.store.all_of(POD).filter(|(_, pod)| pod.node_name() == write.identity.name);
            context.queue.add_all(on_node.map(|(key, _)| key));
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let pods = context.queue.take()?;
        Some(pods.into_iter().filter_map(|key| examine(context.store, key)).collect())
    }
}

fn examine(store: &Store, key: Key) -> Option<Action> {
    let pod = store.get(key)?;
    // A node that was never stored is only missing from the paste.
    let node = store.place_of_builtin(NODE, "", pod.node_name())?;
    let was_forced = pod.is_terminating() && !pod.lifecycle.in_grace_period();
    if store.get(node).is_some() || was_forced {
        return None;
    }
    Some(Action::new(key, delete_at_once(pod), |step| {
        format!("Deletes {} by force, because Node {} is gone; {}.", step.object(), step.node(), step.stays_or_goes())
    }))
}
