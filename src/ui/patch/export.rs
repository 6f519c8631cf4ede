//! A patch as a command or as code.

use crate::kubectl::Language;
use crate::page::patch::{self, Aim, Disagreement, Exported};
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
    let aim_state = use_state(|| None::<Aim>);
    let aim = *aim_state;
    let disagreement = patch::disagreement(params);
    let must_choose = disagreement.is_some() && aim.is_none();
    let language = *language_state;
    let is_reversed = *reversed_state;
    let choose = Callback::from(move |label: String| {
        language_state.set(Language::ALL.into_iter().find(|known| known.label() == label).unwrap_or(language))
    });
    let reverse = Callback::from(move |on: String| reversed_state.set(!on.is_empty()));
    let options = Language::ALL.map(|language| (language.label(), language.label(), ""));
    html! {
        <Dialog title="Send this patch for real" {onclose}>
            { disagreement.map(|disagreement| choose_object(&disagreement, aim, aim_state.setter())) }
            { pick_one("Language", &options, language.label(), choose) }
            { checkbox("The patch that takes the change back", "To send after this one, if you must", is_reversed, reverse) }
            { match patch::export(params, language, is_reversed, aim) {
                _ if must_choose => Html::default(),
                Ok(Exported { text, advice }) => html! {
                    <>{ advice_list(&advice, None) }{ code_block(&text) }<div class="actions"><CopyButton {text} /></div></>
                },
                Err(problem) => callout(Tone::Bad, html! { <p>{ prose(&problem.message) }</p> }),
            } }
        </Dialog>
    }
}

fn choose_object(disagreement: &Disagreement, aim: Option<Aim>, set_aim: UseStateSetter<Option<Aim>>) -> Html {
    let document = format!("The document: {}", disagreement.document);
    let command = format!("The command: {}", disagreement.command);
    let options = [("document", document.as_str(), ""), ("command", command.as_str(), "")];
    let current = match aim {
        Some(Aim::Document) => "document",
        Some(Aim::Command) => "command",
        None => "",
    };
    let onpick = move |value: String| set_aim.set(Some(if value == "command" { Aim::Command } else { Aim::Document }));
    html! {
        <>
            <p>{ "The pasted command and the document are about different objects. Which one is this for?" }</p>
            { pick_one("Send it to", &options, current, onpick.into()) }
        </>
    }
}
