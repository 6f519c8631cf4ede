//! The edits made one after the other, which is what the outcome of a race is held against.

use super::client::Client;
use super::findings::Finding;
use crate::patch::{ChangeKind, Difference, Place, Turn, differences};
use crate::schema::Shape;
use crate::server::{Adjustment, AdjustmentKind};
use crate::value::{Path, Value};

/// What a client's edit makes of an object with nobody else about.
pub struct Edited {
    /// The client's copy.
    pub typed: Value,
    /// That copy as the server would store it, so that a respelled value or a default does not look like a change.
    pub stored: Value,
    pub adjustments: Vec<Adjustment>,
    /// False if a part of the edit does not apply, or the server would refuse the result.
    pub is_whole: bool,
}

pub struct Serial<'a> {
    pub shape: Shape<'a>,
    /// As both clients first read it.
    pub first: &'a Value,
    pub edit: &'a dyn Fn(Client, &Value) -> Edited,
}

/// The object after the edits in one order.
struct InTurn {
    later: Client,
    object: Value,
    is_whole: bool,
}

impl Serial<'_> {
    /// How `last` differs from the nearest order of the edits of `writers`, whose writes were accepted.
    pub fn compare(&self, writers: &[Client], last: &Value) -> Vec<Finding> {
        let mut orders = match *writers {
            [only] => vec![self.in_turn(&[], only)],
            [one, other] => vec![self.in_turn(&[one], other), self.in_turn(&[other], one)],
            _ => Vec::new(),
        };
        if orders.iter().any(|order| order.is_whole) {
            orders.retain(|order| order.is_whole);
        }
        let reordered = self.reordered_lists(writers);
        let gaps = |expected: &Value| self.losses(expected, last, &reordered, writers);
        let nearest = orders.iter().map(|order| (order, gaps(&order.object))).min_by_key(|(_, losses)| losses.len());
        let Some((nearest, losses)) = nearest else { return Vec::new() };
        if !losses.is_empty() {
            return losses;
        }
        let others = orders.iter().filter(|order| order.later != nearest.later);
        let contested = others.flat_map(|other| self.changes(&other.object, last));
        let values = contested.filter(|change| change.kind != ChangeKind::Moved);
        values.map(|change| Finding::OrderMatters { later: nearest.later, place: change.place }).collect()
    }

    /// The parts of a client's edit that the server passes over.
    pub fn ignored(&self, client: Client) -> Vec<Finding> {
        use AdjustmentKind::*;
        let Edited { typed, stored, adjustments, .. } = (self.edit)(client, self.first);
        let is_ignored = |Adjustment { path, kind }: &Adjustment| {
            matches!(kind, UnknownField | StatusIgnored | OnlyStatusWritten | ServerOwned)
                && path.get(&typed) != path.get(self.first)
                && path.get(&typed) != path.get(&stored)
        };
        let ignored = adjustments.into_iter().filter(is_ignored);
        ignored.map(|Adjustment { path, kind }| Finding::Ignored { client, path, why: kind }).collect()
    }

    fn in_turn(&self, earlier: &[Client], later: Client) -> InTurn {
        let mut result = InTurn { later, object: self.first.clone(), is_whole: true };
        for client in earlier.iter().chain([&later]) {
            let edited = (self.edit)(*client, &result.object);
            result.object = edited.stored;
            result.is_whole &= edited.is_whole;
        }
        result
    }

    /// Where two writers' new entries come to stand is no loss. An order that one of them asked for can be.
    fn reordered_lists(&self, writers: &[Client]) -> Vec<Place> {
        let mut lists = Vec::new();
        for client in writers {
            let alone = (self.edit)(*client, self.first).stored;
            let moves = self.changes(self.first, &alone).into_iter().filter(|change| change.kind == ChangeKind::Moved);
            lists.extend(moves.map(|change| change.place.parent()));
        }
        lists
    }

    fn losses(&self, expected: &Value, last: &Value, reordered: &[Place], writers: &[Client]) -> Vec<Finding> {
        let mut changes = self.changes(expected, last);
        changes.retain(|change| change.kind != ChangeKind::Moved || reordered.contains(&change.place.parent()));
        let Some(&earlier) = writers.first() else { return Vec::new() };
        let alone = (self.edit)(earlier, self.first).stored;
        let loss = |Difference { place, old, new, .. }: Difference| {
            let field = Place(place.0.iter().take_while(|turn| matches!(turn, Turn::Key(_))).cloned().collect());
            let is_of_earlier = field.get(self.first) != field.get(&alone);
            let client = if is_of_earlier { earlier } else { *writers.last().unwrap_or(&earlier) };
            Finding::Lost { client, place, expected: old.cloned(), stored: new.cloned() }
        };
        changes.into_iter().map(loss).collect()
    }

    /// Without the server's own bookkeeping.
    fn changes<'v>(&self, old: &'v Value, new: &'v Value) -> Vec<Difference<'v>> {
        let own = ["resourceVersion", "generation", "managedFields"].map(|field| Path::of(&["metadata", field]));
        let mut changes = differences(old, new, self.shape);
        changes.retain(|change| !own.iter().any(|field| change.path().starts_with(field)));
        changes
    }
}
