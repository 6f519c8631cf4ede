//! The Delete view's parameters: `objects`, `missing`, `workloads`, any number of `broken` images, `down` nodes,
//! `command`s and `cut`s, and then `step`, `select`, `panel`, `unfold` and the `unsent` text of the command box.

use crate::cluster::{Loaded, MissingOwners, Options};
use crate::report::Problem;
use crate::scenario::{self, Command};
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

/// The parameters that decide the cluster at the start, and those that decide it at the step on show.
pub const START: [&str; 5] = ["objects", "missing", "workloads", "broken", "down"];
pub const CURRENT: [&str; 8] = ["objects", "missing", "workloads", "broken", "down", "command", "cut", "step"];

pub fn load(params: &Params) -> Result<Loaded, Problem> {
    let all = |name| params.get_all(name).map(String::from).collect();
    let options = Options {
        missing_owners: if params.text("missing") == "gone" { MissingOwners::Gone } else { MissingOwners::Present },
        workloads: params.flag("workloads"),
        broken_images: all("broken"),
        down_nodes: all("down"),
    };
    scenario::load(params.text("objects"), options)
}

/// Without `step`, or past the end, it is the last one.
pub fn step(params: &Params, last_step: usize) -> usize {
    params.number("step").unwrap_or(usize::MAX).min(last_step)
}

/// `cut=2:5` says that the command at index 2 was sent after only 5 of the steps that were due.
pub fn commands(params: &Params) -> Vec<Command> {
    let mut commands: Vec<_> = params.get_all("command").map(|line| Command { line: line.into(), cut: None }).collect();
    for (index, steps) in params.get_all("cut").filter_map(|cut| cut.split_once(':')) {
        if let Some(command) = index.parse().ok().and_then(|index: usize| commands.get_mut(index)) {
            command.cut = steps.parse().ok();
        }
    }
    commands
}

/// The changes that make these the commands, and go to their last step.
pub fn with_commands(commands: &[Command]) -> Params {
    let mut changes = Params::of(&[("command", ""), ("cut", ""), ("step", "")]);
    for (index, command) in commands.iter().enumerate() {
        changes.push("command", &command.line);
        if let Some(steps) = command.cut {
            changes.push("cut", format!("{index}:{steps}"));
        }
    }
    changes
}

/// A command that is emptied keeps its place, since its editor is still open.
pub fn command_edited(params: &Params, index: usize, text: &str) -> Params {
    let mut commands = commands(params);
    if let Some(command) = commands.get_mut(index) {
        command.line = if text.is_empty() { "\n" } else { text }.into();
    }
    with_commands(&commands)
}

pub fn command_removed(params: &Params, index: usize) -> Params {
    let others = commands(params).into_iter().enumerate().filter(|(other, _)| *other != index);
    with_commands(&others.map(|(_, command)| command).collect::<Vec<_>>())
}

/// Where a statement is: in which `command`, and at which bytes.
#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Source {
    pub command: usize,
    pub start: usize,
    pub end: usize,
}

/// Puts `line` in the place of one statement, and leaves the rest of its script as it was typed.
pub fn statement_replaced(params: &Params, Source { command, start, end }: Source, line: &str) -> Params {
    let script = params.get_all("command").nth(command).unwrap_or_default();
    let around = script.get(..start).zip(script.get(end..));
    around.map(|(before, after)| command_edited(params, command, &[before, line, after].concat())).unwrap_or_default()
}

/// Adds a value to a repeated parameter, or takes it out if it is there.
pub fn toggled(params: &Params, name: &str, value: &str) -> Params {
    let mut changes = Params::of(&[(name, "")]);
    let added = Some(value).filter(|_| params.get_all(name).all(|other| other != value));
    params.get_all(name).filter(|other| *other != value).chain(added).for_each(|kept| changes.push(name, kept));
    changes
}
