//! A script played from start to end, for a program or a terminal. No step is kept, and the cluster is not copied.

use super::controller_work::ControllerWork;
use super::data_loss::data_loss;
use super::net_change::{NetChange, Touched};
use super::object_diff::ObjectDiff;
use super::played_command::PlayedCommand;
use super::runbook::{Execution, Runbook, Verdict};
use super::waiting::{awaited, never_returns, stuck_objects};
use crate::apiserver::{Key, Store};
use crate::cluster::Cluster;
use crate::kubectl::{self, Input};
use crate::report::Advice;
use serde::Serialize;

/// The name of the script, as the `input` of an error or of advice.
const SCRIPT: &str = "command";

/// What the commands of a runbook came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayedScript"))]
#[non_exhaustive]
pub struct Playback {
    /// Whether every command was answered, and none was refused without a `||` after it.
    pub ok: bool,
    /// One for each command.
    pub steps: Vec<PlayedCommand>,
    /// The cluster at the end, against the cluster before the first command.
    pub summary: Summary,
}

/// What a runbook leaves. Objects are named as in `Pod demo/web-a`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Summary {
    /// The new objects, without Pods that replace others.
    pub created: Vec<String>,
    /// The objects that differ in more than the status that controllers keep.
    pub changed: Vec<String>,
    /// The objects that are gone or about to go, without Pods that were replaced.
    pub removed: Vec<String>,
    /// Which Pods were replaced: a sentence for each workload.
    pub replaced: Vec<String>,
    /// What stays Terminating, never becomes ready or never comes to rest, in sentences.
    pub stuck: Vec<String>,
    /// A sentence for each claim, volume and CRD with instances that is deleted.
    pub data_loss: Vec<String>,
}

/// Runs one command line, and lets no controller act.
pub fn run_one(cluster: &mut Cluster, line: &str, input: Input) -> PlayedCommand {
    let execution = Execution::of_line(line, kubectl::run(cluster, line, input));
    let mut played = in_full(&execution, cluster.store(), input);
    add_details(&execution, &mut played);
    played
}

/// The controllers finish their work before the first command, and after each.
pub fn play(cluster: &mut Cluster, script: &str, input: Input) -> Playback {
    play_watched(cluster, script, input, &mut add_details)
}

fn add_details(execution: &Execution, played: &mut PlayedCommand) {
    played.requests = execution.reply.requests.clone();
    played.diffs = execution.own_writes().filter_map(ObjectDiff::of).collect();
}

/// As [`play`], but each command's requests and diffs, which take time, are for `watch` to add.
pub fn play_watched(
    cluster: &mut Cluster,
    script: &str,
    input: Input,
    watch: &mut dyn FnMut(&Execution, &mut PlayedCommand),
) -> Playback {
    let mut losses = Vec::new();
    while let Some(step) = cluster.step() {
        losses.extend(data_loss(cluster.store(), &[&step.write]));
    }

    let mut runbook = Runbook::read(script);
    let mut touched = Touched::default();
    let mut steps = Vec::new();
    let mut ok = true;
    let mut unmodelled_line = None;
    while let Some(execution) = runbook.play_next(cluster, input) {
        touched.add_command(&execution);
        let mut played = in_full(&execution, cluster.store(), input);
        watch(&execution, &mut played);
        let_controllers_finish(cluster, &mut played, &mut touched);
        if let Some(warning) = endless_wait(cluster, &execution) {
            played.advice.retain(|advice| advice.rule != warning.rule);
            played.advice.push(warning);
        }
        place_in_script(&mut played, &execution, input);
        played.depends_on = unmodelled_line;
        if execution.may_have_written() {
            unmodelled_line = Some(execution.line);
        }
        ok &= is_as_expected(&execution);
        losses.extend(played.data_loss.iter().cloned());
        steps.push(played);
    }
    Playback { ok, steps, summary: Summary::of(cluster, &touched, losses) }
}

/// `store` is as the command leaves it.
fn in_full(execution: &Execution, store: &Store, input: Input) -> PlayedCommand {
    let mut played = PlayedCommand::brief(execution);
    if let Some(line) = &execution.sent {
        let has_input = input.stdin.is_some() || !input.files.is_empty();
        played.standalone = if has_input { kubectl::standalone(line, input) } else { line.clone() };
    }
    played.data_loss = data_loss(store, &Vec::from_iter(execution.writes()));
    played
}

fn let_controllers_finish(cluster: &mut Cluster, played: &mut PlayedCommand, touched: &mut Touched) {
    let mut work = ControllerWork::default();
    while let Some(step) = cluster.step() {
        played.data_loss.extend(data_loss(cluster.store(), &[&step.write]));
        touched.add(&step.write);
        work.add(&step);
    }
    played.controllers = work.sentences(cluster.store());
}

fn endless_wait(cluster: &Cluster, execution: &Execution) -> Option<Advice> {
    let mut awaited = awaited(execution);
    awaited.retain(|key| cluster.store().get(*key).is_some_and(|object| object.is_terminating()));
    if awaited.is_empty() {
        return None;
    }
    never_returns(cluster.store(), awaited, &stuck_objects(cluster))
}

fn is_as_expected(execution: &Execution) -> bool {
    match execution.verdict {
        Verdict::Accepted | Verdict::Skipped => true,
        Verdict::Refused => execution.is_guarded,
        Verdict::Unanswered => false,
    }
}

/// What is neither in a file nor on the caller's standard input was typed in the script, and gets its line there.
fn place_in_script(played: &mut PlayedCommand, execution: &Execution, input: Input) {
    let is_outside = |name: &str| {
        let is_file = input.files.iter().any(|(file, _)| file == name);
        is_file || (name == Input::STDIN && execution.here_document().is_none())
    };
    let place = |name: &mut Option<String>, line: &mut Option<usize>| {
        if !name.as_deref().is_some_and(is_outside) {
            *line = Some(execution.line_in_script(name.as_deref(), *line));
            *name = Some(SCRIPT.into());
        }
    };
    for advice in &mut played.advice {
        place(&mut advice.input, &mut advice.line);
    }
    if let Some(error) = &mut played.error
        && error.line.is_some()
    {
        place(&mut error.input, &mut error.line);
    }
}

impl Summary {
    fn of(cluster: &Cluster, touched: &Touched, data_loss: Vec<String>) -> Self {
        let store = cluster.store();
        let net = NetChange::of(cluster, touched);
        let ids = |keys: &[Key]| keys.iter().map(|key| store.identity(*key).id.clone()).collect::<Vec<_>>();
        Self {
            created: ids(&net.created),
            changed: ids(&net.changed),
            removed: [ids(&net.removed), ids(&net.stopping)].concat(),
            replaced: net.replaced.iter().map(|pods| pods.describe(store)).collect(),
            stuck: net.troubles(cluster),
            data_loss,
        }
    }
}
