//! The pane about the selected object.

use super::edit::EditPanel;
use super::policies::policies;
use super::stage::Stage;
use super::why::why;
use crate::page::delete::Panel;
use crate::page::delete::inspection::{Details, Group, Inspection, Version};
use crate::ui::parts::*;
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn inspector(stage: &Stage) -> Html {
    let content = match &stage.scene.inspection {
        Some(it) => html! {
            <>
                { head(stage, it) }
                <div class="panel">{ it.group.as_ref().map(|group| members(stage, group, &it.name.id)) }{ details(stage, it) }</div>
            </>
        },
        None => html! { <p class="empty">{ "Select an object in the graph to delete or change it." }</p> },
    };
    html! {
        <section class="pane inspector" aria-label="Selected object" tabindex="-1" onclick={keep_focus}>
            { content }
        </section>
    }
}

/// Most buttons here are gone once they have acted. The keyboard must not fall back to the top of the page.
fn keep_focus(event: MouseEvent) {
    let pane = event.target_dyn_into::<Element>().and_then(|target| target.closest(".inspector").ok()?);
    let refocus = move || {
        let is_lost = gloo::utils::document().active_element().is_none_or(|it| it.tag_name() == "BODY");
        pane.filter(|_| is_lost).and_then(|pane| pane.unchecked_into::<HtmlElement>().focus().ok());
    };
    Timeout::new(0, refocus).forget();
}

fn head(stage: &Stage, Inspection { name, namespace, standing, panels, panel, .. }: &Inspection) -> Html {
    let page = &stage.page;
    let offered = panels.iter().filter(|panel| !page.frame.readonly || **panel != Panel::Edit);
    let tabs: Vec<_> = offered.map(|panel| (panel.name(), panel.title(), "")).collect();
    // The tab that was asked for is ticked at once, before the worker has its content.
    let ticked = panels.iter().find(|it| it.name() == page.params.text("panel")).unwrap_or(panel);
    html! {
        <div class="pane-head">
            <h2>{ &name.label }</h2>
            if let Some(namespace) = namespace { <span class="muted">{ "in " }{ namespace }</span> }
            <span class={classes!("tally", "push", standing.class())}>{ standing.label() }</span>
            { pick_one("About this object", &tabs, ticked.name(), page.setter("panel")) }
        </div>
    }
}

/// The way to the other objects of a folded group.
fn members(stage: &Stage, group: &Group, id: &str) -> Html {
    let unfolded = stage.unfolded.clone();
    let unfold = group.first.map(|first| move |_| unfolded.set([&unfolded[..], &[first]].concat()));
    html! {
        <div class="labelled">
            <span>{ format!("One of {}", group.size) }</span>
            { select("Member of the group", &group.members, id, stage.page.setter("select")) }
            if let Some(onclick) = unfold { <button {onclick}>{ "Unfold" }</button> }
        </div>
    }
}

fn details(stage: &Stage, Inspection { name, details, .. }: &Inspection) -> Html {
    match details {
        Details::Pending => working("Trying it out…"),
        Details::Why(answer) => why(stage, answer),
        Details::Outlook(outlook) => policies(stage, outlook),
        Details::Edit(editing) => {
            html! { <EditPanel stage={stage.clone()} editing={editing.clone()} id={name.id.clone()} /> }
        }
        Details::Yaml(version) => yaml(stage, version),
    }
}

fn yaml(stage: &Stage, Version { remark, text, change, earlier_step }: &Version) -> Html {
    html! {
        <>
            <div class="actions">
                <p class="muted">{ remark }</p>
                <span class="push"><CopyButton text={text.clone()} /></span>
            </div>
            if let Some(step) = earlier_step {
                <button onclick={stage.goer(*step)}>{ "Go back to before its deletion" }</button>
            }
            if let Some(comparison) = change {
                <DiffView comparison={comparison.clone()} layout={Layout::Unified} />
            } else {
                { code_block(text) }
            }
        </>
    }
}
