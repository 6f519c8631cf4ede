//! Text to take away.

use crate::ui::browser;
use gloo::timers::callback::Timeout;
use yew::prelude::*;

const CONFIRMATION_MS: u32 = 1600;
/// A block draws no more than this. Copy still takes everything.
const MAX_DRAWN_BYTES: usize = 20_000;

#[derive(PartialEq, Properties)]
pub struct CopyProps {
    pub text: AttrValue,
    #[prop_or("Copy".into())]
    pub label: AttrValue,
}

#[component]
pub fn CopyButton(CopyProps { text, label }: &CopyProps) -> Html {
    let copied = use_state(|| None::<bool>);
    let clear = copied.setter();
    use_effect_with(*copied, move |copied| {
        let timer = copied.map(|_| Timeout::new(CONFIRMATION_MS, move || clear.set(None)));
        || drop(timer)
    });
    let (text, set_copied) = (text.clone(), copied.setter());
    let done = Callback::from(move |copied| set_copied.set(Some(copied)));
    html! {
        <button aria-live="polite" onclick={move |_| browser::copy(&text, done.clone())}>{ match *copied {
            Some(true) => "Copied",
            Some(false) => "Could not copy",
            None => label,
        } }</button>
    }
}

pub fn code_block(text: &str) -> Html {
    let end = (0..=text.len().min(MAX_DRAWN_BYTES)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    html! { <pre class="code" tabindex="0" translate="no">{ &text[..end] }if end < text.len() { { "\n… Copy gives the rest." } }</pre> }
}
