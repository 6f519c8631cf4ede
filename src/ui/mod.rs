//! The playground's views. They hold no logic: each draws what `page` derives, and sends it actions.

mod app;
mod autosave;
mod browser;
mod create;
mod delete;
mod handle;
mod header;
mod hooks;
mod lazy;
mod lessons;
mod parts;
mod patch;
mod rules;
mod share;
mod writers;

use crate::controllers::effort;
use crate::page::worker;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Function, Uint8Array};
use yew::platform::spawn_local;

#[wasm_bindgen]
pub fn start_page() {
    parts::load_with(|done| spawn_local(async move { done.emit(lazy::load().await.ok().map(|lazy| lazy.draw)) }));
    autosave::restore();
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}

/// What the worker runs for a slow answer.
#[wasm_bindgen]
pub fn work(request: Vec<u8>, #[wasm_bindgen(unchecked_param_type = "(reply?: Uint8Array) => void")] done: Function) {
    spawn_local(async move {
        let reply = loop {
            let reply = match worker::reply_to_opening_page(&request) {
                None => lazy::load()
                    .await
                    .ok()
                    .and_then(|lazy| effort::reporting(browser::report_progress, || (lazy.reply)(&request))),
                reply => reply,
            };
            if !rules::fetch_wanted().await {
                break reply;
            }
            crate::page::work::engine_changed();
        };
        _ = done.call1(&JsValue::NULL, &reply.map_or(JsValue::UNDEFINED, |reply| Uint8Array::from(&reply[..]).into()));
    });
}

/// What an editor offers after the text `before`, as JSON.
#[wasm_bindgen]
pub fn complete(
    editor: String,
    before: String,
    #[wasm_bindgen(unchecked_param_type = "(json: string) => void")] done: Function,
) {
    spawn_local(async move {
        let found = lazy::load().await.map(|lazy| (lazy.complete)(&handle::Page::now().params, &editor, &before));
        _ = done.call1(&JsValue::NULL, &found.as_deref().unwrap_or("null").into());
    });
}
