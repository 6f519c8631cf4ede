//! What a Deployment does when its `replicas` changed, or while it is paused: it scales, and rolls nothing out.

use super::sets::{DESIRED, MAX, ReplicaSet, ReplicaSets, Scaling};
use crate::controllers::action::Action;
use crate::value::sort_by;

pub fn plan(sets: &ReplicaSets) -> Vec<Action> {
    let active: Vec<ReplicaSet> = sets.all().filter(|set| set.replicas > 0).copied().collect();
    if active.len() <= 1 {
        return match active.first().or(sets.new.as_ref()).or(sets.old.last()) {
            Some(set) if set.replicas != sets.replicas => vec![sets.scale(set, sets.replicas, Scaling::AsAsked)],
            _ => Vec::new(),
        };
    }
    if let Some(new) = sets.new
        && new.replicas == sets.replicas
        && new.ready == sets.replicas
        && new.noted(DESIRED) == Some(sets.replicas)
    {
        let old = sets.old.iter().filter(|set| set.replicas > 0);
        return old.map(|set| sets.scale(set, 0, Scaling::Retire { least: sets.replicas })).collect();
    }
    if sets.is_rolling { in_proportion(sets, active) } else { Vec::new() }
}

/// In the middle of a rollout, each ReplicaSet keeps its share. The largest takes what rounding leaves.
fn in_proportion(sets: &ReplicaSets, mut active: Vec<ReplicaSet>) -> Vec<Action> {
    let most = sets.replicas + sets.max_surge;
    let allowed = if sets.replicas > 0 { most } else { 0 };
    let change = allowed - sets.total(|set| set.replicas);
    sort_by(&mut active, |a, b| {
        let by_age = (a.created(), a.key).cmp(&(b.created(), b.key));
        b.replicas.cmp(&a.replicas).then(if change > 0 { by_age.reverse() } else { by_age })
    });
    let mut left = change;
    let mut sizes = Vec::new();
    for set in &active {
        let wanted = share(sets, set) - set.replicas;
        let added = if left == 0 {
            0
        } else if change > 0 {
            wanted.min(left)
        } else {
            wanted.max(left)
        };
        left -= added;
        sizes.push(set.replicas + added);
    }
    sizes[0] = (sizes[0] + left).max(0);

    let mut actions = Vec::new();
    for (set, size) in active.iter().zip(sizes) {
        if size != set.replicas || set.noted(DESIRED) != Some(sets.replicas) || set.noted(MAX) != Some(most) {
            actions.push(sets.scale(set, size, Scaling::InProportion));
        }
    }
    actions
}

/// The size at which a ReplicaSet has the same part of the Deployment as before.
fn share(sets: &ReplicaSets, set: &ReplicaSet) -> i64 {
    if sets.replicas == 0 {
        return 0;
    }
    let most_before = set.noted(MAX).filter(|most| *most > 0).unwrap_or(sets.total(|set| set.active));
    if most_before == 0 {
        return set.replicas;
    }
    let most = sets.replicas + sets.max_surge;
    (set.replicas as f64 * most as f64 / most_before as f64).round() as i64
}
