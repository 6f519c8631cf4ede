//! The box that takes a command or a runbook, and the editor of one that has run.

use super::context::{Context, ContextProps};
use super::listeners::when;
use super::sending::Origin;
use crate::page::delete::Run;
use crate::page::delete::params::{command_edited, command_removed};
use crate::ui::handle::Page;
use crate::ui::parts::Editor;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[component]
pub fn CommandBox(ContextProps { context }: &ContextProps) -> Html {
    let sending = context.sending.clone();
    let set_unsent = context.page.setter("unsent");
    let oninput = set_unsent.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let submit = Callback::from(move |()| {
        let text = Page::now().params.text("unsent").trim().to_owned();
        let set_unsent = set_unsent.clone();
        if text.is_empty() {
            return;
        }
        set_unsent.emit(String::new());
        // A line that failed comes back, to be mended.
        sending.send(Run::Now(text.clone()), Origin::CommandBox, move |ran| {
            if ran.has_failed() && Page::now().params.get("unsent").is_none() {
                set_unsent.emit(text.clone());
            }
        });
    });
    let onkeydown = when(&submit, |event: KeyboardEvent| {
        (event.key() == "Enter" && !event.shift_key() && !event.is_composing()).then(|| event.prevent_default())
    });
    let readonly = context.page.frame.readonly;
    let value = context.page.params.text("unsent").to_owned();
    html! {
        <div class="command-line" hidden={readonly}>
            <span aria-hidden="true">{ "$" }</span>
            <textarea aria-label="Command" rows="1" placeholder="kubectl …, or a whole runbook" {readonly} {value}
                spellcheck="false" autocapitalize="off" autocomplete="off" translate="no" {oninput} {onkeydown} />
            <button onclick={submit.reform(|_| ())}>{ "Run" }</button>
        </div>
    }
}

/// Each keystroke plays the commands again. `close` is told when the person is done.
pub fn command_editor(context: &Context, index: usize, text: &str, close: Callback<()>) -> Html {
    let page = &context.page;
    let onedit = page.edit(move |params, text: String| command_edited(params, index, &text));
    let remove = text.trim().is_empty().then(|| page.edit(move |params, ()| command_removed(params, index)));
    let done = move |_| {
        if let Some(remove) = &remove {
            remove.emit(());
        }
        close.emit(());
    };
    html! {
        <div class="command-editor">
            <Editor label="Runbook" text={text.to_owned()} {onedit} />
            <button onclick={done}>{ "Done" }</button>
        </div>
    }
}
