//! How a command line is shown.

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
    html! { <code class="command" translate="no">{ for words }if shown.len() < line.len() { { "…" } }</code> }
}
