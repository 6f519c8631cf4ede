//! The lessons. Each is a data file whose live inputs are the link parameters of one of the views.
//!
//! While one is open, `example` names it and `guess` is the reader's prediction. docs/lessons.md gives the format.

mod catalog;
mod observe;
mod pattern;
mod search;
#[cfg(test)]
mod tests;

pub use catalog::{TRACKS, Track};
pub use search::{search, topics};

use super::view::View;
use super::work::LARGE_INPUT_BYTES;
use crate::schema::{Shape, Strategy};
use crate::share::Params;
use crate::text;
use crate::value::{Path, Value, entries_of, items_of, text_of};
use std::sync::LazyLock;

/// The value of `guess` for a reader who asks for the answer.
pub const NO_GUESS: &str = "none";
/// What a task is about. Changing these is no way to solve it.
const GIVEN: [&str; 6] = ["document", "schema", "original", "objects", "a", "b"];
/// These change what is on show, not what happens.
const VIEWING: [&str; 8] = ["example", "guess", "step", "select", "panel", "show", "output", "layout"];

#[derive(Debug)]
pub struct Lesson {
    pub id: &'static str,
    pub track: &'static Track,
    /// In its track, from 1.
    pub number: usize,
    data: Value,
}

/// A change to the inputs that shows one more fact.
pub struct Variant {
    pub label: &'static str,
    pub says: &'static str,
    pub inputs: Params,
}

pub struct Question {
    pub ask: &'static str,
    pub choices: Vec<&'static str>,
    pub answer: usize,
    pub reveal: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct Progress {
    /// Each goal of the task, and whether it is met.
    pub goals: Vec<(&'static str, bool)>,
    /// The reader changed what the task is about, so no goal counts.
    pub is_off_course: bool,
}

impl Progress {
    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(|(_, is_met)| *is_met)
    }
}

pub fn all() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let lessons_of = |track: &'static Track| {
            let lesson = move |(index, &(id, file))| Lesson { id, track, number: index + 1, data: read(file) };
            track.files.iter().enumerate().map(lesson)
        };
        TRACKS.iter().flat_map(lessons_of).collect()
    });
    &LESSONS
}

/// The lesson that is open.
pub fn of(params: &Params) -> Option<&'static Lesson> {
    let id = params.get("example")?;
    all().iter().find(|lesson| lesson.id == id)
}

/// A link's parameters, with the inputs of the lesson that it names. A link that brings its own objects is whole.
pub fn expand(link: &Params) -> Result<Params, String> {
    let Some(id) = link.filled("example") else { return Ok(link.clone()) };
    let has_objects = ["document", "original", "objects"].iter().any(|name| link.get(name).is_some());
    match of(link) {
        _ if has_objects => Ok(link.clone()),
        Some(lesson) => {
            let asks = lesson.question().is_some() && link.get("guess").is_none();
            Ok(lesson
                .start()
                .updated(&if asks { lesson.unanswered() } else { Params::default() })
                .updated(link)
                .with("view", lesson.view().name()))
        }
        None => Err(format!("There is no lesson `{id}`. These are the ones there are.")),
    }
}

fn read(yaml: &str) -> Value {
    text::read_value(yaml).ok().and_then(|reading| reading.documents.into_iter().next()).unwrap_or_default()
}

fn params_of(inputs: &Value) -> Params {
    let mut params = Params::default();
    for (name, value) in entries_of(inputs) {
        for text in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text_of) {
            let file = text.strip_prefix("objects/").and_then(|file| file.strip_suffix(".yaml"));
            let shared = catalog::OBJECTS.iter().find(|(name, _)| Some(*name) == file);
            params.push(name, shared.map_or(text, |(_, object)| object));
        }
    }
    params
}

impl Lesson {
    pub fn title(&self) -> &str {
        text_of(&self.data["title"])
    }

    pub fn summary(&self) -> &str {
        text_of(&self.data["summary"])
    }

    pub fn paragraphs(&self) -> impl Iterator<Item = &str> {
        text_of(&self.data["text"]).trim().split("\n\n")
    }

    pub fn topics(&self) -> impl Iterator<Item = &str> {
        items_of(&self.data["topics"]).iter().map(text_of)
    }

    /// Parts of what Kubernetes says in this lesson.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        items_of(&self.data["errors"]).iter().map(text_of)
    }

    pub fn task(&self) -> &str {
        text_of(&self.data["task"]["ask"])
    }

    pub fn view(&self) -> View {
        let inputs = params_of(&self.data["inputs"]);
        View::from_name(inputs.text("view")).or(View::implied_by(&inputs)).unwrap_or_default()
    }

    /// The lesson before or after this one in its track.
    pub fn neighbour(&self, offset: isize) -> Option<&'static Lesson> {
        let number = self.number.checked_add_signed(offset)?;
        all().iter().find(|other| std::ptr::eq(other.track, self.track) && other.number == number)
    }

    pub fn start(&self) -> Params {
        params_of(&self.data["inputs"]).without(&["view"]).with("example", self.id)
    }

    pub fn solution(&self) -> Params {
        self.start().updated(&params_of(&self.data["task"]["solution"]))
    }

    pub fn question(&'static self) -> Option<Question> {
        let question = self.data.get("question")?;
        let choices: Vec<_> = items_of(&question["choices"]).iter().map(text_of).collect();
        let answer = choices.iter().position(|choice| question["answer"] == *choice)?;
        Some(Question { ask: text_of(&question["ask"]), choices, answer, reveal: text_of(&question["reveal"]) })
    }

    pub fn variants(&'static self) -> impl Iterator<Item = Variant> {
        items_of(&self.data["variants"]).iter().map(|variant| Variant {
            label: text_of(&variant["label"]),
            says: text_of(&variant["says"]),
            inputs: self.start().updated(&params_of(&variant["inputs"])),
        })
    }

    /// Whether the result should stay covered: the reader has neither guessed nor started to experiment.
    pub fn awaits_guess(&'static self, params: &Params) -> bool {
        let is_unanswered = self.unanswered().0.iter().all(|(name, value)| params.text(name) == value);
        self.question().is_some() && is_unanswered && shows(params, &self.start())
    }

    /// The changes that put the question. A deletion then stands before its first step.
    pub fn unanswered(&self) -> Params {
        Params::of(&[("guess", ""), ("step", if self.view() == View::Delete { "0" } else { "" })])
    }

    /// Whether the inputs are none of those that the lesson offers.
    pub fn holds_own_work(&'static self, params: &Params) -> bool {
        let mut offered = self.variants().map(|variant| variant.inputs).chain([self.start(), self.solution()]);
        !offered.any(|inputs| shows(params, &inputs))
    }

    /// For each field that the lesson is about: its name, patch strategy and merge key, from Kubernetes' schema.
    pub fn merge_rules(&self) -> Vec<[&str; 3]> {
        let fields = items_of(&self.data["fields"]);
        let document = if fields.is_empty() { Value::Null } else { read(self.start().text("document")) };
        let rule_of = |field| {
            let names: Vec<_> = text_of(field).split('.').collect();
            let rule = Shape::of(&document, None).at(&Path::of(&names)).merge;
            let strategy = if rule.strategy == Strategy::Merge { "merge" } else { "replace" };
            [names.last().copied().unwrap_or_default(), strategy, rule.key.unwrap_or_default()]
        };
        fields.iter().map(rule_of).collect()
    }

    pub fn progress(&'static self, params: &Params) -> Progress {
        let start = self.start();
        let is_off_course = GIVEN.iter().any(|name| params.text(name).trim() != start.text(name).trim());
        let is_checked = !is_off_course && params.bytes() <= LARGE_INPUT_BYTES;
        let seen = is_checked.then(|| observe::observe(self.view(), params));
        let check = |(goal, pattern): (&'static String, _)| {
            (goal.as_str(), seen.as_ref().is_some_and(|seen| pattern::matches(pattern, seen)))
        };
        Progress { goals: entries_of(&self.data["task"]["goals"]).map(check).collect(), is_off_course }
    }
}

/// The changes that answer the question, and go to the last step.
pub fn guessed(guess: &str) -> Params {
    Params::of(&[("guess", guess), ("step", "")])
}

/// Whether the view has exactly these inputs, however it shows them.
pub fn shows(params: &Params, inputs: &Params) -> bool {
    let names = params.0.iter().chain(&inputs.0).map(|(name, _)| name.as_str());
    names.filter(|name| !VIEWING.contains(name)).all(|name| params.get_all(name).eq(inputs.get_all(name)))
}

/// The changes that give the view these inputs. The result stays uncovered, and the reader's guess stays.
pub fn switch_to(params: &Params, inputs: &Params) -> Params {
    let dropped = params.0.iter().filter(|(name, _)| inputs.get(name).is_none());
    Params(dropped.map(|(name, _)| (name.clone(), String::new())).chain(inputs.0.iter().cloned()).collect())
        .with("guess", params.get("guess").unwrap_or(NO_GUESS))
}
