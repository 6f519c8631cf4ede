//! A lesson's text, question and task, above the view that holds its inputs.

use super::solved;
use crate::page::action::Action;
use crate::page::lessons::{self, Entry, Lesson, NO_GUESS, PEEKED, Progress, Question, Variant};
use crate::page::view::View;
use crate::share::Params;
use crate::ui::handle::{Page, ViewProps};
use crate::ui::parts::{Tone, callout, prose};
use yew::prelude::*;

#[component]
pub fn LessonPanel(ViewProps { page }: &ViewProps) -> Html {
    let lesson = lessons::of(&page.params);
    let scrolls = lesson.is_some() && !page.frame.embedded;
    use_effect_with(page.visit, move |_| {
        // The gallery is long, and a link within one page keeps the scroll position.
        if scrolls {
            gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let Some(lesson) = lesson.as_ref().filter(|lesson| lesson.view() == page.view) else { return Html::default() };
    let awaits_guess = lesson.awaits_guess(&page.params);
    html! {
        <section class={classes!("pane", "lesson", awaits_guess.then_some("awaits-guess"))} aria-label="Lesson"
            lang={lesson.language().map(String::from)}>
            { head(page, lesson) }
            <div class="lesson-parts">
                <div class="lesson-part">
                    if awaits_guess && lessons::entry_of(lesson).is_some_and(|entry| !entry.track.is_ordered) {
                        // A common mistake's text gives its answer away.
                        <p class="muted">{ "Read the inputs, and predict the result. The explanation follows." }</p>
                    } else {
                        { for lesson.paragraphs().map(|text| html! { <p>{ prose(text) }</p> }) }
                    }
                    { merge_rules(lesson) }
                    { if awaits_guess { commands(page) } else { variants(page, lesson) } }
                </div>
                { for lesson.question().map(|question| prediction(page, lesson, &question)) }
                if let Some(ask) = lesson.task().filter(|_| !page.frame.readonly) {
                    <div class="lesson-part" role="group" aria-label="Your task">
                        <h3>{ "Your task" }</h3>
                        if awaits_guess {
                            <p class="muted">{ "It comes after your prediction." }</p>
                        } else {
                            { task(page, lesson, ask) }
                        }
                    </div>
                }
            </div>
        </section>
    }
}

/// A built-in lesson's place in its track. An embed leads nowhere else.
fn place(page: &Page, lesson: &Lesson) -> Option<&'static Entry> {
    lessons::entry_of(lesson).filter(|_| !page.frame.embedded)
}

fn head(page: &Page, lesson: &Lesson) -> Html {
    let place = place(page, lesson);
    let neighbour = |offset, label| {
        let link = |other: &Entry| html! { <a class="button quiet" href={other.link()} title={other.title().to_owned()}>{ label }</a> };
        place.and_then(|entry| entry.neighbour(offset)).map(link).unwrap_or_default()
    };
    html! {
        <div class="pane-head">
            if let Some(Entry { track, number, .. }) = place {
                <a class="lesson-track" href="#view=lessons" title="All lessons">
                    { track.title }if track.is_ordered { { format!(" {number} of {}", track.lessons().count()) } }
                </a>
            }
            <h2>{ lesson.title() }</h2>
            if place.is_some() {
                <nav class="push" aria-label="Lessons">{ neighbour(-1, "← Previous lesson") }{ neighbour(1, "Next lesson →") }</nav>
            }
        </div>
    }
}

/// What the question is about, while the terminal is covered.
fn commands(page: &Page) -> Html {
    let word = |word: &str| html! { <><span>{ word }</span>{ " " }</> };
    let line = |line: &str| html! { <p class="lesson-command"><code translate="no">{ "$ " }{ for line.split(' ').map(word) }</code></p> };
    page.params.get_all("command").map(line).collect()
}

fn merge_rules(lesson: &Lesson) -> Html {
    let rules = lesson.merge_rules();
    let row = |&[field, strategy, key]: &[&str; 3]| {
        let key = if key.is_empty() {
            "none".into()
        } else {
            html! { <code>{ key }</code> }
        };
        html! { <tr><th scope="row"><code>{ field }</code></th><td>{ strategy }</td><td>{ key }</td></tr> }
    };
    html! {
        if !rules.is_empty() {
            <table>
                <thead><tr><th>{ "Field" }</th><th>{ "Patch strategy" }</th><th>{ "Merge key" }</th></tr></thead>
                <tbody>{ for rules.iter().map(row) }</tbody>
            </table>
        }
    }
}

/// A click that gives the view other inputs. Only work of the reader's own is worth an offer to undo that.
fn switch(page: &Page, lesson: &Lesson, inputs: Params, message: &'static str) -> Callback<MouseEvent> {
    let (params, holds_own_work) = (page.params.clone(), lesson.holds_own_work(&page.params));
    page.on(move |_| {
        let changes = lessons::switch_to(&params, &inputs);
        match holds_own_work {
            true => Action::Rewrite { changes, message: message.into() },
            false => Action::Update(changes),
        }
    })
}

fn variants(page: &Page, lesson: &Lesson) -> Html {
    let variants: Vec<_> = lesson.variants().collect();
    let is_shown = |variant: &&Variant| lessons::shows(&page.params, &variant.inputs);
    let button = |variant: &Variant| {
        let inputs = if is_shown(&variant) { lesson.start() } else { variant.inputs.clone() };
        let onclick = switch(page, lesson, inputs, "Loaded the lesson's inputs.");
        html! { <button aria-pressed={is_shown(&variant).to_string()} {onclick}><span>{ prose(variant.label) }</span></button> }
    };
    html! {
        if !variants.is_empty() {
            <div class="chips" role="group" aria-label="Also try">
                <h3>{ "Also try" }</h3>
                { for variants.iter().map(button) }
            </div>
            <p role="status">{ for variants.iter().find(is_shown).map(|variant| prose(variant.says)) }</p>
        }
    }
}

fn prediction(page: &Page, lesson: &Lesson, question: &Question) -> Html {
    let (is_revealed, guess) = (page.params.get("guess").is_some(), page.params.number("guess"));
    let update = |changes: Params| page.on(move |_| Action::Update(changes.clone()));
    let (toggle, toggled) = match is_revealed {
        true => ("Ask me again", lesson.unanswered()),
        false => ("Just show me", lessons::guessed(NO_GUESS)),
    };
    let choice = |(index, text): (usize, &&str)| {
        let (tone, sign) = match is_revealed {
            true if index == question.answer => (Some("good"), "✓"),
            true if guess == Some(index) => (Some("bad"), "✕"),
            _ => (None, ""),
        };
        html! {
            <button class={classes!("choice", tone)} aria-pressed={(guess == Some(index)).to_string()}
                onclick={update(lessons::guessed(&index.to_string()))}>
                <span class="mark" aria-hidden="true">{ sign }</span><span>{ prose(text) }</span>
            </button>
        }
    };
    let verdict = guess.map(|guess| if guess == question.answer { "Right. " } else { "Not quite. " });
    html! {
        <div class="lesson-part" role="group" aria-label="Predict the result">
            <h3>{ "Predict the result" }</h3>
            <p>{ prose(question.ask) }</p>
            <div class="choices">{ for question.choices.iter().enumerate().map(choice) }</div>
            <p role="status">if is_revealed { <strong>{ verdict }</strong>{ prose(question.reveal) } }</p>
            <button class="quiet" onclick={update(toggled)}>{ toggle }</button>
        </div>
    }
}

fn task(page: &Page, lesson: &Lesson, ask: &str) -> Html {
    let progress = Progress::of(lesson, &page.params);
    let is_given_away = lesson.is_given_away(&page.params);
    if let Some(id) = lesson.id()
        && progress.is_solved()
        && !is_given_away
        && !page.frame.embedded
    {
        solved::add(id);
    }
    let goal = |&(goal, is_met): &(&str, bool)| {
        html! {
            <li class={classes!(is_met.then_some("good"))}>
                <span class="mark" aria-hidden="true">{ if is_met { "✓" } else { "" } }</span>
                <span>{ prose(goal) }<span class="visually-hidden">{ if is_met { ": done" } else { ": not yet" } }</span></span>
            </li>
        }
    };
    let verdict = match place(page, lesson).and_then(|entry| entry.neighbour(1)) {
        _ if progress.off_course.is_some() => callout(Tone::Info, prose(progress.off_course.unwrap_or_default())),
        _ if !progress.is_solved() => Html::default(),
        _ if is_given_away => callout(Tone::Info, prose("This is a solution. Start again to solve it yourself.")),
        Some(next) => callout(
            Tone::Good,
            html! { <p><strong>{ "Solved. " }</strong>{ "Next: " }<a href={next.link()}>{ next.title() }</a></p> },
        ),
        None => callout(Tone::Good, html! { <strong>{ "Solved." }</strong> }),
    };
    let blank = lesson.start().without(if page.view == View::Delete { &["command"] } else { &[] });
    html! {
        <>
            <p>{ prose(ask) }</p>
            <ul class="goals">{ for progress.goals.iter().map(goal) }</ul>
            <div role="status">{ verdict }</div>
            <div class="actions">
                <button onclick={switch(page, lesson, blank, "Started again.")}>{ "Start again" }</button>
                <button onclick={switch(page, lesson, lesson.solution().with(PEEKED, "1"), "Loaded a solution.")}>{ "Show a solution" }</button>
            </div>
        </>
    }
}
