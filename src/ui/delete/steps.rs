//! The list of steps, with the command line under it.

use super::command::{CommandLine, command};
use super::stage::{Stage, StageProps};
use crate::deletion::Reply;
use crate::page::delete::{Standing, count};
use crate::ui::parts::{Tone, callout, code_block, prose};
use web_sys::HtmlElement;
use yew::prelude::*;

/// The list holds the page of the current step, and nothing else.
const STEPS_PER_PAGE: usize = 50;

#[component]
pub fn StepsPane(StageProps { stage }: &StageProps) -> Html {
    let (step, last) = (stage.moment.step, stage.moment.history.last_step());
    let (list, current) = (use_node_ref(), use_node_ref());
    let nodes = (list.clone(), current.clone());
    use_effect_with((step, last, stage.aside.is_some()), move |_| _ = reveal(&nodes.0, &nodes.1));
    let first = step - step % STEPS_PER_PAGE;
    let end = last.min(first + STEPS_PER_PAGE - 1);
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
                <p class="tallies">{ for stage.moment.summary().into_iter().map(badge) }</p>
            </div>
            <ol class="steps" ref={list}>
                if first > 0 { { jump(count(first, "earlier step", "earlier steps"), first - 1) } }
                { for (first..=end).map(|number| item(stage, number, &current)) }
                if end < last { { jump(count(last - end, "later step", "later steps"), end + 1) } }
            </ol>
            <div role="status" class="aside">
                if let Some((line, reply)) = &*stage.aside { { command(line) }{ answer(reply) } }
            </div>
            <CommandLine stage={stage.clone()} />
            <p class="caveats">{ "Not simulated: workload controllers, so a deleted Pod is not replaced." }</p>
        </section>
    }
}

fn item(stage: &Stage, number: usize, current: &NodeRef) -> Html {
    let told = stage.moment.history.tell(number);
    let is_current = number == stage.moment.step;
    let node = if is_current { current.clone() } else { NodeRef::default() };
    let place = if is_current { Some("current") } else { (number > stage.moment.step).then_some("ahead") };
    html! {
        <li key={number} ref={node} class={place}>
            { told.command.map(|(line, _)| command(line)) }
            <button class="step" aria-current={is_current.then_some("step")} onclick={stage.goer(number)}>
                <span class="number">{ number }</span>
                <span><strong class="actor">{ told.actor }</strong>{ " " }{ prose(&told.sentence) }</span>
            </button>
            { told.command.map(|(_, reply)| answer(reply)) }
            { told.race.map(|race| callout(Tone::Info, html! { <p>{ race }</p> })) }
        </li>
    }
}

/// What kubectl prints, and what kubedry has to add.
fn answer(reply: &Reply) -> Html {
    let error = reply.error.as_ref().map(|error| match error.code.is_some() || error.message.starts_with("error: ") {
        true => html! { <samp>{ &error.message }</samp> },
        false => html! { <p>{ prose(&error.message) }</p> },
    });
    html! {
        <>
            if !reply.output.is_empty() {
                <div class={(!reply.effects.is_empty()).then_some("receipt")}>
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
