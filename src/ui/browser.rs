//! The address, history and storage. Any of them may be denied, and then does nothing.

use crate::page::draft;
use crate::page::state::{Action, State};
use crate::page::view::View;
use crate::share::{self, Params};
use gloo::utils::window;
use wasm_bindgen::prelude::*;
use web_sys::Storage;

// From www/page/services.js.
#[wasm_bindgen]
extern "C" {
    /// Calls `done` with whether the text reached the clipboard.
    #[wasm_bindgen(js_namespace = kubedryPage, js_name = copy)]
    fn copy_text(text: &str, done: JsValue);

    #[wasm_bindgen(js_namespace = kubedryPage)]
    pub fn download(name: &str, text: &str);

    /// Calls `done` with the worker's reply, or with nothing if the worker failed. A later request may displace it.
    #[wasm_bindgen(js_namespace = kubedryPage, js_name = work)]
    fn ask_worker(request: &[u8], done: JsValue);

    /// The texts that were in the editors when the page last trapped, in the format of a draft. Given out once.
    #[wasm_bindgen(js_namespace = kubedryPage, js_name = takeRescued)]
    fn take_rescued() -> Option<String>;
}

pub fn copy(text: &str, done: yew::Callback<bool>) {
    copy_text(text, Closure::once_into_js(move |copied: JsValue| done.emit(copied.is_truthy())));
}

pub fn work(request: &[u8], done: yew::Callback<Option<Vec<u8>>>) {
    ask_worker(request, Closure::once_into_js(move |reply: Option<Vec<u8>>| done.emit(reply)));
}

fn href() -> String {
    window().location().href().unwrap_or_default()
}

/// The page's address without its fragment.
pub fn page_url() -> String {
    href().split('#').next().unwrap_or_default().into()
}

fn fragment() -> String {
    href().split_once('#').map(|(_, fragment)| fragment.into()).unwrap_or_default()
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn arrival() -> Action {
    let entry = window().history().and_then(|history| history.state()).ok();
    Action::Arrive { fragment: fragment(), edited: entry.and_then(|entry| draft::read(&entry.as_string()?)) }
}

pub fn first_state() -> State {
    let mut state = State::default().reduce(arrival());
    if !state.frame.embedded {
        let stored = |key: &str| storage()?.get_item(key).ok()?;
        let last_view = stored(draft::LAST_VIEW_KEY).and_then(|name| View::from_name(&name)).unwrap_or_default();
        state = State::new(last_view, &|view| draft::read(&stored(&draft::key(view))?)).reduce(arrival());
    }
    match take_rescued().and_then(|texts| draft::read(&texts)) {
        Some(texts) => state.reduce(Action::Update(texts)),
        None => state,
    }
}

/// Keeps an edit for the next load: a draft in storage, an edited link in its history entry. False if that failed.
pub fn remember(state: &State) -> bool {
    if state.frame.embedded {
        return true;
    }
    if state.link.is_some() {
        let entry = JsValue::from(draft::write(&state.shared()));
        return window().history().and_then(|history| history.replace_state(&entry, "")).is_ok();
    }
    storage().is_some_and(|storage| {
        storage.set_item(&draft::key(state.view), &draft::write(&state.params)).is_ok()
            && storage.set_item(draft::LAST_VIEW_KEY, state.view.name()).is_ok()
    })
}

/// Names the draft's view in the address, so that Back returns to this view and not to the last one edited.
pub fn name_view(view: View) {
    if fragment().is_empty() {
        let address = format!("#view={}", view.name());
        window().history().and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&address))).ok();
    }
}

/// The texts go into the history entry rather than the address, which has a size limit and is easily passed on.
/// `opened` only makes the address differ from the draft's, so that a link to the draft still leads somewhere.
pub fn push_entry(params: &Params) {
    let address = format!("#{}", share::write_plain(&Params::of(&[("view", params.text("view")), ("opened", "1")])));
    let entry = JsValue::from(draft::write(params));
    window().history().and_then(|history| history.push_state_with_url(&entry, "", Some(&address))).ok();
}
