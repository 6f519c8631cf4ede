//! The form that adds an object without any YAML.

use super::context::{Context, ContextProps};
use super::edit::text_field;
use super::sending::Origin;
use crate::page::delete::form::{BlankForm, Form, NEW_KINDS};
use crate::page::delete::{Ran, Run};
use crate::ui::hooks::use_answer;
use crate::ui::parts::{Dialog, Tone, callout, checkbox, code_block, select, unanswered};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

#[component]
pub fn AddButton(ContextProps { context }: &ContextProps) -> Html {
    let is_open = use_state(|| false);
    let open = is_open.setter();
    let close = is_open.setter();
    let blank = use_answer(&context.page.params, is_open.then_some(BlankForm));
    html! {
        <>
            <button class="quiet" onclick={move |_| open.set(true)}>{ "Add object" }</button>
            if *is_open {
                <Dialog title="Add an object" onclose={move |()| close.set(false)}>
                    { match blank {
                        Some(Ok(blank)) => html! { <Fields context={context.clone()} blank={Form::clone(&blank)} /> },
                        other => unanswered(other.and_then(Result::err).as_ref()),
                    } }
                </Dialog>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct FieldsProps {
    context: Context,
    blank: Form,
}

#[component]
fn Fields(FieldsProps { context, blank }: &FieldsProps) -> Html {
    let form = use_state(|| blank.clone());
    let refusal = use_state(|| None);
    let edit = |change: fn(&mut Form, String)| {
        let form = form.clone();
        Callback::from(move |value| {
            let mut next = (*form).clone();
            change(&mut next, value);
            form.set(next);
        })
    };
    let set_finalizer = edit(|form, name| form.finalizer = name);
    let set_scheduled = edit(|form, on| form.scheduled = !on.is_empty());
    let kinds = NEW_KINDS.map(|kind| (kind.to_string(), kind.to_string()));
    let owners = form.candidates.iter().map(|owner| (owner.name.id.clone(), owner.name.label.clone()));
    let owners: Vec<_> = [(String::new(), "none".to_string())].into_iter().chain(owners).collect();
    let line = form.line().unwrap_or_default();
    let current = context.clone();
    let command = line.clone();
    let refuse = refusal.setter();
    // A click, which Enter in a field makes too. A sandboxed frame may not be allowed to submit.
    let onclick = move |event: MouseEvent| {
        event.prevent_default();
        let dialog = event.target_unchecked_into::<Element>().closest("dialog").ok().flatten();
        let select = current.page.setter("select");
        let refuse = refuse.clone();
        let done = move |ran: Rc<Ran>| match &*ran {
            Ran::Kept(_) => {
                if let Some(dialog) = &dialog {
                    dialog.unchecked_ref::<HtmlDialogElement>().close();
                }
                select.emit(String::new());
            }
            Ran::Aside(view) => refuse.set(view.played.error.clone()),
            Ran::Opened(_) => {}
        };
        if !current.is_behind {
            current.sending.send(Run::Now(command.clone()), Origin::Dialog, done);
        }
    };
    let field = |label: &str, control: Html| {
        html! { <div class="field"><span aria-hidden="true">{ label }</span>{ control }</div> }
    };
    html! {
        <form class="stack">
            <div class="fields">
                { field("Kind", select("Kind", &kinds, &form.kind, edit(|form, kind| form.kind = kind))) }
                { field("Name", text_field("Name", &form.name, edit(|form, name| form.name = name))) }
                { field("Owner", select("Owner", &owners, &form.owner, edit(|form, id| form.owner = id))) }
                { field("Finalizer, if any", text_field("Finalizer, if any", &form.finalizer, set_finalizer)) }
            </div>
            if form.kind == "Pod" {
                { checkbox("Runs on a node, so it has a grace period", "", form.scheduled, set_scheduled) }
            }
            { code_block(&line) }
            <div role="alert">
                if let Some(problem) = &*refusal { { callout(Tone::Bad, html! { <samp translate="no">{ &problem.message }</samp> }) } }
            </div>
            <div class="actions"><button class="primary" {onclick}>{ "Create" }</button></div>
        </form>
    }
}
