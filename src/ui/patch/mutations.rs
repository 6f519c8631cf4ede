//! Each mutation of the policies: its patch, and beside it the result.

use crate::page::patch::{MutationResult, Mutations, MutationsReport, ShownMutation};
use crate::report::count;
use crate::ui::handle::ViewProps;
use crate::ui::hooks::use_report;
use crate::ui::parts::{DiffView, Layout, Tone, callout, code_block, line_link, panel, prose};
use yew::prelude::*;

#[component]
pub fn MutationsPanel(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<MutationsReport>(&page.params);
    panel(reports.latest.as_ref().map(|report| report.0.as_ref().map(draw)))
}

fn draw(mutations: &Mutations) -> Html {
    html! {
        <div role="group" aria-label="Mutations">
            { for mutations.shown.iter().map(mutation) }
            if mutations.left_out > 0 { <p class="empty">{ count(mutations.left_out, "more mutation") }{ " ran." }</p> }
            <h3 class="toolbar">{ "The whole request" }</h3>
        </div>
    }
}

fn mutation(mutation: &ShownMutation) -> Html {
    let place = mutation.place.as_ref().map(|(input, line)| line_link(Some(input), Some(*line), None));
    html! {
        <div class="type-columns mutation" role="group" aria-label={mutation.title.replace('`', "")}>
            <div class="type-column">
                <div class="column-head"><h3>{ prose(&mutation.title) }</h3>{ place }</div>
                <p class="muted">{ &mutation.remark }</p>
                { mutation.source.as_deref().map(code_block) }
            </div>
            <div class="type-column">{ result(&mutation.result) }</div>
        </div>
    }
}

fn result(result: &MutationResult) -> Html {
    let (heading, content) = match result {
        MutationResult::Changes(comparison) => {
            ("Result", html! { <DiffView comparison={(**comparison).clone()} layout={Layout::Unified} /> })
        }
        MutationResult::Nothing(why) => ("Result", html! { <p class="muted">{ prose(why) }</p> }),
        MutationResult::Failure { message, is_ignored, part, values } => {
            let tone = if *is_ignored { Tone::Warn } else { Tone::Bad };
            let value = |(name, text): &(String, String)| {
                html! { <><p><code translate="no">{ name }</code>{ " is:" }</p>{ code_block(text.trim_end()) }</> }
            };
            let content = html! {
                <>
                    { callout(tone, html! { <samp translate="no">{ message }</samp> }) }
                    <div class="seen">
                        if let Some(part) = part { <p>{ "The part that fails is " }<code translate="no">{ part }</code>{ "." }</p> }
                        { for values.iter().map(value) }
                    </div>
                </>
            };
            (if *is_ignored { "It fails, and that is ignored" } else { "It fails" }, content)
        }
    };
    html! { <><div class="column-head"><h3>{ heading }</h3></div>{ content }</> }
}
