//! Keeps the user's edits for the next load.

use super::browser;
use super::handle::Page;
use crate::page::state::State;
use crate::page::work::LARGE_INPUT_BYTES;
use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

/// An edit is painted before it is stored.
const FRAME_MS: u32 = 20;
/// Storing megabytes takes many frames, so it waits for a pause in typing or stepping.
const PAUSE_MS: u32 = 1000;

/// Stores each edit, and tells whether the browser took the last one.
#[hook]
pub fn use_remembering(page: &Page) -> bool {
    let is_kept = use_state_eq(|| true);
    let pending = use_mut_ref(|| None::<State>);
    let (set_kept, waiting) = (is_kept.setter(), pending.clone());
    let keep = move || waiting.take().iter().for_each(|state| set_kept.set(browser::remember(state)));

    let (state, waiting, keep_later) = (State::clone(page), pending.clone(), keep.clone());
    use_effect_with(page.edits, move |&edits| {
        let delay = if state.params.bytes() > LARGE_INPUT_BYTES { PAUSE_MS } else { FRAME_MS };
        *waiting.borrow_mut() = (edits > 0).then_some(state);
        let timer = Timeout::new(delay, keep_later);
        || drop(timer)
    });
    use_effect_with((), move |()| {
        let listener = EventListener::new(&gloo::utils::window(), "beforeunload", move |_| keep());
        || drop(listener)
    });
    // On leaving, a draft is stored at once. A link's history entry is out of reach by then.
    use_effect_with(page.visit, move |_| {
        move || {
            if let Some(draft) = pending.take().filter(|state| state.link.is_none()) {
                browser::remember(&draft);
            }
        }
    });
    *is_kept
}
