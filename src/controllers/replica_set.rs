//! The ReplicaSet controller: it creates and deletes Pods until their number is right.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::cache::{Member, count, least_useful_first};
use super::conditions::{Conditions, FAILURE};
use super::controller::{Context, Controller};
use super::queue::RefusedCreation;
use super::workload::{Adoption, BURST, Watch, Workload, unless_zero};
use crate::apiserver::{Key, Write};
use crate::schema::kinds::{POD, REPLICA_SET};
use crate::value::Value;
use crate::value::edit::put_in_order;
use serde_json::json;

pub static REPLICA_SET_CONTROLLER: Actor = Actor {
    name: "ReplicaSet controller",
    user: "system:serviceaccount:kube-system:replicaset-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

static ADOPTION: Adoption = Adoption {
    kind: REPLICA_SET,
    looks_at: |identity, pod| identity.kind.is(POD) && !pod.is_terminating() && !pod.has_ended(),
    accepts_name: |_, _| true,
};

#[derive(Clone, Debug, Default)]
pub struct ReplicaSetController {
    watch: Watch,
}

impl Controller for ReplicaSetController {
    fn actor(&self) -> &'static Actor {
        &REPLICA_SET_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        self.watch.wake(context, &ADOPTION, key);
    }

    fn observe(&mut self, context: &mut Context, write: &Write) {
        self.watch.observe(context, &ADOPTION, write);
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        self.watch.plan(context, &ADOPTION, &mut plan)
    }

    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let refused = context.queue.refused.get(&key);
        Watch::report(context, key, &mut |set| with_conditions(status(set), set, refused))
    }

    fn restart(&mut self, _context: &mut Context) {
        self.watch.restart();
    }
}

pub fn plan(set: &Workload) -> Vec<Action> {
    if set.object.is_terminating() {
        return Vec::new();
    }
    let active = count(set.pods(), Member::is_active);
    let wants = set.number("replicas", 1);
    let mut actions = Vec::new();
    if active < wants {
        for (has, name) in (active..wants).zip(set.pod_names(set.pod_prefix())).take(BURST) {
            actions.push(set.create_missing(set.pod(&set.spec["template"], &name), wants, has));
        }
    } else {
        for (has, pod) in (wants + 1..=active).rev().zip(least_useful_first(set.pods())) {
            actions.push(set.delete_surplus(pod, wants, has));
        }
    }
    actions
}

pub fn status(set: &Workload) -> Value {
    let active = count(set.pods(), Member::is_active);
    let ready = count(set.pods(), Member::is_ready);
    json!({
        "availableReplicas": unless_zero(ready),
        "fullyLabeledReplicas": unless_zero(active),
        "observedGeneration": set.object.lifecycle.generation,
        "readyReplicas": unless_zero(ready),
        "replicas": active,
        "terminatingReplicas": set.terminating_replicas(count(set.pods(), Member::is_stopping)),
    })
}

fn with_conditions(mut status: Value, set: &Workload, refused: Option<&RefusedCreation>) -> Value {
    let mut conditions = Conditions::of(set.object, set.now);
    match refused {
        Some(refused) => conditions.set(FAILURE, "True", "FailedCreate", &refused.message),
        None => conditions.remove(FAILURE),
    }
    if let Some(fields) = status.as_object_mut() {
        let list = if conditions.list.is_empty() { Value::Null } else { conditions.list.into() };
        put_in_order(fields, "conditions", Some(list));
    }
    status
}
