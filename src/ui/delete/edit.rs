//! An object's finalizers and owner references, changed by clicking.

use super::context::Context;
use super::listeners::{single_click, when};
use super::sending::Origin;
use crate::page::delete::Run;
use crate::page::delete::editing::{Editing, Finalizer, Owner};
use crate::ui::parts::{checkbox, select};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct EditProps {
    pub context: Context,
    pub editing: Editing,
    /// The object's own.
    pub id: String,
}

#[component]
pub fn EditPanel(EditProps { context, editing, id }: &EditProps) -> Html {
    let finalizer = use_state(|| "example.com/cleanup".to_string());
    let owner = use_state(String::new);
    let candidates = || editing.candidates.iter();
    let options: Vec<_> = candidates().map(|(name, _)| (name.id.clone(), name.label.clone())).collect();
    let chosen =
        candidates().find(|(name, _)| name.id == *owner).or(candidates().min_by_key(|(name, _)| name.id == *id));
    let rename = finalizer.setter();
    let choose = owner.setter();
    let addition = editing.line_to_add_finalizer(&finalizer);
    let add = addition.clone().map(|line| context.runner(Run::Now(line), Origin::Inspector)).unwrap_or_default();
    let onkeydown = when(&add, |event: KeyboardEvent| {
        let is_typed = event.target_dyn_into::<HtmlInputElement>().is_some() && !event.is_composing();
        (is_typed && event.key() == "Enter").then_some(())
    });
    html! {
        <>
            <h3>{ "Finalizers" }</h3>
            <ul class="entries">{ for editing.finalizers.iter().map(|finalizer| finalizer_entry(context, finalizer)) }</ul>
            <div class="adder" {onkeydown}>
                { text_field("New finalizer", &finalizer, Callback::from(move |text| rename.set(text))) }
                <button aria-disabled={addition.is_none().then_some("true")} title={addition} onclick={single_click(&add)}>{ "Add finalizer" }</button>
            </div>
            <h3>{ "Owner references" }</h3>
            <ul class="entries">{ for editing.owners.iter().map(|owner| owner_entry(context, owner)) }</ul>
            if let Some((name, line)) = chosen {
                <div class="adder">
                    { select("New owner", &options, &name.id, Callback::from(move |id| choose.set(id))) }
                    { context.button("Add owner", line) }
                </div>
            }
            if let Some(stop) = &editing.kubelet {
                <h3>{ "Kubelet" }</h3>
                { context.button(&stop.label, &stop.line) }
            }
            <p class="muted">{ "Each click runs a kubectl command, which then stands in the terminal." }</p>
        </>
    }
}

fn finalizer_entry(context: &Context, Finalizer { name, keeper, removal }: &Finalizer) -> Html {
    html! {
        <li>
            <span><code translate="no">{ name }</code><small>{ "normally taken off by " }{ keeper }</small></span>
            { context.button(&removal.label, &removal.line) }
        </li>
    }
}

fn owner_entry(context: &Context, Owner { label, is_blocking, flip_line, removal_line }: &Owner) -> Html {
    html! {
        <li>
            <span class="owner" translate="no">{ label }</span>
            { checkbox("blockOwnerDeletion", flip_line, *is_blocking, context.runner(Run::Now(flip_line.clone()), Origin::Inspector).reform(drop)) }
            { context.button("Remove", removal_line) }
        </li>
    }
}

pub fn text_field(label: &'static str, value: &str, onedit: Callback<String>) -> Html {
    let oninput = onedit.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <input aria-label={label} value={value.to_owned()} spellcheck="false" autocapitalize="off" {oninput} /> }
}
