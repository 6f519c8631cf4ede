//! The page around the views.

use super::browser;
use super::handle::Page;
use super::later::{Later, Part};
use super::parts::prose;
use super::patch::PatchView;
use super::remembering::use_remembering;
use super::share::ShareButton;
use crate::page::state::{Action, Notice};
use crate::page::view::View;
use crate::schema::KUBERNETES_VERSION;
use crate::share;
use gloo::events::EventListener;
use yew::prelude::*;

#[component]
pub fn App() -> Html {
    let page = Page(use_reducer(browser::first_state));
    let is_kept = use_remembering(&page);

    let arrive = page.on(|()| browser::arrival());
    use_effect_with((), move |()| {
        let listener = EventListener::new(&gloo::utils::window(), "popstate", move |_| arrive.emit(()));
        || drop(listener)
    });
    use_effect_with((page.view, page.frame.embedded, page.visit), |&(view, embedded, _)| {
        if !embedded {
            gloo::utils::document().set_title(&format!("{} · kubedry", view.title()));
            browser::name_view(view);
        }
    });

    let later = |part| html! { <Later key={page.visit} {part} page={page.clone()} /> };
    let view = match page.view {
        View::Patch => html! { <PatchView key={page.visit} page={page.clone()} /> },
        View::Create => later(Part::Create),
        View::Writers => later(Part::Writers),
        View::Delete => later(Part::Delete),
        View::Lessons => later(Part::Lessons),
    };
    html! {
        <div class={classes!("page", page.frame.embedded.then_some("embedded"))}>
            if !page.frame.embedded { { header(&page) } }
            <main>
                <h1 class="visually-hidden">{ "kubedry: " }{ page.view.title() }</h1>
                <div role="status" class="notices">
                    { notice(&page) }
                    if !is_kept {
                        <p class="notice">{ "The browser will not store this text, so a reload would lose it." }</p>
                    }
                </div>
                if page.params.filled("example").is_some() { <Later part={Part::LessonPanel} page={page.clone()} /> }
                <>{ view }</>
            </main>
            { if page.frame.embedded { embed_bar(&page) } else { footer() } }
        </div>
    }
}

fn header(page: &Page) -> Html {
    let tab = |view: View| {
        let current = (view == page.view).then_some("page");
        html! { <a href={format!("#view={}", view.name())} aria-current={current}>{ view.title() }</a> }
    };
    html! {
        <header class="masthead">
            <a class="brand" href="#view=patch"><img src="icon.svg" alt="" width="24" height="24" />{ "kubedry" }</a>
            <nav aria-label="Views">{ for View::ALL.into_iter().map(tab) }</nav>
            <div class="masthead-actions">
                <span class="version">{ "Kubernetes " }{ KUBERNETES_VERSION }</span>
                if page.view != View::Lessons {
                    if page.link.is_some() {
                        <a class="button quiet" href={format!("#view={}", page.view.name())}
                            title="You are looking at a link. Your own draft is untouched.">{ "My draft" }</a>
                    }
                    <button class="quiet" onclick={page.on(|_| Action::Reset)}>{ "Reset" }</button>
                    <ShareButton page={page.clone()} />
                }
            </div>
        </header>
    }
}

fn notice(page: &Page) -> Html {
    let (message, undo) = match &page.notice {
        None => return Html::default(),
        Some(Notice::Problem(message)) => (message.as_str(), None),
        Some(Notice::Replaced { undone: true, .. }) => ("Undone.", Some("Redo")),
        Some(Notice::Replaced { message, .. }) => (message.as_str(), Some("Undo")),
    };
    html! {
        <p class={classes!("notice", undo.is_none().then_some("bad"))}>
            <span>{ prose(message) }</span>
            if let Some(label) = undo { <button onclick={page.on(|_| Action::Undo)}>{ label }</button> }
            <button class="quiet" onclick={page.on(|_| Action::Dismiss)}>{ "Dismiss" }</button>
        </p>
    }
}

fn footer() -> Html {
    html! {
        <footer class="colophon">
            { "A dry run of kubectl patch and kubectl delete. It all runs in this page: nothing you paste leaves it." }
        </footer>
    }
}

fn embed_bar(page: &Page) -> Html {
    let link = format!("{}#{}", browser::page_url(), share::write(&page.shared()));
    html! {
        <footer class="embed-bar">
            <span class="version">{ "kubedry · Kubernetes " }{ KUBERNETES_VERSION }</span>
            <button class="quiet" onclick={page.on(|_| Action::Reset)}>{ "Reset" }</button>
            <a href={link} target="_blank" rel="noopener">{ "Open in the playground" }</a>
        </footer>
    }
}
