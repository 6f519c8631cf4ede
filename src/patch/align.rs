//! Which item of an edited list is which item of the original.

use crate::schema::Member;
use crate::value::{Value, equal};
use std::collections::HashMap;

/// The fields that people tell entries apart by, where the schema names none.
const NAMING_FIELDS: [&str; 2] = ["name", "key"];

/// The field that identifies `entry` in a list described by `list`.
pub fn entry_key<'a>(list: &Member<'a>, entry: &Value) -> Option<&'a str> {
    let mut candidates = list.merge.key.into_iter().chain(list.identity.first().copied()).chain(NAMING_FIELDS);
    candidates.find(|key| entry.get(key).is_some())
}

pub struct Alignment {
    /// For each new item, the index of the old item that it continues.
    pub sources: Vec<Option<usize>>,
    /// For each old item, whether a new item continues it.
    pub kept: Vec<bool>,
}

impl Alignment {
    /// As [`Self::by_identity`]; then items of one name, and those without a key in the same gap, count as edited.
    pub fn of(old: &[Value], new: &[Value], list: &Member) -> Self {
        let mut alignment = Self::by_identity(old, new, list);
        alignment.pair_by(old, new, &|item| item.get("name"));
        alignment.pair_neighbours(old, new, list);
        alignment
    }

    /// Pairs equal items first, then those with one key.
    pub fn by_identity(old: &[Value], new: &[Value], list: &Member) -> Self {
        let mut alignment = Self { sources: vec![None; new.len()], kept: vec![false; old.len()] };
        alignment.pair_unmoved(old, new);
        alignment.pair_by(old, new, &|item| Some(item));
        alignment.pair_by(old, new, &|item| item.get(entry_key(list, item)?));
        alignment
    }

    fn pair(&mut self, old: usize, new: usize) {
        (self.sources[new], self.kept[old]) = (Some(old), true);
    }

    /// Spares hashing the bulk of a list that changed little.
    fn pair_unmoved(&mut self, old: &[Value], new: &[Value]) {
        let prefix = old.iter().zip(new).take_while(|(a, b)| equal(a, b)).count();
        for index in 0..prefix {
            self.pair(index, index);
        }
        for (from, to) in (prefix..old.len()).rev().zip((prefix..new.len()).rev()) {
            if equal(&old[from], &new[to]) {
                self.pair(from, to);
            } else if old.len() != new.len() {
                break;
            }
        }
    }

    fn pair_by(&mut self, old: &[Value], new: &[Value], identify: &dyn Fn(&Value) -> Option<&Value>) {
        let mut waiting: HashMap<&Value, Vec<usize>> = HashMap::new();
        for (from, item) in old.iter().enumerate().rev().filter(|(from, _)| !self.kept[*from]) {
            if let Some(id) = identify(item) {
                waiting.entry(id).or_default().push(from);
            }
        }
        for (to, item) in new.iter().enumerate() {
            if self.sources[to].is_none()
                && let Some(from) = identify(item).and_then(|id| waiting.get_mut(id)?.pop())
            {
                self.pair(from, to);
            }
        }
    }

    fn pair_neighbours(&mut self, old: &[Value], new: &[Value], list: &Member) {
        let mut next = 0;
        for (to, item) in new.iter().enumerate() {
            let keyless = |item: &Value| entry_key(list, item).is_none();
            if self.sources[to].is_none() && keyless(item) && old.get(next).is_some_and(keyless) && !self.kept[next] {
                self.pair(next, to);
            }
            next = self.sources[to].map_or(next, |from| from + 1);
        }
    }

    /// The indexes of the old items that nothing continues.
    pub fn dropped(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.kept.len()).filter(|&from| !self.kept[from])
    }

    /// For each new item, whether it is among the fewest that must move to give the new order.
    pub fn moved(&self) -> Vec<bool> {
        // The longest run of rising sources stays. `ends[n]` is the new index that ends the best run of n + 1.
        let mut ends: Vec<usize> = Vec::new();
        let mut previous = vec![None; self.sources.len()];
        for (to, source) in self.sources.iter().enumerate().filter(|(_, source)| source.is_some()) {
            let length = ends.partition_point(|&end| self.sources[end] < *source);
            previous[to] = length.checked_sub(1).map(|shorter| ends[shorter]);
            match ends.get_mut(length) {
                Some(end) => *end = to,
                None => ends.push(to),
            }
        }
        let mut moved: Vec<_> = self.sources.iter().map(Option::is_some).collect();
        for to in std::iter::successors(ends.last().copied(), |&to| previous[to]) {
            moved[to] = false;
        }
        moved
    }
}
