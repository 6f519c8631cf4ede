//! The Delete view.

mod command;
mod edit;
mod export;
mod graph;
mod inspector;
mod new_object;
mod policies;
mod sending;
mod showing;
mod stage;
mod steps;
mod transport;
mod viewport;
mod why;

use super::handle::{Page, ViewProps};
use super::parts::*;
use crate::page::delete::{self, MOMENT, Paste, Remark};
use crate::page::state::Action;
use sending::use_sending;
use showing::{Showing, use_showing};
use stage::Stage;
use yew::prelude::*;

/// A listener that calls `callback` for those events in which `pick` finds something.
fn when<E: 'static, T: 'static>(callback: &Callback<T>, pick: impl Fn(E) -> Option<T> + 'static) -> Callback<E> {
    let callback = callback.clone();
    Callback::from(move |event| pick(event).into_iter().for_each(|value| callback.emit(value)))
}

#[component]
pub fn DeleteView(ViewProps { page }: &ViewProps) -> Html {
    let unfolded = use_state(Vec::new);
    let Showing { good, is_current, problem } = use_showing(page, &unfolded);
    let sending = use_sending(page);
    let stage = good.map(|(scene, shown)| {
        let is_behind = is_current && (sending.is_busy || !shown.agrees_on(&page.params, &MOMENT));
        Stage { page: page.clone(), scene, is_behind, sending, unfolded }
    });
    let paste = stage.as_ref().filter(|_| is_current).map(|stage| &stage.scene.paste);
    let params = page.params.clone();
    let onedit = page.on(move |text: String| Action::Update(delete::objects_changed(&params, &text)));
    let marks = marks("objects", problem.as_ref(), paste.map_or(&[], |paste| &paste.notes));
    html! {
        <div class="view delete-view">
            <div class="objects-side">
                <EditorPane page={page.clone()} name="objects" label="Objects" {marks} {onedit}
                    placeholder="Paste the output of kubectl get all -o yaml, or some manifests" />
                <div role="status" class="paste-notes">
                    if !is_current && problem.is_none() { { working("Reading a large input…") } }
                    { problem.as_ref().map(unreadable) }
                    { paste.map(|paste| paste_notes(page, paste)) }
                </div>
            </div>
            if let Some(stage) = &stage {
                <div class={classes!("scene", (!is_current).then_some("outdated"), stage.is_behind.then_some("behind"))}
                    inert={!is_current}>
                    <graph::GraphPane stage={stage.clone()} />
                    { inspector::inspector(stage) }
                    <steps::StepsPane stage={stage.clone()} />
                </div>
            }
        </div>
    }
}

fn paste_notes(page: &Page, paste: &Paste) -> Html {
    let remark = |Remark { id, message, bites }: &Remark| {
        let show = id.as_ref().map(
            |id| html! { <button class="line-link" onclick={page.set_on_click("select", id)}>{ "show" }</button> },
        );
        callout(if *bites { Tone::Warn } else { Tone::Info }, html! { <p>{ prose(message) }{ " " }{ show }</p> })
    };
    let options = [("", "present", "They exist, and are drawn as ghosts"), ("gone", "gone", "They have been deleted")];
    html! {
        <>
            if paste.has_missing_owners {
                <div class="labelled">
                    <span>{ "Owners not in the paste are" }</span>
                    { pick_one("Missing owners", &options, page.params.text("missing"), page.setter("missing")) }
                </div>
            }
            { for paste.remarks.iter().map(remark) }
            { advice_list(&paste.notes, None) }
        </>
    }
}
