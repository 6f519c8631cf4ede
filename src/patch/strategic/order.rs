//! The order of a merged list.
//!
//! The items that the patch names come in the patch's order, and the others keep theirs. The two runs are zipped:
//! an untouched item goes first only if it stood before the named one, so a new item lands ahead of all that remain.

use crate::value::{Value, sort_by};
use std::collections::HashMap;

/// Where each identity first stands in some list.
#[derive(Default)]
pub struct Ranks(HashMap<Value, usize>);

impl Ranks {
    pub fn of<'v>(items: impl IntoIterator<Item = &'v Value>, key: Option<&str>) -> Self {
        let mut ranks = HashMap::new();
        for (rank, item) in items.into_iter().enumerate() {
            ranks.entry(identify(item, key).clone()).or_insert(rank);
        }
        Self(ranks)
    }

    pub fn get(&self, item: &Value, key: Option<&str>) -> Option<usize> {
        self.0.get(identify(item, key)).copied()
    }
}

/// What tells an item from the others: its merge key's value, or the item itself.
pub fn identify<'v>(item: &'v Value, key: Option<&str>) -> &'v Value {
    key.map_or(item, |key| &item[key])
}

pub fn arrange(items: Vec<Value>, wanted: &Ranks, stored: &Ranks, key: Option<&str>) -> Vec<Value> {
    let mut arranged = Vec::with_capacity(items.len());
    let (named, untouched) = items.into_iter().partition(|item| wanted.get(item, key).is_some());
    let mut untouched = sorted(untouched, stored, key).into_iter().peekable();
    for item in sorted(named, wanted, key) {
        if let Some(rank) = stored.get(&item, key) {
            let stood_before = |other: &Value| stored.get(other, key).is_some_and(|other| other < rank);
            arranged.extend(std::iter::from_fn(|| untouched.next_if(stood_before)));
        }
        arranged.push(item);
    }
    arranged.extend(untouched);
    arranged
}

/// Go's stable sort is an insertion sort up to this length.
const INSERTION_SORT_LENGTH: usize = 20;

/// Kubernetes' comparison answers "less" whenever either item has no rank, so the result depends on the algorithm.
pub fn sorted(items: Vec<Value>, ranks: &Ranks, key: Option<&str>) -> Vec<Value> {
    let mut ranked: Vec<_> = items.into_iter().map(|item| (ranks.get(&item, key), item)).collect();
    if ranked.len() > INSERTION_SORT_LENGTH {
        sort_by(&mut ranked, |(a, _), (b, _)| a.cmp(b));
    } else {
        for end in 1..ranked.len() {
            let settled = |(rank, _): &(Option<usize>, _)| rank.zip(ranked[end].0).is_some_and(|(a, b)| a <= b);
            let slot = ranked[..end].iter().rposition(settled).map_or(0, |before| before + 1);
            ranked[slot..=end].rotate_right(1);
        }
    }
    ranked.into_iter().map(|(_, item)| item).collect()
}

/// A decoded Go slice doubles its capacity up to this length.
const DOUBLING_LENGTH: usize = 32;

/// The stored order of a list of values, as Kubernetes sees it after merging `patch` in.
///
/// It drops a duplicate by moving the last item over it. If the patch fits in the stored slice's spare capacity, that
/// happens in the stored slice itself, and changes the order that the result is then arranged by.
pub fn stored_values(stored: &[Value], patch: &[Value]) -> Ranks {
    if stored.len() > DOUBLING_LENGTH || stored.len() + patch.len() > stored.len().next_power_of_two() {
        return Ranks::of(stored, None);
    }
    let mut items: Vec<_> = stored.iter().chain(patch).collect();
    let mut first = 0;
    let mut length = items.len();
    while first < length {
        while let Some(twin) = (first + 1..length).find(|&other| items[other] == items[first]) {
            length -= 1;
            items[twin] = items[length];
        }
        first += 1;
    }
    Ranks::of(items.into_iter().take(stored.len()), None)
}
