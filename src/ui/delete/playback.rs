//! First, previous, play, next, skip and last, and the arrow keys.

use super::context::ContextProps;
use super::listeners::when;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

/// A long history plays faster, down to the shortest step.
const PLAY_MS: usize = 30_000;
const STEP_MS: (usize, usize) = (350, 1400);
/// Where the arrow keys mean something already.
const OWNS_ARROWS: &str = "input:not([type=checkbox]), textarea, select, code-editor, pane-grip, dialog, pre";

#[component]
pub fn Playback(ContextProps { context }: &ContextProps) -> Html {
    let step = context.step();
    let last = context.scene.timeline.last_step;
    let playing = use_state_eq(|| false);
    let current = context.clone();
    let stop = playing.setter();
    use_effect_with((*playing, step, last), move |&(is_playing, ..)| {
        stop.set(is_playing && step < last);
        let pace = (PLAY_MS / last.max(1)).clamp(STEP_MS.0, STEP_MS.1) as u32;
        let timer = (is_playing && step < last).then(|| Timeout::new(pace, move || current.go_to(step + 1)));
        || drop(timer)
    });
    let current = context.clone();
    let stop = playing.setter();
    let go = Callback::from(move |step| {
        stop.set(false);
        current.go_to(step);
    });
    use_arrow_keys(step, go.clone());

    let current = context.clone();
    let play = playing.clone();
    let toggle = Callback::from(move |_| {
        if step == last {
            current.go_to(0);
        }
        play.set(!*play);
    });
    let to = |target: usize| (target != step).then(|| go.reform(move |_| target));
    let (play_label, play_icon) =
        if *playing { ("Pause", "M4 3h3v10H4zM9 3h3v10H9z") } else { ("Play", "M4 2l10 6-10 6z") };
    let oninput = when(&go, |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value().parse().ok());
    html! {
        <div class="playback">
            { button("First step", "M3 3h2v10H3zM13 3v10L6 8z", to(0)) }
            { button("Previous step", "M10 2l1.5 1.5L7 8l4.5 4.5L10 14 4 8z", to(step.saturating_sub(1))) }
            { button(play_label, play_icon, (last > 0).then_some(toggle)) }
            { button("Next step", "M6 2L4.5 3.5 9 8l-4.5 4.5L6 14l6-6z", to(last.min(step + 1))) }
            { button("Skip to the end of this command", "M2 3l6 5-6 5zM8 3l6 5-6 5z", to(context.scene.timeline.next_rest)) }
            { button("Last step", "M11 3h2v10h-2zM3 3v10l7-5z", to(last)) }
            <input type="range" aria-label="Step" min="0" max={last.to_string()} value={step.to_string()} {oninput} />
            <span class="position">{ format!("Step {step} of {last}") }</span>
        </div>
    }
}

/// One with nowhere to go stays focusable, so that the keyboard does not lose its place.
fn button(label: &'static str, icon: &'static str, onclick: Option<Callback<MouseEvent>>) -> Html {
    let disabled = onclick.is_none().then_some("true");
    html! {
        <button class="icon" aria-label={label} title={label} aria-disabled={disabled} {onclick}>
            <svg viewBox="0 0 16 16" width="14" height="14" fill="currentColor" aria-hidden="true">
                <path d={icon} />
            </svg>
        </button>
    }
}

#[hook]
fn use_arrow_keys(step: usize, go: Callback<usize>) {
    use_effect(move || {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
            if let Some(target) = event.dyn_ref().and_then(|key| step_for(key, step)) {
                event.prevent_default();
                go.emit(target);
            }
        });
        || drop(listener)
    });
}

fn step_for(event: &KeyboardEvent, step: usize) -> Option<usize> {
    let is_taken = event.target_dyn_into::<Element>().and_then(|target| target.closest(OWNS_ARROWS).ok()?).is_some();
    match event.key().as_str() {
        _ if is_taken || event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key() => None,
        "ArrowLeft" => step.checked_sub(1),
        "ArrowRight" => Some(step + 1),
        _ => None,
    }
}
