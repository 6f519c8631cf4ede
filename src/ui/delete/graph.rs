//! The graph's pane: the drawing, its legend, and the controls that step through it.

use super::command::command;
use super::export::ExportButton;
use super::new_object::AddButton;
use super::stage::StageProps;
use super::transport::Transport;
use super::viewport::use_viewport;
use crate::page::delete::drawing::{self, Element};
use crate::page::delete::{Analysis, Node};
use crate::ui::parts::prose;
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
    let (graph, page) = (&stage.graph, &stage.page);
    let viewport = use_viewport(graph.width, graph.height);
    let last_command = stage.moment.history.commands(stage.moment.step).next_back();
    // Only a new paste or the user's choice moves the window. A step never does.
    let (current, place) =
        (viewport.clone(), stage.moment.selected.and_then(|key| graph.node_of(key)).map(Node::middle));
    let occasion = (page.params.text("select").to_owned(), graph.width, graph.height);
    use_effect_with(occasion, move |_| _ = place.and_then(|(x, y)| current.reveal(x, y)));
    let why = if let Some(Analysis::Why(why)) = stage.analysis.as_deref() { Some(why) } else { None };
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
            viewBox={format!("0 0 {} {}", graph.width, graph.height)} {onclick} {onkeydown}>
            { for drawing::draw(&stage.moment, graph, why).into_iter().map(shape) }
        </svg>
    };
    html! {
        <section class="pane graph-pane" aria-label="Graph">
            <div class="pane-head">
                <h2>{ "Graph" }</h2>
                <div class="actions push">
                    if !page.frame.readonly { <AddButton stage={stage.clone()} /> }
                    if !page.frame.embedded { <ExportButton stage={stage.clone()} /> }
                    { viewport.buttons() }
                </div>
            </div>
            <p class="cause">{ last_command.map_or("No command yet".into(), |(it, _)| command(&it.line)) }</p>
            { viewport.around(if graph.nodes.is_empty() {
                html! { <p class="empty">{ "No objects yet. Paste some, or add them one by one." }</p> }
            } else {
                drawing
            }) }
            <ul class="legend" aria-label="Legend">{ for LEGEND.map(entry) }</ul>
            <Transport stage={stage.clone()} />
            <p class="caption" aria-live="polite">{ caption(stage) }</p>
        </section>
    }
}

fn caption(stage: &super::Stage) -> Html {
    let told = stage.moment.history.tell(stage.moment.step);
    html! { <><strong class="actor">{ told.actor }</strong>{ " " }{ prose(&told.sentence) }</> }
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
