//! The page around the views.

use super::browser;
use super::handle::{Page, use_page};
use super::header::Header;
use super::parts::{on_demand, prose};
use super::patch::PatchView;
use crate::page::action::Action;
use crate::page::release;
use crate::page::state::{Notice, is_lesson};
use crate::page::view::View;
use crate::share;
use yew::prelude::*;

/// What is loaded on demand.
#[derive(Clone)]
pub enum Part {
    View(Page),
    LessonPanel(Page),
    /// Only follows the address again.
    LessonArrival,
}

#[component]
pub fn App() -> Html {
    let page = use_page();
    let embedded = page.frame.embedded;
    let shown = page.clone();
    use_effect_with((page.view, page.visit), move |&(view, _)| {
        if !embedded {
            let title = shown.link.as_ref().and_then(|link| link.filled("title")).unwrap_or(view.title());
            gloo::utils::document().set_title(&format!("{title} · kubedry"));
            browser::name_view(view.name());
        }
    });
    let view = match page.view {
        _ if page.awaits_lessons => on_demand(Part::LessonArrival),
        View::Patch => html! { <PatchView page={page.clone()} /> },
        // The gallery is no answer to an embed whose lesson does not exist.
        View::Lessons if embedded && page.notice.is_some() => Html::default(),
        _ => on_demand(Part::View(page.clone())),
    };
    html! {
        <div class={classes!("page", embedded.then_some("embedded"))}>
            if !embedded { <Header page={page.clone()} /> }
            <main>
                <h1 class="visually-hidden">{ "kubedry: " }{ page.view.title() }</h1>
                <div role="status" class="notices">{ notice(&page) }</div>
                <div role="status" class="unstored">{ for page.unstored().map(|view| unstored(&page, view)) }</div>
                { introduction(&page) }
                if is_lesson(&page.params) { { on_demand(Part::LessonPanel(page.clone())) } }
                <><key={page.visit}>{ view }</></>
            </main>
            if embedded { { embed_bar(&page) } }
        </div>
    }
}

fn notice(page: &Page) -> Html {
    let (message, tone, undo) = match &page.notice {
        None => return Html::default(),
        Some(Notice::Problem(message)) => (message.as_str(), "bad", None),
        Some(Notice::Remark(message)) => (*message, "info", None),
        Some(Notice::Replaced(undo)) if undo.is_undone => ("Undone.", "undo", Some("Redo")),
        Some(Notice::Replaced(undo)) => (undo.message.as_str(), "undo", Some("Undo")),
    };
    html! {
        <p class={classes!("notice", tone)}>
            <span>{ prose(message) }</span>
            if let Some(label) = undo { <button data-undo={label} onclick={page.on(|_| Action::Undo)}>{ label }</button> }
            <button class="quiet" onclick={page.on(|_| Action::Dismiss)}>{ "Dismiss" }</button>
        </p>
    }
}

fn unstored(page: &Page, view: View) -> Html {
    let text = if view == page.view { "this text".into() } else { format!("your text in “{}”", view.title()) };
    html! { <p class="notice warn">{ format!("The browser will not store {text}, so a reload would lose it.") }</p> }
}

/// What the sender of a link had to say about it.
fn introduction(page: &Page) -> Html {
    let Some(link) = &page.link else { return Html::default() };
    let (title, note) = (link.filled("title"), link.filled("note"));
    html! {
        if title.or(note).is_some() {
            <section class="introduction" aria-label="From the link's author">
                if let Some(title) = title { <h2>{ title }</h2> }
                if let Some(note) = note { <p tabindex="0">{ prose(note) }</p> }
            </section>
        }
    }
}

fn embed_bar(page: &Page) -> Html {
    let link = format!("{}#{}", browser::page_url(), share::write_plain(&page.shared()));
    html! {
        <footer class="embed-bar">
            <span class="version" translate="no">{ "kubedry · Kubernetes " }{ release::of(&page.params).version }</span>
            <button class="quiet" onclick={page.on(|_| Action::Reset)}>{ "Reset" }</button>
            <a href={link} target="_blank" rel="noopener">{ "Open in the playground" }</a>
        </footer>
    }
}
