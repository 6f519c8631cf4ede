//! One patch under every type, side by side.

use crate::page::patch::{self, Column, Types, TypesReport};
use crate::ui::handle::{Page, ViewProps};
use crate::ui::hooks::use_report;
use crate::ui::parts::{CopyButton, DiffView, Layout, code_block, panel, reasons, status_badge};
use yew::prelude::*;

#[component]
pub fn TypesPanel(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<TypesReport>(&page.params);
    panel(reports.latest.as_ref().map(|report| report.0.as_ref().map(|types| draw(page, types))))
}

fn draw(page: &Page, types: &Types) -> Html {
    html! {
        <div class={classes!("type-columns", types.results.is_some().then_some("compared"))}>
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
    let (patch_type, made) = (column.patch_type, column.made.clone());
    let onclick = page.derive(move |params, _| patch::proposed(params, patch_type, made.as_deref()));
    html! {
        <div class="type-column" role="group" aria-label={patch_type.title()}>
            <div class="column-head">
                <h3>{ patch_type.title() }</h3>
                if let Some(status) = &column.status { { status_badge(status) } }
                <div class="actions push">
                    if column.is_chosen {
                        <span class="muted">{ "chosen" }</span>
                    } else if column.status.is_some() && !page.frame.readonly {
                        <button {onclick}>{ "Use this" }</button>
                    }
                </div>
            </div>
            <p class="muted">{ &column.summary }</p>
            if let Some(status) = column.status.as_ref().filter(|_| !column.is_chosen) { { reasons(status, &[], None) } }
            if let Some(text) = &column.made {
                { code_block(text) }
                <div class="actions"><CopyButton text={text.clone()} /></div>
            }
        </div>
    }
}
