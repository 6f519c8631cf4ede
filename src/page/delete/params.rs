//! The Delete view's parameters: `objects`, `complete`, `missing`, `workloads`, any number of `broken` images, `down` nodes,
//! `command`s and `cut`s, and then `step`, `select`, `panel`, `unfold` and the `unsent` text of the command box.

use crate::apiserver::MissingOwners;
use crate::cluster::{Loaded, Options};
use crate::page::release;
use crate::report::Problem;
use crate::scenario::{self, Script};
use crate::share::Params;
use borsh::{BorshDeserialize, BorshSerialize};

/// The parameters that decide the cluster at the start, and those that decide it at the step on show.
pub const START: [&str; 7] = ["objects", "kubernetes", "complete", "missing", "workloads", "broken", "down"];
pub const CURRENT: [&str; 10] =
    ["objects", "kubernetes", "complete", "missing", "workloads", "broken", "down", "command", "cut", "step"];

pub fn load(params: &Params) -> Result<Loaded, Problem> {
    let all = |name| params.get_all(name).map(String::from).collect();
    let options = Options {
        release: release::named(params),
        missing_owners: if params.text("missing") == "gone" { MissingOwners::Gone } else { MissingOwners::Present },
        complete: params.flag("complete").then_some(true),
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

/// One for each `command`. `cut=2:5` says that the one at index 2 was sent after at most 5 of the steps that were due.
pub fn scripts(params: &Params) -> Vec<Script> {
    let mut scripts: Vec<_> = params.get_all("command").map(|text| Script { text: text.into(), cut: None }).collect();
    for (index, steps) in params.get_all("cut").filter_map(|cut| cut.split_once(':')) {
        if let Some(script) = index.parse().ok().and_then(|index: usize| scripts.get_mut(index)) {
            script.cut = steps.parse().ok();
        }
    }
    scripts
}

/// The changes that make these the commands, and go to their last step.
pub fn with_commands(scripts: &[Script]) -> Params {
    let mut changes = Params::of(&[("command", ""), ("cut", ""), ("step", "")]);
    for (index, script) in scripts.iter().enumerate() {
        changes.push("command", &script.text);
        if let Some(steps) = script.cut {
            changes.push("cut", format!("{index}:{steps}"));
        }
    }
    changes
}

/// The changes that leave a new cluster. The objects are a blank line, since a link without texts shows the example.
pub fn emptied() -> Params {
    let mut changes = with_commands(&[]);
    for name in START.into_iter().chain(["select", "panel", "unfold"]) {
        changes.push(name, "");
    }
    changes.with("objects", "\n").with("workloads", "1")
}

/// A command that is emptied keeps its place, since its editor is still open.
pub fn command_edited(params: &Params, index: usize, text: &str) -> Params {
    let mut scripts = scripts(params);
    if let Some(script) = scripts.get_mut(index) {
        script.text = if text.is_empty() { "\n" } else { text }.into();
    }
    with_commands(&scripts)
}

pub fn command_inserted(params: &Params, index: usize, text: &str) -> Params {
    let mut scripts = scripts(params);
    scripts.insert(index.min(scripts.len()), Script { text: text.into(), cut: None });
    with_commands(&scripts)
}

pub fn command_removed(params: &Params, index: usize) -> Params {
    let mut scripts = scripts(params);
    if index < scripts.len() {
        scripts.remove(index);
    }
    with_commands(&scripts)
}

/// The last command goes back into the command box, above whatever is typed there.
pub fn last_command_taken_back(params: &Params) -> Params {
    let mut scripts = scripts(params);
    let Some(last) = scripts.pop() else { return Params::default() };
    let unsent = format!("{}\n{}", last.text.trim_end(), params.text("unsent"));
    with_commands(&scripts).with("unsent", unsent.trim_end())
}

/// Where a statement is: in which `command`, and at which bytes.
#[derive(Clone, Copy, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Source {
    pub script: usize,
    pub start: usize,
    pub end: usize,
}

/// Puts `line` in the place of one statement, and leaves the rest of its script as it was typed.
pub fn statement_replaced(params: &Params, source: Source, line: &str) -> Params {
    let script = params.get_all("command").nth(source.script).unwrap_or_default();
    match (script.get(..source.start), script.get(source.end..)) {
        (Some(before), Some(after)) => command_edited(params, source.script, &[before, line, after].concat()),
        _ => Params::default(),
    }
}

/// Adds a value to a repeated parameter, or takes it out if it is there.
pub fn toggled(params: &Params, name: &str, value: &str) -> Params {
    let mut changes = Params::of(&[(name, "")]);
    for other in params.get_all(name).filter(|other| *other != value) {
        changes.push(name, other);
    }
    if params.get_all(name).all(|other| other != value) {
        changes.push(name, value);
    }
    changes
}
