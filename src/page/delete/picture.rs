//! What each box and line of the graph says at one step.

use super::count;
use super::graph::{BOX_HEIGHT, BOX_WIDTH, Edge, Graph, Node};
use super::moment::{Moment, Standing};
use super::why::Chain;
use crate::cluster::Key;
use crate::schema::kinds::{Kind, NAMESPACE};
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
}

impl Picture {
    pub(super) fn of(moment: &Moment, graph: &Graph, chain: &Chain) -> Self {
        let mut written = BTreeSet::new();
        written.extend(moment.history.writes(moment.step).map(|write| write.key));
        let figure = |node: &Node| {
            let touches = |keys: &BTreeSet<Key>| node.keys.iter().any(|key| keys.contains(key));
            Figure {
                x: node.x,
                y: node.y,
                caption: caption(moment, node),
                is_group: node.keys.len() + node.missing.len() > 1,
                is_selected: moment.selected.is_some_and(|key| node.keys.contains(&key)),
                is_written: touches(&written),
                in_chain: touches(&chain.links),
                is_root_cause: touches(&chain.roots),
            }
        };
        let line = |edge: &Edge| Line {
            owner: edge.owner,
            dependent: edge.dependent,
            bond: bond(moment, edge),
            path: graph.path(edge),
        };
        let (figures, lines) = (graph.nodes.iter().map(figure).collect(), graph.edges.iter().map(line).collect());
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

fn bond(moment: &Moment, edge: &Edge) -> Bond {
    let bonds = edge.ties.iter().filter_map(|(key, tie)| {
        let reference = moment.object(*key)?.owners.iter().find(|reference| reference.uid == tie.uid)?;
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

fn caption(moment: &Moment, node: &Node) -> Caption {
    let (store, tally) = (moment.history.end(), moment.tally(node.keys.iter().copied()));
    let standing = tally.first().map_or(Standing::Removed, |(standing, _)| *standing);
    let speaker = node.keys.iter().copied().find(|key| moment.standing(*key) == standing);
    let counts = || tally.iter().map(|(standing, number)| count(*number, standing.label(), standing.label()));
    let (kind, name, state) = match (&node.keys[..], &node.missing[..]) {
        ([], [(kind, name)]) => (kind.clone(), name.clone(), "not found".into()),
        ([], owners) => (String::new(), count(owners.len(), "owner", "owners"), "not found".into()),
        ([key], _) => {
            (store.identity(*key).kind.name.clone(), store.identity(*key).name.clone(), standing.label().into())
        }
        ([first, ..], _) => {
            let kind = &store.identity(*first).kind;
            let is_uniform = node.keys.iter().all(|key| store.identity(*key).kind.name == kind.name);
            let name = count(node.keys.len(), "", &if is_uniform { plural(kind) } else { "objects".into() });
            let state = counts().collect::<Vec<_>>().join(", ");
            (state.clone(), name, if tally.len() == 1 { standing.label().into() } else { state })
        }
    };
    let is_ghost = speaker.and_then(|key| moment.likeness(key)).is_none_or(|object| object.is_ghost());
    Caption {
        kind,
        name,
        standing,
        state,
        finalizers: speaker.map(|key| finalizers(moment, key)).unwrap_or_default(),
        is_ghost,
        speaker: speaker.map(|key| store.identity(key).id.clone()),
    }
}

fn finalizers(moment: &Moment, key: Key) -> Vec<String> {
    let Some(object) = moment.object(key) else { return Vec::new() };
    let in_spec = moment.history.end().identity(key).kind.is(NAMESPACE) && object.is_terminating();
    let in_spec = namespace_finalizers(&object.body).iter().filter(|_| in_spec).map(|name| text_of(name).into());
    let grace = object.lifecycle.in_grace_period().then(|| "grace period".into());
    object.lifecycle.finalizers.iter().cloned().chain(in_spec).chain(grace).collect()
}

/// `NetworkPolicies`: the resource's name with the kind's capitals.
fn plural(kind: &Kind) -> String {
    let mut capitals = kind.name.chars();
    kind.plural
        .chars()
        .map(|letter| capitals.next().filter(|own| own.eq_ignore_ascii_case(&letter)).unwrap_or(letter))
        .collect()
}
