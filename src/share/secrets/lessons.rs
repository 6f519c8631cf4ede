//! Secrets in a lesson's file: in its inputs and solution, which are a link's parameters, and in its words and goals.

use super::redactor::{Redactor, Within};
use crate::report::Format;
use crate::share::Params;
use crate::text;
use crate::value::{Value, items_of};

/// What the strings under a value are.
#[derive(Clone, Copy, PartialEq)]
enum Part<'a> {
    Words,
    Inputs,
    Input(&'a str),
    /// Its keys are free text too.
    Goals,
}

/// The lesson in the parameter `name`, if that holds one.
pub fn read(name: &str, text: &str) -> Option<Value> {
    if !matches!(name, "source" | "lesson") {
        return None;
    }
    text::read_value(text).ok()?.documents.pop().filter(|lesson| lesson["inputs"].is_object())
}

/// The link's own parameters, and each set of inputs that its lesson offers.
pub fn trials(params: &Params) -> Vec<Params> {
    let mut trials = vec![params.clone()];
    for lesson in params.0.iter().filter_map(|(name, text)| read(name, text)) {
        let start = Params::of_inputs(&lesson["inputs"]);
        let variants = items_of(&lesson["variants"]).iter().map(|variant| &variant["inputs"]);
        for changes in variants.chain([&lesson["task"]["solution"]]) {
            trials.push(start.updated(&Params::of_inputs(changes)));
        }
        trials.push(start);
    }
    trials
}

impl Redactor {
    /// `lesson` is what `file` holds. It is written anew only if one of its values changes.
    pub(super) fn lesson(&mut self, file: &str, mut lesson: Value, within: Within) -> Option<String> {
        let before = self.found.len();
        self.lesson_part(&mut lesson, Part::Words, within);
        if self.found.len() > before {
            return Some(text::write(&lesson, Format::Yaml));
        }
        let mut edited = None;
        for comment in file.lines().filter_map(|line| Some(line.split_once('#')?.1)) {
            if let Some(hidden) = self.words(comment) {
                edited = Some(edited.as_deref().unwrap_or(file).replace(comment, &hidden));
            }
        }
        edited
    }

    fn lesson_part(&mut self, value: &mut Value, part: Part, within: Within) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.lesson_part(item, part, within)),
            Value::Object(map) => {
                for (key, mut member) in std::mem::take(map) {
                    let inner = match (part, key.as_str()) {
                        (Part::Words, "inputs" | "solution") => Part::Inputs,
                        (Part::Words, "goals" | "outcome") => Part::Goals,
                        (Part::Inputs, name) => Part::Input(name),
                        _ => part,
                    };
                    self.lesson_part(&mut member, inner, within);
                    let hidden = if part == Part::Goals { self.words(&key) } else { None };
                    map.insert(hidden.unwrap_or(key), member);
                }
            }
            Value::String(text) => {
                let hidden = match part {
                    Part::Input(name) => self.parameter(name, text, within),
                    _ => self.words(text),
                };
                if let Some(hidden) = hidden {
                    *text = hidden;
                }
            }
            Value::Number(number) => {
                if let Some(hidden) = self.words(&number.to_string()) {
                    *value = hidden.into();
                }
            }
            _ => {}
        }
    }

    fn words(&mut self, text: &str) -> Option<String> {
        self.is_in_script = false;
        let hidden = self.hide_known(text);
        self.lines(hidden.as_deref().unwrap_or(text), None).or(hidden)
    }
}
