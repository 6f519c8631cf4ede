//! The files that commands have written, and the editor that `vi` and `kubectl edit` open.

use super::answer::answer;
use super::context::Context;
use super::sending::Origin;
use crate::page::delete::{OpenedText, Ran, Run};
use crate::shell::quote;
use crate::ui::parts::{Dialog, Editor};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement, HtmlElement};
use yew::prelude::*;

pub fn files(context: &Context) -> Html {
    let names = &context.scene.files;
    let file = |name: &String| {
        let open = context.runner(Run::Now(format!("vi {}", quote(name))), Origin::Dialog);
        html! { <button class="quiet" translate="no" onclick={open.reform(|_| ())}>{ name }</button> }
    };
    html! {
        <>
            if !names.is_empty() {
                <div class="files" role="group" aria-label="Files"><span>{ "Files" }</span>{ for names.iter().map(file) }</div>
            }
            if let Some(opened) = context.sending.opened() {
                <TextDialog context={context.clone()} opened={opened.clone()} />
            }
        </>
    }
}

fn dialog_around(node: &NodeRef) -> Option<HtmlDialogElement> {
    node.cast::<Element>()?.closest("dialog").ok()?.map(JsCast::unchecked_into)
}

#[derive(PartialEq, Properties)]
struct TextProps {
    context: Context,
    opened: OpenedText,
}

/// Until Save or Discard, the commands that would save a changed text wait in the command box. So neither Escape,
/// which is a habit in vi, nor a reload loses it.
#[component]
fn TextDialog(TextProps { context, opened }: &TextProps) -> Html {
    let edited = use_state(|| opened.clone());
    let refusal = use_state(|| None::<Rc<Ran>>);
    let unsent = use_memo((), |()| context.page.params.text("unsent").to_owned());
    let set_unsent = context.page.setter("unsent");
    let actions = use_node_ref();
    use_effect_with(actions.clone(), |actions| {
        let text = dialog_around(actions).and_then(|dialog| dialog.query_selector("[role=textbox]").ok()?);
        if let Some(text) = text {
            _ = text.unchecked_ref::<HtmlElement>().focus();
        }
    });
    let finish = {
        let actions = actions.clone();
        let set_unsent = set_unsent.clone();
        let unsent = unsent.clone();
        Callback::from(move |()| {
            set_unsent.emit(unsent.to_string());
            if let Some(dialog) = dialog_around(&actions) {
                dialog.close();
            }
        })
    };
    let save = {
        let sending = context.sending.clone();
        let edited = edited.clone();
        let finish = finish.clone();
        let refuse = refusal.setter();
        move |_: MouseEvent| {
            let finish = finish.clone();
            let refuse = refuse.clone();
            sending.send(Run::Save((*edited).clone()), Origin::Dialog, move |ran| {
                if ran.has_failed() { refuse.set(Some(ran)) } else { finish.emit(()) }
            });
        }
    };
    let onedit = {
        let opened = opened.clone();
        let set_edited = edited.setter();
        Callback::from(move |text: String| {
            let edited = opened.with_text(&text);
            set_unsent.emit(format!("{unsent}\n{}", edited.script_to_save()).trim_start().into());
            set_edited.set(edited);
        })
    };
    let sending = context.sending.clone();
    let onclose = Callback::from(move |()| sending.set_opened(None));
    let readonly = context.page.frame.readonly;
    html! {
        <Dialog title={opened.title().to_owned()} {onclose}>
            <Editor label="Text" text={edited.text.clone()} onedit={(!readonly).then_some(onedit)} />
            <div role="alert" class="stack">
                if let Some(Ran::Aside(view)) = refusal.as_deref() { { answer(context, view) } }
            </div>
            if !readonly {
                <div class="actions" ref={actions}>
                    <button class="primary" disabled={context.is_behind} onclick={save}>{ "Save" }</button>
                    <button onclick={finish.reform(|_| ())}>{ "Discard" }</button>
                    <span class="muted">{ opened.purpose() }</span>
                </div>
            }
        </Dialog>
    }
}
