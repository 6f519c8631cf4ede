//! The scenario as a script, and the graph as SVG or Mermaid.

use super::context::ContextProps;
use crate::page::delete::export::Export;
use crate::ui::browser;
use crate::ui::hooks::use_answer;
use crate::ui::parts::{CopyButton, Dialog, Tone, callout, code_block, pick_one, prose, unanswered};
use yew::prelude::*;

#[component]
pub fn ExportButton(ContextProps { context }: &ContextProps) -> Html {
    let format = use_state(|| None::<Export>);
    let answer = use_answer(&context.page.params, *format);
    let set = format.setter();
    let choose =
        Callback::from(move |label: String| set.set(Export::ALL.into_iter().find(|format| format.label() == label)));
    let dialog = format.map(|format| {
        let file = format.file_name();
        let content = match answer.transpose() {
            Ok(None) => unanswered(None),
            Err(problem) => unanswered(Some(&problem)),
            Ok(Some(exported)) => html! {
                <>
                    { for exported.limits.iter().map(|limit| callout(Tone::Warn, html! { <p>{ prose(limit) }</p> })) }
                    { code_block(&exported.text) }
                    <div class="actions">
                        <CopyButton text={exported.text.clone()} />
                        <button onclick={move |_| browser::download(file, &exported.text)}>{ "Download" }</button>
                    </div>
                </>
            },
        };
        html! {
            <Dialog title="Export" onclose={choose.reform(|()| String::new())}>
                { pick_one("Format", &Export::ALL.map(|format| (format.label(), format.label(), "")), format.label(), choose.clone()) }
                <p class="muted">{ prose(format.purpose()) }</p>
                { content }
            </Dialog>
        }
    });
    let open = choose.reform(|_| Export::Script.label().into());
    html! { <><button class="quiet" onclick={open}>{ "Export" }</button>if let Some(dialog) = dialog { { dialog } }</> }
}
