//! The graph's pane: the drawing, its legend, and the controls that step through it.

use super::command::command;
use super::context::ContextProps;
use super::export::ExportButton;
use super::listeners::when;
use super::new_object::AddButton;
use super::playback::Playback;
use super::steps::sentence;
use super::viewport::use_viewport;
use crate::page::delete::graph::svg::{self, Element};
use crate::scenario::stuck::collect_namespace;
use crate::ui::parts::{CopyButton, expand_button, prose};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// The class of each swatch, and its meaning. A box says its own state.
const LEGEND: [(&str, &str); 6] = [
    ("line blocking", "owns, and can wait for"),
    ("line plain", "owns"),
    ("line broken", "broken reference"),
    ("line uses", "uses"),
    ("box ghost", "not in the paste"),
    ("box holds", "finalizers"),
];

#[component]
pub fn GraphPane(ContextProps { context }: &ContextProps) -> Html {
    let picture = &context.scene.picture;
    let timeline = &context.scene.timeline;
    let page = &context.page;
    let viewport = use_viewport(picture.width, picture.height);
    let chosen = context
        .scene
        .inspection
        .as_ref()
        .map(|inspection| inspection.name.id.clone())
        .filter(|id| id == page.params.text("select"));
    let root_cause = picture.figures.iter().find(|figure| figure.is_root_cause && chosen.is_none());
    let place = root_cause.or(picture.figures.iter().find(|figure| figure.is_selected)).map(|figure| figure.middle());
    let current = viewport.clone();
    use_effect_with((chosen, picture.width, picture.height), move |_| {
        _ = place.and_then(|(x, y)| current.reveal(x, y))
    });
    // The last step is where the view opens, and there the root cause or the selected object matters more.
    let written = picture.figures.iter().find(|figure| figure.is_written).map(|figure| figure.middle());
    let current = viewport.clone();
    let is_stepping = timeline.step < timeline.last_step;
    use_effect_with(timeline.step, move |_| {
        if is_stepping && let Some((x, y)) = written {
            current.reveal(x, y);
        }
    });
    let select = page.setter("select");
    let onclick = when(&select, |event: MouseEvent| selected_by(&event));
    let onkeydown = when(&select, |event: KeyboardEvent| {
        if !matches!(event.key().as_str(), "Enter" | " ") {
            return None;
        }
        let id = selected_by(&event)?;
        event.prevent_default();
        Some(id)
    });
    let entry =
        |(class, label): (&'static str, &str)| html! { <li><span class={classes!("swatch", class)} />{ label }</li> };
    let drawing = html! {
        <svg class="owners" translate="no" role="group" aria-label="Owners on the left, their dependents on the right"
            viewBox={format!("0 0 {} {}", picture.width, picture.height)} {onclick} {onkeydown}>
            { for svg::draw(picture).into_iter().map(shape) }
        </svg>
    };
    html! {
        <section class="pane graph-pane" aria-label="Graph">
            <div class="pane-head">
                <h2>{ "Graph" }</h2>
                if context.is_behind { <progress class="catching-up" aria-label="Working" /><work-progress /> }
                <div class="actions push">
                    if page.params.get("unfold").is_some() {
                        <button class="quiet" onclick={page.set_on_click("unfold", "")}>{ "Fold groups" }</button>
                    }
                    if !page.frame.readonly { <AddButton context={context.clone()} /> }
                    if !page.frame.embedded { <ExportButton context={context.clone()} /> }
                    { viewport.buttons() }
                    { expand_button("Graph") }
                </div>
            </div>
            <p class="cause">{ timeline.cause.as_deref().map_or("No command yet".into(), command) }</p>
            { viewport.around(if picture.figures.is_empty() {
                empty()
            } else {
                drawing
            }) }
            <ul class="legend" aria-label="Legend">{ for LEGEND.map(entry) }</ul>
            <Playback context={context.clone()} />
            <p class="caption" aria-live="polite">{ timeline.current().map(|narration| sentence(narration, false)) }</p>
        </section>
    }
}

fn empty() -> Html {
    let line = collect_namespace("NAMESPACE");
    html! {
        <div class="empty stack">
            <p>{ "No objects yet. Paste some, or add them one by one." }</p>
            <p>{ prose("`kubectl get all` leaves out most kinds. This prints everything in a Namespace:") }</p>
            { command(&line) }
            <p><CopyButton text={line.clone()} /></p>
            <p>{ prose("If it is stuck, add the output of `kubectl get namespace NAMESPACE -o yaml`.") }</p>
        </div>
    }
}

fn selected_by(event: &Event) -> Option<String> {
    event.target_dyn_into::<web_sys::Element>()?.closest("[data-select]").ok()??.get_attribute("data-select")
}

fn shape(Element { tag, attributes, text, children }: Element) -> Html {
    let mut node = VTag::new(tag);
    for (name, value) in attributes {
        node.add_attribute(name, value);
    }
    node.add_child(if text.is_empty() { children.into_iter().map(shape).collect() } else { text.into() });
    node.into()
}
