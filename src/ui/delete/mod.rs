//! The Delete view.

mod answer;
mod command;
mod command_box;
mod context;
mod edit;
mod export;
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
    html! {
        <div class="view delete-view">
            { objects::objects(page, context.as_ref(), is_current, problem.as_ref()) }
            if let Some(context) = &context {
                <div class={classes!("scene", (!is_current).then_some("outdated"), context.is_behind.then_some("behind"))}
                    inert={!is_current}>
                    <graph::GraphPane context={context.clone()} />
                    { inspector::inspector(context) }
                    <steps::StepsPane context={context.clone()} />
                </div>
            }
        </div>
    }
}
