//! Form controls, as plain functions of their value.

use web_sys::{HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

/// A row of radio buttons that looks like tabs. Each option is a value, a label and a tooltip.
pub fn pick_one(name: &str, options: &[(&str, &str, &str)], current: &str, onpick: Callback<String>) -> Html {
    let option = |&(value, label, hint): &(&str, &str, &str)| {
        let picked = value.to_owned();
        html! {
            <label title={(!hint.is_empty()).then(|| hint.to_owned())}>
                <input type="radio" name={name.to_owned()} value={value.to_owned()} checked={value == current}
                    onchange={onpick.reform(move |_| picked.clone())} />
                <span>{ label }</span>
            </label>
        }
    };
    html! { <div class="segments" role="radiogroup" aria-label={name.to_owned()}>{ for options.iter().map(option) }</div> }
}

/// Its value is `1` or empty, as in a link.
pub fn checkbox(label: &str, hint: &str, checked: bool, onflip: Callback<String>) -> Html {
    let value =
        |event: Event| if event.target_unchecked_into::<HtmlInputElement>().checked() { "1" } else { "" }.into();
    html! {
        <label class="check" title={hint.to_owned()}>
            <input type="checkbox" {checked} onchange={onflip.reform(value)} />{ label }
        </label>
    }
}

/// Each option is a value and a label.
pub fn select(label: &str, options: &[(String, String)], current: &str, onpick: Callback<String>) -> Html {
    let option = |(value, label): &(String, String)| {
        html! { <option value={value.clone()} selected={value == current}>{ label }</option> }
    };
    html! {
        <Select label={label.to_owned()} current={current.to_owned()} {onpick}>{ for options.iter().map(option) }</Select>
    }
}

#[derive(PartialEq, Properties)]
struct SelectProps {
    label: AttrValue,
    current: AttrValue,
    onpick: Callback<String>,
    children: Html,
}

#[component]
fn Select(SelectProps { label, current, onpick, children }: &SelectProps) -> Html {
    let node = use_node_ref();
    let (element, value) = (node.clone(), current.clone());
    // Once the user has picked, a browser no longer follows the `selected` attribute.
    use_effect(move || element.cast::<HtmlSelectElement>().iter().for_each(|element| element.set_value(&value)));
    let onchange = onpick.reform(|event: Event| event.target_unchecked_into::<HtmlSelectElement>().value());
    html! { <select ref={node} aria-label={label} {onchange}>{ children.clone() }</select> }
}

/// Previous and next. A button with nowhere to go stays focusable, so that the keyboard does not lose its place.
pub fn stepper(previous: Option<String>, next: Option<String>, onstep: &Callback<String>) -> Html {
    let button = |label: &'static str, sign: &str, target: Option<String>| {
        let disabled = target.is_none().then_some("true");
        let onclick = target.map(|step| onstep.reform(move |_| step.clone()));
        html! { <button class="icon" aria-label={label} title={label} aria-disabled={disabled} {onclick}>{ sign }</button> }
    };
    html! { <span class="stepper">{ button("Previous step", "←", previous) }{ button("Next step", "→", next) }</span> }
}

/// Gives its pane the whole window, and takes that back: see www/page/panes.js.
pub fn expand_button(pane: &str) -> Html {
    html! {
        <button class="quiet icon expand" data-expand="" aria-pressed="false" title="Fill the window (Esc returns)"
            aria-label={format!("{pane}: fill the window")} />
    }
}
