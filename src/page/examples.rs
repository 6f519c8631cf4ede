//! The Examples menu of each view, from www/examples/menu.yaml.

use super::lessons;
use super::view::View;
use crate::share::Params;
use crate::text;
use crate::value::{Value, entries_of, items_of, text_of};

pub struct Example {
    pub title: String,
    pub about: String,
    /// As in a link.
    pub params: Params,
}

pub fn of(view: View) -> Vec<Example> {
    let menu = text::read_value(include_str!("../../www/examples/menu.yaml")).ok();
    let menu = menu.and_then(|reading| reading.documents.into_iter().next()).unwrap_or_default();
    let example = |entry: &Value| {
        let mut inputs = Params::of(&[
            ("view", view.name()),
            ("title", text_of(&entry["title"])),
            ("note", text_of(&entry["note"])),
        ]);
        for (name, value) in entries_of(&entry["inputs"]) {
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                inputs.push(name, text_of(value));
            }
        }
        let [title, about] = ["title", "about"].map(|field| text_of(&entry[field]).into());
        Example { title, about, params: view.example().updated(&inputs) }
    };
    items_of(&menu[view.name()]).iter().map(example).collect()
}

/// What the built-in lesson that is open shows to everybody, and so is no secret.
pub fn public(params: &Params) -> Params {
    lessons::expand(&Params::of(&[("example", params.text("example"))])).unwrap_or_default()
}
