//! What each box and line of the graph says at one step.

use super::layout::{BOX_HEIGHT, BOX_WIDTH};
use super::model::{Edge, Graph, Node};
use super::uses;
use crate::apiserver::Key;
use crate::page::delete::current_step::CurrentStep;
use crate::page::delete::standing::Standing;
use crate::report::count_of;
use crate::scenario::stuck::Cause;
use crate::scenario::words::plural;
use crate::schema::kinds::NAMESPACE;
use crate::server::verbs::delete::namespace_finalizers;
use crate::value::text_of;
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::BTreeSet;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub figures: Vec<Figure>,
    pub lines: Vec<Line>,
}

/// A box, for one object or a group.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Figure {
    pub x: usize,
    pub y: usize,
    pub caption: Caption,
    pub is_group: bool,
    pub is_selected: bool,
    pub is_written: bool,
    pub in_chain: bool,
    pub is_root_cause: bool,
}

/// Between two of the figures.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Line {
    pub owner: usize,
    pub dependent: usize,
    pub bond: Bond,
    pub path: String,
}

/// What a box says.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Caption {
    pub kind: String,
    pub name: String,
    pub standing: Standing,
    /// Its standing in words, or each standing's count for a group.
    pub state: String,
    pub finalizers: Vec<String>,
    pub is_ghost: bool,
    /// The id of the object that a click selects.
    pub speaker: Option<String>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord, BorshSerialize, BorshDeserialize)]
pub enum Bond {
    /// The reference, or its object, is gone.
    Past,
    Plain,
    Blocking,
    Broken,
    /// No owner reference: the first figure names or selects the second.
    Uses,
}

/// The chain of causes of the selected object.
#[derive(Default)]
pub struct Marked {
    lasting: BTreeSet<Key>,
    roots: BTreeSet<Key>,
}

impl Marked {
    pub fn of(causes: &[Cause]) -> Self {
        let keys =
            |test: fn(&&Cause) -> bool| causes.iter().filter(test).flat_map(|cause| &cause.keys).copied().collect();
        Self { lasting: keys(|cause| !cause.clears), roots: keys(|cause| cause.is_root) }
    }
}

impl Picture {
    pub fn of(current: &CurrentStep, graph: &Graph, marked: &Marked) -> Self {
        let written: BTreeSet<Key> = current.history.writes(current.step).iter().map(|write| write.key).collect();
        let figure = |node: &Node| {
            let touches = |keys: &BTreeSet<Key>| node.keys.iter().any(|key| keys.contains(key));
            Figure {
                x: node.x,
                y: node.y,
                caption: caption(current, node),
                is_group: node.keys.len() + node.missing.len() > 1,
                is_selected: current.selected.is_some_and(|key| node.keys.contains(&key)),
                is_written: touches(&written),
                in_chain: touches(&marked.lasting),
                is_root_cause: touches(&marked.roots),
            }
        };
        let line = |edge: &Edge| Line {
            owner: edge.owner,
            dependent: edge.dependent,
            bond: bond(current, edge),
            path: graph.path(edge.owner, edge.dependent),
        };
        let figures = graph.nodes.iter().map(figure).collect();
        let usage = |(user, used): (usize, usize)| Line {
            owner: user,
            dependent: used,
            bond: Bond::Uses,
            path: graph.path(user, used),
        };
        let uses = uses::around_selection(current, graph).into_iter().map(usage);
        let lines = graph.edges.iter().map(line).chain(uses).collect();
        Self { width: graph.width, height: graph.height, figures, lines }
    }
}

impl Figure {
    pub fn middle(&self) -> (usize, usize) {
        (self.x + BOX_WIDTH / 2, self.y + BOX_HEIGHT / 2)
    }

    pub fn title(&self) -> String {
        let Caption { kind, name, .. } = &self.caption;
        if self.is_group { name.clone() } else { format!("{kind} {name}") }
    }
}

fn bond(current: &CurrentStep, edge: &Edge) -> Bond {
    let bonds = edge.ties.iter().filter_map(|(key, tie)| {
        let reference = current.object(*key)?.owners.iter().find(|reference| reference.uid == tie.uid)?;
        Some(if tie.is_broken {
            Bond::Broken
        } else if reference.blocking {
            Bond::Blocking
        } else {
            Bond::Plain
        })
    });
    bonds.max().unwrap_or(Bond::Past)
}

fn caption(current: &CurrentStep, node: &Node) -> Caption {
    let store = current.history.end();
    let tally = current.tally(node.keys.iter().copied());
    let standing = tally.first().map_or(Standing::Removed, |(standing, _)| *standing);
    let speaker = node.keys.iter().copied().find(|key| current.standing(*key) == standing);
    let counts = || tally.iter().map(|(standing, number)| count_of(*number, standing.label(), standing.label()));
    let (kind, name, state) = match (&node.keys[..], &node.missing[..]) {
        ([], [(kind, name)]) => (kind.clone(), name.clone(), "not found".into()),
        ([], owners) => (String::new(), count_of(owners.len(), "owner", "owners"), "not found".into()),
        ([key], _) => {
            (store.identity(*key).kind.name.clone(), store.identity(*key).name.clone(), standing.in_full().into())
        }
        ([first, ..], _) => {
            let kind = &store.identity(*first).kind;
            let is_uniform = node.keys.iter().all(|key| store.identity(*key).kind.name == kind.name);
            let name = count_of(node.keys.len(), "", &if is_uniform { plural(kind) } else { "objects".into() });
            let state = counts().collect::<Vec<_>>().join(", ");
            (state.clone(), name, if tally.len() == 1 { standing.in_full().into() } else { state })
        }
    };
    let is_ghost = speaker.and_then(|key| current.nearest_version(key)).is_none_or(|object| object.is_ghost());
    Caption {
        kind,
        name,
        standing,
        state,
        finalizers: speaker.map(|key| finalizers(current, key)).unwrap_or_default(),
        is_ghost,
        speaker: speaker.map(|key| store.identity(key).id.clone()),
    }
}

fn finalizers(current: &CurrentStep, key: Key) -> Vec<String> {
    let Some(object) = current.object(key) else { return Vec::new() };
    let mut holds = object.lifecycle.finalizers.clone();
    if current.history.end().identity(key).kind.is(NAMESPACE) && object.is_terminating() {
        holds.extend(namespace_finalizers(&object.body).iter().map(|name| text_of(name).into()));
    }
    if object.lifecycle.in_grace_period() {
        holds.push("grace period".into());
    }
    holds
}
