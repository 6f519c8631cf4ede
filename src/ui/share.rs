//! The Share dialog.

use super::browser;
use super::handle::Page;
use super::header::OpenedProps;
use super::lessons::MakeLesson;
use super::parts::{CopyButton, Dialog, Tone, callout, prose};
use crate::page::examples;
use crate::share::{self, LONG_LINK_CHARS, Params, Secret};
use std::rc::Rc;
use web_sys::HtmlInputElement;
use yew::prelude::*;

const MAX_SECRETS_SHOWN: usize = 5;

#[component]
pub fn ShareDialog(OpenedProps { page, onclose }: &OpenedProps) -> Html {
    let public = use_memo((), |()| examples::public(&page.params));
    let secrets = use_memo((), |()| share::find_secrets(&page.shared(), &public));
    // Nothing is copied until the user has decided about the secrets.
    let chosen = use_state(|| secrets.is_empty().then(|| Rc::new(page.shared())));
    let set_chosen = chosen.setter();
    let onchoose = Callback::from(move |params| set_chosen.set(Some(Rc::new(params))));
    let (shown, shown_too) = (page.clone(), page.clone());
    let redacted = onchoose.reform(move |_| share::redact(&shown.shared(), &public));
    let content = match &*chosen {
        None => warning(&secrets, redacted, onchoose.reform(move |_| shown_too.shared())),
        Some(params) => html! { <Ready page={page.clone()} params={params.clone()} {onchoose} /> },
    };
    html! { <Dialog title="Link to this view" {onclose}>{ content }</Dialog> }
}

fn warning(secrets: &[Secret], onredact: Callback<MouseEvent>, onaccept: Callback<MouseEvent>) -> Html {
    let item = |Secret { param, what }: &Secret| html! { <li>{ prose(&format!("{what} (in {param})")) }</li> };
    html! {
        <>
            { callout(Tone::Warn, prose("This seems to hold secrets, and anyone who gets the link can read them.")) }
            <ul>
                { for secrets.iter().take(MAX_SECRETS_SHOWN).map(item) }
                if secrets.len() > MAX_SECRETS_SHOWN { <li>{ format!("and {} more", secrets.len() - MAX_SECRETS_SHOWN) }</li> }
            </ul>
            <div class="actions">
                <button class="primary" onclick={onredact}>{ "Redact and copy" }</button>
                <button onclick={onaccept}>{ "Copy as it is" }</button>
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ReadyProps {
    page: Page,
    params: Rc<Params>,
    onchoose: Callback<Params>,
}

#[component]
fn Ready(ReadyProps { page, params: chosen, onchoose }: &ReadyProps) -> Html {
    // Typed here, they replace what the link had.
    let words = use_state(Params::default);
    let params = chosen.updated(&words);
    let site = browser::page_url();
    let link = share::write_checked(&params).map(|fragment| format!("{site}#{fragment}"));
    let copied = use_state(|| None::<(bool, String)>);
    let (set_copied, text) = (copied.setter(), link.clone());
    use_effect_with(chosen.clone(), move |_| {
        if let Ok(link) = text {
            browser::copy(&link.clone(), Callback::from(move |copied| set_copied.set(Some((copied, link.clone())))));
        }
    });
    let typing = |name: &'static str| {
        let (words, keep) = (words.clone(), page.setter(name));
        move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            words.set(Params::clone(&words).with(name, &text));
            keep.emit(text);
        }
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
            if link.len() > LONG_LINK_CHARS {
                { shorten(Tone::Warn, &format!("At {} characters, this link is too long for many chat tools.", link.len())) }
            }
            <label class="link-words">{ "Title" }
                <input maxlength="200" placeholder="Optional" value={params.text("title").to_owned()} oninput={typing("title")} />
            </label>
            <label class="link-words">{ "Note" }
                <textarea maxlength="4000" rows="2" placeholder="Optional: what the reader should look at"
                    value={params.text("note").to_owned()} oninput={typing("note")} />
            </label>
            <div class="actions">
                <CopyButton text={link} label="Copy link" />
                <CopyButton text={share::markdown(&site, &params)} label="Copy as Markdown" />
                <CopyButton text={share::embed_code(&site, &params)} label="Copy embed code" />
                <span class="push"><MakeLesson page={page.clone()} /></span>
            </div>
        </>
    }
}
