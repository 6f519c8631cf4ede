//! The pane about the selected object.

use super::answer::aside;
use super::context::Context;
use super::edit::EditPanel;
use super::objects::mark;
use super::policies::policies;
use super::sending::Origin;
use super::why::why;
use crate::page::delete::inspection::{Details, Group, Inspection, Version};
use crate::page::delete::params::toggled;
use crate::page::delete::{Panel, Standing};
use crate::ui::parts::*;
use yew::prelude::*;

pub fn inspector(context: &Context) -> Html {
    let content = match &context.scene.inspection {
        Some(it) => html! {
            <>
                { head(context, it) }
                { aside(context, Origin::Inspector) }
                <div class="panel">
                    if let Some(group) = &it.group { { members(context, group, &it.name.id) } }
                    { what_if(context, it) }
                    { details(context, it) }
                </div>
            </>
        },
        None => html! { <p class="empty">{ "Select an object in the graph to delete or change it." }</p> },
    };
    html! {
        <section class="pane inspector" aria-label="Selected object" tabindex="-1">
            { content }
        </section>
    }
}

fn head(context: &Context, Inspection { name, namespace, standing, panels, panel, .. }: &Inspection) -> Html {
    let page = &context.page;
    let offered = panels.iter().filter(|panel| !page.frame.readonly || **panel != Panel::Edit);
    let tabs: Vec<_> = offered.map(|panel| (panel.name(), panel.title(), "")).collect();
    // The tab that was asked for is ticked at once, before the worker has its content.
    let ticked = panels.iter().find(|panel| panel.name() == page.params.text("panel")).unwrap_or(panel);
    html! {
        <div class="pane-head">
            <h2 translate="no">
                { &name.label }
                if let Some(namespace) = namespace { { " " }<span class="muted">{ "in " }{ namespace }</span> }
            </h2>
            <span class={classes!("tally", standing.class())}>{ standing.label() }</span>
            { expand_button("Selected object") }
            { pick_one("About this object", &tabs, ticked.name(), page.setter("panel")) }
        </div>
    }
}

/// The way to the other objects of a folded group.
fn members(context: &Context, group: &Group, id: &str) -> Html {
    let unfold = group.first.clone().map(|first| context.page.edit(move |params, _| toggled(params, "unfold", &first)));
    html! {
        <div class="labelled">
            <span>{ format!("One of {}", group.size) }</span>
            { select("Member of the group", &group.members, id, context.page.setter("select")) }
            if let Some(onclick) = unfold { <button {onclick}>{ "Unfold" }</button> }
        </div>
    }
}

fn what_if(context: &Context, Inspection { images, node, standing, .. }: &Inspection) -> Html {
    let page = &context.page;
    let starts_pods = matches!(standing, Standing::Live | Standing::New | Standing::NotReady | Standing::Unborn);
    let mut marks = Vec::new();
    if starts_pods && page.params.flag("workloads") {
        marks.extend(images.iter().map(|image| mark(page, "broken", image)));
    }
    marks.extend(node.iter().map(|node| mark(page, "down", node)));
    html! {
        if !marks.is_empty() && !page.frame.readonly && !page.frame.embedded {
            <div class="labelled what-if" role="group" aria-label="What if"><span>{ "What if" }</span>{ for marks }</div>
        }
    }
}

fn details(context: &Context, Inspection { name, details, .. }: &Inspection) -> Html {
    match details {
        Details::Pending => working("Trying it out…"),
        Details::Why(answer) => why(context, answer),
        Details::Policies(compared) => policies(context, compared),
        Details::Edit(editing) => {
            html! { <EditPanel context={context.clone()} editing={editing.clone()} id={name.id.clone()} /> }
        }
        Details::Yaml(version) => yaml(context, version),
    }
}

fn yaml(context: &Context, Version { remark, text, change, earlier_step }: &Version) -> Html {
    html! {
        <>
            <div class="actions">
                <p class="muted">{ remark }</p>
                <span class="push"><CopyButton text={text.clone()} /></span>
            </div>
            if let Some(step) = earlier_step {
                <button onclick={context.on_click_go_to(*step)}>{ "Go back to before its deletion" }</button>
            }
            if let Some(comparison) = change {
                <DiffView comparison={comparison.clone()} layout={Layout::Unified} />
            } else {
                { code_block(text) }
            }
        </>
    }
}
