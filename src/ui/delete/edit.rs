//! An object's finalizers and owner references, changed by clicking.

use super::stage::{Stage, StageProps};
use crate::deletion::lines::{self, Order};
use crate::deletion::stuck::keeper_of;
use crate::deletion::{Key, Object, Reference};
use crate::page::delete::moves;
use crate::ui::parts::{checkbox, select};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const ENTRIES_LISTED: usize = 50;

#[component]
pub fn EditPanel(StageProps { stage }: &StageProps) -> Html {
    let (finalizer, owner) = (use_state(|| "example.com/cleanup".to_string()), use_state(String::new));
    let moment = &stage.moment;
    let Some((key, object)) = moment.selected.and_then(|key| Some((key, moment.object(key)?))) else {
        return Html::default();
    };
    let store = moment.history.end();
    let candidates: Vec<_> = moves::possible_owners(moment, &object.owners).collect();
    let options: Vec<_> = candidates.iter().map(|other| (stage.id(*other), moment.label(*other))).collect();
    let chosen = candidates
        .iter()
        .find(|other| stage.id(**other) == *owner)
        .or(candidates.iter().min_by_key(|other| **other == key));
    let add_owner = chosen.and_then(|owner| Some((stage.id(*owner), moves::add_owner(moment, key, *owner)?)));
    let add_finalizer = Order::add_finalizer(object, finalizer.trim()).line(store, &[key]);
    let finalizers = object.lifecycle.finalizers.iter().take(ENTRIES_LISTED);
    let owners = object.owners.iter().take(ENTRIES_LISTED).enumerate();
    let (rename, choose) = (finalizer.setter(), owner.setter());
    html! {
        <>
            <h3>{ "Finalizers" }</h3>
            <ul class="entries">{ for finalizers.map(|name| finalizer_entry(stage, key, object, name)) }</ul>
            <div class="adder">
                { text_field("New finalizer", &finalizer, Callback::from(move |text| rename.set(text))) }
                { stage.button("Add finalizer", &add_finalizer) }
            </div>
            <h3>{ "Owner references" }</h3>
            <ul class="entries">{ for owners.map(|(index, owner)| owner_entry(stage, key, index, owner)) }</ul>
            if let Some((id, line)) = add_owner {
                <div class="adder">
                    { select("New owner", &options, &id, Callback::from(move |id| choose.set(id))) }
                    { stage.button("Add owner", &line) }
                </div>
            }
            if object.lifecycle.in_grace_period() {
                <h3>{ "Kubelet" }</h3>
                { stage.button("The kubelet has stopped this Pod", &lines::kubelet_delete(store.identity(key))) }
            }
            <p class="muted">{ "Each click runs a kubectl command, which then stands in the list of steps." }</p>
        </>
    }
}

fn finalizer_entry(stage: &Stage, key: Key, object: &Object, name: &str) -> Html {
    let line = Order::drop_finalizer(object, name).map(|order| order.line(stage.moment.history.end(), &[key]));
    let label = if object.is_terminating() { "Finish its clean-up" } else { "Remove" };
    html! {
        <li>
            <span><code>{ name }</code><small>{ "cleared by " }{ keeper_of(name).controller }</small></span>
            { line.map(|line| stage.button(label, &line)) }
        </li>
    }
}

fn owner_entry(stage: &Stage, key: Key, index: usize, owner: &Reference) -> Html {
    let line = |order: Order| order.line(stage.moment.history.end(), &[key]);
    let flip = line(Order::set_blocking(index, !owner.blocking));
    html! {
        <li>
            <span class="owner">{ owner.label() }</span>
            { checkbox("blockOwnerDeletion", &flip, owner.blocking, stage.runner(&flip)) }
            { stage.button("Remove", &line(Order::drop_owner(index))) }
        </li>
    }
}

pub fn text_field(label: &'static str, value: &str, onedit: Callback<String>) -> Html {
    let oninput = onedit.reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! { <input aria-label={label} value={value.to_owned()} spellcheck="false" autocapitalize="off" {oninput} /> }
}
