//! The controls that say which question is asked.

use crate::page::patch::{self, Choices, Options};
use crate::report::{Mode, PatchType, Subresource};
use crate::ui::handle::Page;
use crate::ui::parts::{checkbox, pick_one, select};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const PATCH_TYPES: [(&str, &str, &str); 4] = [
    ("strategic", "strategic", "kubectl's default: lists merge by key where the kind says so"),
    ("merge", "merge", "JSON Merge Patch, RFC 7386: maps merge, lists are replaced"),
    ("json", "json", "JSON Patch, RFC 6902: a list of operations"),
    ("apply", "apply", "kubectl apply: a manifest says all that its manager wants"),
];
pub const FORMATS: [(&str, &str, &str); 2] = [("yaml", "YAML", ""), ("json", "JSON", "")];
const MODES: [(&str, &str, &str); 3] =
    [("server", "API server", ""), ("local", "kubectl --local", ""), ("rfc", "RFC only", "")];
const COMPLETE_HINT: &str = "A ServiceAccount or a class that is not pasted with the document does not exist";

fn choose(page: &Page, name: &'static str) -> Callback<String> {
    page.derive(move |params, value: String| patch::chosen(params, name, &value))
}

pub fn pickers(page: &Page, choices: &Choices) -> Html {
    let kinds = || {
        let kinds = patch::kind_choices().into_iter().map(|kind| (kind.clone(), format!("as a {kind}")));
        [(String::new(), "Choose a kind…".into())].into_iter().chain(kinds).collect::<Vec<_>>()
    };
    html! {
        <>
            if !choices.objects.is_empty() { { select("Object", &choices.objects, &choices.object, choose(page, "object")) } }
            if let Some(kind) = &choices.kind { { select("Kind", &kinds(), kind, page.setter("kind")) } }
        </>
    }
}

/// For the views that have no command to choose by.
pub fn object_picker(page: &Page, choices: &Choices) -> Html {
    html! { if !choices.objects.is_empty() { { select("Object", &choices.objects, &choices.object, page.setter("object")) } } }
}

pub fn patch_type(page: &Page, current: PatchType) -> Html {
    pick_one("Patch type", &PATCH_TYPES, current.name(), choose(page, "type"))
}

/// Who applies, and what a command said beside its patch. With neither, there is room to say that one can be pasted.
pub fn request(page: &Page, options: &Options) -> Html {
    let is_apply = options.patch_type == PatchType::Apply;
    let chip = |name, text: &String| {
        let label = format!("Remove {text}");
        let value = text.clone();
        let onclick = choose(page, name).reform(move |_: MouseEvent| value.clone());
        html! { <span class="flag"><code translate="no">{ text }</code><button aria-label={label} {onclick}>{ "×" }</button></span> }
    };
    let mut chips: Vec<_> = options.targets.iter().take(MAX_TARGETS).map(|target| chip("target", target)).collect();
    chips.extend(options.scope.words().iter().map(|flag| chip("flag", flag)));
    let has_manager = is_apply || options.manager.is_some();
    if chips.is_empty() && !has_manager {
        return html! {
            if !page.frame.embedded {
                <p class="request hint">{ "Paste a patch, or a whole kubectl command." }</p>
            }
        };
    }
    let oninput =
        choose(page, "manager").reform(|event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value());
    html! {
        <div class="request" role="group" aria-label="Request">
            if has_manager {
                <label class="labelled">
                    <span>{ "Manager" }</span>
                    <input value={options.manager.clone().unwrap_or_default()} placeholder={options.default_manager()}
                        spellcheck="false" autocapitalize="off" {oninput} />
                </label>
            }
            if options.is_server_side() {
                { checkbox("Force conflicts", "Take over the fields that others own", options.force, choose(page, "force")) }
                { checkbox("As kubectl", "Also take over from client-side apply, and apply again", options.hands_over, choose(page, "kubectl")) }
            }
            if is_apply {
                { checkbox("Client-side", "kubectl apply without --server-side", options.is_client_side, choose(page, "client")) }
            }
            if !chips.is_empty() { <span class="flags">{ for chips }</span> }
        </div>
    }
}

const MAX_TARGETS: usize = 5;

/// Who answers, and at which endpoint.
pub fn rare(page: &Page, options: &Options, mode: Option<Mode>) -> Html {
    let meaning = match mode {
        Some(Mode::Server) => "As a cluster answers, with field types, defaults and validation.",
        Some(Mode::Local) => "As kubectl patches a file by itself. Nothing is defaulted or validated.",
        Some(Mode::Rfc) => "By RFC 6902 and RFC 7386 to the letter, for any YAML or JSON.",
        None => "",
    };
    let named = Subresource::ALL.iter().map(|known| (known.name().into(), known.name().into()));
    let subresources: Vec<_> = [(String::new(), "none".into())].into_iter().chain(named).collect();
    html! {
        <div class="toolbar options">
            <div class="labelled">
                <span aria-hidden="true">{ "Mode" }</span>
                { pick_one("Mode", &MODES, mode.map_or("", Mode::name), choose(page, "mode")) }
            </div>
            <p class="muted">{ meaning }</p>
            if mode == Some(Mode::Server) {
                { checkbox("These are all the objects", COMPLETE_HINT, page.params.flag("complete"), page.setter("complete")) }
            }
            if mode == Some(Mode::Server) && !options.is_client_side || options.subresource.is_some() {
                <div class="labelled push">
                    <span aria-hidden="true">{ "Subresource" }</span>
                    { select("Subresource", &subresources, options.subresource.map_or("", Subresource::name), choose(page, "subresource")) }
                </div>
            }
        </div>
    }
}
