//! A scenario played to its end. It keeps each write, not each state.

use crate::cluster::{Actor, Key, Object, Simulation, Step, Store, Write};
use crate::explain::narration::{describe_effects, describe_race, describe_step};
use crate::kubectl::verbs::{Effect, Reply};
use crate::report::{Advice, Problem};
use borsh::{BorshDeserialize, BorshSerialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    pub line: String,
    /// How many of the controllers' steps come before it. Without a cut, all of them.
    pub cut: Option<usize>,
}

enum Entry {
    Command(Command, Box<Reply>),
    Controller(Step),
}

/// An object, or its absence, from a step on.
type Version = (usize, Option<Arc<Object>>);

/// Step 0 is the paste, and each entry is one more step.
pub struct History {
    start: Simulation,
    end: Simulation,
    entries: Vec<Entry>,
    /// By key.
    versions: Vec<Vec<Version>>,
}

/// A step in words.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Told {
    pub actor: String,
    pub sentence: String,
    pub exchange: Option<Exchange>,
    /// How a real cluster may differ.
    pub race: Option<String>,
}

/// A command line, what kubectl prints for it, and what kubedry has to add.
#[derive(BorshSerialize, BorshDeserialize)]
pub struct Exchange {
    pub line: String,
    pub output: String,
    pub error: Option<Problem>,
    pub advice: Vec<Advice>,
    pub reached_objects: bool,
}

impl Exchange {
    pub(super) fn of(line: &str, Reply { output, error, advice, effects }: &Reply) -> Self {
        let (output, error, advice) = (output.clone(), error.clone(), advice.clone());
        Self { line: line.into(), output, error, advice, reached_objects: !effects.is_empty() }
    }
}

impl History {
    pub fn new(start: &Simulation, commands: &[Command]) -> Self {
        let (mut end, mut entries) = (start.clone(), Vec::new());
        for command in commands {
            entries.extend(
                std::iter::from_fn(|| end.step()).take(command.cut.unwrap_or(usize::MAX)).map(Entry::Controller),
            );
            entries.push(Entry::Command(command.clone(), Box::new(end.run(&command.line))));
        }
        entries.extend(std::iter::from_fn(|| end.step()).map(Entry::Controller));
        let versions = end.store().keys().map(|key| vec![(0, start.store().get(key).cloned())]).collect();
        let mut history = Self { start: start.clone(), end, entries, versions };
        for (index, entry) in history.entries.iter().enumerate() {
            for write in entry.writes() {
                history.versions[write.key.index()].push((index + 1, write.after.clone()));
            }
        }
        history
    }

    pub fn last_step(&self) -> usize {
        self.entries.len()
    }

    pub fn start(&self) -> &Store {
        self.start.store()
    }

    pub fn default_namespace(&self) -> &str {
        self.start.default_namespace()
    }

    /// It knows every name of the whole history.
    pub fn end(&self) -> &Store {
        self.end.store()
    }

    /// For an id such as `Pod demo/web-a`.
    pub fn key_of(&self, id: &str) -> Option<Key> {
        self.end().keys().find(|key| self.end().identity(*key).id == id)
    }

    /// What was stored under a key up to a step, oldest first.
    pub fn versions(&self, key: Key, step: usize) -> impl DoubleEndedIterator<Item = Option<&Arc<Object>>> {
        let versions = self.versions.get(key.index()).map_or(&[][..], Vec::as_slice);
        versions.iter().take(versions.partition_point(|(since, _)| *since <= step)).map(|(_, object)| object.as_ref())
    }

    pub fn object(&self, key: Key, step: usize) -> Option<&Arc<Object>> {
        self.versions(key, step).next_back()?
    }

    pub fn writes(&self, step: usize) -> impl Iterator<Item = &Write> {
        self.entry(step).into_iter().flat_map(Entry::writes)
    }

    pub fn is_command(&self, step: usize) -> bool {
        matches!(self.entry(step), Some(Entry::Command(..)))
    }

    fn entry(&self, step: usize) -> Option<&Entry> {
        self.entries.get(step.checked_sub(1)?)
    }

    /// The commands up to a step, with what each did.
    pub fn commands(&self, step: usize) -> impl DoubleEndedIterator<Item = (&Command, &[Effect])> {
        self.entries.iter().take(step).filter_map(|entry| match entry {
            Entry::Command(command, reply) => Some((command, &reply.effects[..])),
            Entry::Controller(_) => None,
        })
    }

    pub fn simulation(&self, step: usize) -> Simulation {
        if step >= self.last_step() {
            return self.end.clone();
        }
        let mut simulation = self.start.clone();
        for entry in self.entries.iter().take(step) {
            match entry {
                Entry::Command(command, _) => drop(simulation.run(&command.line)),
                Entry::Controller(_) => drop(simulation.step()),
            }
        }
        simulation
    }

    /// The commands of a new history that follows this one up to a step, and goes on with `lines`.
    pub fn branch(&self, step: usize, lines: &[String]) -> Vec<Command> {
        let since_command =
            self.entries.iter().take(step).rev().take_while(|entry| matches!(entry, Entry::Controller(_)));
        let mut cut = match self.entry(step + 1) {
            Some(Entry::Controller(_)) => Some(since_command.count()),
            Some(Entry::Command(next, _)) => next.cut,
            None => None,
        };
        let kept = self.commands(step).map(|(command, _)| command.clone());
        kept.chain(lines.iter().map(|line| Command { line: line.clone(), cut: cut.take() })).collect()
    }

    pub fn tell(&self, step: usize) -> Told {
        match self.entry(step) {
            None => {
                let count = self.start().objects().filter(|(_, object)| !object.is_ghost()).count();
                let hint = if self.entries.is_empty() && count > 0 {
                    " Select one and delete it, or type a command."
                } else {
                    ""
                };
                let sentence = format!("{}, as given.{hint}", super::count(count, "object", "objects"));
                Told { actor: "start".into(), sentence, exchange: None, race: None }
            }
            Some(Entry::Controller(step)) => Told {
                actor: step.reason.actor().name().into(),
                sentence: describe_step(self.end(), step),
                exchange: None,
                race: step.race.map(|race| describe_race(race).into()),
            },
            Some(Entry::Command(command, reply)) => Told {
                actor: Actor::ApiServer.name().into(),
                sentence: describe_effects(&reply.effects).unwrap_or_else(|| "Nothing changes.".into()),
                exchange: Some(Exchange::of(&command.line, reply)),
                race: (command.cut.is_some() && reply.wrote()).then(|| {
                    "A real cluster may differ: this command races with controllers that have not finished.".into()
                }),
            },
        }
    }
}

impl Entry {
    fn writes(&self) -> impl Iterator<Item = &Write> {
        let (effects, write) = match self {
            Self::Command(_, reply) => (&reply.effects[..], None),
            Self::Controller(step) => (&[][..], Some(&step.write)),
        };
        effects.iter().map(|effect| &effect.write).chain(write)
    }
}
