//! The "Two writers" view.

use super::handle::{Page, ViewProps};
use super::hooks::use_report;
use super::parts::*;
use super::patch::PATCH_TYPES;
use crate::page::writers::{self, Column, Step, Story, UPDATE, Verdict, WritersReport};
use crate::report::PatchType;
use crate::scenario::writers::Client;
use yew::prelude::*;

const EDIT_HINT: &str = "What this client does to its copy: a partial object to merge in, or a JSON Patch";

#[component]
pub fn WritersView(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<WritersReport>(&page.params);
    let story = reports.good.as_ref().and_then(|report| report.0.as_ref().ok());
    let stale = reports.is_stale().then_some("stale");
    let editor = |name, label, placeholder| {
        html! { <EditorPane page={page.clone()} {name} {label} {placeholder} marks={marks(name, reports.unreadable(), &[])} /> }
    };
    let manner = writers::manner(&page.params);
    let ways = [&PATCH_TYPES[..], &[(UPDATE, "full update", "PUT: the client sends its whole copy")]].concat();
    html! {
        <div class="view writers-view">
            <p class="muted lede">
                { "Two clients read one object, and each edits its own copy. B writes first, then A, whose copy is stale by then." }
            </p>
            <div class="editors">
                { editor("a", "A's edit", EDIT_HINT) }
                { editor("document", "Document", "The stored object") }
                { editor("b", "B's edit", EDIT_HINT) }
            </div>
            <section class="pane result" aria-label="Result">
                <div class="pane-head">
                    <h2>{ "Both clients send" }</h2>
                    { pick_one("Request type", &ways, manner.patch_type.map_or(UPDATE, PatchType::name), page.setter("type")) }
                    { checkbox("Optimistic lock", "Send the resourceVersion that was read", manner.locks, page.setter("lock")) }
                    { checkbox("Retry on conflict", "Read again, redo the edit, send again, as RetryOnConflict does",
                        manner.retries, page.setter("retry")) }
                </div>
                { progress(&reports) }
                if let Some(story) = story {
                    <div class={classes!("answer", stale)} inert={stale.is_some()}>
                        { timeline(page, story) }
                        <div class="messages" role="status">{ (story.current == story.steps.len()).then(|| verdict(story)) }</div>
                        <div class="three-types">{ for story.columns.iter().enumerate().map(|(at, it)| column(story, at, it)) }</div>
                        { unchecked(&story.unchecked) }
                    </div>
                }
            </section>
        </div>
    }
}

fn timeline(page: &Page, story: &Story) -> Html {
    let total = story.steps.len();
    // The last step has no number in the link, so that the view stays on it when a retry adds steps.
    let to = |number: usize| {
        (1..=total).contains(&number).then(|| if number == total { String::new() } else { number.to_string() })
    };
    let item = |(index, step): (usize, &Step)| {
        let current = (index + 1 == story.current).then_some("step");
        html! {
            <li>
                <button aria-current={current} onclick={page.set_on_click("step", to(index + 1).unwrap_or_default())}>
                    <strong>{ format!("{}. {}", index + 1, step.title) }</strong>
                    { status_badge(&step.status) }
                    <span class="muted">{ "version " }{ &step.version }</span>
                </button>
            </li>
        }
    };
    html! {
        <div class="toolbar">
            { stepper(to(story.current - 1), to(story.current + 1), &page.setter("step")) }
            <ol class="timeline">{ for story.steps.iter().enumerate().map(item) }</ol>
        </div>
    }
}

fn verdict(story: &Story) -> Html {
    let tone = match story.verdict {
        Verdict::BothKept => Tone::Good,
        Verdict::Refused => Tone::Warn,
        Verdict::Lost => Tone::Bad,
    };
    callout(tone, html! { <p><strong>{ &story.headline }{ ". " }</strong>{ prose(&story.details.join(" ")) }</p> })
}

fn column(story: &Story, position: usize, column: &Column) -> Html {
    let (title, client) = [("A's copy", Some(Client::A)), ("Server", None), ("B's copy", Some(Client::B))][position];
    let last_request = story.steps[..story.current].iter().rfind(|step| Some(step.client) == client);
    html! {
        <div class="type-column" role="group" aria-label={title}>
            <div class="type-head">
                <h3>{ title }</h3>
                if column.object.is_some() { <span class="muted">{ "resourceVersion " }{ &column.version }</span> }
                if column.is_stale { <span class="badge warn">{ "stale" }</span> }
            </div>
            if let Some(object) = &column.object {
                <DiffView comparison={object.clone()} layout={Layout::Unified} />
            } else {
                <p class="empty">{ "Not read yet." }</p>
            }
            if let Some(step) = last_request {
                <div class="type-head"><code>{ &step.request }</code>{ status_badge(&step.status) }</div>
                { step.body.as_deref().map(code_block) }
                { refusal(&step.status) }
            }
        </div>
    }
}
