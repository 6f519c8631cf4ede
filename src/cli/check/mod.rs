//! `kubedry check`: plays the commands of Markdown pages, and holds each page to what they print.

mod exchanges;
mod output;
mod page;
mod page_files;
#[cfg(test)]
mod tests;

use super::arguments::Flags;
use super::files::{Files, shown_name};
use super::host::Host;
use super::mask::{About, Mask};
use super::printer::{Printer, Style, place};
use crate::api::{Cluster, Playback, PlayedCommand, Verdict};
use crate::report::{Problem, count};
use crate::scenario::SecretValues;
use crate::scenario::{FAILED, UNANSWERED};
use exchanges::Exchange;
use page::Page;
use page_files::PageFiles;

/// Without `--verbose`.
const MOST_PRINTED_LINES: usize = 40;

/// Where a page is wrong, or cannot be checked.
struct Finding {
    line: usize,
    is_unanswered: bool,
    message: String,
    /// What the command prints, or why kubedry cannot tell.
    details: String,
}

/// Gives the exit status.
pub fn check(
    names: &[String],
    flags: &Flags,
    host: &dyn Host,
    files: &Files,
    printer: &mut Printer,
) -> Result<u8, Problem> {
    if !flags.objects.is_empty() || flags.save.is_some() || flags.json || flags.link || flags.fail_on.is_some() {
        return Err(Problem::new(
            "`check` plays each page on a new cluster, and takes no --objects, --save, --json, --link or --fail-on. \
             A page sets its cluster up in a comment: <!-- kubedry COMMANDS -->.",
        ));
    }
    let mut commands = 0;
    let mut wrong = 0;
    let mut unanswered = 0;
    for name in names {
        let page = Page::read(&files.named(name)?);
        if page.exchanges.is_empty() {
            continue;
        }
        let mut cluster = Cluster::new("", flags.cluster.clone())?;
        let mut findings = Vec::new();
        host.working(|| {
            for exchange in &page.exchanges {
                let source = PageFiles { page: &page, line: exchange.line, stand_ins: &flags.files, disk: files };
                let playback = cluster.play_with(&exchange.script, &source);
                commands += playback.steps.len();
                findings.extend(judge(exchange, &playback));
            }
        });
        if findings.is_empty() {
            printer.text(&place(Some(shown_name(name)), None)).styled(Style::Green, "ok").line("");
            continue;
        }
        let mask = Mask::of(flags, &SecretValues::default(), files, &[], None);
        for mut finding in findings {
            if finding.is_unanswered {
                unanswered += 1;
            } else {
                wrong += 1;
            }
            let about = About::of(&finding.details);
            mask.text(&mut finding.details, about);
            print(printer, shown_name(name), &finding, flags);
        }
    }
    if commands == 0 && wrong == 0 {
        return Err(Problem::new("No page has a kubectl command that runs, so nothing was checked."));
    }
    printer.line(&format!("{} played: {wrong} wrong, {unanswered} not checked.", count(commands, "command")));
    Ok(match (wrong, unanswered) {
        (0, 0) => 0,
        (0, _) => UNANSWERED,
        _ => FAILED,
    })
}

fn judge(exchange: &Exchange, playback: &Playback) -> Option<Finding> {
    let line_of = |step: &PlayedCommand| exchange.line + step.line.saturating_sub(1);
    let error_of = |step: &PlayedCommand| step.error.as_ref().map(|error| error.message.clone()).unwrap_or_default();
    if let Some(step) = playback.steps.iter().find(|step| step.verdict == Verdict::Unanswered) {
        let message = "kubedry cannot check this. To leave the block out, write <!-- kubedry: skip --> above it.";
        return Some(Finding {
            line: line_of(step),
            is_unanswered: true,
            message: message.into(),
            details: error_of(step),
        });
    }
    let with_errors = printed(&playback.steps, true) + &playback.printed_after;
    let without_errors = printed(&playback.steps, false) + &playback.printed_after;
    let shows = |text: &str| !exchange.shown.is_empty() && output::first_difference(&exchange.shown, text).is_none();
    let refused = playback.steps.iter().find(|step| step.is_unhandled_refusal());
    if let Some(step) = refused {
        // A `…` that only covers the error does not show it.
        if shows(&with_errors) && (with_errors == without_errors || !shows(&without_errors)) {
            return None;
        }
        let message = "This command is refused, and the page does not show that. It prints:".into();
        return Some(Finding { line: line_of(step), is_unanswered: false, message, details: with_errors });
    }
    // Below a block of several commands, pages often show what the last one prints.
    let last = playback.steps.last().map_or("", |step| step.output.as_str());
    if exchange.shown.is_empty() || shows(&without_errors) || (playback.steps.len() > 1 && shows(last)) {
        return None;
    }
    let line = output::first_difference(&exchange.shown, &with_errors)?;
    let outcome = if with_errors.trim().is_empty() { "prints nothing." } else { "prints:" };
    let message = format!("The output differs here. The command on line {} {outcome}", exchange.line);
    Some(Finding { line, is_unanswered: false, message, details: with_errors })
}

fn printed(steps: &[PlayedCommand], with_errors: bool) -> String {
    let mut text = String::new();
    for step in steps {
        text += &step.printed_before;
        text += &step.output;
        // With `2>&1`, the output has the error already.
        if let Some(error) = &step.error
            && with_errors
            && !step.output.contains(error.message.trim())
        {
            text += error.message.trim_end();
            text.push('\n');
        }
    }
    text
}

fn print(printer: &mut Printer, page: &str, finding: &Finding, flags: &Flags) {
    let mut lines: Vec<_> = finding.details.lines().collect();
    if !flags.verbose && lines.len() > MOST_PRINTED_LINES {
        lines.truncate(MOST_PRINTED_LINES);
        lines.push("… --verbose prints the rest.");
    }
    let details = lines.join("\n");
    printer.text(&place(Some(page), Some(finding.line))).styled(Style::Red, "error:");
    printer.text(" ").line(&finding.message).indented(4, &details);
    if printer.in_github_actions {
        let properties =
            [("file", page.to_string()), ("line", finding.line.to_string()), ("title", "kubedry check".to_string())];
        printer.annotate("error", &properties, &format!("{}\n{details}", finding.message));
    }
}
