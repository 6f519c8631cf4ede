//! Commands played on a cluster, with the controllers' steps between them. It keeps each write, not each state.

use super::rest::come_to_rest;
use super::runbook::{Played, Runbook};
use crate::cluster::{Actor, Cluster, Key, Object, Step, Store, Write};
use crate::kubectl::{self, Input};
use crate::schema::kinds::{CLAIM, VOLUME};
use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    /// One command, or a script of many.
    pub line: String,
    /// How many of the controllers' steps come before it. Without a cut, all of them.
    pub cut: Option<usize>,
}

/// A statement's place in a history.
pub struct Turn {
    pub step: usize,
    /// The index of the [`Command`] that it is in.
    pub command: usize,
    pub played: Played,
    /// It was sent while the controllers still had steps due.
    pub is_early: bool,
    /// The index of the latest earlier turn that kubedry could not answer, and that may have written.
    pub depends_on: Option<usize>,
}

pub enum Entry<'a> {
    Start,
    Command(&'a Turn),
    Controller(&'a Step),
}

/// An object, or its absence, from a step on.
type Version = (usize, Option<Arc<Object>>);

/// Step 0 is the start. Each turn is one more step, and so is each write of a controller.
pub struct History {
    start: Cluster,
    end: Cluster,
    commands: Vec<Command>,
    turns: Vec<Turn>,
    controller_steps: Vec<Step>,
    /// By key.
    versions: Vec<Vec<Version>>,
}

impl History {
    pub fn new(start: &Cluster, commands: &[Command]) -> Self {
        Self::play(start, commands, Input::default(), |_| {})
    }

    /// For a reader of each command's outcome alone, in half the memory: a version that one controller writes and the
    /// next replaces keeps its lifecycle, but not its document. Claims and volumes keep theirs, to tell of data loss.
    pub fn of_outcomes(start: &Cluster, commands: &[Command], input: Input) -> Self {
        let mut latest = HashMap::new();
        Self::play(start, commands, input, |steps| {
            let Some((step, earlier)) = steps.split_last_mut() else { return };
            let previous = latest.insert(step.write.key, earlier.len());
            let holds_data = [CLAIM, VOLUME].into_iter().any(|kind| step.write.identity.kind.is(kind));
            let Some(before) = step.write.before.as_mut().filter(|_| !holds_data) else { return };
            let written = previous.and_then(|index| earlier.get_mut(index)?.write.after.as_mut());
            if let Some(written) = written.filter(|written| Arc::ptr_eq(written, before)) {
                *before = before.without_document().into();
                *written = before.clone();
            }
        })
    }

    /// After each of the controllers' steps, `tidy` gets all of them since the last command.
    fn play(start: &Cluster, commands: &[Command], input: Input, mut tidy: impl FnMut(&mut [Step])) -> Self {
        let (mut end, mut turns, mut controller_steps) = (start.clone(), Vec::<Turn>::new(), Vec::new());
        let mut run_controllers = |cluster: &mut Cluster, steps: &mut Vec<Step>, most: usize| {
            let first = steps.len();
            for step in std::iter::from_fn(|| cluster.step()).take(most) {
                steps.push(step);
                tidy(&mut steps[first..]);
            }
        };
        let mut depends_on = None;
        for (index, command) in commands.iter().enumerate() {
            let (mut runbook, mut cut) = (Runbook::read(&command.line), command.cut);
            while runbook.has_more() {
                run_controllers(&mut end, &mut controller_steps, cut.unwrap_or(usize::MAX));
                let is_early = cut.take().is_some() && end.is_busy();
                let Some(played) = runbook.play_next(&mut end, input) else { break };
                let (step, is_unknown) = (turns.len() + controller_steps.len() + 1, played.may_have_written());
                turns.push(Turn { step, command: index, played, is_early, depends_on });
                depends_on = if is_unknown { Some(turns.len() - 1) } else { depends_on };
            }
        }
        run_controllers(&mut end, &mut controller_steps, usize::MAX);
        let mut versions: Vec<_> = end.store().keys().map(|key| vec![(0, start.store().get(key).cloned())]).collect();
        let (start, commands) = (start.clone(), commands.to_vec());
        let history = Self { start, end, commands, turns, controller_steps, versions: Vec::new() };
        for step in 1..=history.last_step() {
            history.writes(step).for_each(|write| versions[write.key.index()].push((step, write.after.clone())));
        }
        Self { versions, ..history }
    }

    pub fn last_step(&self) -> usize {
        self.turns.len() + self.controller_steps.len()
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

    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// For an id such as `Pod demo/web-a`.
    pub fn key_of(&self, id: &str) -> Option<Key> {
        self.end().keys().find(|key| self.end().identity(*key).id == id)
    }

    /// The turns up to a step.
    pub fn turns(&self, step: usize) -> &[Turn] {
        &self.turns[..self.turns.partition_point(|turn| turn.step <= step)]
    }

    pub fn entry(&self, step: usize) -> Entry<'_> {
        let turns = self.turns(step);
        match turns.last().filter(|turn| turn.step == step) {
            Some(turn) => Entry::Command(turn),
            None => {
                let index = step.checked_sub(turns.len() + 1);
                index.and_then(|index| self.controller_steps.get(index)).map_or(Entry::Start, Entry::Controller)
            }
        }
    }

    /// The controller that makes a step, if it is no command.
    pub fn actor(&self, step: usize) -> Option<Actor> {
        if let Entry::Controller(step) = self.entry(step) { Some(step.reason.actor()) } else { None }
    }

    /// From the turn that a step belongs to, or the start, to the controllers' last step before the next turn.
    pub fn span(&self, step: usize) -> RangeInclusive<usize> {
        let turns = self.turns(step);
        let last = self.turns.get(turns.len()).map_or(self.last_step(), |next| next.step - 1);
        turns.last().map_or(0, |turn| turn.step)..=last
    }

    pub fn writes(&self, step: usize) -> impl Iterator<Item = &Write> {
        let (effects, write) = match self.entry(step) {
            Entry::Start => (&[][..], None),
            Entry::Command(turn) => (&turn.played.reply.effects[..], None),
            Entry::Controller(step) => (&[][..], Some(&step.write)),
        };
        effects.iter().map(|effect| &effect.write).chain(write)
    }

    /// What was stored under a key up to a step, oldest first, each with the step that wrote it.
    pub fn versions(&self, key: Key, step: usize) -> &[Version] {
        let versions = self.versions.get(key.index()).map_or(&[][..], Vec::as_slice);
        &versions[..versions.partition_point(|(since, _)| *since <= step)]
    }

    pub fn object(&self, key: Key, step: usize) -> Option<&Arc<Object>> {
        self.versions(key, step).last()?.1.as_ref()
    }

    /// The object at a step, or else as it last was, or else as it will first be.
    pub fn likeness(&self, key: Key, step: usize) -> Option<&Arc<Object>> {
        let last = self.versions(key, step).iter().rev().find_map(|(_, object)| object.as_ref());
        last.or_else(|| self.versions(key, usize::MAX).iter().find_map(|(_, object)| object.as_ref()))
    }

    /// The cluster at a step. An earlier one is played again, which takes a history that needed no input.
    pub fn cluster(&self, step: usize) -> Cluster {
        if step >= self.last_step() {
            return self.end.clone();
        }
        let mut cluster = self.start.clone();
        for step in 1..=step {
            match self.entry(step) {
                Entry::Command(turn) => {
                    // The controllers had looked at all that was queued, and found nothing more to write.
                    if !turn.is_early {
                        cluster.settle();
                    }
                    turn.played.sent.iter().for_each(|line| drop(kubectl::run(&mut cluster, line, Input::default())));
                }
                _ => drop(cluster.step()),
            }
        }
        cluster
    }

    /// What stays Terminating for good once the controllers have done the [`Self::span`] of a step, in key order.
    pub fn stuck(&self, step: usize) -> Vec<Key> {
        let last = *self.span(step).end();
        let is_terminating = |key: &Key| self.object(*key, last).is_some_and(|object| object.is_terminating());
        let mut keys: Vec<_> = self.end().keys().filter(is_terminating).collect();
        let is_stopping = |key: &Key| self.object(*key, last).is_some_and(|object| object.lifecycle.in_grace_period());
        let is_cut_short = self.turns.get(self.turns(last).len()).is_some_and(|next| next.is_early);
        if is_cut_short || !self.end.runs_workloads() && keys.iter().any(is_stopping) {
            let mut rested = self.cluster(last);
            come_to_rest(&mut rested);
            keys.retain(|key| rested.store().get(*key).is_some_and(|object| object.is_terminating()));
        }
        keys
    }

    /// The commands of a new history that follows this one up to a step, and goes on with `line`.
    pub fn branch(&self, step: usize, line: &str) -> Vec<Command> {
        let (turns, span) = (self.turns(step), self.span(step));
        let (last, next) = (turns.last(), self.turns.get(turns.len()));
        let mut kept = self.commands[..last.map_or(0, |turn| turn.command + 1)].to_vec();
        if let Some((script, last)) =
            kept.last_mut().zip(last).filter(|(_, it)| next.is_some_and(|next| next.command == it.command))
        {
            script.line.truncate(last.played.span.end);
        }
        let is_early = step < *span.end() || next.is_some_and(|next| next.is_early);
        kept.push(Command { line: line.into(), cut: is_early.then(|| step - span.start()) });
        kept
    }
}
