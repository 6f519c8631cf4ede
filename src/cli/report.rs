//! A playback as a person reads it: kubectl's lines, what changed, what the controllers did, and the problems last.

use super::arguments::Flags;
use super::host::Stream;
use super::printer::{Printer, Style, place};
use super::problems::print_advice;
use crate::api::{ObjectChange, ObjectDiff, Playback, PlayedCommand, Verdict};
use crate::report::{Caveat, count, distinct};
use crate::value::{Value, items_of, text_of};

/// Without `--verbose`.
const MOST_DIFFS: usize = 20;
const MOST_LINES_OF_A_DIFF: usize = 60;
const MOST_ITEMS: usize = 10;

/// The lists of a summary, with what went wrong first, and their headings.
const SUMMARY: [(&str, &str); 12] = [
    ("failed", "Failed"),
    ("notRun", "Not run"),
    ("unanswered", "Not modelled"),
    ("stalled", "Stalled"),
    ("dataLoss", "Data lost"),
    ("stuck", "Stuck"),
    ("undone", "Undone"),
    ("workloads", "Workloads"),
    ("changed", "Changed"),
    ("created", "Created"),
    ("removed", "Removed"),
    ("replaced", "Pods replaced"),
];

pub struct Layout<'a> {
    /// The script's file, unless it is one command.
    pub runbook: Option<&'a str>,
    /// Where kubedry's own words go.
    pub commentary: Stream,
    pub flags: &'a Flags,
}

/// `summary` is the playback's, masked.
pub fn print(printer: &mut Printer, playback: &Playback, summary: &Value, layout: &Layout) {
    for (index, step) in playback.steps.iter().enumerate() {
        printer.to(Stream::Stdout).text(&step.printed_before);
        if layout.runbook.is_some() {
            let command = step.command.lines().next().unwrap_or_default();
            printer.to(layout.commentary).text(if index > 0 { "\n" } else { "" });
            printer.styled(Style::Bold, &format!("$ {command}"));
            printer.styled(Style::Faint, &format!("  # line {}", step.line)).line("");
        }
        print_step(printer, step, layout);
    }
    printer.to(Stream::Stdout).text(&playback.printed_after);
    printer.to(layout.commentary);
    if layout.runbook.is_some() {
        print_summary(printer, summary, layout);
    }
    print_problems(printer, playback, layout);
}

fn print_step(printer: &mut Printer, step: &PlayedCommand, layout: &Layout) {
    printer.to(Stream::Stderr);
    for line in step.stderr.lines() {
        match line.strip_prefix("Warning:") {
            Some(warning) => printer.styled(Style::Yellow, "Warning:").line(warning),
            None => printer.line(line),
        };
    }
    printer.to(Stream::Stdout).text(&step.stdout);
    if layout.runbook.is_some() {
        if !step.stdout.is_empty() && !step.stdout.ends_with('\n') {
            printer.line("");
        }
        print_error(printer, step);
    }

    printer.to(layout.commentary);
    if step.verdict == Verdict::Skipped {
        printer.styled(Style::Faint, "The script does not get here.").line("");
    }
    let most = layout.most(MOST_DIFFS);
    for diff in step.diffs.iter().take(most) {
        print_diff(printer, diff, layout);
    }
    if step.diffs.len() > most {
        let more = count(step.diffs.len() - most, "more diff");
        printer.heading(Style::Faint, &format!("… and {more}. --verbose prints them."));
    }
    print_list(printer, Style::Bold, "Then the controllers:", &step.controllers, layout);
}

fn print_error(printer: &mut Printer, step: &PlayedCommand) {
    match &step.error {
        Some(error) if step.verdict == Verdict::Unanswered => printer.complain(error),
        Some(error) => {
            printer.to(Stream::Stderr).styled(Style::Red, &error.message).line("");
        }
        None => {}
    }
}

fn print_diff(printer: &mut Printer, diff: &ObjectDiff, layout: &Layout) {
    let change = match diff.change {
        ObjectChange::Created => "created",
        ObjectChange::Changed => "changed",
        ObjectChange::Removed => "removed",
    };
    printer.heading(Style::Bold, &format!("{} is {change}", diff.object));
    let mut lines = diff.diff.lines();
    for line in lines.by_ref().take(layout.most(MOST_LINES_OF_A_DIFF)) {
        match line.chars().next() {
            Some('+') => printer.styled(Style::Green, line),
            Some('-') => printer.styled(Style::Red, line),
            Some('@') => printer.styled(Style::Faint, line),
            _ => printer.text(line),
        };
        printer.line("");
    }
    print_rest(printer, "", lines.count());
}

fn print_summary(printer: &mut Printer, summary: &Value, layout: &Layout) {
    printer.heading(Style::Bold, "Summary");
    if SUMMARY.iter().all(|(list, _)| items_of(&summary[list]).is_empty()) {
        printer.line("  Nothing changes.");
    }
    for (list, heading) in SUMMARY {
        let items: Vec<String> = items_of(&summary[list]).iter().map(|item| text_of(item).into()).collect();
        if !items.is_empty() {
            printer.line(&format!("  {heading}:"));
            print_items(printer, 4, &items, layout);
        }
    }
}

fn print_problems(printer: &mut Printer, playback: &Playback, layout: &Layout) {
    let steps = &playback.steps;
    let caveats = || steps.iter().flat_map(|step| &step.caveats);
    let assumed = caveats().filter(|caveat| matches!(caveat, Caveat::Assumed(_)));
    print_list(printer, Style::Bold, "Assumed:", &distinct(assumed.map(Caveat::to_string)), layout);
    if layout.flags.verbose {
        let unchecked = caveats().filter(|caveat| matches!(caveat, Caveat::Unchecked(_) | Caveat::Unknowable(_)));
        print_list(printer, Style::Bold, "Not checked:", &distinct(unchecked.map(Caveat::to_string)), layout);
    }

    let mut doubts = Vec::new();
    for step in steps {
        let place = place(layout.runbook, Some(step.line));
        doubts.extend(step.doubts.iter().map(|doubt| format!("{place}{doubt}")));
    }
    print_list(printer, Style::Yellow, "Accepted as far as kubedry checks. It did not run:", &doubts, layout);
    if let Some(line) = steps.iter().find_map(|step| step.depends_on) {
        printer.heading(Style::Yellow, &format!("What follows line {line} may depend on it, and it is not modelled."));
    }

    // A runbook's summary has these.
    if layout.runbook.is_none() {
        print_list(printer, Style::Red, "Data is lost:", &playback.summary.data_loss, layout);
        for step in steps {
            print_error(printer, step);
        }
    }
    printer.to(layout.commentary);
    if steps.iter().any(|step| !step.advice.is_empty()) {
        print_advice(printer.line(""), steps.iter().flat_map(|step| &step.advice), layout.flags);
    }
}

fn print_list(printer: &mut Printer, style: Style, heading: &str, items: &[String], layout: &Layout) {
    if !items.is_empty() {
        print_items(printer.heading(style, heading), 2, items, layout);
    }
}

fn print_items(printer: &mut Printer, depth: usize, items: &[String], layout: &Layout) {
    let most = layout.most(MOST_ITEMS);
    for item in items.iter().take(most) {
        printer.indented(depth, item);
    }
    print_rest(printer, &" ".repeat(depth), items.len().saturating_sub(most));
}

fn print_rest(printer: &mut Printer, indent: &str, left_out: usize) {
    if left_out > 0 {
        printer.styled(Style::Faint, &format!("{indent}… and {left_out} more. --verbose prints them.")).line("");
    }
}

impl Layout<'_> {
    fn most(&self, usual: usize) -> usize {
        if self.flags.verbose { usize::MAX } else { usual }
    }
}
