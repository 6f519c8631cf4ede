//! The three policies side by side, and the bare REST DELETE.

use super::command::command;
use super::stage::{Stage, StageProps};
use crate::deletion::{Forecast, Key};
use crate::page::delete::{Fate, Outlook, count, moves};
use crate::server::delete::Policy;
use crate::ui::parts::{Tone, callout, code_block, pick_one, prose};
use yew::prelude::*;

pub fn policies(stage: &Stage, outlook: &Outlook) -> Html {
    let [plain, ..] = &outlook.forecasts;
    if let Some(refusal) = &plain.refusal {
        return callout(Tone::Bad, html! { <samp>{ &refusal.message }</samp> });
    }
    let column = |forecast: &Forecast| {
        let (name, line) = (forecast.policy.name(), &forecast.command);
        let counts = [(&forecast.removed, "removes"), (&forecast.left, "leaves"), (&forecast.hanging, "hangs on")];
        html! {
            <div class="policy" role="group" aria-label={name}>
                <button class="primary" aria-label={format!("Delete with {name}")} title={line.clone()}
                    onclick={stage.runner(line)}>{ name }</button>
                <p class="muted">{ match forecast.policy {
                    Policy::Background => "Owner first. kubectl's default.",
                    Policy::Foreground => "Dependents first. The owner waits.",
                    Policy::Orphan => "Owner alone. Dependents stay.",
                } }</p>
                <ul>{ for counts.map(|(keys, verb)| html! { <li>{ verb }<strong>{ keys.len() }</strong></li> }) }</ul>
            </div>
        }
    };
    let cell = |fate: &Fate| match fate {
        Fate::Removed => html! { <td class="removed">{ "removed" }</td> },
        Fate::Hangs => html! { <td class="terminating">{ "hangs" }</td> },
        Fate::Stays => html! { <td class="live">{ "stays" }</td> },
    };
    let row = |(key, fates): &(Key, [Fate; 3])| {
        html! { <tr><th scope="row">{ stage.link(*key) }</th>{ for fates.iter().map(cell) }</tr> }
    };
    let heading = |text: &str| html! { <th scope="col">{ text }</th> };
    html! {
        <>
            <h3>{ "Delete it with" }</h3>
            <div class="policies">{ for outlook.forecasts.iter().map(column) }</div>
            <div class="policy-commands">{ for outlook.forecasts.iter().map(|it| command(&it.command)) }</div>
            <table class="fates">
                <thead>
                    <tr>{ heading("Object") }{ for Policy::ALL.map(|policy| heading(policy.name())) }</tr>
                </thead>
                <tbody>{ for outlook.rows.iter().map(row) }</tbody>
            </table>
            if outlook.left_out > 0 {
                <p class="muted">{ "and " }{ count(outlook.left_out, "more object", "more objects") }</p>
            }
        </>
    }
}

#[component]
pub fn RestDelete(StageProps { stage }: &StageProps) -> Html {
    let choice = use_state(String::new);
    let policy = Policy::ALL.into_iter().find(|policy| policy.name() == *choice);
    let request = stage.moment.selected.and_then(|key| moves::rest_delete(&stage.moment, key, policy));
    let Some((request, effective, line)) = request else { return Html::default() };
    let options: Vec<_> =
        [("", "none", "")].into_iter().chain(Policy::ALL.map(|it| (it.name(), it.name(), ""))).collect();
    let choose = choice.setter();
    html! {
        <details class="rest">
            <summary>{ "As a REST DELETE" }</summary>
            <div class="stack">
                { pick_one("propagationPolicy", &options, &choice, Callback::from(move |name| choose.set(name))) }
                { code_block(&request) }
                if policy.is_none() {
                    <p>{ prose(&format!(
                        "Without a `propagationPolicy` this object gets {}. Jobs and ReplicationControllers default to \
                         Orphan; kubectl hides that by always sending a policy.",
                        effective.name()
                    )) }</p>
                }
                { stage.button("Send the request", &line) }
            </div>
        </details>
    }
}
