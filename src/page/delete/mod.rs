//! What the Delete view shows, and how its parameters change.
//!
//! They are `objects`, `missing`, any number of `command`s and `cut`s, `step`, `select` and `panel`.

pub mod drawing;
pub mod editing;
pub mod export;
mod folding;
pub mod form;
mod graph;
mod history;
pub mod inspection;
mod moment;
pub mod outlook;
mod ownership;
mod picture;
mod played;
mod running;
mod scene;
#[cfg(test)]
mod tests;
pub mod why;

pub use form::BlankForm;
pub use history::{Command, Exchange, Told};
pub use moment::{Name, Panel, Standing};
pub use running::{Ran, Run};
pub use scene::{Look, Paste, Remark, Scene};

use super::work::{self, Replier};
use crate::cluster::{self, Loaded, MissingOwners};
use crate::report::Problem;
use crate::share::Params;

/// The parameters that decide the objects, and those that decide their state at the step on show.
pub const PASTE: [&str; 2] = ["objects", "missing"];
pub const MOMENT: [&str; 5] = ["objects", "missing", "command", "cut", "step"];

pub const QUESTIONS: &[Replier] =
    &[work::reply::<Look>, work::reply::<Run>, work::reply::<BlankForm>, work::reply::<export::Exporting>];

pub fn missing_owners(params: &Params) -> MissingOwners {
    if params.text("missing") == "gone" { MissingOwners::Gone } else { MissingOwners::Present }
}

pub fn load(params: &Params) -> Result<Loaded, Problem> {
    let mut loaded =
        cluster::load(params.text("objects"), missing_owners(params)).map_err(|it| it.in_input("objects"))?;
    loaded.notes = loaded.notes.into_iter().map(|note| note.in_input("objects")).collect();
    Ok(loaded)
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

/// An edit keeps the commands. A text that replaces the old one is a new scenario, and they are not meant for it.
pub fn objects_changed(params: &Params, text: &str) -> Params {
    let old = params.text("objects");
    let same = |pair: &(u8, u8)| pair.0 == pair.1;
    let prefix = old.bytes().zip(text.bytes()).take_while(same).count();
    let suffix = old.bytes().rev().zip(text.bytes().rev()).take_while(same).count();
    let is_edit = 2 * (prefix + suffix) > old.len();
    let changes = if is_edit {
        Params::default()
    } else {
        with_commands(&[]).with("select", "").with("panel", "").with("missing", "")
    };
    changes.with("objects", text)
}

/// `1 Pod`, `4,120 Pods`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{} {}", digits(number), if number == 1 { one } else { many })
}

pub fn digits(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", digits(number / 1000), number % 1000) }
}
