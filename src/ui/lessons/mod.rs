//! The gallery of lessons, and the panel that stands above a view while one is open.

mod gallery;
mod panel;

pub use gallery::LessonsView;
pub use panel::LessonPanel;

use crate::page::lessons::Lesson;

fn link_to(lesson: &Lesson) -> String {
    format!("#example={}", lesson.id)
}
