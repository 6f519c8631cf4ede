//! Writing a lesson: a first draft from what a view shows, and the checks that tell its author what is amiss.

use super::file::params_of;
use super::format::placed;
use super::lesson::Lesson;
use super::observe::observe;
use super::pattern::matches;
use super::progress::Progress;
use crate::page::view::View;
use crate::report::{Format, Problem};
use crate::share::Params;
use crate::text;
use crate::value::{Map, Path, Value, entries_of, items_of};
use serde_json::json;

const HINT: &str = "# What is on show now is the task's `solution`. Set `inputs` to what the reader starts from.\n";
/// A first draft gets no more goals than a reader would check by eye.
const MAX_GOALS: usize = 5;

/// A lesson whose task is to reach what the view shows now.
pub fn first_draft(view: View, params: &Params) -> String {
    let solved = params.without(&["example", "source", "guess", "step", "select", "panel", "show", "layout"]);
    let (name, blank) = match view {
        View::Delete => ("command", ""),
        View::Create => ("modified", solved.text("original")),
        View::Writers => ("type", if solved.text("type") == "merge" { "strategic" } else { "merge" }),
        _ if solved.text("type") == "json" => ("patch", "[]"),
        _ => ("patch", "{}"),
    };
    let start = solved.updated(&Params::of(&[(name, blank)]));
    let mut goals = Map::new();
    add_goals(&observe(view, &start), &observe(view, &solved), &Path::root(), &mut goals);
    if goals.is_empty() {
        goals.insert("Say what must hold".into(), json!({"ok": true}));
    }
    let lesson = json!({
        "title": "My lesson",
        "text": "Say in a few sentences what the reader should learn. Backticks mark `code`.\n",
        "inputs": inputs_of(&Params::of(&[("view", view.name())]).updated(&start)),
        "question": {
            "ask": "What happens?",
            "choices": ["The right answer", "A tempting wrong one"],
            "answer": "The right answer",
            "reveal": "Say why.",
        },
        "task": {"ask": "Say what the reader should do.", "goals": goals, "solution": {name: value_of(&solved, name)}},
    });
    format!("{HINT}{}", text::write(&lesson, Format::Yaml))
}

fn value_of(params: &Params, name: &str) -> Value {
    match params.get_all(name).collect::<Vec<_>>()[..] {
        [] => "".into(),
        [one] => one.into(),
        ref many => many.into(),
    }
}

fn inputs_of(params: &Params) -> Map {
    params.0.iter().map(|(name, _)| (name.clone(), value_of(params, name))).collect()
}

/// One goal for each place where the solution's outcome differs from the start's.
fn add_goals(start: &Value, solved: &Value, path: &Path, goals: &mut Map) {
    // The way there is the reader's choice, and the server's bookkeeping follows from it.
    const INCIDENTAL: &[&str] = &[
        "patch",
        "pod",
        "type",
        "commands",
        "output",
        "actors",
        "removed",
        "resourceVersion",
        "generation",
        "managedFields",
        "status",
    ];
    match (start, solved) {
        _ if start == solved || goals.len() == MAX_GOALS => {}
        (Value::Object(was), Value::Object(is)) => {
            let keys = is.keys().chain(was.keys().filter(|key| !is.contains_key(*key)));
            for key in keys.filter(|key| !INCIDENTAL.contains(&key.as_str())) {
                add_goals(&start[key], &solved[key], &path.key(key), goals);
            }
        }
        (Value::Array(was), Value::Array(is)) if was.len() == is.len() => {
            (0..is.len()).for_each(|index| add_goals(&was[index], &is[index], &path.index(index), goals));
        }
        _ => {
            let field = path.field().unwrap_or("result");
            let (goal, pattern) = match solved {
                Value::Null => (format!("`{field}` is gone"), Value::Null),
                Value::Object(_) | Value::Array(_) => (format!("`{field}` is as asked"), json!({"$exactly": solved})),
                Value::String(text) => (format!("`{field}` is `{text}`"), solved.clone()),
                _ => (format!("`{field}` is `{solved}`"), solved.clone()),
            };
            goals.insert(goal, if path.0.is_empty() { pattern } else { json!({path.pointer(): pattern}) });
        }
    }
}

/// The lesson, and each thing that it states and that is not so.
pub fn review(yaml: &str) -> Result<(Lesson, Vec<Problem>), Problem> {
    let lesson = Lesson::brought(yaml)?;
    let mut faults = Vec::new();
    let variants = items_of(&lesson.data["variants"]).iter().enumerate();
    let variants = variants.map(|(index, variant)| (Path::of(&["variants"]).index(index), variant));
    for (path, part) in [(Path::root(), &lesson.data)].into_iter().chain(variants) {
        let seen = observe(lesson.view(), &lesson.start().updated(&params_of(&part["inputs"])));
        if seen.is_null() {
            faults.push((path.key("inputs"), "These inputs cannot be read. Try the lesson to see why.".into()));
        } else if part.get("outcome").is_some_and(|outcome| !matches(outcome, &seen)) {
            faults.push((path.key("outcome"), "The inputs do not lead to this `outcome`.".into()));
        }
    }
    if lesson.task().is_some() {
        let progress = Progress::of(&lesson, &lesson.solution());
        let unmet = entries_of(&lesson.data["task"]["goals"]).zip(&progress.goals).filter(|(_, goal)| !goal.1);
        faults.extend(unmet.map(|((goal, _), _)| {
            (Path::of(&["task", "goals", goal]), format!("The solution does not meet the goal “{goal}”."))
        }));
        if Progress::of(&lesson, &lesson.start()).is_solved() {
            faults.push((Path::of(&["task"]), "The inputs meet every goal, so the reader has nothing to do.".into()));
        }
    }
    Ok((lesson, faults.into_iter().map(|fault| placed(yaml, fault)).collect()))
}
