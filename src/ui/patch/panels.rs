//! The parts of the Patch view that are loaded on demand: `on_demand(Panel::…)` draws one.

use super::blame::OwnersPanel;
use super::client_apply::ClientApplyPanel;
use super::export::ExportDialog;
use super::mutations::MutationsPanel;
use super::requests::RequestsPanel;
use super::types::TypesPanel;
use crate::share::Params;
use crate::ui::handle::Page;
use std::rc::Rc;
use yew::prelude::*;

pub enum Panel {
    Types(Page),
    Owners(Page),
    ClientApply(Page),
    Requests(Page),
    Mutations(Page),
    Export(Rc<Params>, Callback<()>),
}

pub fn draw(panel: &Panel) -> Html {
    match panel {
        Panel::Types(page) => html! { <TypesPanel page={page.clone()} /> },
        Panel::Owners(page) => html! { <OwnersPanel page={page.clone()} /> },
        Panel::ClientApply(page) => html! { <ClientApplyPanel page={page.clone()} /> },
        Panel::Requests(page) => html! { <RequestsPanel page={page.clone()} /> },
        Panel::Mutations(page) => html! { <MutationsPanel page={page.clone()} /> },
        Panel::Export(params, onclose) => html! { <ExportDialog params={params.clone()} {onclose} /> },
    }
}
