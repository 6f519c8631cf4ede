//! The Patch view.

mod export;
pub mod panels;
mod result;
mod types;

pub use export::ExportButton;
pub use result::FORMATS;

use super::handle::{Page, ViewProps};
use super::hooks::use_report;
use super::parts::{EditorPane, Mark, marks, pick_one, select};
use crate::page::patch::{self, Choices, PatchReport};
use crate::page::state::Action;
use yew::prelude::*;

pub const PATCH_TYPES: [(&str, &str, &str); 3] = [
    ("strategic", "strategic", "kubectl's default: lists merge by key where the kind says so"),
    ("merge", "merge", "JSON Merge Patch, RFC 7386: maps merge, lists are replaced"),
    ("json", "json", "JSON Patch, RFC 6902: a list of operations"),
];

#[component]
pub fn PatchView(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<PatchReport>(&page.params);
    let answer = reports.good.as_ref().and_then(|report| report.answer.as_ref().ok());
    let advice = answer.filter(|_| !reports.is_stale()).map_or(&[][..], |answer| &answer.advice);
    let marks_of = |input| marks(input, reports.unreadable(), advice);
    // While a text is half typed, the pickers stay as they were.
    let chosen = reports.latest.iter().filter(|report| report.choices.mode.is_some()).chain(&reports.good).next();
    let choices = &chosen.map(|report| report.choices.clone()).unwrap_or_default();
    let patch_type = patch::patch_type(&page.params).name();
    html! {
        <div class="view patch-view">
            <div class="editors">
                <EditorPane page={page.clone()} name="document" label="Document" marks={marks_of("document")}
                    placeholder="Paste the output of kubectl get -o yaml, a manifest, or any YAML or JSON">
                    { pickers(page, choices) }
                    { schema_button(page, choices.is_custom) }
                </EditorPane>
                <EditorPane page={page.clone()} name="patch" label="Patch" marks={marks_of("patch")}
                    placeholder="Type a patch, or paste a whole kubectl patch command"
                    onedit={page.on(|text: String| Action::Update(patch::typed(&text)))} onpaste={page.on(|text: String| Action::Update(patch::pasted(&text)))}>
                    { pick_one("Patch type", &PATCH_TYPES, patch_type, page.setter("type")) }
                    <ExportButton params={page.params.clone()} />
                </EditorPane>
                { schema_pane(page, marks_of("schema")) }
            </div>
            { result::result(page, &reports, answer, choices) }
        </div>
    }
}

fn pickers(page: &Page, choices: &Choices) -> Html {
    let kinds = || {
        let kinds = patch::kind_choices().into_iter().map(|kind| (kind.clone(), format!("as a {kind}")));
        [(String::new(), "Choose a kind…".into())].into_iter().chain(kinds).collect::<Vec<_>>()
    };
    html! {
        <>
            if !choices.objects.is_empty() { { select("Object", &choices.objects, &choices.object, page.setter("object")) } }
            if let Some(kind) = &choices.kind { { select("Kind", &kinds(), kind, page.setter("kind")) } }
        </>
    }
}

fn shows_schema(page: &Page) -> bool {
    page.params.get("schema").is_some() || page.params.flag("pane")
}

pub fn schema_button(page: &Page, is_custom: bool) -> Html {
    html! {
        if !shows_schema(page) && !page.frame.readonly && (is_custom || !page.frame.embedded) {
            <button class="quiet push" onclick={page.set_on_click("pane", "1")}
                title="A CustomResourceDefinition, or an OpenAPI schema with x-kubernetes-patch marks">
                { if is_custom { "Add its CRD" } else { "Add a schema" } }
            </button>
        }
    }
}

pub fn schema_pane(page: &Page, marks: Vec<Mark>) -> Html {
    let changes = |text: &str, pane| crate::share::Params::of(&[("schema", text), ("pane", pane)]);
    let remove = page.on(move |_| Action::Rewrite { changes: changes("", ""), message: "Schema removed.".into() });
    html! {
        if shows_schema(page) {
            <EditorPane page={page.clone()} name="schema" label="Schema" {marks}
                placeholder="Paste a CustomResourceDefinition, or an OpenAPI schema"
                onedit={page.on(move |text: String| Action::Update(changes(&text, "1")))}>
                if !page.frame.readonly { <button class="quiet push" onclick={remove}>{ "Remove" }</button> }
            </EditorPane>
        }
    }
}
