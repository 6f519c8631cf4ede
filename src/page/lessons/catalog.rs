//! The built-in lessons, in order. A lesson's id is its file's name, and is in people's links for good.

use super::file::FILES;
use super::lesson::Lesson;
use crate::value::sort_by;
use std::ops::Deref;
use std::sync::LazyLock;

#[derive(Debug, PartialEq)]
pub struct Track {
    /// In `www/lessons`.
    pub folder: &'static str,
    pub title: &'static str,
    pub about: &'static str,
    /// Whether its lessons build on one another.
    pub is_ordered: bool,
}

pub static TRACKS: [Track; 5] = [
    Track {
        folder: "patching",
        title: "Patching",
        about: "The three patch types, and what the API server makes of them.",
        is_ordered: true,
    },
    Track {
        folder: "applying",
        title: "Applying",
        about: "Who owns a field, and what an apply does about it.",
        is_ordered: true,
    },
    Track {
        folder: "deleting",
        title: "Deleting",
        about: "Owners, finalizers, controllers, and why things stay Terminating.",
        is_ordered: true,
    },
    Track {
        folder: "admission",
        title: "Admission",
        about: "What quotas, policies and webhooks make of a write.",
        is_ordered: false,
    },
    Track {
        folder: "mistakes",
        title: "Common mistakes",
        about: "Things that go wrong in real clusters, rebuilt small for you to mend.",
        is_ordered: false,
    },
];

/// A built-in lesson in its place.
#[derive(Debug)]
pub struct Entry {
    pub id: &'static str,
    pub track: &'static Track,
    /// In its track, from 1.
    pub number: usize,
    lesson: Lesson,
}

impl Deref for Entry {
    type Target = Lesson;

    fn deref(&self) -> &Lesson {
        &self.lesson
    }
}

impl Entry {
    pub fn link(&self) -> String {
        format!("#example={}", self.id)
    }

    /// The lesson before or after this one in its track.
    pub fn neighbour(&self, offset: isize) -> Option<&'static Self> {
        self.track.lessons().nth((self.number - 1).checked_add_signed(offset)?)
    }
}

impl Track {
    pub fn lessons(&'static self) -> impl Iterator<Item = &'static Entry> {
        all().iter().filter(move |entry| entry.track == self)
    }

    /// By `order`. Those without one come last, by name.
    fn read(&'static self) -> Vec<Entry> {
        let files = FILES.iter().filter(|file| file.0 == self.folder);
        let entry = |&(_, id, yaml)| Entry { id, track: self, number: 0, lesson: Lesson::built_in(id, yaml) };
        let mut entries: Vec<_> = files.map(entry).collect();
        let order = |entry: &Entry| entry.data["order"].as_u64().unwrap_or(u64::MAX);
        sort_by(&mut entries, |a, b| order(a).cmp(&order(b)));
        entries.into_iter().zip(1..).map(|(entry, number)| Entry { number, ..entry }).collect()
    }
}

pub fn all() -> &'static [Entry] {
    static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| TRACKS.iter().flat_map(Track::read).collect());
    &ENTRIES
}

pub fn entry_of(lesson: &Lesson) -> Option<&'static Entry> {
    all().iter().find(|entry| Some(entry.id) == lesson.id())
}
