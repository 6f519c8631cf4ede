//! What the page says: statuses, refusals, advice and caveats.

use super::prose::prose;
use super::release::release_button;
use crate::page::status::Status;
use crate::page::work::Report;
use crate::report::{Advice, Caveat, Fix, Problem, Severity, count};
use crate::ui::hooks::Reports;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Good,
    Info,
    Warn,
    Bad,
}

impl Tone {
    /// A class, and a sign for those who do not see the colour.
    fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Good => ("good", "✓"),
            Self::Info => ("info", "i"),
            Self::Warn => ("warn", "!"),
            Self::Bad => ("bad", "✕"),
        }
    }
}

pub fn callout(tone: Tone, content: Html) -> Html {
    let (class, sign) = tone.look();
    html! {
        <div class={classes!("callout", class)}>
            <span class="callout-sign" aria-hidden="true">{ sign }</span>
            <div class="callout-body">{ content }</div>
        </div>
    }
}

/// Accepted, refused, or accepted as far as kubedry checks.
pub fn status_badge(status: &Status) -> Html {
    let (tone, remark) = match (&status.refusal, status.doubts.is_empty()) {
        (Some(_), _) => (Tone::Bad, ""),
        (None, true) => (Tone::Good, ""),
        (None, false) => (Tone::Warn, "Accepted as far as kubedry checks"),
    };
    let (class, sign) = tone.look();
    html! {
        <>
            <span class={classes!("badge", class)} translate="no"><span aria-hidden="true">{ sign }</span>{ &status.label }</span>
            if !remark.is_empty() { <strong class="in-doubt">{ remark }</strong> }
        </>
    }
}

/// A refusal that quotes a whole object says what matters at its two ends.
const REFUSAL_ENDS_LETTERS: usize = 260;
pub const MAX_LISTED: usize = 10;
const MAX_FOLDED: usize = 200;

/// Kubernetes' own words if it refused, or else any doubts, and then the advice.
pub fn reasons(status: &Status, advice: &[Advice], onfix: Option<&Callback<Fix>>) -> Html {
    let (first, advice) = match (&status.refusal, advice) {
        (None, _) => (doubts(&status.doubts), advice),
        // Such advice adds only the line.
        (Some(message), [echo, rest @ ..]) if echo.fix.is_none() && message.ends_with(&echo.message) => {
            (refusal(message, line_link(echo.input.as_deref(), echo.line, None)), rest)
        }
        (Some(message), _) => (refusal(message, Html::default()), advice),
    };
    html! { <>{ first }{ advice_list(advice, onfix) }</> }
}

fn refusal(message: &str, place: Html) -> Html {
    let head = message.char_indices().nth(REFUSAL_ENDS_LETTERS).map(|(at, _)| at);
    let tail = message.char_indices().nth_back(REFUSAL_ENDS_LETTERS).map(|(at, _)| at);
    let content = match head.zip(tail).filter(|(head, tail)| head + REFUSAL_ENDS_LETTERS < *tail) {
        None => verbatim(message),
        Some((head, tail)) => html! {
            <>
                { verbatim(&format!("{} … {}", &message[..head], &message[tail..])) }
                <details><summary>{ "The whole message" }</summary>{ verbatim(message) }</details>
            </>
        },
    };
    callout(Tone::Bad, html! { <>{ content }{ place }</> })
}

fn verbatim(text: &str) -> Html {
    html! { <samp translate="no">{ text }</samp> }
}

fn doubts(doubts: &[String]) -> Html {
    let item = |doubt: &String| html! { <p class="doubt">{ prose(doubt) }</p> };
    let content = html! {
        <div>
            <p>{ "A cluster may still refuse this. It checks what changed here by rules that kubedry did not run:" }</p>
            { first_few(doubts.iter().map(item).collect(), MAX_LISTED, "more rule") }
        </div>
    };
    if doubts.is_empty() { Html::default() } else { callout(Tone::Warn, content) }
}

/// The API server's Warning headers, as kubectl prints them.
pub fn warnings(warnings: &[String]) -> Html {
    let warning = |text: &String| callout(Tone::Info, verbatim(&format!("Warning: {text}")));
    first_few(warnings.iter().map(warning).collect(), MAX_LISTED, "more warning")
}

/// The entries after the first `shown` are folded, under a count of `noun`.
pub fn first_few(mut entries: Vec<Html>, shown: usize, noun: &str) -> Html {
    let mut rest = entries.split_off(entries.len().min(shown));
    let label = count(rest.len(), noun);
    let is_cut = rest.len() > MAX_FOLDED;
    rest.truncate(MAX_FOLDED);
    html! {
        <>
            { for entries }
            if !rest.is_empty() {
                <details class="stack">
                    <summary>{ label }</summary>
                    { for rest }
                    if is_cut { <p class="muted">{ "The rest are left out." }</p> }
                </details>
            }
        </>
    }
}

/// A button that takes the caret to a line. www/page/editor.js handles the click.
pub fn line_link(input: Option<&str>, line: Option<usize>, column: Option<usize>) -> Html {
    let Some((input, line)) = input.zip(line) else { return Html::default() };
    let name = match input {
        "a" | "b" => format!("{}'s edit", input.to_ascii_uppercase()),
        "modified" => "edited copy".into(),
        _ => input.into(),
    };
    let column = column.map_or(String::new(), |column| format!(", column {column}"));
    html! {
        <button class="line-link" data-editor={input.to_owned()} data-line={line.to_string()}>
            { format!("{name}, line {line}{column}") }
        </button>
    }
}

/// The notes on releases, and then the gravest first. Without `onfix`, no fix is offered.
pub fn advice_list(advice: &[Advice], onfix: Option<&Callback<Fix>>) -> Html {
    let item = |advice: &Advice, tone, name: &str| {
        let fix =
            advice.fix.clone().zip(onfix).map(|(fix, onfix)| (fix.label.clone(), onfix.reform(move |_| fix.clone())));
        let place = line_link(advice.input.as_deref(), advice.line, None);
        callout(
            tone,
            html! {
                <>
                    <p><span class="visually-hidden">{ name }</span>{ prose(&advice.message) }{ " " }{ place }</p>
                    if let Some((label, onclick)) = fix { <button class="fix" {onclick}>{ label }</button> }
                    { release_button(advice) }
                </>
            },
        )
    };
    let mut items = Vec::new();
    // What holds for another release stands next to the verdict that it qualifies.
    let (of_releases, others): (Vec<_>, Vec<_>) = advice.iter().partition(|advice| advice.kubernetes.is_some());
    items.extend(of_releases.into_iter().map(|advice| item(advice, Tone::Info, "Note: ")));
    for (severity, tone, name) in [
        (Severity::Error, Tone::Bad, "Cause: "),
        (Severity::Warning, Tone::Warn, "Take care: "),
        (Severity::Note, Tone::Info, "Note: "),
    ] {
        items.extend(others.iter().filter(|advice| advice.severity == severity).map(|advice| item(advice, tone, name)));
    }
    items.into_iter().collect()
}

pub fn working(text: &str) -> Html {
    html! { <p class="working"><progress aria-label="Working" />{ text }</p> }
}

/// Why a text could not be read, with a way to its place.
pub fn unreadable(problem: &Problem) -> Html {
    let place = line_link(problem.input.as_deref(), problem.line, problem.column);
    callout(Tone::Bad, html! { <p>{ prose(&problem.message) }{ " " }{ place }</p> })
}

/// In the place of an answer: why there is none, or that the worker is still at it.
pub fn unanswered(problem: Option<&Problem>) -> Html {
    problem.map_or_else(|| html! { <>{ working("Working on a large input…") }<work-progress /></> }, unreadable)
}

/// A part that is worked out by itself: its content, or why it has none.
pub fn panel(content: Option<Result<Html, &Problem>>) -> Html {
    let instead = |problem| html! { <div class="messages">{ unanswered(problem) }</div> };
    content.map_or_else(|| instead(None), |content| content.unwrap_or_else(|problem| instead(Some(problem))))
}

/// Why the report on show is not for the texts as they are now, if so.
pub fn progress<R: Report>(reports: &Reports<R>) -> Html {
    let content = match &reports.outcome {
        None => unanswered(None),
        Some(outcome) => outcome.as_ref().err().or(reports.unreadable()).map(unreadable).unwrap_or_default(),
    };
    html! { <div role="status" class="messages">{ content }</div> }
}

/// What holds for any request, folded into one line. Doubts are not among it: they stand beside the status.
pub fn caveats(caveats: &[Caveat]) -> Html {
    let (mut assumed, mut skipped) = (Vec::new(), Vec::new());
    for caveat in caveats {
        match caveat {
            Caveat::Assumed(sentence) => assumed.push(sentence.as_str()),
            Caveat::Unknowable(phrase) | Caveat::Unchecked(phrase) => skipped.push(phrase.as_str()),
            Caveat::Doubt { .. } => {}
        }
    }
    let summary = match (assumed.is_empty(), skipped.is_empty()) {
        (true, true) => return Html::default(),
        (true, false) => "What kubedry does not check",
        (false, true) => "What kubedry assumed",
        (false, false) => "What kubedry assumed, and what it does not check",
    };
    html! {
        <details class="caveats">
            <summary>{ summary }</summary>
            if !assumed.is_empty() { <p><strong>{ "Assumed: " }</strong>{ prose(&assumed.join(" ")) }</p> }
            if !skipped.is_empty() { <p><strong>{ "Not checked: " }</strong>{ prose(&skipped.join("; ")) }{ "." }</p> }
        </details>
    }
}
