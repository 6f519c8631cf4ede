//! "Why is this still here?": the chain to the root causes, what to collect, and the ways out.

use super::command::command;
use super::context::Context;
use crate::page::delete::Run;
use crate::page::delete::why::{Cause, WayOut, Why};
use crate::report::count;
use crate::scenario::stuck::Risk;
use crate::ui::parts::{CopyButton, first_few, prose};
use yew::prelude::*;

const ENTRIES_SHOWN: usize = 4;

pub fn why(context: &Context, why: &Why) -> Html {
    let chain = |causes: &[Cause], label: &'static str| {
        html! { <ol class="chain" aria-label={label}>{ for causes.iter().map(|link| cause(context, link)) }</ol> }
    };
    let has_controller = why.causes.iter().any(|cause| cause.is_root && !cause.pretences.is_empty());
    html! {
        <>
            if why.is_busy { <p class="muted">{ "The controllers are still at work. At this step:" }</p> }
            { chain(&why.causes, "Chain of causes") }
            if !why.folded.is_empty() {
                <details>
                    <summary>{ count(why.folded.len() + why.left_out, "more object") }</summary>
                    { chain(&why.folded, "Further causes") }
                    if why.left_out > 0 { <p class="muted">{ "and " }{ count(why.left_out, "other") }</p> }
                </details>
            }
            if !why.collect.is_empty() {
                <p>{ "To see more, run this on your cluster, and add its output to the objects:" }</p>
                { for why.collect.iter().map(|line| command(line)) }
                <p><CopyButton text={why.collect.join("\n")} /></p>
            }
            <h3>{ "Ways out, safest first" }</h3>
            if has_controller {
                <p class="muted">{ "It is best to get the controller or the node at the root cause working. If you cannot:" }</p>
            }
            <ol class="ways" aria-label="Ways out">{ for why.ways.iter().map(|way_out| way(context, way_out)) }</ol>
        </>
    }
}

fn cause(context: &Context, cause: &Cause) -> Html {
    let links = || cause.names.iter().map(|name| context.link(name));
    html! {
        <li class={classes!(cause.is_root.then_some("root-cause"), cause.clears.then_some("passing"))}>
            <p>
                if let Some(group) = &cause.group { <strong>{ group }</strong> } else { { for links() } }
                if cause.is_root { <span class="tally root-cause">{ "root cause" }</span> }
                if cause.clears { <span class="tally">{ "goes by itself" }</span> }
            </p>
            <p>{ prose(&cause.reason) }</p>
            if cause.group.is_some() { <details class="members"><summary>{ "Which" }</summary>{ for links() }</details> }
            { for cause.pretences.iter().map(|part| context.button(&part.label, &part.line)) }
        </li>
    }
}

fn way(context: &Context, way: &WayOut) -> Html {
    let tone = match way.risk {
        Risk::None => "good",
        Risk::ChangesOrder | Risk::CutsOwnership => "info",
        Risk::SkipsChecks | Risk::DeletesLiveObjects | Risk::SkipsCleanUp => "warn",
        Risk::StrandsObjects => "bad",
    };
    let try_it = way.trial.as_ref().map(|script| {
        if script.is_empty() {
            context.on_click_go_to(context.scene.timeline.next_rest)
        } else {
            context.on_click(Run::AtRest(script.clone()))
        }
    });
    let sentence = |text: &String| html! { <p>{ prose(text) }</p> };
    let objects =
        |lead: &str, names: &str| html! { if !names.is_empty() { <p><strong>{ lead }</strong>{ names }{ "." }</p> } };
    html! {
        <li>
            <p class="way-head">
                <strong>{ prose(&way.title) }</strong>
                <span class={classes!("badge", tone)}>{ way.risk.label() }</span>
            </p>
            { first_few(way.commands.iter().map(|line| command(line)).collect(), ENTRIES_SHOWN, "more command") }
            { first_few(way.skipped.iter().map(sentence).collect(), ENTRIES_SHOWN, "more consequence") }
            { objects("Leaves behind: ", &way.leaves) }
            { objects("Also removes: ", &way.takes) }
            { way.next.as_ref().map(sentence) }
            <div class="actions">
                if let Some(onclick) = try_it { <button {onclick}>{ "Try it here" }</button> }
                <CopyButton text={way.commands.join("\n")} />
            </div>
            if way.pretends { <p class="muted">{ "Trying it only pretends that whatever it waits for has happened." }</p> }
        </li>
    }
}
