//! The top of the page: what it is, its views, and what can be done in each of them.

use super::handle::{Page, ViewProps};
use super::parts::{self, on_demand, prose};
use crate::page::action::Action;
use crate::page::examples::{self, Example};
use crate::page::release;
use crate::page::view::View;
use crate::schema::Release;
use crate::share::Params;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Dialog {
    Examples,
    Lesson,
    Share,
}

/// A dialog that is loaded on demand.
#[derive(Clone)]
pub struct Opened {
    pub dialog: Dialog,
    pub page: Page,
    pub onclose: Callback<()>,
}

#[derive(PartialEq, Properties)]
pub struct OpenedProps {
    pub page: Page,
    pub onclose: Callback<()>,
}

#[component]
pub fn Header(ViewProps { page }: &ViewProps) -> Html {
    // With the visit in which it was opened, since Back must not leave it over another view.
    let dialog = use_state(|| None::<(Dialog, u32)>);
    let (set_dialog, visit) = (dialog.setter(), page.visit);
    let show = Callback::from(move |dialog: Option<Dialog>| set_dialog.set(dialog.map(|dialog| (dialog, visit))));
    let opening = |dialog| show.reform(move |_: MouseEvent| Some(dialog));
    let opened = dialog.filter(|(_, opened_in)| *opened_in == visit);
    let opened = opened.map(|(dialog, _)| Opened { dialog, page: page.clone(), onclose: show.reform(|()| None) });
    let tab = |view: View| {
        let current = (view == page.view && !page.awaits_lessons).then_some("page");
        let onclick = page.resumed(view).map(|work| reopening(page, work));
        html! { <a href={format!("#view={}", view.name())} aria-current={current} {onclick}>{ view.title() }</a> }
    };
    html! {
        <header class="masthead">
            <a class="brand" href="#view=patch" translate="no"><img src="icon.svg" alt="" width="24" height="24" />{ "kubedry" }</a>
            <p class="tagline">{ "A dry run of kubectl: paste objects and a command. Nothing leaves this page." }</p>
            <div class="manual-links">
                <span class="release" translate="no">
                    <a href="manual/fidelity.html" target="_blank" title="How far to trust the answers">{ "Kubernetes" }</a>
                    { release_picker(page) }
                </span>
                <a href="manual/index.html" target="_blank">{ "Manual" }</a>
            </div>
            <nav aria-label="Views">{ for View::ALL.into_iter().map(tab) }</nav>
            <div class="masthead-actions">
                if page.view != View::Lessons && !page.awaits_lessons {
                    // Share has the same button, for its own texts.
                    if !matches!(opened, Some(Opened { dialog: Dialog::Share, .. })) {
                        <button class="quiet make-lesson" onclick={opening(Dialog::Lesson)}>{ "Make this a lesson" }</button>
                    }
                    if page.link.is_some() {
                        <a class="button quiet" href={format!("#view={}", page.view.name())}
                            title="You are looking at a link, an example or a lesson. Your own draft is untouched.">{ "My draft" }</a>
                    } else if let Some(work) = page.set_aside(page.view) {
                        <button class="quiet" onclick={reopening(page, work)}
                            title="What you typed in this tab beside your draft, such as into an example">{ "My edits" }</button>
                    }
                    <button class="quiet" aria-haspopup="dialog" onclick={opening(Dialog::Examples)}>{ "Examples" }</button>
                    <button class="quiet" onclick={page.on(|_| Action::Reset)}>{ "Reset" }</button>
                    <button class="primary" onclick={opening(Dialog::Share)}>{ "Share" }</button>
                }
            </div>
            if let Some(opened) = opened { { on_demand(opened) } }
        </header>
    }
}

fn release_picker(page: &Page) -> Html {
    let options: Vec<_> = Release::VERSIONS.iter().map(|version| (version.to_string(), version.to_string())).collect();
    let current = release::of(&page.params).version;
    parts::select("Kubernetes release", &options, current, page.on(Action::ChooseRelease))
}

/// A click with a key held down is left to the browser, which may open a new tab.
fn reopening(page: &Page, work: &Rc<Params>) -> Callback<MouseEvent> {
    let page = page.clone();
    let work = work.clone();
    Callback::from(move |event: MouseEvent| {
        if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
            event.prevent_default();
            page.open(Params::clone(&work));
        }
    })
}

#[component]
pub fn ExamplesDialog(OpenedProps { page, onclose }: &OpenedProps) -> Html {
    let item = |Example { title, about, params }| {
        let page = page.clone();
        html! {
            <li>
                <button onclick={move |_| page.open(params.clone())}>
                    <strong>{ prose(&title) }</strong><span class="muted">{ prose(&about) }</span>
                </button>
            </li>
        }
    };
    html! {
        <parts::Dialog title="Examples" {onclose}>
            <ul class="examples">{ for examples::of(page.view).into_iter().map(item) }</ul>
            <p class="muted">{ "An example opens beside your own text. “My draft” or Back returns to that." }</p>
        </parts::Dialog>
    }
}
