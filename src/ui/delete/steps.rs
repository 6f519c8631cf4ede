//! The list of steps, with the command line under it.

use super::command::{CommandLine, command};
use super::stage::{Stage, StageProps};
use crate::page::delete::{Exchange, Ran, Standing, Told, count};
use crate::ui::parts::{Tone, callout, code_block, prose};
use web_sys::HtmlElement;
use yew::prelude::*;

#[component]
pub fn StepsPane(StageProps { stage }: &StageProps) -> Html {
    let timeline = &stage.scene.timeline;
    let (step, first, last) = (timeline.step, timeline.first, timeline.last_step);
    let aside = if let Some(Ran::Aside(exchange)) = stage.sending.last.as_deref() { Some(exchange) } else { None };
    let (list, current) = (use_node_ref(), use_node_ref());
    let nodes = (list.clone(), current.clone());
    use_effect_with((step, last, aside.is_some()), move |_| _ = reveal(&nodes.0, &nodes.1));
    let next = first + timeline.page.len();
    let jump = |label: String, target: usize| {
        html! { <li><button class="quiet" onclick={stage.goer(target)}>{ label }</button></li> }
    };
    let badge = |(standing, number): (Standing, usize)| {
        let text = count(number, standing.label(), standing.label());
        html! { <span class={classes!("tally", standing.class())}>{ text }</span> }
    };
    html! {
        <section class="pane steps-pane" aria-label="Result">
            <div class="pane-head">
                <h2>{ "Steps" }</h2>
                <p class="tallies">{ for timeline.summary.iter().copied().map(badge) }</p>
            </div>
            <ol class="steps" ref={list}>
                if first > 0 { { jump(count(first, "earlier step", "earlier steps"), first - 1) } }
                { for (first..).zip(&timeline.page).map(|(number, told)| item(stage, number, told, &current)) }
                if next <= last { { jump(count(last + 1 - next, "later step", "later steps"), next) } }
            </ol>
            <div role="status" class="aside">
                if let Some(it) = aside { { command(&it.line) }{ answer(it) } }
            </div>
            <CommandLine stage={stage.clone()} />
            <p class="caveats">{ "Not simulated: workload controllers, so a deleted Pod is not replaced." }</p>
        </section>
    }
}

fn item(stage: &Stage, number: usize, step: &Told, current: &NodeRef) -> Html {
    let is_current = number == stage.scene.timeline.step;
    let node = if is_current { current.clone() } else { NodeRef::default() };
    let place = if is_current { Some("current") } else { (number > stage.scene.timeline.step).then_some("ahead") };
    html! {
        <li key={number} ref={node} class={place}>
            { step.exchange.as_ref().map(|it| command(&it.line)) }
            <button class="step" aria-current={is_current.then_some("step")} onclick={stage.goer(number)}>
                <span class="number">{ number }</span>
                <span>{ told(step) }</span>
            </button>
            { step.exchange.as_ref().map(answer) }
            { step.race.as_ref().map(|race| callout(Tone::Info, html! { <p>{ race }</p> })) }
        </li>
    }
}

pub fn told(Told { actor, sentence, .. }: &Told) -> Html {
    html! { <><strong class="actor">{ actor }</strong>{ " " }{ prose(sentence) }</> }
}

fn answer(reply: &Exchange) -> Html {
    let error = reply.error.as_ref().map(|error| match error.code.is_some() || error.message.starts_with("error: ") {
        true => html! { <samp>{ &error.message }</samp> },
        false => html! { <p>{ prose(&error.message) }</p> },
    });
    html! {
        <>
            if !reply.output.is_empty() {
                <div class={reply.reached_objects.then_some("receipt")}>
                    { code_block(reply.output.trim_end()) }
                </div>
            }
            { error.map(|error| callout(Tone::Bad, error)) }
            { for reply.advice.iter().map(|advice| callout(Tone::Info, html! { <p>{ prose(&advice.message) }</p> })) }
        </>
    }
}

/// Scrolls the list alone. `scrollIntoView` would move the page, and an embed's host page too.
fn reveal(list: &NodeRef, item: &NodeRef) -> Option<()> {
    let (list, item) = (list.cast::<HtmlElement>()?, item.cast::<HtmlElement>()?);
    let lowest = item.offset_top() + item.offset_height() - list.client_height();
    list.set_scroll_top(list.scroll_top().max(lowest).min(item.offset_top()));
    Some(())
}
