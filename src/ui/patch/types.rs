//! One patch under all three types, side by side.

use crate::page::patch::{self, Column, Types};
use crate::page::state::Action;
use crate::report::Subresource;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::parts::{CopyButton, DiffView, Layout, code_block, refusal, status_badge};
use yew::prelude::*;

pub fn all_types(page: &Page, types: &Types) -> Html {
    html! {
        <div class={classes!("three-types", types.results.is_some().then_some("compared"))}>
            { for types.columns.iter().map(|it| column(page, it)) }
            if let Some(results) = &types.results {
                <div class="type-results">
                    if results.is_same() {
                        <p class="empty">{ "As a merge patch and as a strategic one, it gives the same result." }</p>
                    } else {
                        <DiffView comparison={results.clone()} layout={Layout::Sides("Result as merge", "Result as strategic")} />
                    }
                </div>
            }
        </div>
    }
}

fn column(page: &Page, column: &Column) -> Html {
    let patch_type = column.patch_type;
    let changes = match &column.made {
        Some(text) => patch::proposed(text, patch_type, Subresource::from_name(page.params.text("subresource"))),
        None => Params::of(&[("type", patch_type.name())]),
    };
    let message = format!("The patch is now {}.", patch_type.phrase());
    let onclick = page.on(move |_| Action::Rewrite { changes: changes.clone(), message: message.clone() });
    let is_chosen = patch_type == patch::patch_type(&page.params);
    html! {
        <div class={classes!("type-column", patch_type.name())}>
            <div class="type-head">
                <h3>{ patch_type.title() }</h3>
                { column.status.as_ref().map(status_badge) }
                <div class="actions push">
                    if let Some(text) = &column.made { <CopyButton text={text.clone()} /> }
                    if is_chosen {
                        <span class="muted">{ "chosen" }</span>
                    } else if column.status.is_some() && !page.frame.readonly {
                        <button {onclick}>{ "Use this" }</button>
                    }
                </div>
            </div>
            <p class="muted">{ &column.summary }</p>
            { column.status.as_ref().filter(|_| !is_chosen).map(refusal) }
            { column.made.as_deref().map(code_block) }
        </div>
    }
}
