//! Text editors: the `<code-editor>` element of www/page/editor.js, and a pane around it.

use super::controls::expand_button;
use crate::report::{Advice, Problem};
use crate::ui::handle::Page;
use gloo::events::EventListener;
use serde::Serialize;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    type CodeEditor;
    #[wasm_bindgen(method, getter)]
    fn utf8(this: &CodeEditor) -> Vec<u8>;
    #[wasm_bindgen(method, setter)]
    fn set_text(this: &CodeEditor, text: &str);
}

/// A problem or a remark, drawn at its place in the text.
#[derive(Clone, PartialEq, Serialize)]
pub struct Mark {
    line: usize,
    column: Option<usize>,
    message: String,
    severity: &'static str,
}

/// Those of the problem and the advice that are about the text called `input`.
pub fn marks(input: &str, problem: Option<&Problem>, advice: &[Advice]) -> Vec<Mark> {
    let error = problem.filter(|it| it.input.as_deref() == Some(input));
    let error = error.and_then(|it| Some((it.line?, it.column, &it.message, "error")));
    let remarks = advice.iter().filter(|it| it.input.as_deref() == Some(input));
    let remarks = remarks.filter_map(|it| Some((it.line?, None, &it.message, "warning")));
    let mark = |(line, column, message, severity): (_, _, &String, _)| Mark {
        line,
        column,
        message: message.clone(),
        severity,
    };
    error.into_iter().chain(remarks).map(mark).collect()
}

#[derive(PartialEq, Properties)]
pub struct EditorProps {
    /// The accessible name.
    pub label: AttrValue,
    pub text: AttrValue,
    /// The parameter that it edits, if any.
    #[prop_or_default]
    pub name: Option<AttrValue>,
    #[prop_or_default]
    pub placeholder: AttrValue,
    #[prop_or_default]
    pub marks: Vec<Mark>,
    /// Without it, the text is read-only.
    #[prop_or_default]
    pub onedit: Option<Callback<String>>,
    /// Takes the place of `onedit` for a paste, a drop or an opened file.
    #[prop_or_default]
    pub onpaste: Option<Callback<String>>,
}

#[component]
pub fn Editor(props: &EditorProps) -> Html {
    let node = use_node_ref();
    // What the element holds, so that an edit is not echoed back into it.
    let held = use_mut_ref(AttrValue::default);
    let callbacks = use_mut_ref(Default::default);
    *callbacks.borrow_mut() = (props.onedit.clone(), props.onpaste.clone());

    let (element, current, text) = (node.clone(), held.clone(), props.text.clone());
    use_effect(move || {
        if let Some(editor) = element.cast::<web_sys::Element>().filter(|_| *current.borrow() != text) {
            editor.unchecked_ref::<CodeEditor>().set_text(&text);
            *current.borrow_mut() = text;
        }
    });
    use_effect_with(node.clone(), move |node| {
        let listen = |element: &web_sys::Element, name: &'static str| {
            let (editor, held, callbacks) =
                (element.clone().unchecked_into::<CodeEditor>(), held.clone(), callbacks.clone());
            EventListener::new(element, name, move |_| {
                let (onedit, onpaste) = callbacks.borrow().clone();
                let text = String::from_utf8(editor.utf8()).unwrap_or_default();
                *held.borrow_mut() = text.clone().into();
                if let Some(callback) = onpaste.filter(|_| name == "editor-paste").or(onedit) {
                    callback.emit(text);
                }
            })
        };
        let listeners = node.cast().map(|it| ["editor-edit", "editor-paste"].map(|name| listen(&it, name)));
        || drop(listeners)
    });
    html! {
        <code-editor ref={node} translate="no" label={&props.label} name={&props.name} placeholder={&props.placeholder}
            locked={props.onedit.is_none().then_some("")} marks={serde_json::to_string(&props.marks).ok()} />
    }
}

#[derive(PartialEq, Properties)]
pub struct PaneProps {
    pub page: Page,
    /// The parameter that it edits.
    pub name: &'static str,
    pub label: &'static str,
    #[prop_or_default]
    pub placeholder: &'static str,
    #[prop_or_default]
    pub marks: Vec<Mark>,
    /// By default, the parameter is set.
    #[prop_or_default]
    pub onedit: Option<Callback<String>>,
    #[prop_or_default]
    pub onpaste: Option<Callback<String>>,
    /// Controls for the pane's head.
    #[prop_or_default]
    pub children: Html,
}

/// A titled editor for one parameter. A file can be opened or dropped on it.
#[component]
pub fn EditorPane(props: &PaneProps) -> Html {
    let PaneProps { page, name, label, .. } = props;
    let onedit = (!page.frame.readonly).then(|| props.onedit.clone().unwrap_or_else(|| page.setter(name)));
    let is_roomy = !page.frame.embedded;
    html! {
        <div class={classes!("pane", "editor-pane", format!("pane-{name}"))}>
            <div class="pane-head">
                <h2>{ *label }</h2>
                { props.children.clone() }
                if is_roomy {
                    <span class="pane-tools">
                        if onedit.is_some() { <button class="quiet open-file" data-tool="open">{ "Open file" }</button> }
                        <button class="quiet icon find" data-tool="find" title="Find (Ctrl+F)" aria-label={format!("{label}: find")} />
                        { expand_button(label) }
                    </span>
                }
            </div>
            <Editor label={*label} name={*name} text={page.params.text(name).to_owned()} marks={props.marks.clone()}
                placeholder={props.placeholder} {onedit} onpaste={props.onpaste.clone()} />
            if is_roomy {
                <pane-grip sizes="height" aria-label={format!("{label}: height")} />
                <pane-grip sizes="width" aria-label={format!("{label}: width")} />
            }
        </div>
    }
}
