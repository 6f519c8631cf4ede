//! The scenario as a script, and the graph as SVG or Mermaid.

use super::stage::StageProps;
use crate::page::delete::export::{Export, Exporting};
use crate::ui::browser;
use crate::ui::hooks::use_answer;
use crate::ui::parts::{CopyButton, Dialog, code_block, pick_one, prose, unanswered};
use yew::prelude::*;

#[component]
pub fn ExportButton(StageProps { stage }: &StageProps) -> Html {
    let format = use_state(|| None::<Export>);
    let question = format.map(|format| Exporting { format, unfolded: stage.unfolded.to_vec() });
    let answer = use_answer(&stage.page.params, question);
    let set = format.setter();
    let choose = Callback::from(move |label: String| set.set(Export::ALL.into_iter().find(|it| it.about().0 == label)));
    let dialog = format.map(|format| {
        let (label, file, purpose) = format.about();
        let content = match answer.transpose() {
            Ok(None) => unanswered(None),
            Err(problem) => unanswered(Some(&problem)),
            Ok(Some(text)) => html! {
                <>
                    { code_block(&text) }
                    <div class="actions">
                        <CopyButton text={text.to_string()} />
                        <button onclick={move |_| browser::download(file, &text)}>{ "Download" }</button>
                    </div>
                </>
            },
        };
        html! {
            <Dialog title="Export" onclose={choose.reform(|()| String::new())}>
                { pick_one("Format", &Export::ALL.map(|it| (it.about().0, it.about().0, "")), label, choose.clone()) }
                <p class="muted">{ prose(purpose) }</p>
                { content }
            </Dialog>
        }
    });
    let open = choose.reform(|_| Export::Script.about().0.into());
    html! { <><button class="quiet" onclick={open}>{ "Export" }</button>{ dialog }</> }
}
