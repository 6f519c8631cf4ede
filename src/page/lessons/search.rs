//! Finding a lesson by topic, by words, or by an error that the reader pasted.

use super::{Lesson, all};

/// Each topic once, in the order in which the lessons reach it.
pub fn topics() -> Vec<&'static str> {
    let mut topics = Vec::new();
    for topic in all().iter().flat_map(Lesson::topics) {
        if !topics.contains(&topic) {
            topics.push(topic);
        }
    }
    topics
}

/// A topic's name finds the lessons on it. A pasted error has names of its own, so it need only contain a lesson's.
pub fn search(query: &str) -> Vec<&'static Lesson> {
    let query = plain(query);
    let is_topic = |topic: &str| plain(topic) == query;
    let tests: [&dyn Fn(&Lesson) -> bool; 3] = [
        &|lesson| lesson.topics().any(is_topic),
        &|lesson| lesson.errors().any(|error| query.contains(&plain(error))),
        &|lesson| {
            let named = [lesson.id, lesson.title(), lesson.summary()].into_iter();
            let words = named.chain(lesson.topics()).chain(lesson.errors()).chain(lesson.paragraphs());
            let words = plain(&words.collect::<Vec<_>>().join(" "));
            query.split(' ').all(|word| words.contains(word))
        },
    ];
    let mut found = tests.iter().map(|test| all().iter().filter(|lesson| test(lesson)).collect::<Vec<_>>());
    found.find(|lessons| !lessons.is_empty()).unwrap_or_default()
}

/// Without what terminals and chat tools change: case, line breaks, quotes and their escapes.
fn plain(text: &str) -> String {
    let text = text.to_lowercase().replace(['`', '"', '\'', '\\', '“', '”', '‘', '’'], "");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
