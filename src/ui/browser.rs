//! What the page asks of its browser, through www/page/services.js.

use crate::page::tabs::Browser;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = kubedryPage)]
extern "C" {
    /// Calls `done` with whether the text reached the clipboard.
    #[wasm_bindgen(js_name = copy)]
    fn copy_text(text: &str, done: JsValue);

    pub fn download(name: &str, text: &str);

    /// Calls `done` with the worker's reply, with an empty one if the user stopped it, or with nothing if it failed.
    /// A later request may displace one of its topic.
    #[wasm_bindgen(js_name = work)]
    fn ask_worker(topic: &str, request: &[u8], done: JsValue);

    /// Tells the page how many writes the work at hand has made.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report_progress(writes: usize);

    /// The texts that were in the editors when the page last trapped, in the format of a draft. Given out once.
    #[wasm_bindgen(js_name = takeRescued)]
    pub fn take_rescued() -> Option<String>;

    #[wasm_bindgen(js_name = saveAfter)]
    pub fn save_after(milliseconds: u32);

    /// The page's address without its fragment.
    #[wasm_bindgen(js_name = pageUrl)]
    pub fn page_url() -> String;

    /// Names the view in an address that names none, so that Back returns to it and not to the last one edited.
    #[wasm_bindgen(js_name = nameView)]
    pub fn name_view(name: &str);

    fn address() -> String;
    #[wasm_bindgen(js_name = pushAddress)]
    fn push_address(address: &str);
    #[wasm_bindgen(js_name = draftNames)]
    fn draft_names() -> String;
    #[wasm_bindgen(js_name = readDraft)]
    fn read_draft(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = writeDraft)]
    fn write_draft(name: &str, text: &str) -> bool;
    #[wasm_bindgen(js_name = lastView)]
    fn last_view() -> Option<String>;
    #[wasm_bindgen(js_name = setLastView)]
    fn set_last_view(name: &str);
    fn release() -> Option<String>;
    #[wasm_bindgen(js_name = setRelease)]
    fn set_release(version: &str);
}

pub fn copy(text: &str, done: yew::Callback<bool>) {
    copy_text(text, Closure::once_into_js(move |copied: JsValue| done.emit(copied.is_truthy())));
}

pub fn work(topic: &str, request: &[u8], done: yew::Callback<Option<Vec<u8>>>) {
    ask_worker(topic, request, Closure::once_into_js(move |reply: Option<Vec<u8>>| done.emit(reply)));
}

pub struct ThisTab;

impl Browser for ThisTab {
    fn address(&self) -> String {
        address()
    }

    fn push_address(&self, address: &str) {
        push_address(address);
    }

    fn draft_names(&self) -> Vec<String> {
        draft_names().lines().map(String::from).collect()
    }

    fn read(&self, name: &str) -> Option<String> {
        read_draft(name)
    }

    fn write(&self, name: &str, text: &str) -> bool {
        write_draft(name, text)
    }

    fn last_view(&self) -> Option<String> {
        last_view()
    }

    fn set_last_view(&self, name: &str) {
        set_last_view(name);
    }

    fn release(&self) -> Option<String> {
        release()
    }

    fn set_release(&self, version: &str) {
        set_release(version);
    }
}
