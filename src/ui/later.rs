//! The parts of the page that a first visit does not show. A release build moves their code, and the engines that
//! only they use, into a second wasm file, which is fetched when one of them is first drawn.

use super::create::CreateView;
use super::delete::DeleteView;
use super::handle::Page;
use super::lessons::{LessonPanel, LessonsView};
use super::writers::WritersView;
use crate::page::work;
use std::cell::Cell;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Create,
    Writers,
    Delete,
    Lessons,
    LessonPanel,
}

fn draw(part: Part, page: Page) -> Html {
    match part {
        Part::Create => html! { <CreateView {page} /> },
        Part::Writers => html! { <WritersView {page} /> },
        Part::Delete => html! { <DeleteView {page} /> },
        Part::Lessons => html! { <LessonsView {page} /> },
        Part::LessonPanel => html! { <LessonPanel {page} /> },
    }
}

/// Whatever only these functions reach is what gets moved, so they are called through the pointers that `load` gives.
#[derive(Clone, Copy)]
pub struct Entries {
    draw: fn(Part, Page) -> Html,
    pub reply: fn(&[u8]) -> Option<Vec<u8>>,
}

const ENTRIES: Entries = Entries { draw, reply: work::reply_to_other_views };

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(later, fallible)]
pub fn load() -> Result<Entries, wasm_split_helpers::SplitLoaderError> {
    Ok(ENTRIES)
}

#[cfg(not(feature = "split"))]
pub async fn load() -> Result<Entries, ()> {
    Ok(ENTRIES)
}

thread_local! {
    static LOADED: Cell<Option<Entries>> = const { Cell::new(None) };
}

#[derive(PartialEq, Properties)]
pub struct LaterProps {
    pub part: Part,
    pub page: Page,
}

#[component]
pub fn Later(LaterProps { part, page }: &LaterProps) -> Html {
    // `None` until an attempt has ended.
    let succeeded = use_state_eq(|| None::<bool>);
    let set_succeeded = succeeded.setter();
    use_effect_with(succeeded.is_none(), move |&is_due| {
        if is_due && LOADED.get().is_none() {
            yew::platform::spawn_local(async move {
                LOADED.set(load().await.ok());
                set_succeeded.set(Some(LOADED.get().is_some()));
            });
        }
    });
    match (LOADED.get(), *succeeded) {
        (Some(Entries { draw, .. }), _) => draw(*part, page.clone()),
        (None, None) => html! { <p class="notice loading-part" role="status">{ "Loading…" }</p> },
        (None, Some(_)) => html! {
            <p class="notice bad" role="alert">
                <span>{ "This part of kubedry could not be loaded. Check your connection, or reload the page." }</span>
                <button onclick={move |_| succeeded.set(None)}>{ "Try again" }</button>
            </p>
        },
    }
}
