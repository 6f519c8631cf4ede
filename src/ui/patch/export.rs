//! A patch as a command or as code.

use crate::kubectl::Language;
use crate::page::patch::{self, Exported};
use crate::share::Params;
use crate::ui::parts::{CopyButton, Dialog, Tone, advice_list, callout, checkbox, code_block, pick_one, prose};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct ExportDialogProps {
    /// Those of a Patch view.
    pub params: Rc<Params>,
    pub onclose: Callback<()>,
}

#[component]
pub fn ExportDialog(ExportDialogProps { params, onclose }: &ExportDialogProps) -> Html {
    let language_state = use_state(|| Language::Bash);
    let reversed_state = use_state(|| false);
    let language = *language_state;
    let is_reversed = *reversed_state;
    let choose = Callback::from(move |label: String| {
        language_state.set(Language::ALL.into_iter().find(|known| known.label() == label).unwrap_or(language))
    });
    let reverse = Callback::from(move |on: String| reversed_state.set(!on.is_empty()));
    let options = Language::ALL.map(|language| (language.label(), language.label(), ""));
    html! {
        <Dialog title="Send this patch for real" {onclose}>
            { pick_one("Language", &options, language.label(), choose) }
            { checkbox("The patch that takes the change back", "To send after this one, if you must", is_reversed, reverse) }
            { match patch::export(params, language, is_reversed) {
                Ok(Exported { text, advice }) => html! {
                    <>{ advice_list(&advice, None) }{ code_block(&text) }<div class="actions"><CopyButton {text} /></div></>
                },
                Err(problem) => callout(Tone::Bad, html! { <p>{ prose(&problem.message) }</p> }),
            } }
        </Dialog>
    }
}
