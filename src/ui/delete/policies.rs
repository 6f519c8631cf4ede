//! The three policies side by side, and the bare REST DELETE.

use super::command::command;
use super::context::Context;
use crate::page::delete::policies::{Fate, Policies, Prospect, ROWS_SHOWN, RestDelete};
use crate::page::delete::{Name, Run};
use crate::report::{count, digits};
use crate::server::verbs::delete::Policy;
use crate::ui::parts::{Tone, callout, code_block, pick_one, prose};
use yew::prelude::*;

pub fn policies(context: &Context, compared: &Policies) -> Html {
    let rest = html! {
        <Rest context={context.clone()} requests={compared.requests.clone()} default_policy={compared.default_policy.clone()} />
    };
    if let Some(refusal) = &compared.refusal {
        return html! { <>{ callout(Tone::Bad, html! { <samp translate="no">{ refusal }</samp> }) }{ rest }</> };
    }
    let column = |(Prospect { line, removed, left, hanging }, policy): (&Prospect, Policy)| {
        let name = policy.name();
        let counts = [(removed, "removed"), (left, "staying"), (hanging, "stuck")];
        html! {
            <div class="policy" role="group" aria-label={name}>
                <button class="primary" aria-label={format!("Delete with {name}")} title={line.clone()}
                    onclick={context.on_click(Run::Now(line.clone()))}>{ name }</button>
                <p class="muted">{ match policy {
                    Policy::Background => "It goes first, then what it owns. kubectl's default.",
                    Policy::Foreground => "What it owns goes first, while it waits.",
                    Policy::Orphan => "It goes alone. What it owns stays.",
                } }</p>
                <ul>{ for counts.map(|(number, verb)| html! { <li>{ verb }<strong>{ digits(*number) }</strong></li> }) }</ul>
            </div>
        }
    };
    let cell = |fate: &Fate| match fate {
        Fate::Removed => html! { <td class="removed">{ "removed" }</td> },
        Fate::Replaced => html! { <td class="new">{ "replaced" }</td> },
        Fate::Hangs => html! { <td class="terminating">{ "stuck" }</td> },
        Fate::Stays => html! { <td class="live">{ "stays" }</td> },
    };
    let row = |(name, fates): &(Name, Vec<Fate>)| {
        html! { <tr><th scope="row">{ context.link(name) }</th>{ for fates.iter().map(cell) }</tr> }
    };
    let heading = |text: &str| html! { <th scope="col">{ text }</th> };
    let table = |rows: &[(Name, Vec<Fate>)]| {
        html! {
            <table class="fates">
                <thead><tr>{ heading("Object") }{ for Policy::ALL.map(|policy| heading(policy.name())) }</tr></thead>
                <tbody>{ for rows.iter().map(row) }</tbody>
            </table>
        }
    };
    let (shown, folded) = compared.rows.split_at(compared.rows.len().min(ROWS_SHOWN));
    html! {
        <>
            if !compared.damage.is_empty() {
                <h3>{ "If you delete it" }</h3>
                { for compared.damage.iter().map(|sentence| callout(Tone::Warn, prose(sentence))) }
            }
            <h3>{ "Delete it with" }</h3>
            <div class="policies">{ for compared.prospects.iter().zip(Policy::ALL).map(column) }</div>
            <div class="policy-commands">{ for compared.prospects.iter().map(|prospect| command(&prospect.line)) }</div>
            { table(shown) }
            if !folded.is_empty() {
                <details>
                    <summary>{ count(folded.len() + compared.left_out, "more object") }</summary>
                    { table(folded) }
                    if compared.left_out > 0 { <p class="muted">{ "and " }{ count(compared.left_out, "other") }</p> }
                </details>
            }
            { rest }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RestProps {
    context: Context,
    requests: Vec<RestDelete>,
    default_policy: String,
}

#[component]
fn Rest(RestProps { context, requests, default_policy }: &RestProps) -> Html {
    let choice = use_state(String::new);
    let Some(RestDelete { policy, request, line }) = requests.iter().find(|request| request.policy == *choice) else {
        return Html::default();
    };
    let options: Vec<_> = requests
        .iter()
        .map(|request| (&*request.policy, if request.policy.is_empty() { "none" } else { &request.policy }, ""))
        .collect();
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
                { context.button("Send the request", line) }
            </div>
        </details>
    }
}
