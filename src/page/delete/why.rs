//! The answers that take simulations of their own: why an object is still here, and what each policy would do.

use super::moment::{Moment, Panel};
use super::moves::{self, Move};
use crate::deletion::stuck::{self, Link, Way};
use crate::deletion::{Forecast, Key, Simulation, forecasts, reach};
use std::collections::BTreeSet;

const LINKS_SHOWN: usize = 8;
const FURTHER_ROOTS_SHOWN: usize = 4;
const OBJECTS_COMPARED: usize = 14;

pub enum Analysis {
    Why(Why),
    Outlook(Box<Outlook>),
    None,
}

pub struct Why {
    pub causes: Vec<Cause>,
    /// How many objects of the chain are not among `causes`.
    pub left_out: usize,
    pub chain: BTreeSet<Key>,
    pub roots: BTreeSet<Key>,
    pub ways: Vec<Way>,
    /// Whether the controllers have steps due, so that the chain is not the last word.
    pub is_busy: bool,
}

pub struct Cause {
    pub key: Key,
    pub is_root: bool,
    pub reason: String,
    /// What those outside the control plane would do about it.
    pub parts: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Removed,
    Hangs,
    Stays,
}

pub struct Outlook {
    pub forecasts: [Forecast; 3],
    /// The selected object, then the nearest. If there are many, those that hang go first.
    pub rows: Vec<(Key, [Fate; 3])>,
    pub left_out: usize,
}

impl Analysis {
    pub fn of(moment: &Moment) -> Self {
        let simulation = || moment.history.simulation(moment.step);
        match (moment.selected, moment.panel) {
            (Some(key), Panel::Why) => Self::Why(why(&simulation(), key)),
            (Some(key), Panel::Delete) => Self::Outlook(Box::new(outlook(&simulation(), key))),
            _ => Self::None,
        }
    }
}

fn why(simulation: &Simulation, key: Key) -> Why {
    let (store, links, is_busy) = (simulation.store(), stuck::chain(simulation, key), simulation.is_busy());
    let further_roots =
        links.iter().skip(LINKS_SHOWN).filter(|link| link.is_root_cause(is_busy)).take(FURTHER_ROOTS_SHOWN);
    let cause = |link: &Link| Cause {
        key: link.key,
        is_root: link.is_root_cause(is_busy),
        reason: stuck::describe_link(store, link, is_busy),
        parts: link.holds.iter().filter_map(|hold| moves::outside_part(store, link.key, hold)).collect(),
    };
    let causes: Vec<_> = links.iter().take(LINKS_SHOWN).chain(further_roots).map(cause).collect();
    Why {
        left_out: links.len() - causes.len(),
        causes,
        chain: links.iter().map(|link| link.key).collect(),
        roots: links.iter().filter(|link| link.is_root_cause(is_busy)).map(|link| link.key).collect(),
        ways: stuck::ways_out(simulation, key),
        is_busy,
    }
}

fn outlook(simulation: &Simulation, key: Key) -> Outlook {
    let forecasts = forecasts(simulation, key);
    let fate = |forecast: &Forecast, key| match key {
        _ if forecast.removed.binary_search(&key).is_ok() => Fate::Removed,
        _ if forecast.hanging.binary_search(&key).is_ok() => Fate::Hangs,
        _ => Fate::Stays,
    };
    let further = forecasts.iter().flat_map(|it| it.removed.iter().chain(&it.hanging)).copied();
    let mut seen = BTreeSet::new();
    let affected = reach(simulation.store(), key).into_iter().chain(further).filter(|other| seen.insert(*other));
    let mut rows: Vec<_> = affected.map(|key| (key, forecasts.each_ref().map(|it| fate(it, key)))).collect();
    let left_out = rows.len().saturating_sub(OBJECTS_COMPARED);
    if left_out > 0 {
        let (first, rest): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|row| row.0 == key || row.1.contains(&Fate::Hangs));
        rows = first.into_iter().chain(rest).take(OBJECTS_COMPARED).collect();
    }
    Outlook { forecasts, rows, left_out }
}
