//! The Examples menu of each view, from www/examples/menu.yaml, and what becomes of an example that is left.

use super::action::Action;
use super::delete::params::{scripts, with_commands};
use super::lessons;
use super::view::View;
use crate::share::Params;
use crate::text;
use crate::value::{Value, items_of, text_of};
use std::collections::HashSet;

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
        let title = text_of(&entry["title"]);
        let words = Params::of(&[("view", view.name()), ("title", title), ("note", text_of(&entry["note"]))]);
        let params = view.example().updated(&words).updated(&Params::of_inputs(&entry["inputs"]));
        Example { title: title.into(), about: text_of(&entry["about"]).into(), params }
    };
    items_of(&menu[view.name()]).iter().map(example).collect()
}

/// What the built-in lesson that is open shows to everybody, and so is no secret.
pub fn public(params: &Params) -> Params {
    lessons::expand(&Params::of(&[("example", params.text("example"))])).unwrap_or_default()
}

/// New text for the Delete view's objects. The commands stay, and are played again. But once an example's objects are
/// gone, so are the commands that were for them: they would delete what is pasted next.
pub fn objects_changed(params: &Params, text: &str) -> Action {
    let changes = Params::of(&[("objects", text)]);
    let mut scripts = scripts(params);
    let count = scripts.len();
    let menu = of(View::Delete).into_iter().map(|example| example.params);
    for example in menu.chain([View::Delete.example_under(&Params::default()), public(params)]) {
        let objects = example.text("objects");
        let is_examples = |command: &str| example.get_all("command").any(|own| own == command);
        let was_shown = match params.filled("objects") {
            Some(shown) => is_edit(objects, shown),
            None => params.get_all("command").any(is_examples),
        };
        if was_shown && !is_edit(objects, text) {
            let names = names_in(objects);
            let names_one = |command: &str| command.split([' ', '/', '\n']).any(|word| names.contains(word));
            scripts.retain(|script| !is_examples(&script.text) && !names_one(&script.text));
        }
    }
    if scripts.len() == count {
        return Action::Update(changes);
    }
    let changes = with_commands(&scripts).with("select", "").with("panel", "").with("objects", text);
    Action::Rewrite { changes, message: "The commands for the example's objects went with them.".into() }
}

/// Whether `text` is mostly the example, and the example mostly still there.
fn is_edit(example: &str, text: &str) -> bool {
    if text.len() > 2 * example.len() {
        return false;
    }
    let [own, typed] = [example, text].map(|text| text.lines().collect::<HashSet<_>>());
    let kept = own.intersection(&typed).count();
    2 * kept > own.len() && 5 * kept > 4 * typed.len()
}

fn names_in(objects: &str) -> HashSet<String> {
    let documents = text::read_outputs(objects).map(|reading| reading.documents).unwrap_or_default();
    let named = text::objects(documents).into_iter().map(|object| text_of(&object.value["metadata"]["name"]).into());
    // `kubectl describe` output is no YAML.
    let described = objects.lines().filter_map(|line| Some(line.strip_prefix("Name:")?.trim().into()));
    named.chain(described).collect()
}
