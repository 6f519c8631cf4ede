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

use crate::page::work;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Function, Uint8Array};

#[wasm_bindgen]
pub fn start_page() {
    if let Some(root) = gloo::utils::document().get_element_by_id("app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}

/// What the worker runs for a large input.
#[wasm_bindgen]
pub fn work(request: Vec<u8>, #[wasm_bindgen(unchecked_param_type = "(reply?: Uint8Array) => void")] done: Function) {
    yew::platform::spawn_local(async move {
        let reply = match work::reply_to_patch_view(&request) {
            None => later::load().await.ok().and_then(|later| (later.reply)(&request)),
            reply => reply,
        };
        _ = done.call1(&JsValue::NULL, &reply.map_or(JsValue::UNDEFINED, |reply| Uint8Array::from(&reply[..]).into()));
    });
}
