//! The Share dialog, and the question about secrets that comes before it and before a new lesson.

use super::browser;
use super::handle::Page;
use super::header::OpenedProps;
use super::hooks::use_answer;
use super::lessons::make_lesson;
use super::parts::{CopyButton, Dialog, Tone, callout, checkbox, first_few, prose, working};
use crate::page::action::Action;
use crate::page::post::{self, Post};
use crate::page::secrets::{Found, Search};
use crate::page::undo::OUTDATED;
use crate::page::{examples, lessons};
use crate::report::Problem;
use crate::share::{self, LONG_LINK_CHARS, Params, Secret};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MAX_SECRETS_SHOWN: usize = 5;
const INCOMPLETE: &str = "The commands work out a Secret's value in a way that redacting cannot follow. Take it out \
    by hand before you share this.";
const LOCAL: &str = "This page runs on your own computer, so the link opens for nobody else. “Copy as Markdown” \
    also gives the texts and their answer.";

#[component]
pub fn ShareDialog(OpenedProps { page, onclose }: &OpenedProps) -> Html {
    let shown = use_memo((), |()| page.shared());
    let unattempted = use_memo((), |()| lessons::unattempted(&shown).map(Rc::new));
    // An author tries a lesson before sharing it, and a reader shares a built-in one to show an answer.
    let with_attempt = use_state(|| shown.get("source").is_none());
    let params = match &*unattempted {
        Some(unattempted) if !*with_attempt => unattempted.clone(),
        _ => shown,
    };
    let set_with_attempt = with_attempt.setter();
    let onflip = Callback::from(move |value: String| set_with_attempt.set(!value.is_empty()));
    html! {
        <Dialog title="Link to this view" {onclose}>
            <><Sharing key={with_attempt.to_string()} page={page.clone()} {params} /></>
            if unattempted.is_some() {
                { checkbox("With my answers", "Otherwise the link opens the lesson at its start", *with_attempt, onflip) }
            }
        </Dialog>
    }
}

/// Asks only if there are secrets, or the search for them takes a while.
#[component]
pub fn LessonDialog(OpenedProps { page, onclose }: &OpenedProps) -> Html {
    let shown = use_memo((), |()| page.shared());
    let found = use_secrets(page, &shown);
    let making = |params: Params| {
        let page = page.clone();
        Callback::from(move |()| make_lesson(&page, &params))
    };
    let as_it_is = making(Params::clone(&shown));
    let is_clean = matches!(&found, Some(Ok(found)) if found.is_clean());
    let make = as_it_is.clone();
    use_effect_with(is_clean, move |is_clean| {
        if *is_clean {
            make.emit(());
        }
    });
    html! {
        if !is_clean {
            <Dialog title="Make this a lesson" {onclose}>
                { warning(found.as_ref(), "lesson") }
                <div class="actions">
                    if let Some(Ok(found)) = &found {
                        <button class="primary" onclick={making(found.redaction.redacted.clone()).reform(drop)}>{ "Redact" }</button>
                    }
                    if found.is_some() { <button onclick={as_it_is.reform(drop)}>{ "Keep them" }</button> }
                </div>
            </Dialog>
        }
    }
}

type Searched = Result<Rc<Found>, Problem>;

#[hook]
fn use_secrets(page: &Page, params: &Rc<Params>) -> Option<Searched> {
    let public = use_memo((), |()| examples::public(&page.params));
    use_answer(params, Some(Search { public: Params::clone(&public) }))
}

#[derive(PartialEq, Properties)]
struct SharingProps {
    page: Page,
    params: Rc<Params>,
}

#[component]
fn Sharing(SharingProps { page, params }: &SharingProps) -> Html {
    let searched = use_secrets(page, params);
    let found = searched.clone().and_then(Result::ok);
    let chosen = use_state(|| None::<Rc<Params>>);
    let keeps_secrets = use_state(|| false);
    let set_chosen = chosen.setter();
    let onchoose = Callback::from(move |params| set_chosen.set(Some(Rc::new(params))));
    // Nothing is copied until the user has decided about the secrets.
    let is_clean = found.as_ref().is_some_and(|found| found.is_clean());
    if chosen.is_some() || is_clean {
        let params = chosen.as_ref().unwrap_or(params).clone();
        let keeps_secrets = *keeps_secrets;
        let hide = Callback::from(move |words: Params| match &found {
            Some(found) if !keeps_secrets => found.redaction.hide_in(&words),
            _ => words,
        });
        return html! { <Ready page={page.clone()} {params} {onchoose} {hide} /> };
    }
    let redact = found.map(|found| onchoose.reform(move |_: MouseEvent| found.redaction.redacted.clone()));
    let whole = params.clone();
    let accept = onchoose.reform(move |_| {
        keeps_secrets.set(true);
        Params::clone(&whole)
    });
    html! {
        <>
            { warning(searched.as_ref(), "link") }
            <div class="actions">
                if let Some(onclick) = redact { <button class="primary" {onclick}>{ "Redact and copy" }</button> }
                if searched.is_some() { <button onclick={accept}>{ "Copy as it is" }</button> }
            </div>
        </>
    }
}

/// `carrier` is what would hold the secrets.
fn warning(searched: Option<&Searched>, carrier: &str) -> Html {
    let found = match searched {
        None => return html! { <div role="status">{ working("Looking for secrets…") }<work-progress /></div> },
        Some(Err(_)) => {
            let sentence = format!("The search for secrets did not finish, so the {carrier} may hold some.");
            return callout(Tone::Warn, prose(&sentence));
        }
        Some(Ok(found)) => found,
    };
    let item = |Secret { param, what }: &Secret| html! { <p>{ prose(&format!("{what} (in {param})")) }</p> };
    let items = found.redaction.secrets.iter().map(item).collect();
    let sentence = format!("This seems to hold secrets, and anyone who gets the {carrier} can read them.");
    html! {
        <>
            { callout(Tone::Warn, prose(&sentence)) }
            <div class="secrets">{ first_few(items, MAX_SECRETS_SHOWN, "more secret") }</div>
            if found.is_incomplete { { callout(Tone::Bad, prose(INCOMPLETE)) } }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ReadyProps {
    page: Page,
    params: Rc<Params>,
    onchoose: Callback<Params>,
    /// Takes the secrets out of a title or note.
    hide: Callback<Params, Params>,
}

#[component]
fn Ready(ReadyProps { page, params: chosen, onchoose, hide }: &ReadyProps) -> Html {
    // Typed here, they replace what the link had.
    let words = use_state(Params::default);
    let typed = chosen.updated(&words);
    let params = chosen.updated(&hide.emit(Params::clone(&words)));
    let site = browser::page_url();
    let markdown = use_answer(chosen, Some(Post)).map(|answer| match answer {
        Ok(answer) => share::markdown(&site, &params, &answer),
        Err(problem) => share::markdown(&site, &params, &post::unanswered(&problem)),
    });
    let link = share::write_checked(&params).map(|fragment| format!("{site}#{fragment}"));
    let copied = use_state(|| None::<(bool, String)>);
    let (set_copied, text) = (copied.setter(), link.clone());
    use_effect_with(chosen.clone(), move |_| {
        if let Ok(link) = text {
            browser::copy(&link.clone(), Callback::from(move |copied| set_copied.set(Some((copied, link.clone())))));
        }
    });
    let onwords = {
        let words = words.clone();
        let page = page.clone();
        Callback::from(move |changes: Params| {
            words.set(changes.clone());
            page.act(Action::Update(changes.with(OUTDATED, "")));
        })
    };
    let words_of = |params: &Params| Params::of(&[("title", params.text("title")), ("note", params.text("note"))]);
    let typing = |name: &'static str| {
        let both = words_of(&typed);
        onwords.reform(move |event: InputEvent| {
            both.clone().with(name, &event.target_unchecked_into::<HtmlInputElement>().value())
        })
    };
    let earlier = words_of(&page.params);
    let make = {
        let page = page.clone();
        let params = params.clone();
        move |_| make_lesson(&page, &params)
    };
    let shorten = |tone, message: &str| {
        let shorter = share::without_managed_fields(chosen).map(|params| onchoose.reform(move |_| params.clone()));
        let button = shorter.map(|onclick| html! { <button {onclick}>{ "Drop managedFields" }</button> });
        callout(tone, html! { <><p>{ message }</p>{ button }</> })
    };
    let link = match link {
        Ok(link) => link,
        Err(problem) => return shorten(Tone::Bad, &problem.message),
    };
    html! {
        <>
            <p role="status">{ match &*copied {
                Some((true, copied)) if *copied == link => "Link copied. Everything is in the link itself; no server keeps it.",
                Some((true, _)) => "The link has changed. Copy it again.",
                Some((false, _)) => "The browser would not copy the link. Copy it from here.",
                None => "Copying the link…",
            } }</p>
            <input class="link-field" readonly=true aria-label="Link" value={link.clone()} />
            if share::is_local(&site) { { callout(Tone::Info, prose(LOCAL)) } }
            if link.len() > LONG_LINK_CHARS {
                { shorten(Tone::Warn, &format!("At {} characters, this link is too long for many chat tools.", link.len())) }
            }
            <label class="link-words">{ "Title" }
                <input maxlength="200" placeholder="Optional" value={typed.text("title").to_owned()} oninput={typing("title")} />
            </label>
            <label class="link-words">{ "Note" }
                <textarea maxlength="4000" rows="2" placeholder="Optional: what the reader should look at"
                    value={typed.text("note").to_owned()} oninput={typing("note")} />
            </label>
            if page.params.flag(OUTDATED) {
                <p><button class="quiet" onclick={onwords.reform(move |_| earlier.clone())}>{ "Use the earlier title and note" }</button></p>
            }
            <div class="actions">
                <CopyButton text={link} label="Copy link" />
                if let Some(text) = markdown {
                    <CopyButton {text} label="Copy as Markdown" />
                } else {
                    <button disabled=true>{ "Copy as Markdown" }</button>
                }
                <CopyButton text={share::embed_code(&site, &params)} label="Copy embed code" />
                <button class="push" onclick={make}>{ "Make this a lesson" }</button>
            </div>
        </>
    }
}
