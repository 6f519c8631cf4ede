//! Keeps the user's work. www/page/autosave.js says when.

use super::browser::{self, ThisTab};
use super::handle::{Page, change, redraw};
use crate::page::action::Action;
use crate::page::{draft, tabs};
use wasm_bindgen::prelude::*;

pub fn restore() {
    change(|_| tabs::start(&ThisTab, web_sys::js_sys::Date::now() as u64 as u32));
    take_in_rescued();
}

fn take_in_rescued() {
    let page = Page::now();
    if let Some(texts) = (!page.awaits_lessons).then(|| draft::read(&browser::take_rescued()?)).flatten() {
        page.act(Action::Update(texts));
    }
}

/// Tells whether the browser now holds all of the work.
#[wasm_bindgen]
pub fn save_work() -> bool {
    let unstored = || Page::now().unstored().count();
    let before = unstored();
    change(|mut state| {
        tabs::save(&ThisTab, &mut state);
        state
    });
    if unstored() != before {
        redraw();
    }
    unstored() == 0
}

#[wasm_bindgen]
pub fn follow_address() {
    change(|state| tabs::arrive(&ThisTab, state));
    take_in_rescued();
    redraw();
}

#[wasm_bindgen]
pub fn follow_other_tab(draft: &str) {
    change(|state| tabs::hear(&ThisTab, state, draft));
    redraw();
}
