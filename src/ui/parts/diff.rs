//! A comparison, drawn. Where there is no room for two columns, the style sheet makes one of them.

use crate::page::comparison::{Comparison, Line, Row, changed_part, cut_around_change};
use yew::prelude::*;

const ROWS_PER_PAGE: usize = 400;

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

/// What the reader has asked to see more of.
#[derive(Clone, Default)]
struct Opened {
    folds: Vec<usize>,
    further_pages: usize,
    /// Long lines, by their numbers.
    lines: Vec<usize>,
}

#[component]
pub fn DiffView(DiffProps { comparison, layout }: &DiffProps) -> Html {
    let opened = use_state(Opened::default);
    let limit = ROWS_PER_PAGE * (1 + opened.further_pages);
    let bookkeeping = comparison.bookkeeping_rows(&opened.folds, limit);
    html! {
        <div class={classes!("diff", (*layout == Layout::Unified).then_some("unified"))}>
            if let Layout::Sides(left, right) = layout {
                <div class="row headings"><span class="left">{ *left }</span><span class="right">{ *right }</span></div>
            }
            { table(comparison, comparison.rows(&opened.folds, limit), &opened) }
            if !bookkeeping.0.is_empty() {
                <div class="bookkeeping">
                    <p>{ "Bookkeeping" }</p>
                    { table(comparison, bookkeeping, &opened) }
                </div>
            }
        </div>
    }
}

fn opener(opened: &UseStateHandle<Opened>, open: fn(&mut Opened, usize), what: usize) -> Callback<MouseEvent> {
    let opened = opened.clone();
    Callback::from(move |_| {
        let mut next = (*opened).clone();
        open(&mut next, what);
        opened.set(next);
    })
}

fn table(comparison: &Comparison, (rows, has_more): (Vec<Row>, bool), opened: &UseStateHandle<Opened>) -> Html {
    let is_plain_change = |row: &Row| matches!(row, Row::Changed { aside: None, .. });
    let block = |rows: &[Row]| match &rows[0] {
        Row::Same { left, right } => {
            let cells = [("left", left), ("right", right)].map(|(side, line)| cell(side, "", line, None, opened));
            html! { <div class={if comparison.is_stamp(left.number) { "row same stamp" } else { "row same" }}>{ for cells }</div> }
        }
        // All that went comes before all that came, which is the order to read them in where there is one column.
        Row::Changed { aside, .. } => {
            let side = |class, sign, is_left: bool| {
                rows.iter().map(move |row| {
                    let Row::Changed { left, right, .. } = row else { return Html::default() };
                    match if is_left { (left, right) } else { (right, left) } {
                        (Some(line), other) => cell(class, sign, line, other.as_ref(), opened),
                        (None, _) => {
                            html! { <div class={if is_left { "cell left blank" } else { "cell right blank" }} /> }
                        }
                    }
                })
            };
            html! {
                <div class="row">
                    { for side("left removed", "−", true).chain(side("right added", "+", false)) }
                    if let Some(aside) = aside { <span class="aside">{ *aside }</span> }
                </div>
            }
        }
        Row::Note { place, reason } => {
            html! { <p class="reason"><code translate="no">{ *place }</code><span>{ *reason }</span></p> }
        }
        Row::Fold { id, label } => {
            html! { <button class="fold" onclick={opener(opened, |it, id| it.folds.push(id), *id)}>{ label }</button> }
        }
    };
    html! {
        <>
            { for rows.chunk_by(|a, b| is_plain_change(a) && is_plain_change(b)).map(block) }
            if has_more {
                <button class="fold" onclick={opener(opened, |it, pages| it.further_pages += pages, 1)}>{ "Show more" }</button>
            }
        </>
    }
}

/// `other` is the line across from a changed one.
fn cell(class: &'static str, sign: &str, line: &Line, other: Option<&Line>, opened: &UseStateHandle<Opened>) -> Html {
    let [before, changed, after] = other.map_or([line.text, "", ""], |other| changed_part(line.text, other.text));
    let part = |text: &str| match cut_around_change(text).filter(|_| !opened.lines.contains(&line.number)) {
        None => Html::from(text),
        Some((head, tail)) => {
            let onclick = opener(opened, |it, line| it.lines.push(line), line.number);
            html! { <>{ head }<button class="cut" aria-label="Show the whole line" {onclick}>{ "…" }</button>{ tail }</> }
        }
    };
    html! {
        <div class={classes!("cell", class)} data-line={line.number.to_string()} translate="no">
            <span class="sign">{ sign }</span>
            <code style={format!("--indent:{}", line.text.len() - line.text.trim_start().len())}>
                { part(before) }
                if !changed.is_empty() { <mark>{ part(changed) }</mark> }
                { part(after) }
            </code>
        </div>
    }
}
