//! The answer to a patch.

use super::types::all_types;
use crate::page::patch::{self, Answer, Choices, PatchReport, Steps};
use crate::page::state::Action;
use crate::report::{Fix, Mode};
use crate::ui::browser;
use crate::ui::handle::Page;
use crate::ui::hooks::Reports;
use crate::ui::parts::*;
use yew::prelude::*;

const MODES: [(&str, &str, &str); 3] = [
    ("server", "server", "As the API server answers: types, defaults and validation too"),
    ("local", "local", "As kubectl patch --local answers: Kubernetes' algorithms alone"),
    ("rfc", "rfc", "RFC 6902 and RFC 7386, strictly"),
];
const TABS: [(&str, &str, &str); 3] =
    [("", "Before / after", ""), ("types", "All three types", ""), ("text", "Text", "")];
pub const FORMATS: [(&str, &str, &str); 2] = [("yaml", "YAML", ""), ("json", "JSON", "")];

pub fn result(page: &Page, reports: &Reports<PatchReport>, answer: Option<&Answer>, choices: &Choices) -> Html {
    let stale = reports.is_stale().then_some("stale");
    let to_status = page.params.text("subresource") == "status";
    let subresource = page.setter("subresource").reform(|on: String| if on.is_empty() { on } else { "status".into() });
    html! {
        <section class="pane result" aria-label="Result">
            <div class="pane-head">
                <h2>{ "Result" }</h2>
                <div class={classes!("verdict", stale)} role="status">
                    if let Some(answer) = answer {
                        { status_badge(&answer.status) }
                        <span>{ answer.facts.join(" · ") }</span>
                    }
                </div>
                if choices.mode == Some(Mode::Server) && (to_status || !page.frame.embedded) {
                    { checkbox("status subresource", "kubectl patch --subresource=status", to_status, subresource) }
                }
                <div class="labelled">
                    <span aria-hidden="true">{ "Mode" }</span>
                    { pick_one("Mode", &MODES, choices.mode.map_or("", Mode::name), page.setter("mode")) }
                </div>
            </div>
            { progress(reports) }
            if let Some(answer) = answer {
                <div class={classes!("answer", stale)} inert={stale.is_some()}>
                    { messages(page, answer) }
                    { toolbar(page, answer) }
                    { body(page, answer) }
                    { unchecked(&answer.unchecked) }
                </div>
            }
        </section>
    }
}

fn messages(page: &Page, answer: &Answer) -> Html {
    let onfix =
        page.on(|fix: Fix| Action::Rewrite { changes: patch::fixed(&fix), message: "The patch was rewritten.".into() });
    let warning = |text: &String| callout(Tone::Info, html! { <samp>{ "Warning: " }{ text }</samp> });
    html! {
        <div class="messages">
            { refusal(&answer.status) }
            { advice_list(&answer.advice, (!page.frame.readonly).then_some(&onfix)) }
            { for answer.warnings.iter().take(MAX_WARNINGS).map(warning) }
            if answer.warnings.len() > MAX_WARNINGS {
                { warning(&format!("and {} more", answer.warnings.len() - MAX_WARNINGS)) }
            }
            if !answer.other_modes.is_empty() { { callout(Tone::Info, html! { <p>{ prose(&answer.other_modes.join(" ")) }</p> }) } }
        </div>
    }
}

const MAX_WARNINGS: usize = 10;

fn toolbar(page: &Page, answer: &Answer) -> Html {
    let tab = page.params.text("show");
    let taking = answer.text.as_ref().map(|text| {
        let (text, name) = (AttrValue::from(text.clone()), format!("patched.{}", answer.format.name()));
        html! {
            <>
                <CopyButton text={text.clone()} />
                <button class="download" onclick={move |_| browser::download(&name, &text)}>{ "Download" }</button>
            </>
        }
    });
    html! {
        <div class="toolbar">
            { pick_one("Show", &TABS, tab, page.setter("show")) }
            { answer.steps.as_ref().filter(|_| tab.is_empty()).map(|steps| operations(page, steps)) }
            <div class="actions push">
                { pick_one("Format", &FORMATS, answer.format.name(), page.setter("output")) }
                { taking }
            </div>
        </div>
    }
}

/// Steps from the whole patch to its first operation, and from its last back to the whole.
fn operations(page: &Page, steps: &Steps) -> Html {
    let step = |number: usize| if (1..=steps.last()).contains(&number) { number.to_string() } else { String::new() };
    let (previous, next) = steps.current.map_or((steps.last(), 1), |current| (current - 1, current + 1));
    html! {
        <div class="operations">
            { stepper(Some(step(previous)), Some(step(next)), &page.setter("step")) }
            <span role="status">
                if let Some(current) = steps.current {
                    { format!("Operation {current} of {}: ", steps.total) }<code>{ &steps.label }</code>
                    if steps.failed == Some(current) { <strong>{ " fails" }</strong> }
                } else {
                    { format!("Whole patch: {}", crate::report::count(steps.total, "operation")) }
                }
            </span>
        </div>
    }
}

fn body(page: &Page, answer: &Answer) -> Html {
    let is_step = answer.steps.as_ref().is_some_and(|steps| steps.current.is_some());
    match (page.params.text("show"), &answer.types, &answer.text, &answer.changes) {
        ("types", Some(types), ..) => all_types(page, types),
        ("text", _, Some(text), _) => html! { <Editor label="Patched text" text={text.clone()} /> },
        ("", .., Some(changes)) => {
            let layout = match (is_step, &answer.text) {
                (true, _) => Layout::Sides("Before this operation", "After it"),
                (_, Some(_)) => Layout::Sides("Before", "After"),
                (_, None) => Layout::Sides("Stored", "Refused, so not stored"),
            };
            html! { <DiffView comparison={changes.clone()} {layout} /> }
        }
        _ => html! { <p class="empty">{ "A patch that fails changes nothing." }</p> },
    }
}
