//! "Why is this still here?": the chain to the root causes, and the ways out.

use super::editing::Move;
use super::moment::{Moment, Name};
use crate::cluster::{Key, Store};
use crate::explain::narration::listing;
use crate::scenario::lines::Order;
use crate::scenario::stuck::{self, Hold, Link, Risk, Way};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::BTreeSet;

const LINKS_SHOWN: usize = 8;
const FURTHER_ROOTS_SHOWN: usize = 4;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Why {
    pub causes: Vec<Cause>,
    /// How many objects of the chain are not among `causes`.
    pub left_out: usize,
    pub ways: Vec<WayOut>,
    /// Whether the controllers have steps due, so that the chain is not the last word.
    pub is_busy: bool,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Cause {
    pub name: Name,
    pub is_root: bool,
    pub reason: String,
    /// What those outside the control plane would do about it.
    pub parts: Vec<Move>,
}

/// A [`Way`], with its objects in words.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct WayOut {
    pub title: String,
    pub risk: Risk,
    pub commands: Vec<String>,
    pub skipped: Vec<String>,
    pub leaves: String,
    pub takes: String,
}

/// The whole chain, for the graph to mark.
#[derive(Default)]
pub struct Chain {
    pub links: BTreeSet<Key>,
    pub roots: BTreeSet<Key>,
}

impl Why {
    pub(super) fn of(moment: &Moment, key: Key, chain: &mut Chain) -> Self {
        let simulation = &moment.history.simulation(moment.step);
        let (store, links, is_busy) = (simulation.store(), stuck::chain(simulation, key), simulation.is_busy());
        chain.links.extend(links.iter().map(|link| link.key));
        chain.roots.extend(links.iter().filter(|link| link.is_root_cause(is_busy)).map(|link| link.key));
        let further_roots =
            links.iter().skip(LINKS_SHOWN).filter(|link| link.is_root_cause(is_busy)).take(FURTHER_ROOTS_SHOWN);
        let cause = |link: &Link| Cause {
            name: moment.name(link.key),
            is_root: link.is_root_cause(is_busy),
            reason: stuck::describe_link(store, link, is_busy),
            parts: link.holds.iter().filter_map(|hold| outside_part(store, link.key, hold)).collect(),
        };
        let causes: Vec<_> = links.iter().take(LINKS_SHOWN).chain(further_roots).map(cause).collect();
        let in_words = |keys: Vec<Key>| listing(keys.into_iter().map(|key| moment.label(key)));
        let way_out = |Way { title, commands, skipped, leaves, takes, risk }| WayOut {
            title,
            risk,
            commands,
            skipped,
            leaves: in_words(leaves),
            takes: in_words(takes),
        };
        let ways = stuck::ways_out(simulation, key).into_iter().map(way_out).collect();
        Self { left_out: links.len() - causes.len(), causes, ways, is_busy }
    }
}

/// The user plays the controllers that live outside the control plane.
fn outside_part(store: &Store, key: Key, hold: &Hold) -> Option<Move> {
    let (label, order) = match hold {
        Hold::Finalizer(name) => {
            (format!("Finish the clean-up of {name}"), Order::drop_finalizer(store.get(key)?, name)?)
        }
        Hold::GracePeriod => return Some(Move::kubelet_stop(store, key)),
        Hold::Bound => ("The volume is released".into(), Order::set_phase("Released")),
        _ => return None,
    };
    Some(Move { label, line: order.line(store, &[key]) })
}
