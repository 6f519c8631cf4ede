//! The parts of the Patch view that are loaded on demand: `on_demand(Panel::…)` draws one.

use yew::prelude::*;

pub enum Panel {}

pub fn draw(panel: &Panel) -> Html {
    match *panel {}
}
