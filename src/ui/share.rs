//! The Share button, and its dialog.

use super::browser;
use super::handle::ViewProps;
use super::parts::{CopyButton, Dialog, Tone, callout, prose};
use crate::share::{self, LONG_LINK_CHARS, Params};
use yew::prelude::*;

const MAX_SECRETS_SHOWN: usize = 5;

#[derive(Clone, PartialEq)]
enum Stage {
    Closed,
    /// Nothing is copied until the user has decided about these.
    Secrets(Vec<String>),
    Ready {
        params: Params,
        link: String,
    },
}

#[component]
pub fn ShareButton(ViewProps { page }: &ViewProps) -> Html {
    let stage = use_state(|| Stage::Closed);
    let copied = use_state(|| None::<bool>);

    let (set_stage, set_copied) = (stage.setter(), copied.setter());
    let offer = Callback::from(move |params: Params| {
        let link = format!("{}#{}", browser::page_url(), share::write(&params));
        let set_copied = set_copied.clone();
        set_copied.set(None);
        browser::copy(&link, Callback::from(move |copied| set_copied.set(Some(copied))));
        set_stage.set(Stage::Ready { params, link });
    });
    let offering = |make: fn(Params) -> Params| {
        let page = page.clone();
        offer.reform(move |_: MouseEvent| make(page.shared()))
    };
    let (state, set_stage, as_it_is) = (page.clone(), stage.setter(), offering(|params| params));
    let start = move |event| match share::find_secrets(&state.shared()) {
        secrets if secrets.is_empty() => as_it_is.emit(event),
        secrets => set_stage
            .set(Stage::Secrets(secrets.into_iter().map(|it| format!("{} (in {})", it.what, it.param)).collect())),
    };
    let set_stage = stage.setter();
    let onclose = move |()| set_stage.set(Stage::Closed);

    let content = match &*stage {
        Stage::Closed => None,
        Stage::Secrets(secrets) => Some(html! {
            <>
                { callout(Tone::Warn, prose("This seems to hold secrets, and anyone who gets the link can read them.")) }
                <ul>
                    { for secrets.iter().take(MAX_SECRETS_SHOWN).map(|secret| html! { <li>{ prose(secret) }</li> }) }
                    if secrets.len() > MAX_SECRETS_SHOWN { <li>{ format!("and {} more", secrets.len() - MAX_SECRETS_SHOWN) }</li> }
                </ul>
                <div class="actions">
                    <button class="primary" onclick={offering(|params| share::redact(&params))}>{ "Redact and copy" }</button>
                    <button onclick={offering(|params| params)}>{ "Copy as it is" }</button>
                </div>
            </>
        }),
        Stage::Ready { params, link } => Some(ready(params, link, *copied, &offer)),
    };
    html! {
        <>
            <button class="primary" onclick={start}>{ "Share" }</button>
            if let Some(content) = content { <Dialog title="Link to this view" {onclose}>{ content }</Dialog> }
        </>
    }
}

fn ready(params: &Params, link: &str, copied: Option<bool>, offer: &Callback<Params>) -> Html {
    let page = browser::page_url();
    let too_long = (link.len() > LONG_LINK_CHARS).then(|| {
        let shorter = share::without_managed_fields(params).map(|params| offer.reform(move |_| params.clone()));
        callout(
            Tone::Warn,
            html! {
                <>
                    <span>{ format!("At {} characters, this link is too long for many chat tools.", link.len()) }</span>
                    if let Some(onclick) = shorter { <button {onclick}>{ "Drop managedFields" }</button> }
                </>
            },
        )
    });
    html! {
        <>
            <p role="status">{ match copied {
                Some(true) => "Link copied. Everything is in the link itself; no server keeps it.",
                Some(false) => "The browser would not copy the link. Copy it from here.",
                None => "Copying the link…",
            } }</p>
            <input class="link-field" readonly=true aria-label="Link" value={link.to_owned()} />
            { too_long }
            <div class="actions">
                <CopyButton text={link.to_owned()} label="Copy link" />
                <CopyButton text={share::markdown(&page, params)} label="Copy as Markdown" />
                <CopyButton text={share::embed_code(&page, params)} label="Copy embed code" />
            </div>
        </>
    }
}
