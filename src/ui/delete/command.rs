//! Command lines: the box that takes one, and how one is shown.

use super::stage::StageProps;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const LETTERS_SHOWN: usize = 500;
const UNBROKEN_LETTERS: usize = 30;

/// It wraps between words, and not after a flag's dashes.
pub fn command(line: &str) -> Html {
    let shown: String = line.chars().take(LETTERS_SHOWN).collect();
    let word = |word: &str| {
        if word.len() <= UNBROKEN_LETTERS && word.contains('-') && !word.contains('\n') {
            html! { <span>{ word }</span> }
        } else {
            word.into()
        }
    };
    let words = shown
        .split(' ')
        .enumerate()
        .map(|(index, text)| html! { <>{ if index > 0 { " " } else { "" } }{ word(text) }</> });
    html! { <code class="command">{ for words }if shown.len() < line.len() { { "…" } }</code> }
}

#[component]
pub fn CommandLine(StageProps { stage }: &StageProps) -> Html {
    let node = use_node_ref();
    let (field, current) = (node.clone(), stage.clone());
    let submit = Callback::from(move |()| {
        let Some(field) = field.cast::<HtmlTextAreaElement>() else { return };
        let line = field.value().trim().to_owned();
        if line.is_empty() {
            return;
        }
        field.set_value("");
        // A line that failed comes back, to be mended.
        current.sending.send(vec![line.clone()], move |ran| {
            if ran.error().is_some() && field.value().is_empty() {
                field.set_value(&line);
            }
        });
    });
    let onkeydown = super::when(&submit, |event: KeyboardEvent| {
        (event.key() == "Enter" && !event.shift_key() && !event.is_composing()).then(|| event.prevent_default())
    });
    let readonly = stage.page.frame.readonly;
    html! {
        <div class="command-line" hidden={readonly}>
            <span aria-hidden="true">{ "$" }</span>
            <textarea ref={node} aria-label="Command" rows="1" placeholder="kubectl delete, patch or get…" {readonly}
                spellcheck="false" autocapitalize="off" autocomplete="off" {onkeydown} />
            <button onclick={submit.reform(|_| ())}>{ "Run" }</button>
        </div>
    }
}
