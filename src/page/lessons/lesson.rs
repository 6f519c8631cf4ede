//! One lesson. Its live inputs are the link parameters of one of the views.

use super::file::{params_of, read};
use super::format;
use crate::page::undo::OUTDATED;
use crate::page::view::View;
use crate::report::Problem;
use crate::schema::{Release, Strategy};
use crate::share::Params;
use crate::value::{Path, Value, items_of, text_of};

/// The value of `guess` for a reader who asks for the answer.
pub const NO_GUESS: &str = "none";
/// Set by “Show a solution”, until the reader starts again.
pub const PEEKED: &str = "peeked";
/// These change what is on show, not what happens.
const VIEWING: &[&str] = &[
    "example", "source", "guess", "step", "select", "panel", "show", "output", "layout", "title", "note", OUTDATED,
    PEEKED,
];

#[derive(Debug)]
pub struct Lesson {
    /// The parameter that opens it.
    link: (&'static str, String),
    pub(super) data: Value,
}

/// A change to the inputs that shows one more fact.
pub struct Variant<'a> {
    pub label: &'a str,
    pub says: &'a str,
    pub inputs: Params,
}

pub struct Question<'a> {
    pub ask: &'a str,
    pub choices: Vec<&'a str>,
    pub answer: usize,
    pub reveal: &'a str,
}

impl Lesson {
    pub fn built_in(id: &str, yaml: &str) -> Self {
        Self { link: ("example", id.into()), data: read(yaml) }
    }

    /// One that a link, a file or an element brings.
    pub fn brought(yaml: &str) -> Result<Self, Problem> {
        Ok(Self { link: ("source", yaml.into()), data: format::read(yaml)? })
    }

    /// Only a built-in lesson has one.
    pub fn id(&self) -> Option<&str> {
        (self.link.0 == "example").then_some(&self.link.1)
    }

    /// The language of its text, where that is not English.
    pub fn language(&self) -> Option<&str> {
        self.data["lang"].as_str()
    }

    pub fn title(&self) -> &str {
        text_of(&self.data["title"])
    }

    pub fn summary(&self) -> &str {
        text_of(&self.data["summary"])
    }

    pub fn paragraphs(&self) -> impl Iterator<Item = &str> {
        text_of(&self.data["text"]).trim().split("\n\n").filter(|paragraph| !paragraph.is_empty())
    }

    pub fn topics(&self) -> impl Iterator<Item = &str> {
        items_of(&self.data["topics"]).iter().map(text_of)
    }

    /// Parts of what Kubernetes says in this lesson.
    pub fn errors(&self) -> impl Iterator<Item = &str> {
        items_of(&self.data["errors"]).iter().map(text_of)
    }

    /// Parts of other errors that have the same cause.
    pub fn related_errors(&self) -> impl Iterator<Item = &str> {
        items_of(&self.data["related"]).iter().map(text_of)
    }

    /// Whether the inputs are the solution because the reader asked to see it. More commands after it change nothing.
    pub fn is_given_away(&self, params: &Params) -> bool {
        let solution = self.solution();
        let mut commands = params.get_all("command");
        let begins_with_solution = solution.get_all("command").all(|command| commands.next() == Some(command));
        let typed = ["command", "cut", "unsent"];
        params.flag(PEEKED) && begins_with_solution && shows(&params.without(&typed), &solution.without(&typed))
    }

    pub fn task(&self) -> Option<&str> {
        self.data["task"]["ask"].as_str()
    }

    pub fn view(&self) -> View {
        format::view_of(&self.data).unwrap_or_default()
    }

    pub fn start(&self) -> Params {
        let (name, value) = &self.link;
        params_of(&self.data["inputs"]).without(&["view", "example", "source"]).with(name, value)
    }

    pub fn solution(&self) -> Params {
        self.start().updated(&params_of(&self.data["task"]["solution"]))
    }

    pub fn question(&self) -> Option<Question<'_>> {
        let question = self.data.get("question")?;
        let choices: Vec<_> = items_of(&question["choices"]).iter().map(text_of).collect();
        let answer = choices.iter().position(|choice| question["answer"] == *choice)?;
        Some(Question { ask: text_of(&question["ask"]), choices, answer, reveal: text_of(&question["reveal"]) })
    }

    pub fn variants(&self) -> impl Iterator<Item = Variant<'_>> {
        items_of(&self.data["variants"]).iter().map(|variant| Variant {
            label: text_of(&variant["label"]),
            says: text_of(&variant["says"]),
            inputs: self.start().updated(&params_of(&variant["inputs"])),
        })
    }

    /// Whether the result should stay covered: the reader has neither guessed nor started to experiment.
    pub fn awaits_guess(&self, params: &Params) -> bool {
        let is_unanswered = self.unanswered().0.iter().all(|(name, value)| params.text(name) == value);
        self.question().is_some() && is_unanswered && shows(params, &self.start())
    }

    /// The changes that put the question. A deletion then stands before its first step.
    pub fn unanswered(&self) -> Params {
        Params::of(&[("guess", ""), ("step", if self.view() == View::Delete { "0" } else { "" })])
    }

    /// Whether the inputs are none of those that the lesson offers.
    pub fn holds_own_work(&self, params: &Params) -> bool {
        let mut offered = self.variants().map(|variant| variant.inputs).chain([self.start(), self.solution()]);
        !offered.any(|inputs| shows(params, &inputs))
    }

    /// For each field that the lesson is about: its name, patch strategy and merge key, from Kubernetes' schema.
    pub fn merge_rules(&self) -> Vec<[&str; 3]> {
        let fields = items_of(&self.data["fields"]);
        let document = if fields.is_empty() { Value::Null } else { read(self.start().text("document")) };
        let rule_of = |field| {
            let names: Vec<_> = text_of(field).split('.').collect();
            let rule = Release::default_release().shape_of(&document, None).at(&Path::of(&names)).merge;
            let strategy = if rule.strategy == Strategy::Merge { "merge" } else { "replace" };
            [names.last().copied().unwrap_or_default(), strategy, rule.key.unwrap_or_default()]
        };
        fields.iter().map(rule_of).collect()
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
