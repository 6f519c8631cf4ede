//! Whether a text is a lesson. docs/lessons.md gives the format.

use super::file::{one_or_many, params_of, shared_objects};
use super::pattern::TESTS;
use crate::page::view::View;
use crate::report::Problem;
use crate::text;
use crate::value::{Path, Value, entries_of, items_of, type_name};

/// A lesson travels in a link, and is checked at every keystroke.
pub const MAX_BYTES: usize = 64_000;

#[derive(Clone, Copy)]
enum Holds {
    Text,
    Number,
    Inputs,
    Pattern,
    Goals,
    ListOf(&'static Holds),
    /// Each key, whether it is required, and what it holds.
    Keys(&'static [(&'static str, bool, Holds)]),
}
use Holds::*;

const TEXTS: Holds = ListOf(&Text);
const VARIANT: Holds =
    Keys(&[("label", true, Text), ("inputs", true, Inputs), ("says", false, Text), ("outcome", false, Pattern)]);
const LESSON: Holds = Keys(&[
    ("title", true, Text),
    ("summary", false, Text),
    ("lang", false, Text),
    ("order", false, Number),
    ("topics", false, TEXTS),
    ("errors", false, TEXTS),
    ("related", false, TEXTS),
    ("text", false, Text),
    ("fields", false, TEXTS),
    ("inputs", true, Inputs),
    ("outcome", false, Pattern),
    (
        "question",
        false,
        Keys(&[("ask", true, Text), ("choices", true, TEXTS), ("answer", true, Text), ("reveal", false, Text)]),
    ),
    ("variants", false, ListOf(&VARIANT)),
    ("task", false, Keys(&[("ask", true, Text), ("goals", true, Goals), ("solution", true, Inputs)])),
]);

type Fault = (Path, String);

pub fn read(yaml: &str) -> Result<Value, Problem> {
    if yaml.len() > MAX_BYTES {
        return Err(Problem::new("The lesson is over the limit of 64 kB.").at(1, 1));
    }
    let mut documents = text::read_value(yaml)?.documents;
    let lesson = documents.pop().filter(|_| documents.is_empty());
    let lesson = lesson.ok_or_else(|| Problem::new("A lesson is one YAML document.").at(1, 1))?;
    check(&lesson, LESSON, &Path::root()).and_then(|()| check_sense(&lesson)).map_err(|fault| placed(yaml, fault))?;
    Ok(lesson)
}

pub fn placed(yaml: &str, (path, message): Fault) -> Problem {
    Problem::new(message).at(text::line_of(yaml, 0, &path).unwrap_or(1), 1)
}

fn check(value: &Value, holds: Holds, path: &Path) -> Result<(), Fault> {
    let name = if path.0.is_empty() { "A lesson".into() } else { format!("`{path}`") };
    let wrong = |wanted: &str| Err((path.clone(), format!("{name} must be {wanted}, not {}.", type_name(value))));
    match (holds, value) {
        (Text, Value::String(_)) | (Number, Value::Number(_)) => Ok(()),
        (Text, _) => wrong("text (put it in quotes)"),
        (Number, _) => wrong("a number"),
        (ListOf(item), Value::Array(items)) => {
            items.iter().enumerate().try_for_each(|(index, value)| check(value, *item, &path.index(index)))
        }
        (ListOf(_), _) => wrong("a list"),
        (Pattern, _) => check_pattern(value, path),
        (_, Value::Object(map)) if !map.is_empty() => {
            if let Keys(keys) = holds
                && let Some((key, ..)) =
                    keys.iter().find(|(key, is_required, _)| *is_required && !map.contains_key(*key))
            {
                return Err((path.clone(), format!("{name} needs `{key}`.")));
            }
            map.iter().try_for_each(|(key, member)| check_member(key, member, holds, &path.key(key)))
        }
        (_, Value::Object(_)) => Err((path.clone(), format!("{name} is empty."))),
        _ => wrong("a map"),
    }
}

fn check_member(key: &str, value: &Value, parent: Holds, path: &Path) -> Result<(), Fault> {
    match parent {
        Keys(keys) => match keys.iter().find(|known| known.0 == key) {
            Some((_, _, holds)) => check(value, *holds, path),
            None => {
                let known: Vec<_> = keys.iter().map(|known| known.0).collect();
                Err((path.clone(), format!("There is no key `{key}` here. The keys are `{}`.", known.join("`, `"))))
            }
        },
        Inputs => one_or_many(value).iter().try_for_each(|input| match input {
            Value::Object(_) | Value::Array(_) => {
                Err((path.clone(), format!("`{key}` must be text. Write `{key}: |`, and indent the text below it.")))
            }
            Value::String(file) if file.starts_with("objects/") && shared_objects(file).is_none() => {
                Err((path.clone(), format!("kubedry has no `{file}`. Put the objects themselves here.")))
            }
            _ => Ok(()),
        }),
        _ => check_pattern(value, path),
    }
}

fn check_pattern(pattern: &Value, path: &Path) -> Result<(), Fault> {
    items_of(pattern).iter().enumerate().try_for_each(|(index, item)| check_pattern(item, &path.index(index)))?;
    entries_of(pattern).try_for_each(|(key, inner)| match key.as_str() {
        "$exactly" => Ok(()),
        test if test.starts_with('$') && !TESTS.contains(&test) => {
            Err((path.key(key), format!("There is no test `{test}`. The tests are `{}`.", TESTS.join("`, `"))))
        }
        _ => check_pattern(inner, &path.key(key)),
    })
}

fn check_sense(lesson: &Value) -> Result<(), Fault> {
    let question = &lesson["question"];
    if !question.is_null() && !items_of(&question["choices"]).contains(&question["answer"]) {
        return Err((Path::of(&["question", "answer"]), "The `answer` must repeat one of the `choices`.".into()));
    }
    match view_of(lesson) {
        None | Some(View::Lessons) => {
            let message = "The `inputs` need a `document`, an `original` or `objects`, or a `view` that takes them.";
            Err((Path::of(&["inputs"]), message.into()))
        }
        Some(_) => Ok(()),
    }
}

pub fn view_of(lesson: &Value) -> Option<View> {
    let inputs = params_of(&lesson["inputs"]);
    inputs.get("view").map_or_else(|| View::implied_by(&inputs), View::from_name)
}
