//! What went wrong on the way: commands that failed or did not run, and rollouts that stalled or were undone.

use super::runbook::{Execution, Verdict};
use super::workloads::{is_stalled, rolls_out};
use crate::apiserver::{Identity, Key, Object, Write};
use crate::kubectl::ErrorKind;
use crate::report::listing;
use crate::shell::Status;
use crate::value::Value;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A command is named by its place, such as `line 3`. Its text may hold a secret.
#[derive(Default)]
pub struct Setbacks {
    pub failed: Vec<String>,
    pub undone: Vec<String>,
    skipped: Vec<String>,
    /// The places of what is not modelled and may write, and sentences on the rest that got no answer.
    unmodelled: Vec<String>,
    unanswered: Vec<String>,
    rollouts: BTreeMap<Key, Rollouts>,
}

/// What the commands have done to one workload.
struct Rollouts {
    identity: Arc<Identity>,
    /// Each template that was replaced, with the place of the command that did it.
    templates: Vec<(Value, String)>,
    stalls: Vec<Stall>,
    /// The last command was one that wrote the workload.
    was_written: bool,
}

struct Stall {
    since: String,
    until: Option<String>,
}

impl Setbacks {
    pub fn add_command(&mut self, execution: &Execution, place: &str) {
        for write in execution.own_writes().filter(|write| rolls_out(&write.identity)) {
            self.add_write(write, place);
        }
        if execution.verdict == Verdict::Skipped {
            self.skipped.push(place.into());
        }
        if let Status::Known(status @ 1..) = execution.status
            && execution.verdict == Verdict::Accepted
            && !execution.is_guarded
            && !execution.reply.differs
        {
            // As `kubectl get … | grep -q …` does when nothing matches.
            self.failed.push(format!("The command at {place} fails without a message, with status {status}."));
        }
        let Some(error) = &execution.reply.error else { return };
        let why = error.problem.message.trim().lines().take(2).collect::<Vec<_>>().join(" ");
        if execution.may_have_written() {
            self.unmodelled.push(place.into());
        } else if error.kind == ErrorKind::NotModelled {
            self.unanswered.push(format!("The command at {place} gets no answer: {why}"));
        } else if execution.is_guarded {
            self.failed.push(format!("The command at {place} fails, and the script allows for that: {why}"));
        } else {
            self.failed.push(format!("The command at {place} fails: {why}"));
        }
    }

    fn add_write(&mut self, write: &Write, place: &str) {
        let rollouts = self.rollouts.entry(write.key).or_insert_with(|| Rollouts {
            identity: write.identity.clone(),
            templates: Vec::new(),
            stalls: Vec::new(),
            was_written: false,
        });
        rollouts.was_written = true;
        let (Some(before), Some(after)) = (&write.before, &write.after) else { return };
        let old = &before.body["spec"]["template"];
        let new = &after.body["spec"]["template"];
        if old == new {
            return;
        }
        if let Some((_, replaced_at)) = rollouts.templates.iter().rfind(|(template, _)| template == new) {
            let label = write.identity.label();
            self.undone
                .push(format!("At {place}, {label} goes back to the template that it had before {replaced_at}."));
        }
        rollouts.templates.push((old.clone(), place.into()));
    }

    /// `object_at` gives the objects once the workload controllers have done all that the command at `place` set off.
    pub fn add_rest<'a>(&mut self, place: &str, object_at: &dyn Fn(Key) -> Option<&'a Arc<Object>>) {
        for (key, rollouts) in &mut self.rollouts {
            let stalls = object_at(*key).is_some_and(|workload| is_stalled(&rollouts.identity, workload));
            let was_written = std::mem::take(&mut rollouts.was_written);
            match rollouts.stalls.last_mut().filter(|stall| stall.until.is_none()) {
                Some(open) if !stalls => open.until = Some(place.into()),
                None if stalls && was_written => rollouts.stalls.push(Stall { since: place.into(), until: None }),
                _ => {}
            }
        }
    }

    pub fn not_run(&self) -> Vec<String> {
        match &self.skipped[..] {
            [] => Vec::new(),
            [only] => vec![format!("The shell does not run the command at {only}.")],
            [first, .., last] if self.skipped.len() > 3 => {
                vec![format!("The shell does not run {} commands, from {first} to {last}.", self.skipped.len())]
            }
            several => vec![format!("The shell does not run the commands at {}.", listing(several))],
        }
    }

    pub fn unanswered(&self) -> Vec<String> {
        let mut sentences = self.unanswered.clone();
        if !self.unmodelled.is_empty() {
            sentences.insert(0, format!("Whatever {} would do is missing here.", listing(&self.unmodelled)));
        }
        sentences
    }

    pub fn stalled(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for Rollouts { identity, stalls, .. } in self.rollouts.values() {
            for Stall { since, until } in stalls {
                let ending = until.as_ref().map_or("and never finishes".into(), |place| format!("until {place}"));
                sentences.push(format!("The rollout of {} stalls after {since}, {ending}.", identity.label()));
            }
        }
        sentences
    }
}
