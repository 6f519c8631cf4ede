//! The whole answer to one command: verdict, output, advice with fixes, diffs and requests.

use super::command::command;
use super::context::Context;
use super::sending::Origin;
use crate::page::action::Action;
use crate::page::delete::params::statement_replaced;
use crate::page::delete::{CommandView, Run};
use crate::report::{Fix, Problem, count};
use crate::scenario::Verdict;
use crate::ui::handle::Page;
use crate::ui::parts::requests;
use crate::ui::parts::*;
use yew::prelude::*;

const DIFF_LINES_SHOWN: usize = 200;
/// Longer diffs are folded.
const SHORT_DIFF_LINES: usize = 24;

/// The answer to a line that is not kept, in the place that it was sent from.
pub fn aside(context: &Context, origin: Origin) -> Html {
    let content = context.sending.aside(origin).map(|view| {
        html! {
            <>
                if !view.played.command.is_empty() { { command(&view.played.command) } }
                <p class="verdict-line">{ verdict(view) }</p>
                { answer(context, view) }
            </>
        }
    });
    html! { <div role="status" class="aside" tabindex={content.is_some().then_some("0")}>{ content }</div> }
}

/// Text as a terminal shows it.
pub fn printed(text: &str) -> Html {
    html! { if !text.trim().is_empty() { <div class="printed">{ code_block(text.trim_end()) }</div> } }
}

pub fn verdict(view: &CommandView) -> Html {
    match (view.status(), view.played.verdict) {
        (Some(status), _) => status_badge(&status),
        (None, Verdict::Skipped) => html! { <span class="badge info">{ "Not run" }</span> },
        (None, _) => html! { <span class="badge warn">{ "No answer" }</span> },
    }
}

pub fn answer(context: &Context, view: &CommandView) -> Html {
    let frame = &context.page.frame;
    let played = &view.played;
    let onfix = (!frame.readonly).then(|| on_fix(context, view));
    let unanswered = |error: &Problem| {
        let place = error.line.map(|line| format!("Line {line}: "));
        let give = view.lacking.clone().map(|opened| {
            let sending = context.sending.clone();
            html! { <button class="fix" onclick={move |_| sending.set_opened(Some(opened.clone()))}>{ "Give the file" }</button> }
        });
        callout(Tone::Warn, html! { <><p>{ place }{ prose(&error.message) }</p>if !frame.readonly { { give } }</> })
    };
    let reasons = match view.status() {
        Some(status) => reasons(&status, &played.advice, onfix.as_ref()),
        None => {
            html! { <>{ played.error.as_ref().map(unanswered) }{ advice_list(&played.advice, onfix.as_ref()) }</> }
        }
    };
    let doubt = played.depends_on.map(|line| {
        let text = format!("This result may depend on line {line}, which is not modelled.");
        callout(Tone::Warn, html! { <p>{ text }</p> })
    });
    let loss =
        |sentence: &String| callout(Tone::Bad, html! { <p><strong>{ "Data loss: " }</strong>{ prose(sentence) }</p> });
    html! {
        <>
            { printed(&view.output()) }
            { reasons }
            { doubt }
            { warnings(&played.warnings) }
            { first_few(played.data_loss.iter().map(loss).collect(), MAX_LISTED, "more deletion") }
            { for played.diffs.iter().map(|object| diff(&object.object, &object.diff, played.diffs.len() == 1 && !frame.embedded)) }
            if view.diffs_left_out > 0 {
                <p class="muted">{ format!("It changes {} too. Select one to see how.", count(view.diffs_left_out, "more object")) }</p>
            }
            { requests(&view.played.requests, view.requests_left_out) }
            if !frame.embedded { { caveats(&played.caveats) } }
        </>
    }
}

/// The fixed line takes the place of one that was kept, and is sent instead of one that was not.
fn on_fix(context: &Context, view: &CommandView) -> Callback<Fix> {
    let context = context.clone();
    let source = view.source;
    let failed = view.played.command.clone();
    Callback::from(move |Fix { label, command, .. }| {
        let Some(line) = command else { return };
        if context.is_behind {
            return;
        }
        let page = Page::now();
        match source {
            Some(source) => {
                let changes = statement_replaced(&page.params, source, &line);
                page.act(Action::Rewrite { changes, message: format!("Changed the command: {label}.") });
            }
            None => {
                if page.params.text("unsent").trim() == failed {
                    page.setter("unsent").emit(String::new());
                }
                context.sending.send(Run::Now(line), Origin::CommandBox, drop);
            }
        }
    })
}

fn diff(id: &str, text: &str, may_open: bool) -> Html {
    let line = |line: &str| match line.as_bytes().first() {
        Some(b'+') => html! { <ins>{ line }</ins> },
        Some(b'-') => html! { <del>{ line }</del> },
        Some(b'@') => html! { <span class="gap">{ "⋯" }</span> },
        _ => html! { <span>{ line }</span> },
    };
    let lines = text.lines().skip(1).take(DIFF_LINES_SHOWN);
    let length = text.lines().count();
    html! {
        <details class="command-diff" open={may_open && length <= SHORT_DIFF_LINES}>
            <summary>{ "Diff of " }<span translate="no">{ id }</span></summary>
            <pre translate="no">{ for lines.map(line) }</pre>
            if length > DIFF_LINES_SHOWN + 1 { <p class="muted">{ "Select the object, then YAML, for the rest." }</p> }
        </details>
    }
}
