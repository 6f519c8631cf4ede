//! What the command adds to a played step, and takes out of it, before it is printed.

use super::arguments::Flags;
use super::mask::{About, Mask};
use crate::api::{ObjectDiff, PlayedCommand, Verdict};
use crate::apiserver::Write;
use crate::report::Advice;
use crate::scenario::{Execution, is_for_secrets};

/// What the engines call a text that is part of the script.
const SCRIPT: &str = "command";

/// What is kept of a command until the script has ended, when all Secrets' values are known.
pub struct Record {
    /// Those that get a diff.
    writes: Vec<Write>,
    pub has_written: bool,
    paths: Vec<String>,
    sent_a_write: bool,
    concerns_secret: bool,
}

impl Record {
    pub fn of(execution: &Execution, flags: &Flags) -> Self {
        let is_shown =
            |write: &&Write| flags.json || flags.verbose || (write.before.is_some() && write.after.is_some());
        let requests = &execution.reply.requests;
        Self {
            writes: execution.own_writes().filter(is_shown).cloned().collect(),
            has_written: execution.reply.wrote(),
            paths: requests.iter().map(|request| request.path.clone()).collect(),
            sent_a_write: requests.iter().any(|request| request.method != "GET"),
            concerns_secret: requests.iter().any(is_for_secrets),
        }
    }
}

/// Tells of the first command that went to the objects' namespace for lack of `-n`. With `-f`, kubectl's part says it.
pub fn say_guessed_namespace(steps: &mut [PlayedCommand], records: &[Record], namespace: &str) {
    if namespace == "default" {
        return;
    }
    let within = format!("/namespaces/{namespace}/");
    for (step, record) in steps.iter_mut().zip(records) {
        if step.command.contains("set-context") {
            return;
        }
        let is_placed = has_flag(step, &["-n", "--namespace", "-f", "--filename", "--raw"]);
        if !is_placed && record.paths.iter().any(|path| path.contains(&within)) {
            let message = format!(
                "There is no `-n`, so kubedry took `{namespace}`, where the objects are. kubectl takes its context's."
            );
            return step.advice.push(Advice::note("default-namespace", message).in_input(SCRIPT).at_line(step.line));
        }
    }
}

fn has_flag(step: &PlayedCommand, flags: &[&str]) -> bool {
    step.command.split_whitespace().any(|word| flags.iter().any(|flag| word.starts_with(flag)))
}

/// `runbook` is the script's file, if it has one.
pub fn finish(step: &mut PlayedCommand, record: &Record, runbook: Option<&str>, flags: &Flags, mask: &Mask) {
    if is_swallowed(step, record) {
        let message = "This write is refused, and the script goes on without it.";
        step.advice.push(Advice::warning("refusal-handled", message).in_input(SCRIPT).at_line(step.line));
    }
    step.advice.retain(|advice| !flags.ignore.contains(&advice.rule));
    name_script(step, runbook);

    let diff = |write| ObjectDiff::edited(write, &|before, after| mask.versions(before, after));
    step.diffs = record.writes.iter().filter_map(diff).collect();
    hide_secrets(step, record, mask);
}

/// A script may well reckon with an object that is missing, or there already.
fn is_swallowed(step: &PlayedCommand, record: &Record) -> bool {
    let is_expected = step
        .error
        .as_ref()
        .is_some_and(|error| error.code == Some(404) || (error.code == Some(409) && !step.command.contains("apply")));
    let writes = record.sent_a_write || step.command.contains("apply");
    step.verdict == Verdict::Refused && step.is_handled && writes && !is_expected
}

/// A place in the script is one in its file. The one command of the arguments needs none.
fn name_script(step: &mut PlayedCommand, runbook: Option<&str>) {
    let rename = |input: &mut Option<String>, line: &mut Option<usize>| {
        if input.as_deref() == Some(SCRIPT) {
            *input = runbook.map(String::from);
            *line = runbook.and(*line);
        }
    };
    for advice in &mut step.advice {
        rename(&mut advice.input, &mut advice.line);
    }
    if let Some(error) = &mut step.error {
        rename(&mut error.input, &mut error.line);
    }
}

/// What kubectl prints on standard output was asked for, and stays. `diff` is meant to show no value.
fn hide_secrets(step: &mut PlayedCommand, record: &Record, mask: &Mask) {
    let typed_about = About::of(&step.command);
    // A file that was never sent may be a Secret's.
    let has_unsent_file = record.paths.is_empty() && has_flag(step, &["-f", "--filename"]);
    let about = if record.concerns_secret || has_unsent_file { About::Secret } else { typed_about };

    mask.text(&mut step.command, typed_about);
    for advice in &mut step.advice {
        mask.advice(advice, about);
    }
    for request in &mut step.requests {
        mask.request(request);
    }
    for warning in &mut step.warnings {
        let unmasked = warning.clone();
        mask.text(warning, about);
        if *warning != unmasked {
            step.output = step.output.replace(&unmasked, warning);
            step.stderr = step.stderr.replace(&unmasked, warning);
        }
    }
    if let Some(error) = &mut step.error {
        mask.text(&mut error.message, about);
    }
    if step.differs {
        mask.diff(&mut step.stdout);
        mask.diff(&mut step.output);
    }
    for sentence in [&mut step.doubts, &mut step.unchecked, &mut step.controllers].into_iter().flatten() {
        mask.text(sentence, About::Other);
    }
}
