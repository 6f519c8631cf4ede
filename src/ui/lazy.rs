//! The parts of the page that a first visit does not show. A release build moves their code, and the engines that
//! only they use, into a second wasm file, which is fetched when one of them is first drawn.

use super::app::Part;
use super::autosave;
use super::create::CreateView;
use super::delete::DeleteView;
use super::header::{self, ExamplesDialog};
use super::lessons::{LessonPanel, LessonsView};
use super::parts::Draw;
use super::patch::panels;
use super::share::{LessonDialog, ShareDialog};
use super::writers::WritersView;
use crate::page::patch::{LOADED_KUBECTL, LOADED_POLICY_CODE, POLICY_CODE, RUN_COMMAND};
use crate::page::state::EXPAND_LESSON;
use crate::page::view::View;
use crate::page::work::Replier;
use crate::page::worker;
use crate::page::{completion, lessons};
use crate::share::Params;
use std::any::Any;
use yew::prelude::*;

fn draw(part: &dyn Any) -> Html {
    EXPAND_LESSON.set(Some(lessons::expand));
    LOADED_KUBECTL.with(|slot| slot.install(Some(RUN_COMMAND)));
    LOADED_POLICY_CODE.with(|slot| slot.install(Some(POLICY_CODE)));
    if let Some(panel) = part.downcast_ref::<panels::Panel>() {
        return panels::draw(panel);
    }
    if let Some(header::Opened { dialog, page, onclose }) = part.downcast_ref().cloned() {
        return match dialog {
            header::Dialog::Examples => html! { <ExamplesDialog {page} {onclose} /> },
            header::Dialog::Lesson => html! { <LessonDialog {page} {onclose} /> },
            header::Dialog::Share => html! { <ShareDialog {page} {onclose} /> },
        };
    }
    match part.downcast_ref().cloned() {
        Some(Part::LessonArrival) => html! { <LessonArrival /> },
        Some(Part::LessonPanel(page)) => html! { <LessonPanel {page} /> },
        Some(Part::View(page)) => match page.view {
            View::Patch => Html::default(),
            View::Create => html! { <CreateView {page} /> },
            View::Writers => html! { <WritersView {page} /> },
            View::Delete => html! { <DeleteView {page} /> },
            View::Lessons => html! { <LessonsView {page} /> },
        },
        None => Html::default(),
    }
}

#[component]
fn LessonArrival() -> Html {
    use_effect(autosave::follow_address);
    html! { <p class="notice loading-part" role="status">{ "Loading…" }</p> }
}

fn complete(params: &Params, editor: &str, before: &str) -> String {
    serde_json::to_string(&completion::complete(params, editor, before)).unwrap_or_default()
}

/// Whatever only these functions reach is what gets moved, so they are called through the pointers that `load` gives.
#[derive(Clone, Copy)]
pub struct Entries {
    pub draw: Draw,
    pub reply: Replier,
    pub complete: fn(&Params, &str, &str) -> String,
}

const ENTRIES: Entries = Entries { draw, reply: worker::reply_to_lazy_parts, complete };

#[cfg(feature = "split")]
#[wasm_split_helpers::wasm_split(lazy, fallible)]
pub fn load() -> Result<Entries, wasm_split_helpers::SplitLoaderError> {
    Ok(ENTRIES)
}

#[cfg(not(feature = "split"))]
pub async fn load() -> Result<Entries, ()> {
    Ok(ENTRIES)
}
