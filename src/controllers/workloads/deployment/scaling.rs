//! What a Deployment does when its `replicas` changed, or while it is paused: it scales, and rolls nothing out.

use super::sets::{DESIRED, MAX, Set, Sets};
use crate::controllers::action::{Action, Motive};
use crate::value::sort_by;

pub fn plan(sets: &Sets) -> Vec<Action> {
    let active: Vec<Set> = sets.all().filter(|set| set.replicas > 0).copied().collect();
    if active.len() <= 1 {
        let only = active.first().or(sets.new.as_ref()).or(sets.old.last());
        let wrong = only.filter(|set| set.replicas != sets.replicas);
        return Vec::from_iter(wrong.map(|set| sets.scale(set, sets.replicas, Motive::Scales)));
    }
    let is_full = |new: Set| [Some(new.replicas), Some(new.ready), new.noted(DESIRED)] == [Some(sets.replicas); 3];
    if sets.new.is_some_and(is_full) {
        let old = sets.old.iter().filter(|set| set.replicas > 0);
        return old.map(|set| sets.scale(set, 0, Motive::Retires { least: sets.replicas })).collect();
    }
    if sets.is_rolling { in_proportion(sets, active) } else { Vec::new() }
}

/// In the middle of a rollout, each ReplicaSet keeps its share. The largest takes what rounding leaves.
fn in_proportion(sets: &Sets, mut active: Vec<Set>) -> Vec<Action> {
    let most = sets.replicas + sets.max_surge;
    let change = if sets.replicas > 0 { most } else { 0 } - sets.total(|set| set.replicas);
    sort_by(&mut active, |a, b| {
        let by_age = (a.created(), a.key).cmp(&(b.created(), b.key));
        b.replicas.cmp(&a.replicas).then(if change > 0 { by_age.reverse() } else { by_age })
    });
    let mut left = change;
    let mut resize = |set: &Set| {
        let former = set.noted(MAX).filter(|former| *former > 0).unwrap_or(sets.total(|set| set.active));
        let share = match former {
            _ if sets.replicas == 0 => 0,
            0 => set.replicas,
            _ => (set.replicas as f64 * most as f64 / former as f64).round() as i64,
        };
        let added = match share - set.replicas {
            _ if left == 0 => 0,
            wanted if change > 0 => wanted.min(left),
            wanted => wanted.max(left),
        };
        left -= added;
        set.replicas + added
    };
    let mut sizes: Vec<i64> = active.iter().map(&mut resize).collect();
    sizes[0] = (sizes[0] + left).max(0);
    let is_due = |(set, size): &(&Set, i64)| {
        (*size, Some(sets.replicas), Some(most)) != (set.replicas, set.noted(DESIRED), set.noted(MAX))
    };
    active.iter().zip(sizes).filter(is_due).map(|(set, size)| sets.scale(set, size, Motive::InProportion)).collect()
}
