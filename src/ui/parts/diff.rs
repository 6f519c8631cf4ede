//! A comparison, drawn. Where there is no room for two columns, the style sheet makes one of them.

use crate::page::comparison::{Comparison, Line, Row, changed_part};
use yew::prelude::*;

const ROWS_PER_PAGE: usize = 400;
const MAX_DRAWN_LETTERS: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Two columns, with these headings.
    Sides(&'static str, &'static str),
    Unified,
}

#[derive(PartialEq, Properties)]
pub struct DiffProps {
    pub comparison: Comparison,
    pub layout: Layout,
}

#[component]
pub fn DiffView(DiffProps { comparison, layout }: &DiffProps) -> Html {
    let opened = use_state(Vec::<usize>::new);
    let pages = use_state(|| 1);
    let (rows, has_more) = comparison.rows(&opened, ROWS_PER_PAGE * *pages);
    let row = |row: &Row| match row {
        Row::Same { left, right } => {
            html! { <div class="row same">{ cell("left", Some(left), None) }{ cell("right", Some(right), None) }</div> }
        }
        Row::Changed { left, right, aside } => html! {
            <div class="row">
                { cell("left removed", left.as_ref(), Some(("−", right))) }
                { cell("right added", right.as_ref(), Some(("+", left))) }
                if let Some(aside) = aside { <span class="aside">{ *aside }</span> }
            </div>
        },
        Row::Note { place, reason } => html! { <p class="reason"><code>{ *place }</code><span>{ *reason }</span></p> },
        Row::Fold { id, label } => {
            let (opened, id) = (opened.clone(), *id);
            let onclick = move |_| opened.set([&opened[..], &[id]].concat());
            html! { <button class="fold" {onclick}><span aria-hidden="true">{ "⋯ " }</span>{ label }</button> }
        }
    };
    let more = pages.clone();
    html! {
        <div class={classes!("diff", (*layout == Layout::Unified).then_some("unified"))}>
            if let Layout::Sides(left, right) = layout {
                <div class="row headings"><span class="left">{ *left }</span><span class="right">{ *right }</span></div>
            }
            { for rows.iter().map(row) }
            if has_more { <button class="fold" onclick={move |_| more.set(*more + 1)}>{ "Show more" }</button> }
        </div>
    }
}

/// `change` is the line's sign, and the line across from it.
fn cell(class: &'static str, line: Option<&Line>, change: Option<(&str, &Option<Line>)>) -> Html {
    let Some(line) = line else { return html! { <div class="cell blank" /> } };
    let end = line.text.char_indices().nth(MAX_DRAWN_LETTERS).map_or(line.text.len(), |(end, _)| end);
    let other = change.and_then(|(_, other)| other.as_ref());
    let [before, changed, after] =
        other.map_or([&line.text[..end], "", ""], |it| changed_part(&line.text[..end], it.text));
    html! {
        <div class={classes!("cell", class)} data-line={line.number.to_string()}>
            <span class="sign">{ change.map_or("", |(sign, _)| sign) }</span>
            <code style={format!("--indent:{}", line.text.len() - line.text.trim_start().len())}>
                { before }
                if !changed.is_empty() { <mark>{ changed }</mark> }
                { after }
                if end < line.text.len() { { "…" } }
            </code>
        </div>
    }
}
