//! A `kubectl patch` or `kubectl apply` command as people copy it from a blog, a runbook or their shell's history.

mod command;
mod hazards;
mod naming;
mod reading;
mod repairs;
mod scope;
mod surroundings;
#[cfg(test)]
mod tests;

pub use command::PastedCommand;
pub use naming::{is_placeholder, may_name};
pub use scope::Scope;
pub use surroundings::{command_start, is_command};

use crate::report::Problem;
use crate::shell::Shell;
use crate::text;
use reading::Reading;
use surroundings::Parts;

/// None if the text has no kubectl command. A patch that the shell would mangle comes back as it was meant, with a note.
pub fn read_patch_command(text: &str) -> Option<Result<PastedCommand, Problem>> {
    let start = command_start(text)?;
    if let Err(problem) = text::check_size(text.len()) {
        return Some(Err(problem));
    }
    let parts = Parts::of(text, start);
    if parts.is_command_with_output() {
        return None;
    }
    let shell = Shell::guess(&parts.script);
    let as_typed = Reading::of(&parts.script, shell);
    let is_sound = matches!(&as_typed, Some(Ok(reading)) if reading.is_sound());
    if !is_sound && let Some(repaired) = repairs::repair(&parts.script, shell) {
        return Some(Ok(parts.complete(repaired.command)));
    }
    Some(as_typed?.map(|reading| parts.complete(reading.command)))
}
