//! Sorting. The standard sorts are compiled anew for each item type and comparison, at over a kilobyte of download each.

use std::cmp::Ordering;

/// A stable sort whose algorithm is compiled once.
pub fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let order = sorted_indexes(items.len(), &|a, b| compare(&items[a], &items[b]));
    let mut unsorted: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
}

fn sorted_indexes(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<_> = (0..count).collect();
    indexes.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indexes
}
