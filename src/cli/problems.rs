//! Advice, doubts and losses: as a person reads them, as GitHub Actions shows them, and as `--fail-on` weighs them.

use super::arguments::Flags;
use super::mask::{About, Mask};
use super::printer::{Printer, Style, place};
use crate::api::PlayedCommand;
use crate::kubectl::Input;
use crate::report::{Advice, Severity};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// Without `--verbose`.
const MOST_OF_ONE_RULE: usize = 5;
const MOST_LINES_OF_A_FIX: usize = 30;

/// The notes on the objects, as they are shown.
pub fn heeded_notes(mut notes: Vec<Advice>, flags: &Flags, mask: &Mask) -> Vec<Advice> {
    notes.retain(|note| !flags.ignore.contains(&note.rule));
    for note in &mut notes {
        let about = if note.line.is_some() { About::Secret } else { About::of(&note.message) };
        mask.advice(note, about);
    }
    notes
}

/// Whether a step has a doubt, or a finding of this severity or worse.
pub fn reaches(step: &PlayedCommand, least: Severity) -> bool {
    let loses_data = !step.data_loss.is_empty() && Severity::Warning >= least;
    loses_data || !step.doubts.is_empty() || step.advice.iter().any(|advice| advice.severity >= least)
}

/// The worst first.
pub fn print_advice<'a>(printer: &mut Printer, advice: impl IntoIterator<Item = &'a Advice>, flags: &Flags) {
    let mut sorted: Vec<_> = advice.into_iter().collect();
    sorted.sort_by_key(|advice| Reverse(advice.severity));
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for advice in sorted {
        let count = counts.entry(&advice.rule).or_default();
        *count += 1;
        if flags.verbose || *count <= MOST_OF_ONE_RULE || advice.rule == "file-skipped" {
            print_one(printer, advice, flags);
        }
    }
    for (rule, count) in counts {
        if !flags.verbose && count > MOST_OF_ONE_RULE && rule != "file-skipped" {
            let more = count - MOST_OF_ONE_RULE;
            printer.styled(Style::Faint, &format!("… and {more} more of [{rule}]. --verbose prints them.")).line("");
        }
    }
}

fn print_one(printer: &mut Printer, advice: &Advice, flags: &Flags) {
    let (style, word) = match advice.severity {
        Severity::Error => (Style::Red, "error:"),
        Severity::Warning => (Style::Yellow, "warning:"),
        Severity::Note => (Style::Cyan, "note:"),
    };
    printer.text(&place(advice.input.as_deref(), advice.line)).styled(style, word);
    printer.text(&format!(" {} ", advice.message)).styled(Style::Faint, &format!("[{}]", advice.rule)).line("");
    let Some(fix) = &advice.fix else { return };
    let text = fix.command.as_ref().unwrap_or(&fix.patch);
    if flags.verbose || text.lines().count() <= MOST_LINES_OF_A_FIX {
        printer.line(&format!("  {}:", fix.label)).indented(4, text);
    } else {
        printer.line(&format!("  {}. --verbose prints the fixed manifest.", fix.label));
    }
}

/// From the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Error,
    DataLoss,
    Warning,
    Doubt,
    Note,
}

struct Annotation<'a> {
    rank: Rank,
    title: &'a str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
}

/// GitHub shows only ten annotations of a level, so the worst come first.
pub fn annotate(printer: &mut Printer, steps: &[PlayedCommand], runbook: Option<&str>) {
    let mut annotations: Vec<_> = steps.iter().flat_map(|step| annotations_of(step, runbook)).collect();
    annotations.sort_by_key(|annotation| annotation.rank);
    let mut seen = HashSet::new();
    annotations.retain(|annotation| seen.insert((annotation.message, annotation.file, annotation.line)));
    for Annotation { rank, title, message, file, line } in annotations {
        let level = match rank {
            Rank::Error => "error",
            Rank::DataLoss | Rank::Warning | Rank::Doubt => "warning",
            Rank::Note => "notice",
        };
        let mut properties = Vec::new();
        if let Some(file) = file {
            properties.push(("file", file.to_string()));
            properties.extend(line.map(|line| ("line", line.to_string())));
        }
        properties.push(("title", title.to_string()));
        printer.annotate(level, &properties, message);
    }
}

fn annotations_of<'a>(step: &'a PlayedCommand, runbook: Option<&'a str>) -> Vec<Annotation<'a>> {
    let on_step = |rank, title, message| Annotation { rank, title, message, file: runbook, line: Some(step.line) };
    let placed = |annotation: Annotation<'a>, input: &'a Option<String>, line| match input.as_deref() {
        None | Some(Input::STDIN) => annotation,
        file => Annotation { file, line, ..annotation },
    };
    let mut annotations = Vec::new();
    if let Some(error) = &step.error {
        let rank = if step.is_handled { Rank::Note } else { Rank::Error };
        annotations.push(placed(on_step(rank, "kubedry", error.message.as_str()), &error.input, error.line));
    }
    for advice in &step.advice {
        let rank = match advice.severity {
            Severity::Error => Rank::Error,
            Severity::Warning => Rank::Warning,
            Severity::Note => Rank::Note,
        };
        annotations.push(placed(on_step(rank, &advice.rule, &advice.message), &advice.input, advice.line));
    }
    annotations.extend(step.data_loss.iter().map(|loss| on_step(Rank::DataLoss, "Data is lost", loss)));
    annotations.extend(step.doubts.iter().map(|doubt| on_step(Rank::Doubt, "Not checked", doubt)));
    annotations
}
