//! Folds look-alike siblings into one box, as tightly as it takes to keep the drawing small.

use super::ownership::{Ownership, Party};
use crate::apiserver::Key;
use crate::scenario::History;
use std::collections::HashMap;

const MAX_BOXES: usize = 250;
/// Everything deeper goes into one box.
const MAX_COLUMNS: usize = 24;
const MAX_UNFOLDED: usize = 200;

#[derive(Clone, Copy)]
enum Grouping {
    /// So the one Pod with a finalizer stands out among hundreds.
    KindAndHolds,
    Kind,
    Any,
}

/// The most look-alikes that stay apart, from the loosest rule to the tightest.
const RULES: [(usize, Grouping); 4] =
    [(5, Grouping::KindAndHolds), (3, Grouping::KindAndHolds), (1, Grouping::Kind), (1, Grouping::Any)];

/// One box. Its children come after it in the list, in order.
pub struct Fold {
    /// Vertices.
    pub members: Vec<usize>,
    pub parent: Option<usize>,
    pub column: usize,
    /// How many commands had been sent when its first member appeared.
    pub commands_before: usize,
}

impl Fold {
    pub fn can_unfold(&self) -> bool {
        (2..=MAX_UNFOLDED).contains(&self.members.len()) && self.column < MAX_COLUMNS
    }
}

/// In depth-first order. A group whose first member is in `unfolded` stays apart.
pub fn fold(history: &History, ownership: &Ownership, unfolded: &[Key]) -> Vec<Fold> {
    let folder = |rule, unfolded| Folder { history, ownership, rule, unfolded };
    let rule = RULES.into_iter().find(|rule| folder(*rule, &[]).boxes(MAX_BOXES).len() <= MAX_BOXES);
    folder(rule.unwrap_or((1, Grouping::Any)), unfolded).boxes(usize::MAX)
}

struct Folder<'a> {
    history: &'a History,
    ownership: &'a Ownership,
    rule: (usize, Grouping),
    unfolded: &'a [Key],
}

impl Folder<'_> {
    /// Stops once it is past `limit`.
    fn boxes(&self, limit: usize) -> Vec<Fold> {
        let as_boxes = |groups: Vec<Vec<usize>>, parent, column| {
            groups.into_iter().rev().map(move |members| Fold {
                commands_before: self.commands_before(members[0]),
                members,
                parent,
                column,
            })
        };
        let mut pending: Vec<_> = as_boxes(self.group(&self.ownership.roots, self.rule.0), None, 0).collect();
        let mut boxes = Vec::new();
        while let Some(mut next) = pending.pop()
            && boxes.len() <= limit
        {
            if next.column == MAX_COLUMNS {
                self.add_descendants(&mut next.members);
            } else {
                let children: Vec<_> = next.members.iter().flat_map(|member| self.children(*member)).copied().collect();
                let apart = if next.members.len() > 1 { 1 } else { self.rule.0 };
                pending.extend(as_boxes(self.group(&children, apart), Some(boxes.len()), next.column + 1));
            }
            boxes.push(next);
        }
        boxes
    }

    fn commands_before(&self, vertex: usize) -> usize {
        let Party::Stored(key) = self.ownership.vertices[vertex].party else { return 0 };
        let first = self.history.all_versions(key).iter().find(|version| version.object.is_some());
        self.history.commands_until(first.map_or(0, |version| version.since)).len()
    }

    fn children(&self, vertex: usize) -> &[usize] {
        &self.ownership.vertices[vertex].children
    }

    fn add_descendants(&self, members: &mut Vec<usize>) {
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            members.extend(self.children(member));
            next += 1;
        }
    }

    /// Keeps the siblings' order. A group stands where its first member would.
    fn group(&self, siblings: &[usize], most_apart: usize) -> Vec<Vec<usize>> {
        let mut numbers = HashMap::new();
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_of = |sibling: &usize| {
            let number = *numbers.entry(self.signature(*sibling)).or_insert(groups.len());
            groups.resize(groups.len().max(number + 1), Vec::new());
            groups[number].push(*sibling);
            number
        };
        let placed: Vec<_> = siblings.iter().map(|sibling| (*sibling, group_of(sibling))).collect();
        let as_box = |(sibling, number): (usize, usize)| {
            let members = &groups[number];
            let first = groups[number][0];
            let stays_apart = members.len() <= most_apart || self.unfolded.iter().any(|key| key.index() == first);
            if stays_apart { Some(vec![sibling]) } else { (sibling == first).then(|| members.clone()) }
        };
        placed.into_iter().filter_map(as_box).collect()
    }

    fn signature(&self, vertex: usize) -> String {
        let Party::Stored(key) = self.ownership.vertices[vertex].party else { return "missing".into() };
        let kind = &self.history.end().identity(key).kind.qualified;
        match (self.rule.1, self.history.start().get(key)) {
            (Grouping::Any, _) => String::new(),
            (Grouping::Kind, _) => kind.clone(),
            (Grouping::KindAndHolds, None) => format!("{kind} new {}", self.commands_before(vertex)),
            (Grouping::KindAndHolds, Some(object)) => {
                format!(
                    "{kind} {} {} {}",
                    object.is_terminating(),
                    object.is_ghost(),
                    object.lifecycle.finalizers.join(" ")
                )
            }
        }
    }
}
