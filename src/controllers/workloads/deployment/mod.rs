//! The Deployment controller: it moves Pods from old ReplicaSets to the new one, by scaling them.

mod scaling;
mod sets;
mod status;

pub use sets::{REVISION, replica_set_spec};
pub use status::{deadline, status};

use super::workload::Workload;
use crate::controllers::action::{Action, Motive};
use crate::value::sort_by;
use sets::{DESIRED, Set, Sets};

pub fn plan(deployment: &Workload) -> Vec<Action> {
    let sets = Sets::of(deployment);
    if let Some(action) = sets.annotate() {
        return vec![action];
    }
    let is_paused = deployment.spec["paused"] == true;
    let was_scaled = |set: &Set| set.replicas > 0 && set.noted(DESIRED).is_some_and(|desired| desired != sets.replicas);
    let actions = match sets.is_rolling {
        _ if is_paused || sets.all().any(was_scaled) => scaling::plan(&sets),
        true => roll(&sets),
        false => recreate(&sets),
    };
    if actions.is_empty() && (is_paused || sets.is_complete()) { trim_history(&sets) } else { actions }
}

pub fn annotate(deployment: &Workload) -> Option<Action> {
    Sets::of(deployment).annotate()
}

pub fn create_set(deployment: &Workload, replicas: i64) -> Action {
    Sets::of(deployment).create(replicas)
}

fn roll(sets: &Sets) -> Vec<Action> {
    let most = sets.replicas + sets.max_surge;
    let room = (most - sets.total(|set| set.replicas)).max(0);
    let Some(new) = &sets.new else { return vec![sets.create(room.min(sets.replicas))] };
    let size = (new.replicas + room).min(sets.replicas);
    if size != new.replicas {
        let is_alone = sets.old.iter().all(|set| set.replicas == 0) || size < new.replicas;
        return vec![sets.scale(new, size, if is_alone { Motive::Scales } else { Motive::Surges { most } })];
    }
    let least = sets.replicas - sets.max_unavailable;
    // Pods of the new ReplicaSet that are not ready use up the allowance, which is how a bad rollout stalls.
    let mut allowance = sets.total(|set| set.replicas) - least - (new.replicas - new.ready);
    let mut spare = if allowance > 0 { sets.total(|set| set.ready) - least } else { 0 };
    let shrink = |set: &Set| {
        let unready = (set.replicas - set.ready).min(allowance).max(0);
        let ready = (set.replicas - unready).min(spare).max(0);
        (allowance, spare) = (allowance - unready, spare - ready);
        let motive = if ready == 0 { Motive::DropsUnready } else { Motive::Retires { least } };
        (unready + ready > 0).then(|| sets.scale(set, set.replicas - unready - ready, motive))
    };
    sets.old.iter().filter_map(shrink).collect()
}

fn recreate(sets: &Sets) -> Vec<Action> {
    if sets.old.iter().any(|set| set.replicas + set.active + set.stopping > 0) {
        return sets
            .old
            .iter()
            .filter(|set| set.replicas > 0)
            .map(|set| sets.scale(set, 0, Motive::Recreates))
            .collect();
    }
    match &sets.new {
        None => vec![sets.create(sets.replicas)],
        Some(new) if new.replicas != sets.replicas => vec![sets.scale(new, sets.replicas, Motive::Scales)],
        Some(_) => Vec::new(),
    }
}

fn trim_history(sets: &Sets) -> Vec<Action> {
    let limit = sets.deployment.number("revisionHistoryLimit", 10);
    let mut old: Vec<Set> = sets.old.iter().filter(|set| !set.object.is_terminating()).copied().collect();
    sort_by(&mut old, |a, b| a.revision().cmp(&b.revision()));
    old.truncate(old.len().saturating_sub(limit as usize));
    let empty = old.iter().filter(|set| set.replicas + set.active == 0);
    empty.map(|set| sets.deployment.delete(set.key, Motive::HistoryLimit(limit))).collect()
}
