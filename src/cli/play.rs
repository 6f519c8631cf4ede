//! One kubectl command or a runbook, played on the objects: its answer, masked, and its exit status.

use super::arguments::Flags;
use super::earlier_apply::EarlierApply;
use super::files::{Files, cause};
use super::host::{Host, Stream};
use super::link::{link, print_link};
use super::mask::{About, Mask};
use super::objects::{Objects, saved};
use super::printer::Printer;
use super::problems::{self, heeded_notes, print_advice};
use super::report::{self, Layout};
use super::steps::{self, Record};
use crate::api::{Cluster, Playback, PlayedCommand, Summary};
use crate::report::{Advice, Problem};
use crate::scenario::{self, FAILED, SecretValues, UNANSWERED};
use crate::value::{Value, edit, items_of, text_of};
use serde_json::json;

pub struct Script<'a> {
    pub text: &'a str,
    /// A runbook's. Without it, the text is the one command of the arguments.
    pub file: Option<&'a str>,
    /// With `-o`, standard output is for the next program in a pipe.
    pub is_piped: bool,
}

/// Gives the exit status.
pub fn play(
    script: &Script,
    flags: &Flags,
    host: &dyn Host,
    files: &Files,
    printer: &mut Printer,
) -> Result<u8, Problem> {
    let objects = Objects::read(&flags.objects, &flags.cluster, files, &EarlierApply::like(script.text))?;
    let (mut cluster, notes) = host.working(|| objects.load())?;
    let mut secrets = SecretValues::default();
    secrets.add_store(cluster.inner.store());
    let mut records = Vec::new();
    let mut playback = host.working(|| {
        scenario::play_watched(&mut cluster.inner, script.text, files, &mut |execution, played| {
            secrets.add_execution(execution);
            records.push(Record::of(execution, flags));
            if flags.json {
                played.requests = execution.reply.requests.clone();
            }
        })
    });
    if playback.steps.is_empty() {
        let problem = Problem::new("It has no kubectl command that runs, so nothing was judged.");
        return Err(problem.in_input(script.file.unwrap_or_default()));
    }

    warn_of_what_is_stuck(&mut playback, &records, &objects, files)?;
    steps::say_guessed_namespace(&mut playback.steps, &records, cluster.inner.default_namespace());
    let standalone: Vec<_> = playback.steps.iter().map(|step| step.standalone.as_str()).collect();
    let link = link(&objects, &standalone, flags)?;
    let mask = Mask::of(flags, &secrets, files, &playback.steps, Some(cluster.inner.store()));
    for (step, record) in playback.steps.iter_mut().zip(&records) {
        steps::finish(step, record, script.file, flags, &mask);
    }
    let summary = masked_summary(&playback.summary, &mask);
    let notes = heeded_notes(notes, flags, &mask);
    let status = status(&playback, script, flags);
    playback.status = status;
    playback.ok = status == 0;
    if let Some(path) = &flags.save {
        let failed = |error| Problem::new(format!("It was not saved: {}", cause(&error))).in_input(path);
        host.save(path, &saved(&cluster, path)).map_err(failed)?;
    }

    let commentary = if flags.json || script.is_piped { Stream::Stderr } else { Stream::Stdout };
    if flags.json {
        let mut answer = json!(playback);
        answer["objects"] = masked_objects(&cluster, &mask).into();
        answer["summary"] = summary;
        answer["advice"] = json!(notes);
        edit::put(&mut answer, "link", link.into());
        printer.json(&answer);
    } else {
        print_advice(printer.to(Stream::Stderr), &notes, flags);
        report::print(printer, &playback, &summary, &Layout { runbook: script.file, commentary, flags });
        if let Some(link) = &link {
            print_link(printer, link, flags);
        }
    }
    if printer.in_github_actions {
        problems::annotate(printer.to(commentary), &playback.steps, script.file);
    }
    // The process ends, which frees a large cluster much faster.
    std::mem::forget(cluster);
    Ok(status)
}

fn status(playback: &Playback, script: &Script, flags: &Flags) -> u8 {
    let is_unjudged =
        |step: &PlayedCommand| step.is_unjudged() || step.advice.iter().any(|advice| advice.rule == "no-objects");
    let is_flagged = |step: &PlayedCommand| flags.fail_on.is_some_and(|least| problems::reaches(step, least));
    if playback.steps.iter().any(is_unjudged) {
        UNANSWERED
    } else if script.file.is_some() && playback.status != 0 {
        playback.status
    } else if playback.steps.iter().any(|step| step.is_unhandled_refusal() || is_flagged(step)) {
        FAILED
    } else {
        0
    }
}

/// What was stuck before the first command is not the script's doing.
fn warn_of_what_is_stuck(
    playback: &mut Playback,
    records: &[Record],
    objects: &Objects,
    files: &Files,
) -> Result<(), Problem> {
    let mut left = troubles(&playback.summary);
    let Some(last_writer) = records.iter().rposition(|record| record.has_written) else { return Ok(()) };
    if left.is_empty() {
        return Ok(());
    }
    let (mut untouched, _) = objects.load()?;
    let before = troubles(&untouched.play_with("true", files).summary);
    left.retain(|sentence| !before.contains(sentence));
    if let Some(step) = playback.steps.get_mut(last_writer) {
        step.advice.extend(left.into_iter().map(|sentence| Advice::warning("stuck", sentence)));
    }
    Ok(())
}

fn troubles(summary: &Summary) -> Vec<String> {
    let lists = json!(summary);
    let sentences = items_of(&lists["stalled"]).iter().chain(items_of(&lists["stuck"]));
    sentences.map(|sentence| text_of(sentence).into()).collect()
}

/// Each list of the summary by its name, so that none escapes the mask.
fn masked_summary(summary: &Summary, mask: &Mask) -> Value {
    let mut lists = json!(summary);
    let all = lists.as_object_mut().into_iter().flat_map(|lists| lists.values_mut());
    for item in all.filter_map(Value::as_array_mut).flatten() {
        if let Value::String(sentence) = item {
            let about = About::of(sentence);
            mask.text(sentence, about);
        }
    }
    lists
}

fn masked_objects(cluster: &Cluster, mask: &Mask) -> Vec<Value> {
    let mut objects = cluster.objects();
    for object in &mut objects {
        mask.object(object);
    }
    objects
}
