//! What kubectl prints and sends, under the result.

use crate::page::patch::{RequestsReport, Transcript};
use crate::ui::handle::ViewProps;
use crate::ui::hooks::use_report;
use crate::ui::parts::{code_block, panel, requests};
use yew::prelude::*;

#[component]
pub fn RequestsPanel(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<RequestsReport>(&page.params);
    panel(reports.latest.as_ref().map(|report| report.0.as_ref().map(draw)))
}

fn draw(transcript: &Transcript) -> Html {
    html! {
        <div class="kubectl-run" role="group" aria-label="What kubectl prints and sends">
            { code_block(transcript.printed.trim_end()) }
            { requests(&transcript.requests, 0) }
        </div>
    }
}
