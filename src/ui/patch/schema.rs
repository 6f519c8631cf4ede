//! The box for a CustomResourceDefinition or a schema, and the button that opens it.

use crate::page::action::Action;
use crate::share::Params;
use crate::ui::handle::Page;
use crate::ui::parts::{EditorPane, Mark};
use yew::prelude::*;

fn shows_schema(page: &Page) -> bool {
    page.params.get("schema").is_some() || page.params.flag("pane")
}

pub fn schema_button(page: &Page, is_custom: bool) -> Html {
    html! {
        if !shows_schema(page) && !page.frame.readonly && (is_custom || !page.frame.embedded) {
            <button class="quiet push" onclick={page.set_on_click("pane", "1")}
                title="A CustomResourceDefinition, or an OpenAPI schema with x-kubernetes-patch marks">
                { if is_custom { "Add its CRD" } else { "Add a schema" } }
            </button>
        }
    }
}

pub fn schema_pane(page: &Page, marks: Vec<Mark>) -> Html {
    let changes = |text: &str, pane| Params::of(&[("schema", text), ("pane", pane)]);
    let remove = page.on(move |_| Action::Rewrite { changes: changes("", ""), message: "Schema removed.".into() });
    html! {
        if shows_schema(page) {
            <EditorPane page={page.clone()} name="schema" label="Schema" {marks}
                placeholder="Paste a CustomResourceDefinition, or an OpenAPI schema"
                onedit={page.on(move |text: String| Action::Update(changes(&text, "1")))}>
                if !page.frame.readonly { <button class="quiet push" onclick={remove}>{ "Remove" }</button> }
            </EditorPane>
        }
    }
}
