//! The form that adds an object without any YAML.

use super::edit::text_field;
use super::stage::StageProps;
use crate::page::delete::moves::{NEW_KINDS, NewObject, possible_owners};
use crate::ui::parts::{Dialog, Tone, callout, checkbox, code_block, select};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

#[component]
pub fn AddButton(props: &StageProps) -> Html {
    let is_open = use_state(|| false);
    let (open, close) = (is_open.setter(), is_open.setter());
    html! {
        <>
            <button class="quiet" onclick={move |_| open.set(true)}>{ "Add object" }</button>
            if *is_open {
                <Dialog title="Add an object" onclose={move |()| close.set(false)}>
                    <Form stage={props.stage.clone()} />
                </Dialog>
            }
        </>
    }
}

#[component]
fn Form(StageProps { stage }: &StageProps) -> Html {
    let moment = &stage.moment;
    let form = use_state(|| NewObject::suggested(moment));
    let refusal = use_state(|| None);
    let edit = |change: fn(&mut NewObject, String)| {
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
    let owners = possible_owners(moment, &[]).map(|key| (stage.id(key), moment.label(key)));
    let owners: Vec<_> = [(String::new(), "none".to_string())].into_iter().chain(owners).collect();
    let line = form.line(moment).unwrap_or_default();
    let (current, command, refuse) = (stage.clone(), line.clone(), refusal.setter());
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        match current.moment.try_line(&command) {
            Ok(changes) => {
                let dialog = event.target_unchecked_into::<Element>().closest("dialog").ok().flatten();
                dialog.iter().for_each(|dialog| dialog.unchecked_ref::<HtmlDialogElement>().close());
                current.go_on(changes.with("select", ""));
            }
            Err(reply) => refuse.set(reply.error),
        }
    };
    let field = |label: &str, control: Html| {
        html! { <div class="field"><span aria-hidden="true">{ label }</span>{ control }</div> }
    };
    html! {
        <form class="stack" {onsubmit}>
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
                if let Some(problem) = &*refusal { { callout(Tone::Bad, html! { <samp>{ &problem.message }</samp> }) } }
            </div>
            <div class="actions"><button class="primary">{ "Create" }</button></div>
        </form>
    }
}
