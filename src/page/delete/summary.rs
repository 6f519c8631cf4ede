//! What the commands come to, in a few lines.

use crate::apiserver::Key;
use crate::report::listing;
use crate::scenario::words::by_kind;
use crate::scenario::{History, uninstall};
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
    let cluster = history.last_cluster();
    if history.commands().is_empty() && cluster.halts().is_empty() {
        return Vec::new();
    }
    let net = history.net_change();
    let named = |keys: &[Key]| naming(history, keys, ".");
    let replaced = net.replaced.iter().map(|pods| pods.describe(history.end()));
    let parts = [
        (Heading::DataLoss, first_few(history.data_loss(0..=history.last_step()))),
        (Heading::Stuck, first_few(net.troubles(cluster))),
        (Heading::Unsure, unmodelled(history)),
        (Heading::Changed, named(&net.changed)),
        (Heading::Created, named(&net.created)),
        (Heading::Removed, named(&net.removed)),
        (Heading::Replaced, first_few(replaced.collect())),
        (Heading::Stopping, named(&net.stopping)),
        (Heading::Spared, spared(history)),
    ];
    parts.into_iter().filter(|(_, sentences)| !sentences.is_empty()).collect()
}

/// A sentence that begins with the objects, if there are any.
fn naming(history: &History, keys: &[Key], ending: &str) -> Vec<String> {
    if keys.is_empty() {
        return Vec::new();
    }
    vec![by_kind(history.end(), keys.iter().copied()) + ending]
}

fn unmodelled(history: &History) -> Vec<String> {
    let commands = history.commands().iter().filter(|command| command.execution.may_have_written());
    let lines: Vec<String> = commands.map(|command| format!("line {}", command.execution.line)).collect();
    if lines.is_empty() {
        return Vec::new();
    }
    vec![format!("Whatever {} would do is missing here.", listing(&lines))]
}

/// What became of the objects that an uninstall leaves out.
fn spared(history: &History) -> Vec<String> {
    if history.scripts().last().is_none_or(|last| last.text != uninstall::runbook(history.start())) {
        return Vec::new();
    }
    let kept = history.start().objects().filter(|(_, object)| uninstall::is_kept(object)).map(|(key, _)| key);
    let is_live = |key: &Key| history.end().get(*key).is_some_and(|object| !object.is_terminating());
    let (left, lost): (Vec<_>, Vec<_>) = kept.partition(is_live);
    let why_lost = ": not spared after all, since a Namespace, a CRD or an owner takes its contents with it.";
    [naming(history, &left, ", for `helm.sh/resource-policy: keep`."), naming(history, &lost, why_lost)].concat()
}

pub(super) fn first_few(mut sentences: Vec<String>) -> Vec<String> {
    if sentences.len() > SENTENCES_SHOWN {
        let more = sentences.split_off(SENTENCES_SHOWN).len();
        sentences.push(format!("The same goes for {more} more."));
    }
    sentences
}
