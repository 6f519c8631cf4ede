//! Keeps the user's edits for the next load.

use super::browser;
use super::handle::Page;
use crate::page::state::State;
use crate::page::work::LARGE_INPUT_BYTES;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

/// Storing megabytes takes many frames, so it waits for a pause in typing or stepping.
const PAUSE_MS: u32 = 1000;

/// Stores each edit, and tells whether the browser took the last one.
#[hook]
pub fn use_remembering(page: &Page) -> bool {
    let is_kept = use_state_eq(|| true);
    let pending = use_mut_ref(|| None::<(Timeout, State)>);

    let (state, set_kept, waiting) = (State::clone(page), is_kept.setter(), pending.clone());
    use_effect_with(page.edits, move |&edits| {
        let kept = state.clone();
        let keep = move || set_kept.set(edits == 0 || browser::remember(&kept));
        *waiting.borrow_mut() = if edits > 0 && state.params.bytes() > LARGE_INPUT_BYTES {
            Some((Timeout::new(PAUSE_MS, keep), state))
        } else {
            keep();
            None
        };
    });
    // On leaving, a draft is stored at once. A link's history entry is out of reach by then.
    use_effect_with(page.visit, move |_| {
        move || {
            if let Some((_, draft)) = pending.take().filter(|(_, state)| state.link.is_none()) {
                browser::remember(&draft);
            }
        }
    });
    *is_kept
}
