//! The first draft of a lesson, from what a view shows.

use super::file::read;
use super::goals::goals;
use super::observe::observe;
use super::pattern::matches;
use crate::page::patch::{Options, PatchReport};
use crate::page::undo::VIEWING;
use crate::page::view::View;
use crate::page::work::Report;
use crate::report::{Format, PatchType};
use crate::share::Params;
use crate::text;
use crate::value::{Map, Value};
use serde_json::json;

const HINT: &str = "# What is on show now is the task's `solution`. Set `inputs` to what the reader starts from.\n";

/// A lesson whose task is to reach what the view shows now.
pub fn first_draft(view: View, params: &Params) -> String {
    let mut solved = params.without(VIEWING).without(&["view", "example", "source", "guess", "peeked", "pasted"]);
    if view == View::Patch {
        // The patch may be all that chooses the object, and the reader starts without it.
        solved = solved.updated(&Params::of(&[("object", &PatchReport::of(params).choices.object)]));
    }
    let mut goals = goals(view, &observe(view, &with_nothing_done(view, &solved)), &observe(view, &solved));
    if goals.is_empty() {
        goals.insert("Say what must hold".into(), json!({"ok": true}));
    }
    let is_a_start = |start: &Params| {
        let seen = observe(view, start);
        !seen.is_null() && !goals.values().all(|goal| matches(goal, &seen))
    };
    let start = starts(view, &solved).into_iter().find(is_a_start).unwrap_or_else(|| with_nothing_done(view, &solved));
    let solution: Map =
        start.names_changed_in(&solved).into_iter().map(|name| (name.into(), value_of(&solved, name))).collect();
    let inputs = Params::of(&[("view", view.name())]).updated(&start);
    let inputs: Map = inputs.0.iter().map(|(name, _)| (name.clone(), value_of(&inputs, name))).collect();
    let mut lesson = json!({
        "title": params.filled("title").unwrap_or("My lesson"),
        "text": "Say in a few sentences what the reader should learn. Backticks mark `code`.\n",
        "inputs": inputs,
        "question": {
            "ask": "What happens?",
            "choices": ["The right answer", "A tempting wrong one"],
            "answer": "The right answer",
            "reveal": "Say why.",
        },
    });
    if solution.is_empty() {
        return text::write(&lesson, Format::Yaml);
    }
    lesson["task"] = json!({"ask": "Say what the reader should do.", "goals": goals, "solution": solution});
    format!("{HINT}{}", text::write(&lesson, Format::Yaml))
}

/// The inputs that the solution's changes are measured from.
fn with_nothing_done(view: View, solved: &Params) -> Params {
    match view {
        View::Patch => {
            // A strategic patch may be for a fragment of a kind, which a merge patch would not be.
            let is_strategic = Options::of(solved).patch_type == PatchType::Strategic && solved.get("kind").is_some();
            let patch_type = if is_strategic { "strategic" } else { "merge" };
            solved.without(&["client", "force"]).with("type", patch_type).with("patch", "{}")
        }
        View::Create => solved.clone().with("modified", solved.text("original")),
        View::Writers => {
            let plain = solved.without(&["type", "lock", "retry", "force"]);
            let is_plain = solved.filled("type").is_none_or(|name| name == "merge")
                && !["lock", "retry", "force"].iter().any(|switch| solved.flag(switch));
            if is_plain { plain.with("lock", "1") } else { plain }
        }
        View::Delete | View::Lessons => solved.without(&["command", "cut"]),
    }
}

/// What a reader could start from, the best first, where that is not [`with_nothing_done`].
fn starts(view: View, solved: &Params) -> Vec<Params> {
    if view != View::Patch {
        return Vec::new();
    }
    let blank = match Options::of(solved).patch_type {
        PatchType::Json => "[]".into(),
        PatchType::Apply => {
            let manifest = read(solved.text("patch"));
            let name = json!({"name": manifest["metadata"]["name"]});
            let head = json!({"apiVersion": manifest["apiVersion"], "kind": manifest["kind"], "metadata": name});
            text::write(&head, Format::Yaml)
        }
        _ => "{}".into(),
    };
    vec![solved.clone().with("patch", &blank)]
}

fn value_of(params: &Params, name: &str) -> Value {
    match params.get_all(name).collect::<Vec<_>>()[..] {
        [] => "".into(),
        [one] => one.into(),
        ref many => many.into(),
    }
}
