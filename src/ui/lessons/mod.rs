//! The gallery of lessons, the panel that stands above a view while one is open, and the means to write one.

mod authoring;
mod gallery;
mod panel;
mod solved;

pub use authoring::make_lesson;
pub use gallery::LessonsView;
pub use panel::LessonPanel;
