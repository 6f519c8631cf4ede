//! The boxes and lines. They are worked out once for a whole history, so nothing moves between steps.

use super::folding::{Fold, fold};
use super::layout::{BOX_HEIGHT, BOX_WIDTH, COLUMN_GAP, MARGIN, ROW_GAP, places};
use super::ownership::{Ownership, Party, Tie};
use crate::apiserver::Key;
use crate::scenario::History;
use std::collections::HashMap;

pub struct Node {
    /// Empty for owners that never were in the cluster.
    pub keys: Vec<Key>,
    /// The kinds and names of such owners.
    pub missing: Vec<(String, String)>,
    pub can_unfold: bool,
    pub x: usize,
    pub y: usize,
}

/// All references from one box to another.
pub struct Edge {
    pub owner: usize,
    pub dependent: usize,
    pub ties: Vec<(Key, Tie)>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub width: usize,
    pub height: usize,
}

impl Graph {
    pub fn new(history: &History, unfolded: &[Key]) -> Self {
        let ownership = Ownership::of(history);
        let folds = fold(history, &ownership, unfolded);
        let edges = edges(&ownership, &folds);
        let node = |(fold, (x, y)): (&Fold, (usize, usize))| {
            let mut node = Node {
                keys: Vec::new(),
                missing: Vec::new(),
                can_unfold: fold.can_unfold(),
                x: x + MARGIN,
                y: y + MARGIN,
            };
            for member in &fold.members {
                match &ownership.vertices[*member].party {
                    Party::Stored(key) => node.keys.push(*key),
                    Party::Missing(owner) => node.missing.push((owner.kind().into(), owner.name().into())),
                }
            }
            node
        };
        let lines: Vec<_> = edges.iter().map(|edge| (edge.owner, edge.dependent)).collect();
        let nodes: Vec<_> = folds.iter().zip(places(&folds, &lines)).map(node).collect();
        let width = nodes.iter().map(|node| node.x + BOX_WIDTH + MARGIN).max().unwrap_or(0);
        let height = nodes.iter().map(|node| node.y + BOX_HEIGHT + MARGIN).max().unwrap_or(0);
        Self { nodes, edges, width, height }
    }

    pub fn node_of(&self, key: Key) -> Option<&Node> {
        self.nodes.iter().find(|node| node.keys.contains(&key))
    }

    /// A curve to the next column. Any other line runs between the rows, where it crosses no box.
    pub fn path(&self, from: usize, to: usize) -> String {
        let owner = &self.nodes[from];
        let dependent = &self.nodes[to];
        let (x0, y0) = (owner.x + BOX_WIDTH, owner.y + BOX_HEIGHT / 2);
        let (x1, y1) = (dependent.x, dependent.y + BOX_HEIGHT / 2);
        if x1 == x0 + COLUMN_GAP {
            let bend = x0 + COLUMN_GAP * 2 / 5;
            return format!("M{x0} {y0}C{} {y0} {} {y1} {} {y1}H{x1}", bend + 6, bend - 6, x1 - 8);
        }
        let out = x0 + 10;
        let back = x1 - 14;
        let lane = dependent.y - ROW_GAP / 2;
        format!("M{x0} {}H{out}V{lane}H{back}V{}H{x1}", y0 - 9, y1 - 11)
    }
}

fn edges(ownership: &Ownership, folds: &[Fold]) -> Vec<Edge> {
    let mut box_of = vec![0; ownership.vertices.len()];
    for (index, fold) in folds.iter().enumerate() {
        for member in &fold.members {
            box_of[*member] = index;
        }
    }
    let mut edges = Vec::new();
    let mut positions = HashMap::new();
    for (index, vertex) in ownership.vertices.iter().enumerate() {
        let Party::Stored(key) = vertex.party else { continue };
        for tie in vertex.ties.iter().filter(|tie| tie.owner == index || box_of[tie.owner] != box_of[index]) {
            let owner = box_of[tie.owner];
            let dependent = box_of[index];
            let position = *positions.entry((owner, dependent)).or_insert(edges.len());
            if position == edges.len() {
                edges.push(Edge { owner, dependent, ties: Vec::new() });
            }
            edges[position].ties.push((key, tie.clone()));
        }
    }
    edges
}
