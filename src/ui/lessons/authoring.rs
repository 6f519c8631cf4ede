//! Writing a lesson: its file in an editor, beside what the checks say of it.

use crate::page::lessons::authoring::{first_draft, review};
use crate::page::view::View;
use crate::report::Problem;
use crate::share::Params;
use crate::ui::browser;
use crate::ui::handle::{Page, ViewProps};
use crate::ui::parts::{EditorPane, Tone, callout, marks, prose};
use yew::prelude::*;

/// The parameter that holds the file. It is on show while `write` is set.
const FILE: &str = "lesson";

pub fn opener(page: &Page) -> Html {
    let label =
        if page.params.filled(FILE).is_some() { "Go on with your own lesson" } else { "Open or write a lesson" };
    html! { <button onclick={page.set_on_click("write", "1")}>{ label }</button> }
}

#[component]
pub fn MakeLesson(ViewProps { page }: &ViewProps) -> Html {
    let page = page.clone();
    let onclick = move |_| {
        let file = first_draft(page.view, &page.params);
        page.open(Params::of(&[("view", View::Lessons.name()), ("write", "1"), (FILE, &file)]));
    };
    html! { <button {onclick}>{ "Make this a lesson" }</button> }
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
