//! The terminal: each command with its answer and the steps that follow it, and the command box under them.

use super::answer::{answer, printed, verdict};
use super::command::command;
use super::command_box::{CommandBox, command_editor};
use super::context::Context;
use super::files::files;
use super::listeners::single_click;
use super::sending::{Origin, Unkept};
use crate::page::action::Action;
use crate::page::delete::params::{command_removed, emptied, with_commands};
use crate::page::delete::summary::Heading;
use crate::page::delete::timeline::{Narration, Row};
use crate::page::delete::{CommandView, Standing};
use crate::report::{count_of, unfolded};
use crate::ui::parts::{MAX_LISTED, Tone, callout, expand_button, first_few, folded_prose, prose};
use web_sys::HtmlElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct StepsProps {
    pub context: Context,
    /// Where the graph is left out.
    pub show_graph: Option<Callback<MouseEvent>>,
}

#[component]
pub fn StepsPane(StepsProps { context, show_graph }: &StepsProps) -> Html {
    let timeline = &context.scene.timeline;
    let page = &context.page;
    let list = use_node_ref();
    let current = use_node_ref();
    // The index of the command in the editor, and how many there were. With one more or less, it is another's.
    let edited = use_state_eq(|| None::<(usize, usize)>);
    let count = page.params.get_all("command").count();
    let newest = use_node_ref();
    let unkept = &context.sending.unkept;
    let has_aside = context.sending.aside(Origin::CommandBox).is_some();
    let with_summary = timeline.step == timeline.last_step && !has_aside;
    let scrolled = list.clone();
    let revealed = if has_aside { newest.clone() } else { current.clone() };
    // An embed's reader begins at the first command.
    let stays_at_top = use_mut_ref(|| show_graph.is_some());
    use_effect_with((timeline.step, timeline.last_step, unkept.len()), move |_| {
        if !stays_at_top.replace(false) {
            reveal(&scrolled, &revealed, with_summary);
        }
    });
    let set_edited = edited.setter();
    let edit = Callback::from(move |index: Option<usize>| set_edited.set(index.map(|index| (index, count))));
    let row = |row: &Row| match row {
        Row::Step(narration) => item(context, narration, &current, &edit),
        Row::Fold { label, sentences, target } => html! {
            <li key={format!("to {target}")} class="folded">
                <button class="quiet" onclick={context.on_click_go_to(*target)}>{ label }</button>
                if !sentences.is_empty() { <p>{ prose(&sentences.join(" ")) }</p> }
            </li>
        },
    };
    let mut items = Vec::new();
    let mut lines = unkept.iter().enumerate().peekable();
    let line = |(index, line): (usize, &Unkept)| {
        let node = if index + 1 == unkept.len() { newest.clone() } else { NodeRef::default() };
        unkept_item(context, line, index, node)
    };
    for next in &timeline.rows {
        while let Some(earlier) =
            lines.next_if(|(_, line)| script_of(next).is_some_and(|script| line.place() <= script))
        {
            items.push(line(earlier));
        }
        items.push(row(next));
    }
    items.extend(lines.map(line));
    let empty = page.on(|_| Action::Rewrite { changes: emptied(), message: "Started an empty cluster.".into() });
    let badge = |(standing, number): (Standing, usize)| {
        html! { <span class={classes!("tally", standing.class())}>{ count_of(number, standing.label(), standing.label()) }</span> }
    };
    let clear = page.on(|_| Action::Rewrite { changes: with_commands(&[]), message: "Removed all commands.".into() });
    let forget = edited.setter();
    use_effect_with(count, move |_| forget.set(None));
    let editing = edited
        .filter(|(_, of)| *of == count)
        .and_then(|(index, _)| Some((index, page.params.get_all("command").nth(index)?)));
    html! {
        <section class="pane steps-pane" aria-label="Result">
            <div class="pane-head">
                <h2>{ "Terminal" }</h2>
                <p class="tallies">{ for timeline.tally.iter().copied().map(badge) }</p>
                if page.params.get("command").is_some() && !page.frame.readonly && !page.frame.embedded {
                    <button class="quiet" aria-label="Clear all commands" onclick={clear}>{ "Clear" }</button>
                }
                if !page.frame.readonly && !page.frame.embedded {
                    <button class="quiet" onclick={empty}>{ "Empty cluster" }</button>
                }
                if let Some(onclick) = show_graph.clone() { <button class="quiet" {onclick}>{ "Show the graph" }</button> }
                { expand_button("Terminal") }
            </div>
            <div class="steps" role="log" aria-label="Terminal" ref={list}>
                <ol>{ for items }</ol>
                if !timeline.summary.is_empty() {
                    <dl class="summary" aria-label="Summary">{ for timeline.summary.iter().map(summary_line) }</dl>
                }
            </div>
            { files(context) }
            if let Some((index, text)) = editing {
                { command_editor(context, index, text, edit.reform(|()| None)) }
            } else {
                <CommandBox context={context.clone()} />
            }
            if !page.params.flag("workloads") && !page.frame.embedded {
                <p class="caveats">{ "The workload controllers are off, so a deleted Pod is not replaced." }</p>
            }
        </section>
    }
}

/// The index of the `command` that a row is from.
fn script_of(row: &Row) -> Option<usize> {
    let Row::Step(narration) = row else { return None };
    Some(narration.command.as_ref()?.source?.script)
}

fn unkept_item(context: &Context, line: &Unkept, index: usize, node: NodeRef) -> Html {
    let content = line.view().map(|view| {
        html! {
            <>
                if !view.played.command.is_empty() { { command(&view.played.command) } }
                <p class="verdict-line">
                    { verdict(view) }
                    if let Some(step) = line.step() { <span class="muted">{ format!("at step {step}") }</span> }
                </p>
                { answer(context, view) }
            </>
        }
    });
    html! { <li key={format!("line {index}")} ref={node} class="turn">{ content }</li> }
}

fn item(context: &Context, narration: &Narration, current: &NodeRef, edit: &Callback<Option<usize>>) -> Html {
    let step = narration.step;
    let view = narration.command.as_ref();
    let is_current = step == context.scene.timeline.step;
    let node = if is_current { current.clone() } else { NodeRef::default() };
    let place = if is_current { Some("current") } else { (step > context.scene.timeline.step).then_some("ahead") };
    html! {
        <li key={step} ref={node} class={classes!(place, view.map(|_| "turn"))}>
            { view.map(|view| printed(&view.played.printed_before)) }
            { view.map(|view| html! { <>{ command(&view.played.command) }{ verdict_line(context, view, edit) }</> }) }
            { view.map(|view| answer(context, view)) }
            <button class="step" aria-current={is_current.then_some("step")} onclick={context.on_click_go_to(step)}>
                <span class="number">{ step }</span>
                <span>{ sentence(narration, is_current) }</span>
            </button>
            { view.map(|view| printed(&view.printed_after)) }
            { narration.race.as_ref().map(|race| callout(Tone::Info, html! { <p>{ race }</p> })) }
        </li>
    }
}

fn verdict_line(context: &Context, view: &CommandView, edit: &Callback<Option<usize>>) -> Html {
    let buttons = |index: usize| {
        let remove = context.page.derive(move |params, ()| Action::Rewrite {
            changes: command_removed(params, index),
            message: "Dropped the command.".into(),
        });
        let label = if view.is_in_runbook { "Edit this runbook" } else { "Edit this command" };
        html! {
            <span class="push">
                <button class="quiet" aria-label={label} onclick={edit.reform(move |_| Some(index))}>{ "Edit" }</button>
                if !view.is_in_runbook {
                    <button class="quiet" aria-label="Drop this command" disabled={context.is_behind}
                        onclick={single_click(&remove)}>{ "Drop" }</button>
                }
            </span>
        }
    };
    html! {
        <p class="verdict-line">
            { verdict(view) }
            if view.is_in_runbook { <span class="muted">{ format!("line {}", view.played.line) }</span> }
            if !context.page.frame.readonly { { view.source.map(|source| buttons(source.script)) } }
        </p>
    }
}

/// A long list in it is folded, unless `is_whole`.
pub fn sentence(Narration { actor, sentence, .. }: &Narration, is_whole: bool) -> Html {
    let words = if is_whole { prose(&unfolded(sentence)) } else { folded_prose(sentence) };
    html! { <><strong class="actor">{ actor }</strong>{ " " }{ words }</> }
}

fn summary_line((heading, sentences): &(Heading, Vec<String>)) -> Html {
    let tone = match heading {
        Heading::Failed | Heading::Stalled | Heading::DataLoss => Some("bad"),
        Heading::NotRun | Heading::Unsure | Heading::Stuck | Heading::Undone => Some("warn"),
        _ => None,
    };
    let paragraphs = sentences.iter().map(|text| html! { <p>{ prose(text) }</p> });
    html! { <div class={tone}><dt>{ heading.title() }</dt><dd>{ first_few(paragraphs.collect(), MAX_LISTED, "more line") }</dd></div> }
}

/// Scrolls the list alone. `scrollIntoView` would move the page, and an embed's host page too.
fn reveal(list: &NodeRef, item: &NodeRef, with_summary: bool) -> Option<()> {
    let list = list.cast::<HtmlElement>()?;
    let item = item.cast::<HtmlElement>()?;
    let bottom = if with_summary { list.scroll_height() } else { item.offset_top() + item.offset_height() };
    list.set_scroll_top(list.scroll_top().max(bottom - list.client_height()).min(item.offset_top()));
    Some(())
}
