//! "Why is this still here?": the chain to the root causes, what to collect, and the ways out.

use super::current_step::{CurrentStep, Name};
use super::editing::Move;
use super::graph::Marked;
use crate::apiserver::{Key, Store};
use crate::controllers::KUBELET;
use crate::report::count_of;
use crate::scenario::lines::Operation;
use crate::scenario::stuck::{self, Hold, Risk, Way};
use crate::scenario::words::{labels, plural};
use borsh::{BorshDeserialize, BorshSerialize};
use serde_json::json;

const CAUSES_SHOWN: usize = 8;
const FURTHER_ROOTS_SHOWN: usize = 4;
/// What a fold lists when it is opened.
const MOST_FOLDED: usize = 200;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Why {
    pub causes: Vec<Cause>,
    /// The rest of a long chain, as far as it is listed, and how many lines that leaves out.
    pub folded: Vec<Cause>,
    pub left_out: usize,
    pub ways: Vec<WayOut>,
    /// Commands that print what is missing, unless a way out has them.
    pub collect: Vec<String>,
    /// Whether the controllers have steps due, so that the chain is not the last word.
    pub is_busy: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Cause {
    /// `12 Pods`, for a line about several.
    pub group: Option<String>,
    pub names: Vec<Name>,
    pub is_root: bool,
    pub clears: bool,
    pub reason: String,
    /// What those outside the control plane would do about it.
    pub pretences: Vec<Move>,
}

/// A [`Way`], with its objects in words.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct WayOut {
    pub title: String,
    pub risk: Risk,
    pub commands: Vec<String>,
    /// The script that plays it here. Empty if waiting is all, and `None` if nothing here can change.
    pub trial: Option<String>,
    /// Whether that script also stands in for a kubelet or for a repair.
    pub pretends: bool,
    pub skipped: Vec<String>,
    pub next: Option<String>,
    pub leaves: String,
    pub takes: String,
}

impl Why {
    pub(super) fn of(current: &CurrentStep, key: Key, marked: &mut Marked) -> Self {
        let cluster = &current.history.cluster(current.step);
        let all = stuck::causes(cluster, key);
        let is_busy = cluster.is_busy();
        *marked = Marked::of(&all);
        let mut causes = Vec::new();
        let mut folded = Vec::new();
        let mut left_out = 0;
        for cause in all {
            if causes.len() < CAUSES_SHOWN + if cause.is_root { FURTHER_ROOTS_SHOWN } else { 0 } {
                causes.push(Cause::of(current, cluster.store(), cause));
            } else if folded.len() < MOST_FOLDED {
                folded.push(Cause::of(current, cluster.store(), cause));
            } else {
                left_out += 1;
            }
        }
        let way_out = |Way { title, commands, tried, skipped, next, leaves, takes, risk }| WayOut {
            title,
            risk,
            pretends: tried.iter().any(|line| !commands.contains(line)),
            trial: (is_busy || !tried.is_empty()).then(|| tried.join("\n")),
            commands,
            skipped,
            next,
            leaves: labels(cluster.store(), &leaves),
            takes: labels(cluster.store(), &takes),
        };
        let ways: Vec<_> = stuck::ways_out(cluster, key).into_iter().map(way_out).collect();
        let mut collect = stuck::collect(cluster, key);
        collect.retain(|line| ways.iter().all(|way| !way.commands.contains(line)));
        Self { causes, folded, left_out, ways, collect, is_busy }
    }
}

impl Cause {
    fn of(
        current: &CurrentStep,
        store: &Store,
        stuck::Cause { keys, holds, reason, is_root, clears }: stuck::Cause,
    ) -> Self {
        let kind = &store.identity(keys[0]).kind;
        let is_simulated = |hold: &&Hold| **hold == Hold::GracePeriod && current.history.last_cluster().runs(&KUBELET);
        let pretences = holds.iter().filter(|hold| !is_simulated(hold)).filter_map(|hold| pretence(store, &keys, hold));
        Self {
            group: (keys.len() > 1).then(|| count_of(keys.len(), &kind.name, &plural(kind))),
            names: keys.iter().take(MOST_FOLDED).map(|key| current.name(*key)).collect(),
            is_root,
            clears,
            reason,
            pretences: if keys.len() <= MOST_FOLDED { pretences.collect() } else { Vec::new() },
        }
    }
}

/// The user plays the controllers that live outside the control plane.
fn pretence(store: &Store, keys: &[Key], hold: &Hold) -> Option<Move> {
    let is_only = store.get(keys[0])?.lifecycle.finalizers.len() == 1;
    let (label, operation) = match hold {
        Hold::Finalizer(name) => (
            format!("Pretend that {} is done", if is_only { "its clean-up" } else { name }),
            Operation::drop_finalizer(store.get(keys[0])?, name)?,
        ),
        Hold::GracePeriod | Hold::NodeDown => return Some(Move::kubelet_stop(store, keys)),
        Hold::Bound => {
            ("Pretend that the volume is released".into(), Operation::set_status(json!({"phase": "Released"})))
        }
        _ => return None,
    };
    let namespaces = keys.chunk_by(|a, b| store.identity(*a).namespace == store.identity(*b).namespace);
    Some(Move { label, line: namespaces.map(|keys| operation.line(store, keys)).collect::<Vec<_>>().join("\n") })
}
