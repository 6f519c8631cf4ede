//! The graph's pane: the drawing, its legend, and the controls that step through it.

use super::command::command;
use super::export::ExportButton;
use super::new_object::AddButton;
use super::stage::StageProps;
use super::steps::told;
use super::transport::Transport;
use super::viewport::use_viewport;
use crate::page::delete::drawing::{self, Element};
use yew::prelude::*;
use yew::virtual_dom::VTag;

const LEGEND: [(&str, &str); 9] = [
    ("line blocking", "owns, blocking"),
    ("line plain", "owns"),
    ("line broken", "broken"),
    ("box live", "live"),
    ("box terminating", "Terminating"),
    ("box orphaned", "orphaned"),
    ("box removed", "removed"),
    ("box ghost", "not in the paste"),
    ("box holds", "finalizers"),
];

#[component]
pub fn GraphPane(StageProps { stage }: &StageProps) -> Html {
    let (picture, timeline, page) = (&stage.scene.picture, &stage.scene.timeline, &stage.page);
    let viewport = use_viewport(picture.width, picture.height);
    // Only a new paste or the user's choice moves the window. A step never does.
    let (current, place) = (viewport.clone(), picture.figures.iter().find(|it| it.is_selected).map(|it| it.middle()));
    let chosen =
        stage.scene.inspection.as_ref().map(|it| it.name.id.clone()).filter(|id| id == page.params.text("select"));
    use_effect_with((chosen, picture.width, picture.height), move |_| {
        _ = place.and_then(|(x, y)| current.reveal(x, y))
    });
    let select = page.setter("select");
    let onclick = super::when(&select, |event: MouseEvent| selected_by(&event));
    let onkeydown = super::when(&select, |event: KeyboardEvent| {
        let id = selected_by(&event).filter(|_| matches!(event.key().as_str(), "Enter" | " "));
        id.inspect(|_| event.prevent_default())
    });
    let entry =
        |(class, label): (&'static str, &str)| html! { <li><span class={classes!("swatch", class)} />{ label }</li> };
    let drawing = html! {
        <svg class="owners" role="group" aria-label="Owners on the left, their dependents on the right"
            viewBox={format!("0 0 {} {}", picture.width, picture.height)} {onclick} {onkeydown}>
            { for drawing::draw(picture).into_iter().map(shape) }
        </svg>
    };
    html! {
        <section class="pane graph-pane" aria-label="Graph">
            <div class="pane-head">
                <h2>{ "Graph" }</h2>
                if stage.is_behind { <progress class="catching-up" aria-label="Working" /> }
                <div class="actions push">
                    if !page.frame.readonly { <AddButton stage={stage.clone()} /> }
                    if !page.frame.embedded { <ExportButton stage={stage.clone()} /> }
                    { viewport.buttons() }
                </div>
            </div>
            <p class="cause">{ timeline.cause.as_deref().map_or("No command yet".into(), command) }</p>
            { viewport.around(if picture.figures.is_empty() {
                html! { <p class="empty">{ "No objects yet. Paste some, or add them one by one." }</p> }
            } else {
                drawing
            }) }
            <ul class="legend" aria-label="Legend">{ for LEGEND.map(entry) }</ul>
            <Transport stage={stage.clone()} />
            <p class="caption" aria-live="polite">{ timeline.current().map(told) }</p>
        </section>
    }
}

fn selected_by(event: &Event) -> Option<String> {
    event.target_dyn_into::<web_sys::Element>()?.closest("[data-select]").ok()??.get_attribute("data-select")
}

fn shape(Element { tag, attributes, text, children }: Element) -> Html {
    let mut node = VTag::new(tag);
    attributes.into_iter().for_each(|(name, value)| node.add_attribute(name, value));
    node.add_child(if text.is_empty() { children.into_iter().map(shape).collect() } else { text.into() });
    node.into()
}
