//! A patch as a command or as code.

use crate::kubectl::Target;
use crate::page::patch;
use crate::share::Params;
use crate::ui::parts::{CopyButton, Dialog, Tone, callout, code_block, pick_one, prose};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ExportProps {
    /// Those of a Patch view.
    pub params: Rc<Params>,
}

#[component]
pub fn ExportButton(ExportProps { params }: &ExportProps) -> Html {
    let target = use_state(|| None::<Target>);
    let set = target.setter();
    let choose = Callback::from(move |label: String| set.set(Target::ALL.into_iter().find(|it| it.label() == label)));
    let dialog = target.map(|target| {
        let options = Target::ALL.map(|target| (target.label(), target.label(), ""));
        html! {
            <Dialog title="Send this patch for real" onclose={choose.reform(|()| String::new())}>
                { pick_one("Language", &options, target.label(), choose.clone()) }
                { match patch::export(params, target) {
                    Ok(text) => html! { <>{ code_block(&text) }<div class="actions"><CopyButton {text} /></div></> },
                    Err(problem) => callout(Tone::Bad, html! { <p>{ prose(&problem.message) }</p> }),
                } }
            </Dialog>
        }
    });
    html! {
        <>
            <button class="quiet push" onclick={choose.reform(|_| Target::Bash.label().into())}>{ "Copy as…" }</button>
            { dialog }
        </>
    }
}
