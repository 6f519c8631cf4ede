//! What the page says: statuses, refusals, advice and caveats.

use crate::page::status::Status;
use crate::page::work::Report;
use crate::report::{Advice, Fix, Problem};
use crate::ui::hooks::Reports;
use yew::prelude::*;

/// Text in which backticks mark code. It stays text.
pub fn prose(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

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

pub fn status_badge(status: &Status) -> Html {
    let (class, sign) = if status.refusal.is_some() { Tone::Bad } else { Tone::Good }.look();
    html! { <span class={classes!("badge", class)}><span aria-hidden="true">{ sign }</span>{ &status.label }</span> }
}

/// A refusal that quotes a whole object says what matters at its two ends.
const REFUSAL_ENDS_LETTERS: usize = 260;

/// Kubernetes' own words, if it refused.
pub fn refusal(status: &Status) -> Html {
    let Some(message) = &status.refusal else { return Html::default() };
    let head = message.char_indices().nth(REFUSAL_ENDS_LETTERS).map(|(at, _)| at);
    let tail = message.char_indices().nth_back(REFUSAL_ENDS_LETTERS).map(|(at, _)| at);
    let shown = match head.zip(tail).filter(|(head, tail)| head + REFUSAL_ENDS_LETTERS < *tail) {
        Some((head, tail)) => format!("{} … {}", &message[..head], &message[tail..]),
        None => message.clone(),
    };
    callout(Tone::Bad, html! { <samp>{ shown }</samp> })
}

/// A button that takes the caret to a line. www/page/editor.js handles the click.
fn line_link(input: Option<&str>, line: Option<usize>, column: Option<usize>) -> Html {
    let Some((input, line)) = input.zip(line) else { return Html::default() };
    let name = match input {
        "a" | "b" => format!("{}'s edit", input.to_uppercase()),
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

/// Without `onfix`, no fix is offered.
pub fn advice_list(advice: &[Advice], onfix: Option<&Callback<Fix>>) -> Html {
    let item = |advice: &Advice| {
        let fix =
            advice.fix.clone().zip(onfix).map(|(fix, onfix)| (fix.label.clone(), onfix.reform(move |_| fix.clone())));
        callout(
            Tone::Warn,
            html! {
                <>
                    <p>{ prose(&advice.message) }{ " " }{ line_link(advice.input.as_deref(), advice.line, None) }</p>
                    if let Some((label, onclick)) = fix { <button class="fix" {onclick}>{ label }</button> }
                </>
            },
        )
    };
    advice.iter().map(item).collect()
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
    problem.map_or_else(|| working("Working on a large input…"), unreadable)
}

/// Why the report on show is not for the texts as they are now, if so.
pub fn progress<R: Report>(reports: &Reports<R>) -> Html {
    let content = match &reports.outcome {
        None => unanswered(None),
        Some(outcome) => outcome.as_ref().err().or(reports.unreadable()).map(unreadable).unwrap_or_default(),
    };
    html! { <div role="status" class="messages">{ content }</div> }
}

/// What was assumed comes as sentences, and what was not checked as phrases.
pub fn unchecked(entries: &[String]) -> Html {
    let (assumed, skipped): (Vec<_>, Vec<_>) = entries.iter().map(String::as_str).partition(|it| it.ends_with('.'));
    html! {
        <div class="caveats">
            if !assumed.is_empty() { <p><strong>{ "Assumed: " }</strong>{ prose(&assumed.join(" ")) }</p> }
            if !skipped.is_empty() { <p><strong>{ "Not checked: " }</strong>{ prose(&skipped.join("; ")) }{ "." }</p> }
        </div>
    }
}
