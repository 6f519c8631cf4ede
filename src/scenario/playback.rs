//! A script played from start to end, for a program or a terminal. No step is kept, and the cluster is not copied.

use super::controller_work::ControllerWork;
use super::data_loss;
use super::net_change::{NetChange, Touched};
use super::object_diff::ObjectDiff;
use super::played_command::PlayedCommand;
use super::runbook::Execution;
use super::setbacks::Setbacks;
use super::summary::Summary;
use super::waiting::{awaited, never_returns, stuck_objects};
use crate::apiserver::Store;
use crate::cluster::Cluster;
use crate::controllers::KUBELET;
use crate::kubectl::{self, Input, Pipeline, Player};
use crate::report::Advice;
use crate::shell::{FileSource, Session, Status};
use serde::Serialize;

/// The name of the script, as the `input` of an error or of advice.
const SCRIPT: &str = "command";
pub const FAILED: u8 = 1;
pub const UNANSWERED: u8 = 2;

/// What the commands of a runbook came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayedScript"))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Playback {
    /// Whether `status` is 0.
    pub ok: bool,
    /// What bash would exit with, but 1 after a refusal that nothing handles, and 2 only for what was not judged.
    pub status: u8,
    /// One for each pipeline that runs kubectl, or that kubedry cannot answer.
    pub steps: Vec<PlayedCommand>,
    /// What the script printed after its last step.
    pub printed_after: String,
    /// The cluster at the end, against the cluster before the first command.
    pub summary: Summary,
}

/// Runs one command line, and lets no controller act.
pub fn run_one(cluster: &mut Cluster, session: &mut Session, line: &str, files: &dyn FileSource) -> PlayedCommand {
    let execution = kubectl::run_whole(cluster, session, line, files).into();
    let mut played = in_full(&execution, cluster.store());
    add_details(&execution, &mut played);
    played.advice.extend(execution.aftermath().foreseen_advice(cluster));
    played
}

/// The controllers finish their work before the first command, and after each.
pub fn play(cluster: &mut Cluster, session: &mut Session, script: &str, files: &dyn FileSource) -> Playback {
    Runbook::new(cluster, &mut add_details).play(session, script, files)
}

fn add_details(execution: &Execution, played: &mut PlayedCommand) {
    played.requests = execution.reply.requests.clone();
    played.diffs = execution.own_writes().filter_map(ObjectDiff::of).collect();
}

/// As [`play`] in a new shell, but each command's requests and diffs, which take time, are for `watch` to add.
pub fn play_watched(cluster: &mut Cluster, script: &str, files: &dyn FileSource, watch: Watch) -> Playback {
    Runbook::new(cluster, watch).play(&mut Session::default(), script, files)
}

type Watch<'a> = &'a mut dyn FnMut(&Execution, &mut PlayedCommand);

/// A script that is being played.
struct Runbook<'a> {
    cluster: &'a mut Cluster,
    watch: Watch<'a>,
    steps: Vec<PlayedCommand>,
    touched: Touched,
    setbacks: Setbacks,
    losses: Vec<String>,
    unmodelled_line: Option<usize>,
    controller_steps: usize,
}

impl<'a> Runbook<'a> {
    fn new(cluster: &'a mut Cluster, watch: Watch<'a>) -> Self {
        Self {
            cluster,
            watch,
            steps: Vec::new(),
            touched: Touched::default(),
            setbacks: Setbacks::default(),
            losses: Vec::new(),
            unmodelled_line: None,
            controller_steps: 0,
        }
    }

    fn play(mut self, session: &mut Session, script: &str, files: &dyn FileSource) -> Playback {
        while let Some(step) = self.cluster.step() {
            self.losses.extend(data_loss::of_step(self.cluster.store(), &step));
        }
        let ending = kubectl::run_script(&mut self, session, script, files);
        let status = exit_status(&self.steps, ending.status);
        let net = NetChange::of(self.cluster, &self.touched);
        let summary = Summary::of(self.cluster, &net, self.setbacks, self.losses);
        Playback { ok: status == 0, status, steps: self.steps, printed_after: ending.printed, summary }
    }

    fn let_controllers_finish(&mut self, execution: &Execution, played: &mut PlayedCommand) {
        let mut aftermath = execution.aftermath();
        let mut work = ControllerWork::default();
        for step in &execution.reply.steps {
            work.add(step);
        }
        while let Some(step) = self.cluster.step() {
            played.data_loss.extend(data_loss::of_step(self.cluster.store(), &step));
            self.touched.add(&step.write);
            self.controller_steps += 1;
            work.add(&step);
            aftermath.add(&step.write);
        }
        played.advice.extend(aftermath.advice(self.cluster));
        played.controllers = work.sentences(self.cluster.store());
    }
}

impl Player for Runbook<'_> {
    fn cluster(&mut self) -> &mut Cluster {
        self.cluster
    }

    fn after_pipeline(&mut self, pipeline: Pipeline) {
        let execution = Execution::from(pipeline);
        self.touched.add_command(&execution);
        let mut played = in_full(&execution, self.cluster.store());
        played.ok &= played.differs || !execution.status.is_failure();
        (self.watch)(&execution, &mut played);
        self.let_controllers_finish(&execution, &mut played);
        let place = format!("line {}", execution.line);
        self.setbacks.add_command(&execution, &place);
        if self.cluster.runs(&KUBELET) {
            let store = self.cluster.store();
            self.setbacks.add_rest(&place, &|key| store.get(key));
        }
        if let Some(warning) = endless_wait(self.cluster, &execution) {
            played.advice.retain(|advice| advice.rule != warning.rule);
            played.advice.push(warning);
        }
        place_in_script(&mut played, &execution);
        played.depends_on = self.unmodelled_line;
        if execution.may_have_written() {
            self.unmodelled_line = Some(execution.line);
        }
        self.losses.extend(played.data_loss.iter().cloned());
        self.steps.push(played);
    }

    /// The controllers have finished after each pipeline already, but for what a `sleep` has made due.
    fn settle(&mut self) {
        while let Some(step) = self.cluster.step() {
            self.losses.extend(data_loss::of_step(self.cluster.store(), &step));
            self.touched.add(&step.write);
        }
    }

    fn controller_steps(&self) -> usize {
        self.controller_steps
    }
}

/// Without `set -e`, bash passes over a refusal that nothing handles. Status 0 would then say that all was accepted.
fn exit_status(steps: &[PlayedCommand], of_bash: Status) -> u8 {
    if steps.iter().any(PlayedCommand::is_unjudged) {
        return UNANSWERED;
    }
    match of_bash {
        Status::Known(UNANSWERED) => FAILED,
        Status::Known(status) if status != 0 => status,
        _ if steps.iter().any(PlayedCommand::is_unhandled_refusal) => FAILED,
        _ => 0,
    }
}

/// `store` is as the command leaves it.
fn in_full(execution: &Execution, store: &Store) -> PlayedCommand {
    let mut played = PlayedCommand::brief(execution);
    played.data_loss = data_loss::of_command(store, &execution.reply);
    played
}

fn endless_wait(cluster: &Cluster, execution: &Execution) -> Option<Advice> {
    let mut awaited = awaited(execution);
    awaited.retain(|key| cluster.store().get(*key).is_some_and(|object| object.is_terminating()));
    if awaited.is_empty() {
        return None;
    }
    never_returns(cluster.store(), awaited, &stuck_objects(cluster))
}

/// What is neither in a file nor on the caller's standard input was typed in the script, and gets its line there.
fn place_in_script(played: &mut PlayedCommand, execution: &Execution) {
    let is_outside = |name: &str| {
        let is_file = execution.given_files.iter().any(|file| file == name);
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
