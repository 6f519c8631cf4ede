//! The box that takes a command or a runbook, and the editor of one that has run.

use super::context::{Context, ContextProps};
use super::sending::Origin;
use crate::page::delete::Run;
use crate::page::delete::completion::{Completion, Vocabulary, Words};
use crate::page::delete::params::{CURRENT, command_edited, command_removed};
use crate::page::work::LARGE_INPUT_BYTES;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::hooks::use_answer;
use crate::ui::parts::Editor;
use std::rc::Rc;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

const CHOICES_LISTED: usize = 60;

/// Where Up and Down have got to among the earlier lines.
#[derive(Default)]
struct Recall {
    /// From the newest, which is 1.
    depth: usize,
    /// What was in the box before the first Up.
    draft: String,
}

impl Recall {
    /// The text for the box, or `None` if the key is to move the caret. `lines` has the newest first.
    fn step(&mut self, lines: &[&str], text: &str, is_up: bool) -> Option<String> {
        let recalled = self.depth.checked_sub(1).and_then(|index| lines.get(index));
        if recalled != Some(&text) {
            if text.contains('\n') {
                return None;
            }
            *self = Self { depth: 0, draft: text.into() };
        }
        self.depth = if is_up { lines.len().min(self.depth + 1) } else { self.depth.checked_sub(1)? };
        Some(self.depth.checked_sub(1).map_or(self.draft.as_str(), |index| lines[index]).into())
    }
}

/// All that the transcript holds, newest first.
fn earlier_lines(context: &Context) -> Vec<&str> {
    let mut lines: Vec<&str> = context.page.params.get_all("command").map(str::trim).collect();
    for line in context.sending.unkept.iter().rev() {
        if let Some(view) = line.view() {
            lines.insert(line.place().min(lines.len()), &view.played.command);
        }
    }
    lines.retain(|line| !line.is_empty());
    lines.dedup();
    lines.reverse();
    lines
}

/// Completes the word before the caret. `None` leaves Tab to move the focus, as it does once it has nothing to add.
fn complete(vocabulary: &Vocabulary, field: &HtmlTextAreaElement, listed: Option<&Completion>) -> Option<Completion> {
    let text = field.value();
    let caret = field.selection_start().ok()??;
    let before = String::from_utf16_lossy(&text.encode_utf16().take(caret as usize).collect::<Vec<_>>());
    if before.trim().is_empty() || listed.is_some_and(|listed| listed.text == before && !listed.choices.is_empty()) {
        return None;
    }
    let completion = vocabulary.complete(&before)?;
    field.set_value(&format!("{}{}", completion.text, text.strip_prefix(&before)?));
    let caret = completion.text.encode_utf16().count() as u32;
    _ = field.set_selection_range(caret, caret);
    Some(completion)
}

/// It is worked out once for each step. Among many objects, that waits until something is typed.
#[hook]
fn use_vocabulary(page: &Page) -> Option<Rc<Vocabulary>> {
    let asked = use_mut_ref(Rc::<Params>::default);
    if !asked.borrow().agrees_on(&page.params, &CURRENT) {
        asked.replace(page.params.clone());
    }
    let params = asked.borrow().clone();
    let is_wanted = params.bytes() <= LARGE_INPUT_BYTES || page.params.filled("unsent").is_some();
    let answer = use_answer(&params, is_wanted.then_some(Words));
    answer.and_then(Result::ok)
}

#[component]
pub fn CommandBox(ContextProps { context }: &ContextProps) -> Html {
    let sending = context.sending.clone();
    let recall = use_mut_ref(Recall::default);
    let vocabulary = use_vocabulary(&context.page);
    let listed = use_state(|| None::<Completion>);
    let set_unsent = context.page.setter("unsent");
    let oninput = set_unsent.reform(|event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value());
    let submit = Callback::from(move |()| {
        let text = Page::now().params.text("unsent").trim().to_owned();
        let set_unsent = set_unsent.clone();
        if text.is_empty() {
            return;
        }
        set_unsent.emit(String::new());
        // A script that cannot be read comes back, to be mended. Up brings back a line.
        sending.send(Run::Now(text.clone()), Origin::CommandBox, move |ran| {
            if ran.has_failed() && text.contains('\n') && Page::now().params.get("unsent").is_none() {
                set_unsent.emit(text.clone());
            }
        });
    });
    let onkeydown = {
        let context = context.clone();
        let submit = submit.clone();
        let listed = listed.clone();
        move |event: KeyboardEvent| {
            if event.shift_key() || event.is_composing() {
                return;
            }
            let field = event.target_unchecked_into::<HtmlTextAreaElement>();
            match event.key().as_str() {
                "Enter" => {
                    event.prevent_default();
                    listed.set(None);
                    return submit.emit(());
                }
                "Tab" => {
                    let Some(vocabulary) = &vocabulary else { return };
                    let Some(completion) = complete(vocabulary, &field, (*listed).as_ref()) else { return };
                    listed.set(Some(completion));
                }
                key @ ("ArrowUp" | "ArrowDown") => {
                    let lines = earlier_lines(&context);
                    let Some(text) = recall.borrow_mut().step(&lines, &field.value(), key == "ArrowUp") else { return };
                    field.set_value(&text);
                }
                _ => return,
            }
            event.prevent_default();
            context.page.setter("unsent").emit(field.value());
        }
    };
    let readonly = context.page.frame.readonly;
    let value = context.page.params.text("unsent").to_owned();
    let mut choices = Vec::new();
    if let Some(listed) = &*listed
        && value.starts_with(&listed.text)
    {
        let word = value.rsplit(' ').next().unwrap_or_default();
        choices.extend(listed.choices.iter().filter(|choice| choice.starts_with(word)));
    }
    html! {
        <div class="command-line" hidden={readonly}>
            <p class="completions" role="status" translate="no">
                { for choices.iter().take(CHOICES_LISTED).map(|choice| html! { <><span>{ choice.as_str() }</span>{ " " }</> }) }
                if choices.len() > CHOICES_LISTED { { "…" } }
            </p>
            <span aria-hidden="true">{ "$" }</span>
            <textarea aria-label="Command" rows="1" placeholder="kubectl …, or a whole runbook" {readonly} {value}
                spellcheck="false" autocapitalize="off" autocomplete="off" translate="no" {oninput} {onkeydown} />
            <button onclick={submit.reform(|_| ())}>{ "Run" }</button>
        </div>
    }
}

/// Each keystroke plays the commands again. `close` is told when the person is done.
pub fn command_editor(context: &Context, index: usize, text: &str, close: Callback<()>) -> Html {
    let page = &context.page;
    let onedit = page.edit(move |params, text: String| command_edited(params, index, &text));
    let remove = text.trim().is_empty().then(|| page.edit(move |params, ()| command_removed(params, index)));
    let done = move |_| {
        if let Some(remove) = &remove {
            remove.emit(());
        }
        close.emit(());
    };
    html! {
        <div class="command-editor">
            <Editor label="Runbook" text={text.to_owned()} {onedit} />
            <button onclick={done}>{ "Done" }</button>
        </div>
    }
}
