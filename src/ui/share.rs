//! The Share dialog, and the question about secrets that comes before it and before a new lesson.

use super::browser;
use super::handle::Page;
use super::header::OpenedProps;
use super::hooks::use_answer;
use super::lessons::make_lesson;
use super::parts::{CopyButton, Dialog, Tone, callout, checkbox, prose};
use crate::page::action::Action;
use crate::page::post::{self, Post};
use crate::page::undo::OUTDATED;
use crate::page::{examples, lessons};
use crate::share::{self, LONG_LINK_CHARS, Params, Redaction, Secret};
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

/// Asks only if there are secrets.
#[component]
pub fn LessonDialog(OpenedProps { page, onclose }: &OpenedProps) -> Html {
    let redaction = use_memo((), |()| Redaction::of(&page.shared(), &examples::public(&page.params)));
    let making = |params: Params| {
        let page = page.clone();
        Callback::from(move |()| make_lesson(&page, &params))
    };
    let as_it_is = making(page.shared());
    let at_once = redaction.secrets.is_empty().then(|| as_it_is.clone());
    use_effect_with((), move |()| {
        if let Some(make) = at_once {
            make.emit(());
        }
    });
    html! {
        if !redaction.secrets.is_empty() {
            <Dialog title="Make this a lesson" {onclose}>
                { warning(&redaction, "lesson") }
                <div class="actions">
                    <button class="primary" onclick={making(redaction.redacted.clone()).reform(drop)}>{ "Redact" }</button>
                    <button onclick={as_it_is.reform(drop)}>{ "Keep them" }</button>
                </div>
            </Dialog>
        }
    }
}

#[derive(PartialEq, Properties)]
struct SharingProps {
    page: Page,
    params: Rc<Params>,
}

#[component]
fn Sharing(SharingProps { page, params }: &SharingProps) -> Html {
    let redaction = use_memo((), |()| Redaction::of(params, &examples::public(&page.params)));
    let is_incomplete = *use_memo((), |()| redaction.is_incomplete());
    // Nothing is copied until the user has decided about the secrets.
    let chosen = use_state(|| (redaction.secrets.is_empty() && !is_incomplete).then(|| params.clone()));
    let keeps_secrets = use_state(|| false);
    let set_chosen = chosen.setter();
    let onchoose = Callback::from(move |params| set_chosen.set(Some(Rc::new(params))));
    if let Some(params) = &*chosen {
        let keeps_secrets = *keeps_secrets;
        let hide = Callback::from(move |words: Params| if keeps_secrets { words } else { redaction.hide_in(&words) });
        return html! { <Ready page={page.clone()} params={params.clone()} {onchoose} {hide} /> };
    }
    let redacted = redaction.redacted.clone();
    let whole = params.clone();
    let accept = onchoose.reform(move |_| {
        keeps_secrets.set(true);
        Params::clone(&whole)
    });
    html! {
        <>
            { warning(&redaction, "link") }
            if is_incomplete { { callout(Tone::Bad, prose(INCOMPLETE)) } }
            <div class="actions">
                <button class="primary" onclick={onchoose.reform(move |_| redacted.clone())}>{ "Redact and copy" }</button>
                <button onclick={accept}>{ "Copy as it is" }</button>
            </div>
        </>
    }
}

/// `carrier` is what would hold the secrets.
fn warning(Redaction { secrets, .. }: &Redaction, carrier: &str) -> Html {
    let item = |Secret { param, what }: &Secret| html! { <li>{ prose(&format!("{what} (in {param})")) }</li> };
    let sentence = format!("This seems to hold secrets, and anyone who gets the {carrier} can read them.");
    html! {
        <>
            { callout(Tone::Warn, prose(&sentence)) }
            <ul>
                { for secrets.iter().take(MAX_SECRETS_SHOWN).map(item) }
                if secrets.len() > MAX_SECRETS_SHOWN { <li>{ format!("and {} more", secrets.len() - MAX_SECRETS_SHOWN) }</li> }
            </ul>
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
