//! The Lessons view.

use super::{authoring, solved};
use crate::page::lessons::{self, Entry, TRACKS, Track};
use crate::ui::handle::ViewProps;
use crate::ui::parts::prose;
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn LessonsView(ViewProps { page }: &ViewProps) -> Html {
    if page.params.get("write").is_some() {
        return authoring::editor(page);
    }
    let solved = solved::ids();
    let query = page.params.text("search");
    let found = lessons::search(query);
    let typed = |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value();
    let oninput = page.setter("search").reform(typed);
    let topic = |topic: &'static str| {
        let onclick = page.set_on_click("search", if query == topic { "" } else { topic });
        html! { <button aria-pressed={(query == topic).to_string()} {onclick}>{ topic }</button> }
    };
    let count = match found.len() {
        _ if query.trim().is_empty() => String::new(),
        0 => "No lesson matches. Try fewer words, or a topic.".into(),
        1 => "1 lesson".into(),
        count => format!("{count} lessons"),
    };
    html! {
        <div class="gallery">
            <div class="gallery-head">
                <h2>{ "Predict it, see it, fix it" }</h2>
                <p class="muted">
                    { "Short lessons with live inputs, each with a task that is checked as you type. " }
                    { authoring::opener(page) }
                </p>
                <input type="search" aria-label="Search lessons" placeholder="Search, or paste an error"
                    value={query.to_owned()} {oninput} />
                <div class="chips" role="group" aria-label="Topics">{ for lessons::topics().into_iter().map(topic) }</div>
                <p class="muted" role="status">{ count }</p>
            </div>
            if query.trim().is_empty() { { authoring::own_lessons(page) } }
            { for TRACKS.iter().map(|track| shelf(track, &found, &solved)) }
        </div>
    }
}

fn shelf(track: &'static Track, found: &[&'static Entry], solved: &[String]) -> Html {
    let cards: Vec<_> = found
        .iter()
        .filter(|lesson| std::ptr::eq(lesson.track, track))
        .map(|lesson| card(lesson, solved.iter().any(|id| id == lesson.id)))
        .collect();
    if cards.is_empty() {
        return Html::default();
    }
    html! {
        <section class={if track.is_ordered { "track" } else { "shelf" }} aria-label={track.title}>
            <h2>{ track.title }</h2>
            <p class="muted">{ track.about }</p>
            <@{if track.is_ordered { "ol" } else { "ul" }}>{ for cards }</@>
        </section>
    }
}

fn card(lesson: &'static Entry, is_solved: bool) -> Html {
    let error = lesson.errors().next().filter(|_| !lesson.track.is_ordered);
    html! {
        <li>
            <a class="card" href={lesson.link()}>
                if lesson.track.is_ordered { <span class="card-number">{ lesson.number }</span> }
                <span class="card-text">
                    <strong>{ lesson.title() }</strong>
                    <span class="muted">{ prose(lesson.summary()) }</span>
                    if let Some(error) = error { <samp translate="no" title={error}>{ error }</samp> }
                </span>
                if is_solved { <span class="card-solved">{ "✓ Solved" }</span> }
            </a>
        </li>
    }
}
