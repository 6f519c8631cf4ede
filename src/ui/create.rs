//! The "Create a patch" view.

use super::handle::{Page, ViewProps};
use super::hooks::use_report;
use super::parts::*;
use super::patch::{ExportButton, FORMATS, object_picker, schema_button, schema_pane};
use crate::page::action::Action;
use crate::page::create::{self, CreateReport, Made};
use crate::report::PatchType;
use crate::share::Params;
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn CreateView(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<CreateReport>(&page.params);
    let patches = reports.good.as_ref().and_then(|report| report.0.as_ref().ok());
    let notes = patches.filter(|_| !reports.is_stale()).map_or(&[][..], |patches| &patches.notes);
    let marks_of = |input| marks(input, reports.unreadable(), notes);
    let stale = reports.is_stale().then_some("stale");
    let onedit = page.edit(|params, text: String| create::original_changed(params, &text));
    let onpaste = page.derive(|params, text: String| create::original_pasted(params, &text));
    let start_over = page.derive(|params, _| Action::Rewrite {
        changes: Params::of(&[("modified", params.text("original"))]),
        message: "The copy is the original again.".into(),
    });
    let flag = |name, label, hint| checkbox(label, hint, page.params.flag(name), page.setter(name));
    html! {
        <div class="view create-view">
            <div class="editors">
                <EditorPane page={page.clone()} name="original" label="Original" marks={marks_of("original")} {onedit} {onpaste}
                    placeholder="Paste the object as it is stored">
                    { patches.map(|patches| object_picker(page, &patches.choices)) }
                    { schema_button(page, false) }
                </EditorPane>
                <EditorPane page={page.clone()} name="modified" label="Edited copy" marks={marks_of("modified")}
                    placeholder="The object as you want it">
                    if !page.frame.readonly { <button class="quiet push" onclick={start_over}>{ "Start over" }</button> }
                </EditorPane>
                { schema_pane(page, marks_of("schema")) }
            </div>
            <section class="pane result" aria-label="Result">
                <div class="pane-head">
                    <h2>{ "Patches" }</h2>
                    { flag("lock", "Optimistic lock: fail if the object has changed", "Carry the resourceVersion, as MergeFromWithOptimisticLock does") }
                    { flag("guards", "JSON Patch: fail if a list item has moved", "A test operation comes before each use of an index") }
                    <div class="push">{ pick_one("Format", &FORMATS, create::format(&page.params).name(), page.setter("output")) }</div>
                    { expand_button("Result") }
                </div>
                { progress(&reports) }
                if let Some(patches) = patches {
                    <div class={classes!("answer", stale)} inert={stale.is_some()}>
                        <div class="messages">{ advice_list(&patches.notes, None) }</div>
                        <div class="type-columns">{ for patches.made.iter().map(|made| column(page, &patches.choices.object, made)) }</div>
                        <p class="caveats">{ "To see whether the API server accepts a patch, open it in the Patch view." }</p>
                    </div>
                }
            </section>
        </div>
    }
}

fn column(page: &Page, object: &str, made: &Made) -> Html {
    let origin = match made.patch_type {
        PatchType::Strategic => "As client-go's `CreateTwoWayMergePatch` makes it.",
        PatchType::Merge => "As controller-runtime's `MergeFrom` makes it.",
        PatchType::Json => "One operation for each change.",
        PatchType::Apply => "The whole object, as a manager wants it.",
    };
    let (actions, content) = match &made.text {
        Err(problem) => (Html::default(), callout(Tone::Bad, html! { <p>{ prose(&problem.message) }</p> })),
        Ok(text) => {
            let params = Rc::new(create::as_patch_view(&page.params, object, made.patch_type, text));
            let (page, opened) = (page.clone(), params.clone());
            let actions = html! {
                <div class="actions">
                    <button onclick={move |_| page.open((*opened).clone())}>{ "Open in the Patch view" }</button>
                    <CopyButton text={text.clone()} />
                    <ExportButton {params} />
                </div>
            };
            (actions, code_block(text))
        }
    };
    html! {
        <div class="type-column" role="group" aria-label={made.patch_type.title()}>
            <div class="column-head"><h3>{ made.patch_type.title() }</h3></div>
            <p class="muted">{ prose(origin) }</p>
            { actions }
            { advice_list(&made.advice, None) }
            { content }
        </div>
    }
}
