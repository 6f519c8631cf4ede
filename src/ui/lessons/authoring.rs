//! Writing a lesson: its file in an editor, beside what the checks say of it.

use crate::page::action::Action;
use crate::page::lessons::{first_draft, review, title_of};
use crate::report::Problem;
use crate::share::Params;
use crate::ui::browser;
use crate::ui::handle::Page;
use crate::ui::parts::{EditorPane, Tone, callout, marks, prose};
use yew::prelude::*;

/// The parameter that holds the file. It is on show while `write` is set.
const FILE: &str = "lesson";

pub fn opener(page: &Page) -> Html {
    html! { <button onclick={page.on(|_| Action::WriteLesson(String::new()))}>{ "Open or write a lesson" }</button> }
}

pub fn own_lessons(page: &Page) -> Html {
    let card = |(id, file): (&str, &str)| {
        html! {
            <li>
                <a class="card" href={format!("#view=lessons&write={id}")}>
                    <span class="card-text"><strong>{ title_of(file) }</strong></span>
                </a>
            </li>
        }
    };
    html! {
        if page.own_lessons().next().is_some() {
            <section class="shelf" aria-label="Your lessons">
                <h2>{ "Your lessons" }</h2>
                <p class="muted">{ "This browser keeps them. Open one to go on writing." }</p>
                <ul>{ for page.own_lessons().map(card) }</ul>
            </section>
        }
    }
}

/// `params` are the view's, with or without their secrets.
pub fn make_lesson(page: &Page, params: &Params) {
    page.act(Action::WriteLesson(first_draft(page.view, params)));
}

pub fn editor(page: &Page) -> Html {
    let file = page.params.text(FILE);
    let reviewed = page.params.filled(FILE).map(review);
    let faults: &[Problem] = match &reviewed {
        Some(Ok((_, faults))) => faults,
        Some(Err(problem)) => std::slice::from_ref(problem),
        None => &[],
    };
    let marks: Vec<_> = faults.iter().flat_map(|fault| marks(FILE, Some(&fault.clone().in_input(FILE)), &[])).collect();
    let say = |tone, text: &str| callout(tone, html! { <p>{ prose(text) }</p> });
    let verdict = match &reviewed {
        None => say(Tone::Info, "Open or paste a lesson's file, or press “Make this a lesson” in any view."),
        Some(_) if !faults.is_empty() => faults.iter().map(|fault| say(Tone::Bad, &fault.to_string())).collect(),
        Some(Ok((lesson, _))) if lesson.task().is_some() => {
            say(Tone::Good, "The solution meets every goal, and the inputs alone do not.")
        }
        Some(_) => say(Tone::Good, "The lesson can be read. It has no task to check."),
    };
    let is_unreadable = !matches!(reviewed, Some(Ok(_)));
    let discard =
        page.on(|_| Action::Rewrite { changes: Params::of(&[(FILE, "")]), message: "Discarded the lesson.".into() });
    let (opener, source, saved) = (page.clone(), Params::of(&[("source", file)]), file.to_owned());
    html! {
        <div class="view lesson-authoring">
            <EditorPane page={page.clone()} name={FILE} label="Lesson file" {marks} />
            <section class="pane" aria-label="Check">
                <div class="pane-head"><h2>{ "Check" }</h2></div>
                <div class="lesson-part">
                    <div role="status">{ verdict }</div>
                    <div class="actions">
                        <button class="primary" disabled={is_unreadable} onclick={move |_| opener.open(source.clone())}>
                            { "Open the lesson" }
                        </button>
                        <button onclick={move |_| browser::download("lesson.yaml", &saved)}>{ "Save the file" }</button>
                        <button class="quiet" disabled={file.is_empty()} onclick={discard}>{ "Discard" }</button>
                    </div>
                    <p class="muted">
                        { "Once it is open, Share gives a link or an embed that carries the whole lesson. " }
                        <a href="manual/lessons.html#write-a-lesson">{ "The manual describes the format." }</a>
                    </p>
                </div>
            </section>
        </div>
    }
}
