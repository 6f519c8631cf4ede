//! The controller that deletes a finished Job after its `ttlSecondsAfterFinished`.

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use crate::apiserver::{Key, Object, Verb};
use crate::schema::kinds::JOB;
use crate::server::validation::formats::time;
use crate::server::verbs::delete::Policy;
use crate::value::edit::get;
use crate::value::text_of;

static TTL_CONTROLLER: Actor = Actor {
    name: "TTL controller",
    user: "system:serviceaccount:kube-system:ttl-after-finished-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

#[derive(Clone, Debug)]
pub struct JobExpiry;

impl Controller for JobExpiry {
    fn actor(&self) -> &'static Actor {
        &TTL_CONTROLLER
    }

    fn wake(&mut self, context: &mut Context, key: Key) {
        if context.store.identity(key).kind.is(JOB) {
            context.queue.add(key);
        }
    }

    fn plan(&mut self, context: &mut Context) -> Option<Vec<Action>> {
        let key = context.queue.pop()?;
        match context.store.get(key).and_then(|job| expiry(job)) {
            Some(time) if time <= context.now => {
                return Some(vec![Action::new(key, Verb::delete(Some(Policy::Foreground)), |step| {
                    step.deletes("it has finished, and its `ttlSecondsAfterFinished` have passed")
                })]);
            }
            Some(time) => context.queue.set_alarm(key, time),
            None => {}
        }
        Some(Vec::new())
    }
}

fn expiry(job: &Object) -> Option<i64> {
    if job.is_terminating() {
        return None;
    }
    let seconds = get(&job.body, "spec.ttlSecondsAfterFinished").as_i64()?;
    let ending = ["Complete", "Failed"].into_iter().find(|name| job.has_condition(name))?;
    Some(time::seconds(text_of(&job.condition(ending)["lastTransitionTime"]))?.saturating_add(seconds))
}
