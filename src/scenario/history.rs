//! Commands played on a cluster, with the controllers' steps between them. It keeps each write, not each state.

use super::controller_work::ControllerWork;
use super::data_loss;
use super::net_change::{NetChange, Touched};
use super::runbook::Execution;
use super::waiting::{awaited, never_returns, stuck_objects};
use crate::apiserver::{Key, Object, Store, Write};
use crate::cluster::Cluster;
use crate::controllers::Step;
use crate::kubectl::{self, Pipeline, Player};
use crate::report::Advice;
use crate::shell::{GivenFiles, Session, Status};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// What was sent in one go: one command, or many.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub text: String,
    /// At most how many of the controllers' steps come before it. Without a cut, all that are due.
    pub cut: Option<usize>,
}

/// A command's place in a history.
pub struct CommandStep {
    pub step: usize,
    /// The index of the [`Script`] that it is in.
    pub script: usize,
    pub execution: Execution,
    /// It was sent while the controllers still had steps due.
    pub is_early: bool,
    /// The line of the latest earlier command that kubedry could not answer, and that may have written.
    pub depends_on: Option<usize>,
    /// What it breaks elsewhere, once the controllers have followed it up.
    pub consequences: Vec<Advice>,
    /// What its script prints after it, if it is the last one there.
    pub printed_after: String,
    /// How its script ends, if it is the last one there.
    pub script_status: Option<Status>,
    /// The cluster after a command that did more than send requests: it let controllers act between them, or had an
    /// unknown name stand for a generated one.
    snapshot: Option<Box<Cluster>>,
}

pub enum StepKind<'a> {
    Start,
    Command(&'a CommandStep),
    Controller(&'a Step),
}

/// An object, or its absence, from a step on.
pub struct Version {
    pub since: usize,
    pub object: Option<Arc<Object>>,
}

/// Step 0 is the start. Each command is one more step, and so is each write of a controller.
pub struct History {
    start: Cluster,
    end: Cluster,
    scripts: Vec<Script>,
    /// The shell after each script.
    sessions: Vec<Session>,
    commands: Vec<CommandStep>,
    controller_steps: Vec<Step>,
    /// The time just before each of those, which a `sleep` may have moved on.
    clocks: Vec<i64>,
    /// By key.
    versions: Vec<Vec<Version>>,
    /// Each sentence with its step.
    data_loss: Vec<(usize, String)>,
}

impl History {
    pub fn new(start: &Cluster, scripts: &[Script]) -> Self {
        let first_version = |key| vec![Version { since: 0, object: start.store().get(key).cloned() }];
        let mut history = Self {
            start: start.clone(),
            end: start.clone(),
            scripts: scripts.to_vec(),
            sessions: Vec::new(),
            commands: Vec::new(),
            controller_steps: Vec::new(),
            clocks: Vec::new(),
            versions: start.store().keys().map(first_version).collect(),
            data_loss: Vec::new(),
        };
        for (index, script) in scripts.iter().enumerate() {
            history.play_script(index, script);
        }
        history.run_controllers(None);
        history.note_consequences();
        history
    }

    fn play_script(&mut self, index: usize, script: &Script) {
        let mut session = self.sessions.last().cloned().unwrap_or_default();
        let commands_before = self.commands.len();
        let mut recorder = Recorder { history: self, script: index, cut: script.cut, is_early: false };
        let ending = kubectl::run_script(&mut recorder, &mut session, &script.text, &GivenFiles::default());
        // A script that only sets a variable, or prints, is one step all the same.
        if recorder.history.commands.len() == commands_before {
            recorder.before_pipeline();
            let whole = Pipeline::joined(&script.text, Vec::new(), &ending.printed, ending.status);
            let started_at = recorder.cluster().now();
            recorder.after_pipeline(Pipeline { started_at, ..whole });
        } else if let Some(last) = self.commands.last_mut() {
            last.printed_after = ending.printed;
            last.script_status = Some(ending.status);
        }
        self.sessions.push(session);
    }

    /// The shell that a command which is sent after a step finds.
    pub fn session(&self, step: usize) -> Session {
        let last = self.commands_until(step).last();
        last.and_then(|command| self.sessions.get(command.script)).cloned().unwrap_or_default()
    }

    fn run_controllers(&mut self, most: Option<usize>) {
        for _ in 0..most.unwrap_or(usize::MAX) {
            let clock = self.end.now();
            let Some(step) = self.end.step() else { return };
            self.clocks.push(clock);
            self.controller_steps.push(step);
            self.note_last_step();
        }
    }

    /// Of the last command, by the cluster as it is now.
    fn note_consequences(&mut self) {
        let Some(command) = self.commands.last() else { return };
        let mut aftermath = command.execution.aftermath();
        for step in self.controller_steps(command.step..=self.last_step()) {
            aftermath.add(&step.write);
        }
        let advice = aftermath.advice(&self.end);
        if let Some(command) = self.commands.last_mut() {
            command.consequences = advice;
        }
    }

    fn note_last_step(&mut self) {
        let step = self.last_step();
        let losses = match self.kind_of(step) {
            StepKind::Start => Vec::new(),
            StepKind::Command(command) => data_loss::of_command(self.end(), &command.execution.reply),
            StepKind::Controller(step) => data_loss::of_step(self.end(), step),
        };
        let keys: Vec<Key> = self.writes(step).iter().map(|write| write.key).collect();
        self.data_loss.extend(losses.into_iter().map(|sentence| (step, sentence)));

        let store = self.end.store();
        self.versions.resize_with(store.keys().len(), || vec![Version { since: 0, object: None }]);
        for key in keys {
            self.versions[key.index()].push(Version { since: step, object: store.get(key).cloned() });
        }
    }

    pub fn last_step(&self) -> usize {
        self.commands.len() + self.controller_steps.len()
    }

    pub fn start(&self) -> &Store {
        self.start.store()
    }

    /// It knows every name of the whole history.
    pub fn end(&self) -> &Store {
        self.end.store()
    }

    pub fn last_cluster(&self) -> &Cluster {
        &self.end
    }

    pub fn scripts(&self) -> &[Script] {
        &self.scripts
    }

    pub fn commands(&self) -> &[CommandStep] {
        &self.commands
    }

    /// The commands up to a step, that step included.
    pub fn commands_until(&self, step: usize) -> &[CommandStep] {
        &self.commands[..self.commands.partition_point(|command| command.step <= step)]
    }

    pub fn next_command(&self, step: usize) -> Option<&CommandStep> {
        self.commands.get(self.commands_until(step).len())
    }

    /// Whether a command is one of several in its script.
    pub fn is_in_runbook(&self, command: &CommandStep) -> bool {
        let neighbours = [self.commands_until(command.step - 1).last(), self.next_command(command.step)];
        neighbours.into_iter().flatten().any(|other| other.script == command.script)
    }

    /// What a command that is sent after a step [depends on](CommandStep::depends_on).
    pub fn unmodelled_line(&self, step: usize) -> Option<usize> {
        let last = self.commands_until(step).last()?;
        if last.execution.may_have_written() { Some(last.execution.line) } else { last.depends_on }
    }

    /// For an id such as `Pod demo/web-a`.
    pub fn key_of(&self, id: &str) -> Option<Key> {
        self.end().keys().find(|key| self.end().identity(*key).id == id)
    }

    pub fn kind_of(&self, step: usize) -> StepKind<'_> {
        let commands = self.commands_until(step);
        if let Some(command) = commands.last()
            && command.step == step
        {
            return StepKind::Command(command);
        }
        let index = step.checked_sub(commands.len() + 1);
        index.and_then(|index| self.controller_steps.get(index)).map_or(StepKind::Start, StepKind::Controller)
    }

    /// The controllers' steps among these.
    pub fn controller_steps(&self, steps: RangeInclusive<usize>) -> impl Iterator<Item = &Step> {
        steps.filter_map(|step| match self.kind_of(step) {
            StepKind::Controller(step) => Some(step),
            _ => None,
        })
    }

    /// From the command that a step belongs to, or the start, to the controllers' last step before the next command.
    pub fn span(&self, step: usize) -> RangeInclusive<usize> {
        let first = self.commands_until(step).last().map_or(0, |command| command.step);
        let last = self.next_command(step).map_or(self.last_step(), |next| next.step - 1);
        first..=last
    }

    pub fn writes(&self, step: usize) -> Vec<&Write> {
        match self.kind_of(step) {
            StepKind::Start => Vec::new(),
            StepKind::Command(command) => command.execution.writes().collect(),
            StepKind::Controller(step) => vec![&step.write],
        }
    }

    /// What was stored under a key up to a step, oldest first.
    pub fn versions(&self, key: Key, step: usize) -> &[Version] {
        let versions = self.all_versions(key);
        &versions[..versions.partition_point(|version| version.since <= step)]
    }

    pub fn all_versions(&self, key: Key) -> &[Version] {
        self.versions.get(key.index()).map_or(&[], Vec::as_slice)
    }

    pub fn object(&self, key: Key, step: usize) -> Option<&Arc<Object>> {
        self.versions(key, step).last()?.object.as_ref()
    }

    /// The object at a step, or else as it last was, or else as it will first be.
    pub fn nearest_version(&self, key: Key, step: usize) -> Option<&Arc<Object>> {
        let backwards = self.versions(key, step).iter().rev();
        backwards.chain(self.all_versions(key)).find_map(|version| version.object.as_ref())
    }

    /// The cluster at a step. For an earlier one, the recorded requests are sent again.
    pub fn cluster(&self, step: usize) -> Cluster {
        if step >= self.last_step() {
            return self.end.clone();
        }
        let mut snapshots = self.commands_until(step).iter().rev();
        let latest = snapshots.find_map(|command| Some((command.step, command.snapshot.as_deref()?)));
        let (done, snapshot) = latest.unwrap_or((0, &self.start));
        let mut cluster = snapshot.clone();
        for step in done + 1..=step {
            match self.kind_of(step) {
                StepKind::Command(command) => command.send_again(&mut cluster),
                _ => {
                    let clock = self.clocks[step - self.commands_until(step).len() - 1];
                    if clock > cluster.now() {
                        cluster.settle();
                        cluster.wait_until(clock);
                    }
                    cluster.step();
                }
            }
        }
        cluster
    }

    /// What stays Terminating for good once the controllers have done the [`Self::span`] of a step, in key order.
    pub fn stuck(&self, step: usize) -> Vec<Key> {
        let last = *self.span(step).end();
        let terminating: Vec<Key> = self.end().keys().filter(|key| self.is_terminating(*key, last)).collect();
        let is_stopping = |key: &Key| self.object(*key, last).is_some_and(|object| object.lifecycle.in_grace_period());
        let is_cut_short = self.next_command(last).is_some_and(|next| next.is_early);
        if is_cut_short || terminating.iter().any(is_stopping) {
            stuck_objects(&self.cluster(last))
        } else {
            terminating
        }
    }

    pub fn is_terminating(&self, key: Key, step: usize) -> bool {
        self.object(key, step).is_some_and(|object| object.is_terminating())
    }

    /// A warning, if a script would never get past this command.
    pub fn endless_wait(&self, command: &CommandStep) -> Option<Advice> {
        let next = self.next_command(command.step)?;
        let mut awaited = awaited(&command.execution);
        awaited.retain(|key| self.is_terminating(*key, next.step - 1));
        if next.script != command.script || awaited.is_empty() {
            return None;
        }
        never_returns(self.end(), awaited, &self.stuck(command.step))
    }

    pub fn data_loss(&self, steps: RangeInclusive<usize>) -> Vec<String> {
        let within = self.data_loss.iter().filter(|(step, _)| steps.contains(step));
        within.map(|(_, sentence)| sentence.clone()).collect()
    }

    /// One sentence for each controller that acts within these steps.
    pub fn controller_work(&self, steps: RangeInclusive<usize>) -> Vec<String> {
        let mut work = ControllerWork::default();
        for step in self.controller_steps(steps) {
            work.add(step);
        }
        work.sentences(self.end())
    }

    pub fn net_change(&self) -> NetChange {
        let mut touched = Touched::default();
        for step in self.span(0).end() + 1..=self.last_step() {
            match self.kind_of(step) {
                StepKind::Start => {}
                StepKind::Command(command) => touched.add_command(&command.execution),
                StepKind::Controller(step) => touched.add(&step.write),
            }
        }
        NetChange::of(&self.end, &touched)
    }

    /// The scripts of a new history that follows this one up to a step, and goes on with `text`.
    pub fn branch(&self, step: usize, text: &str) -> Vec<Script> {
        let next = self.next_command(step);
        let mut scripts = Vec::new();
        if let Some(last) = self.commands_until(step).last() {
            scripts.extend_from_slice(&self.scripts[..=last.script]);
            if next.is_some_and(|next| next.script == last.script) {
                scripts[last.script].text.truncate(last.execution.statement_end);
            }
        }
        let span = self.span(step);
        let is_early = step < *span.end() || next.is_some_and(|next| next.is_early);
        scripts.push(Script { text: text.into(), cut: is_early.then(|| step - span.start()) });
        scripts
    }
}

/// Adds the commands of one script to a history.
struct Recorder<'a> {
    history: &'a mut History,
    script: usize,
    /// The script's [`Script::cut`], until its first command.
    cut: Option<usize>,
    is_early: bool,
}

impl Player for Recorder<'_> {
    fn cluster(&mut self) -> &mut Cluster {
        &mut self.history.end
    }

    fn before_pipeline(&mut self) {
        self.history.run_controllers(self.cut);
        self.history.note_consequences();
        self.is_early = self.cut.take().is_some() && self.history.end.is_busy();
    }

    fn after_pipeline(&mut self, pipeline: Pipeline) {
        let history = &mut *self.history;
        let execution = Execution::from(pipeline);
        let step = history.last_step() + 1;
        let depends_on = history.unmodelled_line(step);
        let reply = &execution.reply;
        let did_more = !reply.steps.is_empty() || reply.used_counterpart || reply.changed_context;
        let snapshot = did_more.then(|| Box::new(history.end.clone()));
        let is_early = self.is_early;
        history.commands.push(CommandStep {
            step,
            script: self.script,
            execution,
            is_early,
            depends_on,
            consequences: Vec::new(),
            printed_after: String::new(),
            script_status: None,
            snapshot,
        });
        history.note_last_step();
    }

    fn settle(&mut self) {
        self.cut = None;
        self.history.run_controllers(None);
    }

    fn controller_steps(&self) -> usize {
        self.history.controller_steps.len()
    }
}

impl CommandStep {
    fn send_again(&self, cluster: &mut Cluster) {
        // The controllers had looked at all that was queued, and found nothing more to write.
        if !self.is_early {
            cluster.settle();
        }
        cluster.wait_until(self.execution.started_at);
        for request in &self.execution.reply.writes {
            cluster.request(request);
        }
    }
}
