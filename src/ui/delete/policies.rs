//! The three policies side by side, and the bare REST DELETE.

use super::command::command;
use super::stage::Stage;
use crate::page::delete::outlook::{Fate, Outcome, Outlook, RestDelete};
use crate::page::delete::{Name, count, digits};
use crate::server::verbs::delete::Policy;
use crate::ui::parts::{Tone, callout, code_block, pick_one, prose};
use yew::prelude::*;

pub fn policies(stage: &Stage, outlook: &Outlook) -> Html {
    let rest = html! {
        <Rest stage={stage.clone()} requests={outlook.requests.clone()} default_policy={outlook.default_policy.clone()} />
    };
    if let Some(refusal) = &outlook.refusal {
        return html! { <>{ callout(Tone::Bad, html! { <samp>{ refusal }</samp> }) }{ rest }</> };
    }
    let column = |(Outcome { line, removed, left, hanging }, policy): (&Outcome, Policy)| {
        let name = policy.name();
        let counts = [(removed, "removes"), (left, "leaves"), (hanging, "hangs on")];
        html! {
            <div class="policy" role="group" aria-label={name}>
                <button class="primary" aria-label={format!("Delete with {name}")} title={line.clone()}
                    onclick={stage.runner(std::slice::from_ref(line))}>{ name }</button>
                <p class="muted">{ match policy {
                    Policy::Background => "Owner first. kubectl's default.",
                    Policy::Foreground => "Dependents first. The owner waits.",
                    Policy::Orphan => "Owner alone. Dependents stay.",
                } }</p>
                <ul>{ for counts.map(|(number, verb)| html! { <li>{ verb }<strong>{ digits(*number) }</strong></li> }) }</ul>
            </div>
        }
    };
    let cell = |fate: &Fate| match fate {
        Fate::Removed => html! { <td class="removed">{ "removed" }</td> },
        Fate::Hangs => html! { <td class="terminating">{ "hangs" }</td> },
        Fate::Stays => html! { <td class="live">{ "stays" }</td> },
    };
    let row = |(name, fates): &(Name, Vec<Fate>)| {
        html! { <tr><th scope="row">{ stage.link(name) }</th>{ for fates.iter().map(cell) }</tr> }
    };
    let heading = |text: &str| html! { <th scope="col">{ text }</th> };
    html! {
        <>
            <h3>{ "Delete it with" }</h3>
            <div class="policies">{ for outlook.outcomes.iter().zip(Policy::ALL).map(column) }</div>
            <div class="policy-commands">{ for outlook.outcomes.iter().map(|it| command(&it.line)) }</div>
            <table class="fates">
                <thead>
                    <tr>{ heading("Object") }{ for Policy::ALL.map(|policy| heading(policy.name())) }</tr>
                </thead>
                <tbody>{ for outlook.rows.iter().map(row) }</tbody>
            </table>
            if outlook.left_out > 0 {
                <p class="muted">{ "and " }{ count(outlook.left_out, "more object", "more objects") }</p>
            }
            { rest }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RestProps {
    stage: Stage,
    requests: Vec<RestDelete>,
    default_policy: String,
}

#[component]
fn Rest(RestProps { stage, requests, default_policy }: &RestProps) -> Html {
    let choice = use_state(String::new);
    let Some(RestDelete { policy, request, line }) = requests.iter().find(|it| it.policy == *choice) else {
        return Html::default();
    };
    let options: Vec<_> =
        requests.iter().map(|it| (&*it.policy, if it.policy.is_empty() { "none" } else { &it.policy }, "")).collect();
    let choose = choice.setter();
    html! {
        <details class="rest">
            <summary>{ "As a REST DELETE" }</summary>
            <div class="stack">
                { pick_one("propagationPolicy", &options, &choice, Callback::from(move |name| choose.set(name))) }
                { code_block(request) }
                if policy.is_empty() {
                    <p>{ prose(&format!(
                        "Without a `propagationPolicy` this object gets {}. Jobs and ReplicationControllers default to \
                         Orphan; kubectl hides that by always sending a policy.",
                        default_policy
                    )) }</p>
                }
                { stage.button("Send the request", line) }
            </div>
        </details>
    }
}
