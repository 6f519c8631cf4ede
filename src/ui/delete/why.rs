//! "Why is this still here?": the chain to the root causes, and the ways out.

use super::command::command;
use super::stage::Stage;
use crate::page::delete::count;
use crate::page::delete::why::{Cause, WayOut, Why};
use crate::scenario::stuck::Risk;
use crate::ui::parts::{CopyButton, prose};
use yew::prelude::*;

const ENTRIES_SHOWN: usize = 4;

pub fn why(stage: &Stage, why: &Why) -> Html {
    let cause = |cause: &Cause| {
        html! {
            <li class={classes!(cause.is_root.then_some("root-cause"))}>
                <p>
                    { stage.link(&cause.name) }
                    if cause.is_root { <span class="tally root-cause">{ "root cause" }</span> }
                </p>
                <p>{ prose(&cause.reason) }</p>
                { for cause.parts.iter().map(|part| stage.button(&part.label, &part.line)) }
            </li>
        }
    };
    let has_controller = why.causes.iter().any(|cause| !cause.parts.is_empty());
    html! {
        <>
            if why.is_busy { <p class="muted">{ "The controllers are still at work. At this step:" }</p> }
            <ol class="chain" aria-label="Chain of causes">
                { for why.causes.iter().map(cause) }
                if why.left_out > 0 { <li class="muted">{ count(why.left_out, "more object", "more objects") }</li> }
            </ol>
            <h3>{ "Ways out, safest first" }</h3>
            if has_controller {
                <p class="muted">{ "Best: get the controller or node at the root cause working. Failing that:" }</p>
            }
            <ol class="ways" aria-label="Ways out">{ for why.ways.iter().map(|it| way(stage, it)) }</ol>
        </>
    }
}

fn way(stage: &Stage, way: &WayOut) -> Html {
    let (tone, cost) = match way.risk {
        Risk::None => ("good", "safe"),
        Risk::ChangesOrder => ("info", "changes the order"),
        Risk::CutsOwnership => ("info", "cuts ownership"),
        Risk::DeletesLiveObjects => ("warn", "deletes more"),
        Risk::SkipsCleanUp => ("warn", "skips clean-up"),
        Risk::StrandsObjects => ("bad", "strands objects"),
    };
    let (text, try_it) = (way.commands.join("\n"), stage.runner(&way.commands));
    let fact = |lead: &str, text: &str| html! { <p><strong>{ lead }</strong>{ prose(text) }</p> };
    let objects = |lead, names: &str| (!names.is_empty()).then(|| fact(lead, &format!("{names}.")));
    html! {
        <li>
            <p class="way-head">
                <strong>{ prose(&way.title) }</strong>
                <span class={classes!("badge", tone)}>{ cost }</span>
            </p>
            { for way.commands.iter().take(ENTRIES_SHOWN).map(|line| command(line)) }
            if way.commands.len() > ENTRIES_SHOWN { <p>{ "Copy gives all " }{ way.commands.len() }{ " commands." }</p> }
            { for way.skipped.iter().take(ENTRIES_SHOWN).map(|skipped| fact("Skips: ", skipped)) }
            if way.skipped.len() > ENTRIES_SHOWN {
                <p>{ format!("It skips {} more like these.", way.skipped.len() - ENTRIES_SHOWN) }</p>
            }
            { objects("Leaves behind: ", &way.leaves) }
            { objects("Also removes: ", &way.takes) }
            <div class="actions"><button onclick={try_it}>{ "Try it here" }</button><CopyButton {text} /></div>
        </li>
    }
}
