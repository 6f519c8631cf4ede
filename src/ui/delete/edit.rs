//! An object's finalizers and owner references, changed by clicking.

use super::stage::Stage;
use crate::page::delete::editing::{Editing, Finalizer, Owner};
use crate::ui::parts::{checkbox, select};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct EditProps {
    pub stage: Stage,
    pub editing: Editing,
    /// The object's own.
    pub id: String,
}

#[component]
pub fn EditPanel(EditProps { stage, editing, id }: &EditProps) -> Html {
    let (finalizer, owner) = (use_state(|| "example.com/cleanup".to_string()), use_state(String::new));
    let candidates = || editing.candidates.iter();
    let options: Vec<_> = candidates().map(|(name, _)| (name.id.clone(), name.label.clone())).collect();
    let chosen =
        candidates().find(|(name, _)| name.id == *owner).or(candidates().min_by_key(|(name, _)| name.id == *id));
    let (rename, choose) = (finalizer.setter(), owner.setter());
    html! {
        <>
            <h3>{ "Finalizers" }</h3>
            <ul class="entries">{ for editing.finalizers.iter().map(|it| finalizer_entry(stage, it)) }</ul>
            <div class="adder">
                { text_field("New finalizer", &finalizer, Callback::from(move |text| rename.set(text))) }
                { stage.button("Add finalizer", &editing.line_to_add_finalizer(&finalizer)) }
            </div>
            <h3>{ "Owner references" }</h3>
            <ul class="entries">{ for editing.owners.iter().map(|it| owner_entry(stage, it)) }</ul>
            if let Some((name, line)) = chosen {
                <div class="adder">
                    { select("New owner", &options, &name.id, Callback::from(move |id| choose.set(id))) }
                    { stage.button("Add owner", line) }
                </div>
            }
            if let Some(stop) = &editing.kubelet {
                <h3>{ "Kubelet" }</h3>
                { stage.button(&stop.label, &stop.line) }
            }
            <p class="muted">{ "Each click runs a kubectl command, which then stands in the list of steps." }</p>
        </>
    }
}

fn finalizer_entry(stage: &Stage, Finalizer { name, keeper, removal }: &Finalizer) -> Html {
    html! {
        <li>
            <span><code>{ name }</code><small>{ "cleared by " }{ keeper }</small></span>
            { stage.button(&removal.label, &removal.line) }
        </li>
    }
}

fn owner_entry(stage: &Stage, Owner { label, is_blocking, flip_line, removal_line }: &Owner) -> Html {
    html! {
        <li>
            <span class="owner">{ label }</span>
            { checkbox("blockOwnerDeletion", flip_line, *is_blocking, stage.runner(std::slice::from_ref(flip_line))) }
            { stage.button("Remove", removal_line) }
        </li>
    }
}

pub fn text_field(label: &'static str, value: &str, onedit: Callback<String>) -> Html {
    let oninput = onedit.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <input aria-label={label} value={value.to_owned()} spellcheck="false" autocapitalize="off" {oninput} /> }
}
