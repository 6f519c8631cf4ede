//! How kubectl works out a client-side apply.

use crate::page::patch::{ClientApplyReport, ThreeTexts};
use crate::ui::handle::ViewProps;
use crate::ui::hooks::use_report;
use crate::ui::parts::{code_block, panel, prose};
use yew::prelude::*;

#[component]
pub fn ClientApplyPanel(ViewProps { page }: &ViewProps) -> Html {
    let reports = use_report::<ClientApplyReport>(&page.params);
    panel(reports.latest.as_ref().map(|report| report.0.as_ref().map(draw)))
}

fn draw(texts: &ThreeTexts) -> Html {
    let column = |title: &'static str, remark: &str, text: Option<&str>| {
        html! {
            <div class="type-column" role="group" aria-label={title}>
                <div class="column-head"><h3>{ title }</h3></div>
                <p class="muted">{ prose(remark) }</p>
                { text.map(code_block) }
            </div>
        }
    };
    let last_applied = match texts.last_applied {
        Some(_) => "From the annotation. What is here and not in the file is removed.",
        None => "The object has no `last-applied-configuration` annotation, so nothing is removed.",
    };
    let sent = match texts.patch {
        Some(_) => format!("It goes to the server as {}.", texts.patch_type.phrase()),
        None => "Nothing differs, so kubectl sends nothing and prints `unchanged`.".into(),
    };
    html! {
        <div class="type-columns three-way">
            { column("Last applied", last_applied, texts.last_applied.as_deref()) }
            { column("Live", "The stored object. A field that is only here is left alone.", Some(&texts.live)) }
            { column("File", "Where it differs from the live object, it is set.", Some(&texts.file)) }
            { column("The patch that kubectl sends", &sent, texts.patch.as_deref()) }
        </div>
    }
}
