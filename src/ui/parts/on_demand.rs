//! Stands in for a part of the page until its code has been loaded. `ui::lazy` says what each part looks like.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;
use yew::prelude::*;

pub type Draw = fn(&dyn Any) -> Html;
/// Fetches the code, and answers with nothing if that fails.
type Load = fn(Callback<Option<Draw>>);

thread_local! {
    static LOAD: Cell<Option<Load>> = const { Cell::new(None) };
    static DRAW: Cell<Option<Draw>> = const { Cell::new(None) };
}

/// The parts use this folder, so it is handed their loader rather than importing them.
pub fn load_with(load: Load) {
    LOAD.set(Some(load));
}

pub fn on_demand(part: impl Any) -> Html {
    waiting_for(Rc::new(part))
}

fn waiting_for(part: Rc<dyn Any>) -> Html {
    html! { <OnDemand {part} /> }
}

#[derive(Properties)]
struct OnDemandProps {
    part: Rc<dyn Any>,
}

impl PartialEq for OnDemandProps {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.part, &other.part)
    }
}

#[component]
fn OnDemand(OnDemandProps { part }: &OnDemandProps) -> Html {
    // `None` until an attempt has ended.
    let succeeded = use_state_eq(|| None::<bool>);
    let set_succeeded = succeeded.setter();
    use_effect_with(succeeded.is_none() && DRAW.get().is_none(), move |&is_due| {
        if let Some(load) = LOAD.get().filter(|_| is_due) {
            load(Callback::from(move |draw: Option<Draw>| {
                DRAW.set(DRAW.get().or(draw));
                set_succeeded.set(Some(draw.is_some()));
            }));
        }
    });
    match (DRAW.get(), *succeeded) {
        (Some(draw), _) => draw(&**part),
        (None, None) => html! { <p class="notice loading-part" role="status">{ "Loading…" }</p> },
        (None, Some(_)) => html! {
            <p class="notice bad" role="alert">
                <span>{ "This part of kubedry could not be loaded. Check your connection, or reload the page." }</span>
                <button onclick={move |_| succeeded.set(None)}>{ "Try again" }</button>
            </p>
        },
    }
}
