//! The "Two writers" view.

use super::handle::{Page, ViewProps};
use super::hooks::use_report;
use super::parts::*;
use super::patch::{object_picker, schema_button, schema_pane};
use crate::page::writers::{self, Column, Step, Story, UPDATE, Verdict, WritersReport};
use crate::report::PatchType;
use crate::scenario::writers::{Client, Method};
use yew::prelude::*;

const DETAILS_SHOWN: usize = 6;
const EDIT_HINT: &str = "What this client changes: a partial object to merge in, or a JSON Patch";
/// Each is a value of `type`, a label, and what a client sends.
const REQUESTS: [(&str, &str, &str); 5] = [
    ("strategic", "strategic", "Each sends what it changed in its copy. Lists merge by key where the kind has one."),
    ("merge", "merge", "Each sends what it changed in its copy. A changed list is sent whole."),
    ("json", "json", "Each sends a list of operations, which find list entries by their index."),
    ("apply", "apply", "Each sends only its own fields, as a server-side apply under its own manager's name."),
    (UPDATE, "full update", "Each sends its whole copy, with a PUT."),
];

#[component]
pub fn WritersView(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<WritersReport>(&page.params);
    let story = reports.good.as_ref().and_then(|report| report.0.as_ref().ok());
    let stale = reports.is_stale().then_some("stale");
    let notes = story.filter(|_| stale.is_none()).map_or(&[][..], |story| &story.notes);
    let marks_of = |name| marks(name, reports.unreadable(), notes);
    let editor = |name, label, placeholder, tools: Html| {
        html! { <EditorPane page={page.clone()} {name} {label} {placeholder} marks={marks_of(name)}>{ tools }</EditorPane> }
    };
    let document_tools = html! {
        <>
            { story.map(|story| object_picker(page, &story.choices)) }
            { schema_button(page, story.is_some_and(|story| story.is_custom)) }
        </>
    };
    let method = writers::method(&page.params);
    let request = method.patch_type.map_or(UPDATE, PatchType::name);
    html! {
        <div class="view writers-view">
            <p class="muted lede">
                { "Two clients read one object, and each edits its own copy. B writes first. Then A writes, from a copy that is out of date." }
            </p>
            <div class={classes!("verdict-first", stale)} aria-hidden="true" inert=true>
                if let Some(story) = story { { verdict(story) } }
            </div>
            <div class="editors">
                { editor("a", "A's edit", EDIT_HINT, Html::default()) }
                { editor("document", "Document", "The object as the cluster stores it",
                    document_tools) }
                { editor("b", "B's edit", EDIT_HINT, Html::default()) }
                { schema_pane(page, marks_of("schema")) }
            </div>
            <section class="pane result" aria-label="Result">
                <div class="pane-head">
                    <h2>{ "Both clients send" }</h2>
                    { pick_one("Request type", &REQUESTS, request, page.setter("type")) }
                    { switches(page, method) }
                    { expand_button("Result") }
                </div>
                <p class="muted request-hint">{ REQUESTS.iter().find(|it| it.0 == request).map(|it| it.2) }</p>
                { progress(&reports) }
                if let Some(story) = story {
                    <div class={classes!("answer", stale)} inert={stale.is_some()}>
                        <div class="messages" role="status">{ verdict(story) }{ advice_list(notes, None) }</div>
                        { timeline(page, story) }
                        <div class="writers">{ for story.columns.iter().enumerate().map(|(at, it)| column(story, at, it)) }</div>
                        if !page.frame.embedded { { caveats(&story.caveats) } }
                    </div>
                }
            </section>
        </div>
    }
}

fn switches(page: &Page, method: Method) -> Html {
    let to_status = page.setter("subresource").reform(|on: String| if on.is_empty() { on } else { "status".into() });
    html! {
        <>
            { checkbox("Optimistic lock", "Send the resourceVersion that was read", method.locks, page.setter("lock")) }
            { checkbox("Retry on conflict", "Read again, redo the edit and send again, as RetryOnConflict does",
                method.retries, page.setter("retry")) }
            { checkbox("Status subresource", "Write to /status, as controllers do", method.subresource.is_some(), to_status) }
            if method.is_apply() {
                { checkbox("Force conflicts", "Take over fields that another manager owns", method.forces, page.setter("force")) }
            }
        </>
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
                    <span class="muted">{ &step.version }</span>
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
    let is_in_doubt = story.steps.iter().any(|step| !step.status.doubts.is_empty());
    let (tone, ending) = match story.verdict {
        _ if story.current < story.steps.len() => (Tone::Info, ", in the end. "),
        Verdict::BothKept if is_in_doubt => (Tone::Warn, ", as far as kubedry checks. "),
        Verdict::BothKept => (Tone::Good, ". "),
        Verdict::Misdirected | Verdict::Refused => (Tone::Warn, ". "),
        Verdict::Lost => (Tone::Bad, ". "),
    };
    let (first, rest) = story.details.split_at(story.details.len().min(DETAILS_SHOWN));
    let rest = rest.iter().map(|detail| html! { <p>{ prose(detail) }</p> });
    let content = html! {
        <div>
            <p><strong>{ &story.headline }{ ending }</strong>{ prose(&first.join(" ")) }</p>
            { first_few(rest.collect(), 0, "more difference") }
        </div>
    };
    callout(tone, content)
}

fn column(story: &Story, position: usize, column: &Column) -> Html {
    let (title, client) = [("A's copy", Some(Client::A)), ("Server", None), ("B's copy", Some(Client::B))][position];
    let last_request = story.steps[..story.current].iter().rfind(|step| Some(step.client) == client);
    html! {
        <div class="writer" role="group" aria-label={title}>
            <div class="column-head">
                <h3>{ title }</h3>
                if column.object.is_some() { <span class="muted" translate="no">{ "resourceVersion " }{ &column.version }</span> }
                if column.is_stale { <span class="badge warn">{ "out of date" }</span> }
            </div>
            if let Some(object) = &column.object {
                <DiffView comparison={object.clone()} layout={Layout::Unified} />
            } else {
                <p class="empty">{ if client.is_some() { "Not read yet." } else { "The object is gone." } }</p>
            }
            if let Some(step) = last_request {
                <div class="column-head"><code translate="no">{ &step.request }</code>{ status_badge(&step.status) }</div>
                { step.body.as_deref().map(code_block) }
                <div class="messages">{ reasons(&step.status, &step.advice, None) }{ warnings(&step.warnings) }</div>
            }
        </div>
    }
}
