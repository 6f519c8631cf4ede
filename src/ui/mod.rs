//! The playground's views. They hold no logic: each draws what `page` derives, and sends it actions.

mod app;
mod browser;
mod create;
mod delete;
mod handle;
mod hooks;
mod later;
mod lessons;
mod parts;
mod patch;
mod remembering;
mod share;
mod writers;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn start_page() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}

/// What the worker runs for a large input.
#[wasm_bindgen]
pub fn work(request: &str) -> Option<String> {
    crate::page::work::reply(request)
}
