//! kubedry's own sentences, in which backticks mark code and a long list is folded. They stay text.

use crate::report::{FOLD_END, FOLDED_ITEM};
use yew::prelude::*;

pub fn prose(text: &str) -> Html {
    with_folds(text, |items| html! { <Fold items={items.to_owned()} /> })
}

/// For the inside of a button, which can hold no other.
pub fn folded_prose(text: &str) -> Html {
    with_folds(text, |items| format!(" {}", fold_label(items)).into())
}

fn with_folds(text: &str, fold: fn(&str) -> Html) -> Html {
    let part = |part: &str| match part.split_once(FOLDED_ITEM) {
        Some((shown, items)) => html! { <>{ with_code(shown) }{ fold(items) }</> },
        None => with_code(part),
    };
    text.split(FOLD_END).map(part).collect()
}

fn with_code(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code translate="no">{ part }</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

fn fold_label(items: &str) -> String {
    format!("and {} more", items.split(FOLDED_ITEM).count())
}

#[derive(PartialEq, Properties)]
struct FoldProps {
    items: String,
}

#[component]
fn Fold(FoldProps { items }: &FoldProps) -> Html {
    let is_open = use_state(|| false);
    let toggle = is_open.clone();
    html! {
        <>
            if *is_open { { for items.split(FOLDED_ITEM).map(with_code) } }
            { " " }
            <button class="line-link fold" aria-expanded={is_open.to_string()} onclick={move |_| toggle.set(!*toggle)}>
                { if *is_open { "(fewer)".into() } else { fold_label(items) } }
            </button>
        </>
    }
}
