//! The Delete view.

mod answer;
mod command;
mod command_box;
mod context;
mod edit;
mod export;
mod files;
mod graph;
mod inspector;
mod listeners;
mod new_object;
mod objects;
mod playback;
mod policies;
mod sending;
mod showing;
mod steps;
mod viewport;
mod why;

use super::handle::ViewProps;
use crate::page::delete::params::CURRENT;
use context::Context;
use sending::use_sending;
use showing::{Showing, use_showing};
use yew::prelude::*;

#[component]
pub fn DeleteView(ViewProps { page }: &ViewProps) -> Html {
    let Showing { good, is_current, problem } = use_showing(page);
    let sending = use_sending(page);
    let context = good.map(|(scene, shown)| {
        let is_behind = is_current && (sending.is_busy || !shown.agrees_on(&page.params, &CURRENT));
        Context { page: page.clone(), scene, is_behind, sending }
    });
    // An embed leaves the graph out until it is needed or asked for. From then on it stays.
    let has_graph = use_mut_ref(|| false);
    *has_graph.borrow_mut() |=
        !page.frame.embedded || context.as_ref().is_some_and(|context| context.scene.timeline.needs_graph);
    let shows_graph = *has_graph.borrow();
    let redraw = use_force_update();
    let show_graph = Callback::from(move |_: MouseEvent| {
        has_graph.replace(true);
        redraw.force_update();
    });
    html! {
        <div class={classes!("view", "delete-view", (!shows_graph).then_some("without-graph"))}>
            { objects::objects(page, context.as_ref(), is_current, problem.as_ref()) }
            if let Some(context) = &context {
                <div class={classes!("scene", (!is_current).then_some("outdated"), context.is_behind.then_some("behind"))}
                    inert={!is_current}>
                    <steps::StepsPane context={context.clone()} show_graph={(!shows_graph).then_some(show_graph)} />
                    if shows_graph {
                        <graph::GraphPane context={context.clone()} />
                        { inspector::inspector(context) }
                    }
                </div>
            }
        </div>
    }
}
