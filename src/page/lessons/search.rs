//! Finding a lesson by topic, by words, or by an error that the reader pasted.

use super::catalog::{Entry, all};
use crate::value::{items_of, text_of};

/// What people search by, and what the lessons call it.
const SYNONYMS: [(&str, &str); 6] = [
    ("stuck", "terminating"),
    ("pvc", "claim"),
    ("ns", "namespace"),
    ("crd", "custom resource"),
    ("sts", "statefulset"),
    ("ssa", "server-side"),
];

/// Each topic once, in the order in which the lessons reach it.
pub fn topics() -> Vec<&'static str> {
    let mut topics = Vec::new();
    for topic in all().iter().flat_map(|entry| entry.topics()) {
        if !topics.contains(&topic) {
            topics.push(topic);
        }
    }
    topics
}

/// A topic's name finds the lessons on it. A pasted error has names of its own, so it need only contain a lesson's.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query = plain(query);
    let words = query.split(' ').map(|word| SYNONYMS.iter().find(|name| name.0 == word).map_or(word, |name| name.1));
    let has_words = |text: String| words.clone().all(|word| text.contains(word));
    // One person's error differs from another's in its counts.
    let uncounted = |text: &str| text.replace(char::is_numeric, "");
    let is_pasted = |error: &str| uncounted(&query).contains(&uncounted(&plain(error)));
    let tests: [&dyn Fn(&Entry) -> bool; 4] = [
        &|lesson| lesson.topics().any(|topic| plain(topic) == query),
        &|lesson| lesson.errors().chain(lesson.related_errors()).any(is_pasted),
        &|lesson| has_words(plain(&heading_of(lesson))),
        &|lesson| has_words(plain(&format!("{} {}", heading_of(lesson), body_of(lesson)))),
    ];
    let mut found = tests.iter().map(|test| all().iter().filter(|lesson| test(lesson)).collect::<Vec<_>>());
    found.find(|lessons| !lessons.is_empty()).unwrap_or_default()
}

fn heading_of(lesson: &Entry) -> String {
    let named = [lesson.id, lesson.title(), lesson.summary()].into_iter();
    named.chain(lesson.topics()).chain(lesson.errors()).chain(lesson.paragraphs()).collect::<Vec<_>>().join(" ")
}

/// What the lesson says once it is under way, and the texts of its inputs.
fn body_of(lesson: &Entry) -> String {
    let data = &lesson.data;
    let said = items_of(&data["variants"]).iter().map(|variant| &variant["says"]);
    let texts = said.chain([&data["question"]["ask"], &data["question"]["reveal"], &data["task"]["ask"]]).map(text_of);
    let inputs = lesson.start();
    texts.chain(inputs.0.iter().map(|(_, value)| value.as_str())).collect::<Vec<_>>().join(" ")
}

/// Without what terminals and chat tools change (case, line breaks, quotes and their escapes), and without the list
/// indexes in which one person's error differs from another's.
fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace(['`', '"', '\'', '\\', '“', '”', '‘', '’'], "");
    let mut parts = text.split('[');
    let first = parts.next().into_iter();
    let unnumbered: Vec<_> =
        first.chain(parts.map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit()))).collect();
    unnumbered.join("[").split_whitespace().collect::<Vec<_>>().join(" ")
}
