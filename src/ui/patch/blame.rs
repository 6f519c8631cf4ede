//! Who owns what, drawn as blame.

use crate::page::patch::{Blame, BlameLine, Owners, OwnersReport};
use crate::ui::handle::{Page, ViewProps};
use crate::ui::hooks::use_report;
use crate::ui::parts::{CopyButton, Tone, callout, code_block, panel, prose};
use yew::prelude::*;

/// The style sheet has this many colours, and they come round again.
const COLOURS: usize = 6;
const MAX_DRAWN_LETTERS: usize = 300;

#[component]
pub fn OwnersPanel(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<OwnersReport>(&page.params);
    panel(reports.latest.as_ref().map(|report| report.0.as_ref().map(|blame| draw(page, blame))))
}

fn draw(page: &Page, blame: &Blame) -> Html {
    html! {
        <div class="blame">
            if let Some(command) = &blame.hidden { <div class="messages">{ hidden(command.as_deref()) }</div> }
            if !blame.lines.is_empty() {
                { legend(page, blame) }
                <table aria-label="Who owns what">
                    <thead>
                        <tr>
                            if blame.has_after { <th>{ "Before" }</th><th>{ "After" }</th> } else { <th>{ "Owner" }</th> }
                            <th>{ "Field" }</th>
                        </tr>
                    </thead>
                    <tbody translate="no">{ for blame.lines.iter().map(|line| row(blame, line)) }</tbody>
                </table>
            }
            if blame.lines_left_out > 0 {
                <p class="empty">{ format!("{} more lines. Choose a manager to see only its own.", blame.lines_left_out) }</p>
            }
        </div>
    }
}

fn hidden(command: Option<&str>) -> Html {
    let message = "The document has no `managedFields`, which is where the API server records who owns each field. \
                   kubectl hides them unless you add `--show-managed-fields`.";
    callout(
        Tone::Info,
        html! {
            <>
                <p>{ prose(message) }</p>
                if let Some(command) = command {
                    <div class="actions">{ code_block(command) }<CopyButton text={command.to_owned()} /></div>
                }
            </>
        },
    )
}

fn colour(index: usize) -> String {
    format!("manager colour-{}", index % COLOURS)
}

fn legend(page: &Page, blame: &Blame) -> Html {
    let buttons = blame.legend.iter().enumerate().map(|(index, filter)| {
        let is_on = filter.key == blame.filter;
        let onclick = page.set_on_click("owner", if is_on { "" } else { &filter.key });
        html! {
            <button aria-pressed={is_on.to_string()} {onclick}>
                if filter.how.is_empty() {
                    <span>{ &filter.name }</span>
                } else {
                    <span class={colour(index)} translate="no"><b>{ index + 1 }</b>{ &filter.name }</span>
                    <span class="muted">{ &filter.how }</span>
                }
                <span class="muted">{ format!("({})", filter.lines) }</span>
            </button>
        }
    });
    html! { <div class="filters" role="group" aria-label="Show only the lines of">{ for buttons }</div> }
}

fn row(blame: &Blame, line: &BlameLine) -> Html {
    let manager = |&index: &usize| {
        let name = blame.legend.get(index).map_or("", |filter| &filter.name);
        html! { <span class={colour(index)}><b>{ index + 1 }</b><span>{ name }</span></span> }
    };
    let cell = |owners: &Option<Owners>| match owners {
        Some(Owners::Managers(all)) => {
            html! { <td class={(all.len() > 1).then_some("shared")}>{ for all.iter().map(manager) }</td> }
        }
        Some(Owners::Nobody) => html! { <td class="unowned">{ "nobody" }</td> },
        _ => html! { <td /> },
    };
    let (class, sign) = match (&line.before, &line.after) {
        (_, None) => ("removed", "−"),
        (None, _) => ("added", "+"),
        _ => (if line.has_moved() { "moved" } else { "" }, ""),
    };
    let end = line.text.char_indices().nth(MAX_DRAWN_LETTERS).map_or(line.text.len(), |(end, _)| end);
    html! {
        <tr {class}>
            if blame.has_after { { cell(&line.before) } }
            { cell(&line.after) }
            <td class="blamed"><span class="sign">{ sign }</span><code style={format!("--indent:{}", line.text.len() - line.text.trim_start().len())}>{ &line.text[..end] }if end < line.text.len() { { "…" } }</code></td>
        </tr>
    }
}
