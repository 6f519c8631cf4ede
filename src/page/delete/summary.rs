//! What the commands come to, in a few lines.

use crate::cluster::Key;
use crate::report::listing;
use crate::scenario::words::by_kind;
use crate::scenario::{Balance, History, uninstall};
use borsh::{BorshDeserialize, BorshSerialize};

const SENTENCES_SHOWN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Heading {
    DataLoss,
    Stuck,
    Unsure,
    Changed,
    Created,
    Removed,
    Replaced,
    Stopping,
    Spared,
}

impl Heading {
    pub fn title(self) -> &'static str {
        match self {
            Self::DataLoss => "Data loss",
            Self::Stuck => "Stuck",
            Self::Unsure => "Not modelled",
            Self::Changed => "Changed",
            Self::Created => "Created",
            Self::Removed => "Removed",
            Self::Replaced => "Pods replaced",
            Self::Stopping => "About to go",
            Self::Spared => "Spared",
        }
    }
}

pub(super) fn summary(history: &History) -> Vec<(Heading, Vec<String>)> {
    let (store, turns) = (history.end(), history.turns(usize::MAX));
    if turns.is_empty() && history.last_cluster().halt().is_none() {
        return Vec::new();
    }
    let balance = Balance::of(history);
    let named = |keys: &[Key]| Vec::from_iter((!keys.is_empty()).then(|| by_kind(store, keys.iter().copied()) + "."));
    let unknown = turns.iter().filter(|turn| turn.played.may_have_written());
    let unknown = unknown.map(|turn| format!("line {}", turn.played.line)).collect::<Vec<_>>();
    let unknown = (!unknown.is_empty()).then(|| listing(&unknown));
    let parts = [
        (Heading::DataLoss, first_few(balance.data_loss.clone())),
        (Heading::Stuck, balance.troubles(history)),
        (Heading::Unsure, Vec::from_iter(unknown.map(|lines| format!("Whatever {lines} would do is missing here.")))),
        (Heading::Changed, named(&balance.changed)),
        (Heading::Created, named(&balance.created)),
        (Heading::Removed, named(&balance.removed)),
        (Heading::Replaced, first_few(balance.replaced.iter().map(|it| it.describe(history)).collect())),
        (Heading::Stopping, named(&balance.stopping)),
        (Heading::Spared, spared(history)),
    ];
    parts.into_iter().filter(|(_, sentences)| !sentences.is_empty()).collect()
}

/// What became of the objects that an uninstall leaves out.
fn spared(history: &History) -> Vec<String> {
    let kept = history.start().objects().filter(|(_, object)| uninstall::is_kept(object)).map(|(key, _)| key);
    let is_live = |key: &Key| history.end().get(*key).is_some_and(|object| !object.is_terminating());
    let (left, lost): (Vec<_>, Vec<_>) = kept.partition(is_live);
    if history.commands().last().is_none_or(|last| last.line != uninstall::runbook(history.start())) {
        return Vec::new();
    }
    let sentence =
        |keys: Vec<Key>, end: &str| (!keys.is_empty()).then(|| by_kind(history.end(), keys.into_iter()) + end);
    let lost =
        sentence(lost, ": not spared after all, since a Namespace, a CRD or an owner takes its contents with it.");
    sentence(left, ", for `helm.sh/resource-policy: keep`.").into_iter().chain(lost).collect()
}

pub(super) fn first_few(mut sentences: Vec<String>) -> Vec<String> {
    let more = sentences.split_off(sentences.len().min(SENTENCES_SHOWN)).len();
    sentences.extend((more > 0).then(|| format!("The same goes for {more} more.")));
    sentences
}
