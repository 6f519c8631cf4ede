//! The Deployment controller: it moves Pods from old ReplicaSets to the new one, by scaling them.

mod scaling;
mod sets;
mod status;

pub use sets::{REVISION, ReplicaSets, replica_set_spec};

use super::action::{Action, Actor, CONTROLLER_MANAGER};
use super::controller::{Context, Controller};
use super::workload::{Adoption, Watch, Workload};
use crate::apiserver::{Key, Write};
use crate::schema::kinds::{DEPLOYMENT, REPLICA_SET};
use crate::value::sort_by;
use sets::{DESIRED, ReplicaSet, Scaling};

pub static DEPLOYMENT_CONTROLLER: Actor = Actor {
    name: "Deployment controller",
    user: "system:serviceaccount:kube-system:deployment-controller",
    field_manager: CONTROLLER_MANAGER,
    is_workload: true,
};

static ADOPTION: Adoption =
    Adoption { kind: DEPLOYMENT, looks_at: |identity, _| identity.kind.is(REPLICA_SET), accepts_name: |_, _| true };

#[derive(Clone, Debug, Default)]
pub struct DeploymentController {
    watch: Watch,
}

impl Controller for DeploymentController {
    fn actor(&self) -> &'static Actor {
        &DEPLOYMENT_CONTROLLER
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

    /// Whatever moves in a Deployment leads here, and gives the rollout its whole deadline again.
    fn report(&mut self, context: &mut Context, key: Key) -> Option<Action> {
        let deployment = Workload::at(context.store, context.cache, key, context.now)?;
        if let Some(seconds) = status::progress_deadline(&deployment) {
            context.queue.set_timer(key, context.now + seconds + 1);
        }
        let refused = context.queue.refused.get(&key);
        Watch::report(context, key, &mut |deployment| status::status(deployment, refused))
    }

    fn on_timer(&mut self, context: &mut Context, key: Key) -> Vec<Action> {
        let deployment = Workload::at(context.store, context.cache, key, context.now);
        deployment.and_then(|deployment| status::time_out(&deployment)).into_iter().collect()
    }

    fn restart(&mut self, _context: &mut Context) {
        self.watch.restart();
    }
}

fn plan(deployment: &Workload) -> Vec<Action> {
    if deployment.object.is_terminating() {
        return Vec::new();
    }
    let sets = ReplicaSets::of(deployment);
    if let Some(action) = sets.annotate() {
        return vec![action];
    }
    let is_paused = deployment.spec["paused"] == true;
    let was_scaled =
        |set: &ReplicaSet| set.replicas > 0 && set.noted(DESIRED).is_some_and(|desired| desired != sets.replicas);
    let actions = if is_paused || sets.all().any(was_scaled) {
        scaling::plan(&sets)
    } else if sets.is_rolling {
        roll(&sets)
    } else {
        recreate(&sets)
    };
    if actions.is_empty() && (is_paused || sets.is_complete()) {
        return trim_history(&sets);
    }
    actions
}

fn roll(sets: &ReplicaSets) -> Vec<Action> {
    let most = sets.replicas + sets.max_surge;
    let room = (most - sets.total(|set| set.replicas)).max(0);
    let Some(new) = &sets.new else { return vec![sets.create(room.min(sets.replicas))] };
    let size = (new.replicas + room).min(sets.replicas);
    if size == new.replicas {
        return scale_down_old(sets, new);
    }
    let surges = size > new.replicas && sets.old.iter().any(|set| set.replicas > 0);
    vec![sets.scale(new, size, if surges { Scaling::Surge { most } } else { Scaling::AsAsked })]
}

fn scale_down_old(sets: &ReplicaSets, new: &ReplicaSet) -> Vec<Action> {
    let least = sets.replicas - sets.max_unavailable;
    // Pods of the new ReplicaSet that are not ready use up the allowance, which is how a bad rollout stalls.
    let mut allowance = sets.total(|set| set.replicas) - least - (new.replicas - new.ready);
    let mut spare_ready = if allowance > 0 { sets.total(|set| set.ready) - least } else { 0 };
    let mut actions = Vec::new();
    for set in &sets.old {
        let unready = (set.replicas - set.ready).min(allowance).max(0);
        let ready = (set.replicas - unready).min(spare_ready).max(0);
        allowance -= unready;
        spare_ready -= ready;
        if unready + ready > 0 {
            let why = if ready == 0 { Scaling::DropUnready } else { Scaling::Retire { least } };
            actions.push(sets.scale(set, set.replicas - unready - ready, why));
        }
    }
    actions
}

fn recreate(sets: &ReplicaSets) -> Vec<Action> {
    if sets.old.iter().any(|set| set.replicas + set.active + set.stopping > 0) {
        let running = sets.old.iter().filter(|set| set.replicas > 0);
        return running.map(|set| sets.scale(set, 0, Scaling::Recreate)).collect();
    }
    match &sets.new {
        None => vec![sets.create(sets.replicas)],
        Some(new) if new.replicas != sets.replicas => vec![sets.scale(new, sets.replicas, Scaling::AsAsked)],
        Some(_) => Vec::new(),
    }
}

fn trim_history(sets: &ReplicaSets) -> Vec<Action> {
    let mut old: Vec<ReplicaSet> = sets.old.iter().filter(|set| !set.object.is_terminating()).copied().collect();
    sort_by(&mut old, |a, b| a.revision().cmp(&b.revision()));
    old.truncate(old.len().saturating_sub(sets.deployment.history_limit()));
    let empty = old.iter().filter(|set| set.replicas + set.active == 0);
    empty.map(|set| sets.deployment.delete_revision(set.key)).collect()
}
