//! The editors, and the result below them.

use super::controls;
use super::result::{ExportButton, ResultPane};
use super::schema::{schema_button, schema_pane};
use crate::page::patch::{self, Options, PatchReport};
use crate::ui::handle::ViewProps;
use crate::ui::hooks::use_report;
use crate::ui::parts::{EditorPane, marks};
use yew::prelude::*;

#[component]
pub fn PatchView(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<PatchReport>(&page.params);
    let has_more_options = use_state(|| false);
    let fresh = if reports.is_stale() { None } else { reports.good.as_ref() };
    let answer = fresh.and_then(|report| report.answer.as_ref().ok());
    let advice = answer.map_or(&[][..], |answer| &answer.advice);
    let marks_of = |input| marks(input, reports.unreadable(), advice);
    // While a text is half typed, the pickers stay as they were.
    let is_read =
        |report: &&std::rc::Rc<PatchReport>| report.choices.mode.is_some() || !report.choices.objects.is_empty();
    let chosen = reports.latest.iter().filter(is_read).chain(&reports.good).next();
    let choices = &chosen.map(|report| report.choices.clone()).unwrap_or_default();
    let options = &Options::of(&page.params);
    let edited = |is_paste| page.derive(move |params, text: String| patch::edited(params, &text, is_paste));
    html! {
        <div class="view patch-view">
            <div class="editors">
                <EditorPane page={page.clone()} name="document" label="Document" marks={marks_of("document")}
                    onpaste={page.derive(|params, text: String| patch::document_pasted(params, &text))}
                    placeholder="Paste the output of kubectl get -o yaml, a manifest, or any YAML or JSON">
                    { controls::pickers(page, choices) }
                    { schema_button(page, choices.is_custom) }
                </EditorPane>
                <EditorPane page={page.clone()} name="patch" label="Patch" marks={marks_of("patch")}
                    placeholder="Type a patch, or paste a whole kubectl patch or kubectl apply command, or a MutatingAdmissionPolicy"
                    onedit={edited(false)} onpaste={edited(true)}>
                    if !answer.is_some_and(|answer| answer.tries_policy) {
                        { controls::patch_type(page, answer.map_or(options.patch_type, |answer| answer.patch_type)) }
                        if !page.frame.embedded { <ExportButton params={page.params.clone()} /> }
                        { controls::request(page, options) }
                    }
                </EditorPane>
                { schema_pane(page, marks_of("schema")) }
            </div>
            { ResultPane { page, reports: &reports, choices, options }.draw(&has_more_options) }
        </div>
    }
}
