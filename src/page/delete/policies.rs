//! What deleting an object would come to under each policy.

use super::current_step::{CurrentStep, Name};
use crate::apiserver::{Key, Object};
use crate::scenario::{Forecast, forecasts, lines, reach};
use crate::server::verbs::delete::{Policy, effective_policy};
use borsh::{BorshDeserialize, BorshSerialize};
use std::collections::BTreeSet;

pub const ROWS_SHOWN: usize = 14;
/// The rows after those shown are folded.
const OBJECTS_COMPARED: usize = 200;
const LOSSES_SHOWN: usize = 5;

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Policies {
    /// Why the API server would not delete forecast.
    pub refusal: Option<String>,
    /// In the order of [`Policy::ALL`].
    pub prospects: Vec<Prospect>,
    /// The selected object, then the nearest. If there are many, those that hang go first.
    pub rows: Vec<(Name, Vec<Fate>)>,
    pub left_out: usize,
    /// With kubectl's default policy: the data at stake, and what breaks elsewhere. In sentences.
    pub damage: Vec<String>,
    /// Without a policy, then with each.
    pub requests: Vec<RestDelete>,
    /// What a request without a policy comes to.
    pub default_policy: String,
}

#[derive(BorshSerialize, BorshDeserialize)]
pub struct Prospect {
    pub line: String,
    pub removed: usize,
    pub left: usize,
    pub hanging: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Fate {
    Removed,
    Replaced,
    Hangs,
    Stays,
}

#[derive(Clone, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct RestDelete {
    /// Empty for none.
    pub policy: String,
    /// As it goes over the wire.
    pub request: String,
    pub line: String,
}

impl Policies {
    pub(super) fn of(current: &CurrentStep, key: Key, object: &Object) -> Self {
        let cluster = &current.history.cluster(current.step);
        let forecasts = forecasts(cluster, key);
        let further = forecasts
            .iter()
            .flat_map(|forecast| [&forecast.removed, &forecast.replaced, &forecast.hanging])
            .flatten()
            .copied();
        let mut seen = BTreeSet::new();
        let mut affected: Vec<_> =
            reach(cluster.store(), key).into_iter().chain(further).filter(|other| seen.insert(*other)).collect();
        let left_out = affected.len().saturating_sub(OBJECTS_COMPARED);
        if affected.len() > ROWS_SHOWN {
            let goes_first =
                |other: &Key| *other == key || forecasts.iter().any(|forecast| fate(forecast, *other) == Fate::Hangs);
            let (first, rest): (Vec<_>, Vec<_>) = affected.into_iter().partition(goes_first);
            affected = first.into_iter().chain(rest).take(OBJECTS_COMPARED).collect();
        }
        let row = |key| (current.name(key), forecasts.iter().map(|forecast| fate(forecast, key)).collect());
        let prospect = |forecast: &Forecast| Prospect {
            line: forecast.command.clone(),
            removed: forecast.removed.len() + forecast.replaced.len(),
            left: forecast.left.len(),
            hanging: forecast.hanging.len(),
        };
        let identity = current.history.end().identity(key);
        let request = |policy: Option<Policy>| RestDelete {
            policy: policy.map_or("", Policy::name).into(),
            request: format!("DELETE {}", lines::delete_url(identity, policy)),
            line: lines::rest_delete(identity, policy),
        };
        Self {
            refusal: forecasts[0].refusal.as_ref().map(|refusal| refusal.message.clone()),
            prospects: forecasts.iter().map(prospect).collect(),
            rows: affected.into_iter().map(row).collect(),
            left_out,
            damage: damage(&forecasts[0]),
            requests: [None].into_iter().chain(Policy::ALL.map(Some)).map(request).collect(),
            default_policy: effective_policy(identity.strategy, &object.lifecycle, None).name().into(),
        }
    }
}

fn damage(forecast: &Forecast) -> Vec<String> {
    let breaks = forecast.breaks.iter().map(|advice| &advice.message);
    forecast.data_loss.iter().take(LOSSES_SHOWN).chain(breaks).cloned().collect()
}

fn fate(forecast: &Forecast, key: Key) -> Fate {
    if forecast.removed.binary_search(&key).is_ok() {
        Fate::Removed
    } else if forecast.replaced.binary_search(&key).is_ok() {
        Fate::Replaced
    } else if forecast.hanging.binary_search(&key).is_ok() {
        Fate::Hangs
    } else {
        Fate::Stays
    }
}
