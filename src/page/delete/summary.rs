//! What the commands come to, in a few lines.

use crate::apiserver::Key;
use crate::controllers::KUBELET;
use crate::scenario::words::by_kind;
use crate::scenario::{CommandStep, History, Setbacks, Summary, uninstall};
use crate::shell::Status;
use borsh::{BorshDeserialize, BorshSerialize};

/// The page folds all but the first few of them.
const MOST_SENTENCES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Heading {
    Failed,
    NotRun,
    Unsure,
    Stalled,
    DataLoss,
    Stuck,
    Undone,
    Workloads,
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
            Self::Failed => "Failed",
            Self::NotRun => "Not run",
            Self::Unsure => "Not modelled",
            Self::Stalled => "Stalled",
            Self::DataLoss => "Data loss",
            Self::Stuck => "Stuck",
            Self::Undone => "Undone",
            Self::Workloads => "Workloads",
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
    let summary = Summary::of(cluster, &net, setbacks(history), history.data_loss(0..=history.last_step()));
    let named = |keys: &[Key]| naming(history, keys, ".");
    let parts = [
        (Heading::Failed, summary.failed),
        (Heading::NotRun, summary.not_run),
        (Heading::Unsure, summary.unanswered),
        (Heading::Stalled, summary.stalled),
        (Heading::DataLoss, summary.data_loss),
        (Heading::Stuck, summary.stuck),
        (Heading::Undone, summary.undone),
        (Heading::Workloads, summary.workloads),
        (Heading::Changed, named(&net.changed)),
        (Heading::Created, named(&net.created)),
        (Heading::Removed, named(&net.removed)),
        (Heading::Replaced, summary.replaced),
        (Heading::Stopping, named(&net.stopping)),
        (Heading::Spared, spared(history)),
    ];
    let filled = parts.into_iter().filter(|(_, sentences)| !sentences.is_empty());
    filled.map(|(heading, sentences)| (heading, capped(sentences))).collect()
}

fn setbacks(history: &History) -> Setbacks {
    let mut setbacks = Setbacks::default();
    let mut is_failure_told = false;
    for command in history.commands() {
        let place = place_of(history, command);
        let execution = &command.execution;
        setbacks.add_command(execution, &place);
        is_failure_told |= execution.status.is_failure() && !execution.is_guarded;
        if let Some(ending) = command.script_status {
            if let Status::Known(status @ 1..) = ending
                && !is_failure_told
            {
                setbacks.failed.push(format!("The script ends with status {status}."));
            }
            is_failure_told = false;
        }
        let is_cut_short = history.next_command(command.step).is_some_and(|next| next.is_early);
        if history.last_cluster().runs(&KUBELET) && !is_cut_short {
            let rest = *history.span(command.step).end();
            setbacks.add_rest(&place, &|key| history.object(key, rest));
        }
    }
    setbacks
}

/// Each command that is typed by itself is on its line 1, so its step says more.
fn place_of(history: &History, command: &CommandStep) -> String {
    if history.is_in_runbook(command) {
        format!("line {}", command.execution.line)
    } else {
        format!("step {}", command.step)
    }
}

/// A sentence that begins with the objects, if there are any.
fn naming(history: &History, keys: &[Key], ending: &str) -> Vec<String> {
    if keys.is_empty() {
        return Vec::new();
    }
    vec![by_kind(history.end(), keys.iter().copied()) + ending]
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

pub(super) fn capped(mut sentences: Vec<String>) -> Vec<String> {
    if sentences.len() > MOST_SENTENCES {
        let more = sentences.split_off(MOST_SENTENCES).len();
        sentences.push(format!("The same goes for {more} more."));
    }
    sentences
}
