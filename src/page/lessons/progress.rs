//! How far a reader is with a lesson's task.

use super::lesson::Lesson;
use super::{observe, pattern};
use crate::page::work::LARGE_INPUT_BYTES;
use crate::share::Params;
use crate::value::{Value, entries_of};

/// What a task is about. Changing these is no way to solve it.
const GIVEN: [&str; 6] = ["document", "schema", "original", "objects", "a", "b"];
/// Who answers, and what the page takes by default. A task counts only where the lesson or its solution sets it.
const SETTINGS: [(&str, &str, &str); 3] = [
    ("mode", "server", "The task counts only in the mode that the lesson starts in, and you have changed it."),
    ("workloads", "", "The task counts only with the workload controllers as the lesson set them."),
    ("broken", "", "The task counts only with the broken images that the lesson starts with."),
];

#[derive(Debug, PartialEq)]
pub struct Progress<'a> {
    /// Each goal of the task, and whether it is met.
    pub goals: Vec<(&'a str, bool)>,
    /// Why no goal counts, if the reader changed what the task is about.
    pub off_course: Option<&'static str>,
}

impl<'a> Progress<'a> {
    pub fn of(lesson: &'a Lesson, params: &Params) -> Self {
        let off_course = off_course(lesson, params);
        let is_checked = off_course.is_none() && params.without(&["source"]).bytes() <= LARGE_INPUT_BYTES;
        let seen = if is_checked { observe::observe(lesson.view(), params) } else { Value::Null };
        let check =
            |(goal, pattern): (&'a String, _)| (goal.as_str(), !seen.is_null() && pattern::matches(pattern, &seen));
        Self { goals: entries_of(&lesson.data["task"]["goals"]).map(check).collect(), off_course }
    }

    pub fn is_solved(&self) -> bool {
        self.goals.iter().all(|(_, is_met)| *is_met)
    }
}

fn off_course(lesson: &Lesson, params: &Params) -> Option<&'static str> {
    let taught = [lesson.start(), lesson.solution()];
    let is_taught = |name: &str, default: &str| {
        let value = |params: &Params| params.filled(name).unwrap_or(default).trim().to_owned();
        taught.iter().any(|inputs| value(inputs) == value(params))
    };
    // A solution that rewrites a given text makes that text the reader's to change.
    let is_readers = |name| taught[0].text(name) != taught[1].text(name);
    if GIVEN.iter().any(|name| !is_taught(name, "") && !is_readers(name)) {
        return Some("The task is about the lesson's own objects, and you have changed them.");
    }
    SETTINGS.iter().find(|(name, default, _)| !is_taught(name, default)).map(|setting| setting.2)
}
