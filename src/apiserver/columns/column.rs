//! One column of a built-in kind.

use crate::apiserver::display::fill;
use crate::value::{Value, items_of};

#[derive(Clone, Copy)]
pub struct Column {
    pub heading: &'static str,
    /// Only `-o wide` shows it.
    pub is_wide: bool,
    source: Source,
}

#[derive(Clone, Copy)]
enum Source {
    Form(&'static str),
    Code(fn(&Value) -> String),
    /// It is also given the time, in seconds since 1970.
    Timed(fn(&Value, i64) -> String),
}

pub const NAME: Column = form("Name", "{metadata.name}");
pub const AGE: Column = form("Age", "{metadata.creationTimestamp:age|<unknown>}");
pub const CREATED_AT: Column = form("Created At", "{metadata.creationTimestamp}");

pub const fn form(heading: &'static str, form: &'static str) -> Column {
    Column { heading, is_wide: false, source: Source::Form(form) }
}

pub const fn code(heading: &'static str, cell: fn(&Value) -> String) -> Column {
    Column { heading, is_wide: false, source: Source::Code(cell) }
}

pub const fn timed(heading: &'static str, cell: fn(&Value, i64) -> String) -> Column {
    Column { heading, is_wide: false, source: Source::Timed(cell) }
}

impl Column {
    pub const fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    pub fn cell(&self, object: &Value, now: i64) -> String {
        match self.source {
            Source::Form(form) => fill(form, object, now),
            Source::Code(cell) => cell(object),
            Source::Timed(cell) => cell(object, now),
        }
    }
}

/// Fills in a form that shows no age.
pub fn text(form: &str, object: &Value) -> String {
    fill(form, object, 0)
}

pub fn is_terminating(object: &Value) -> bool {
    object["metadata"]["deletionTimestamp"].is_string()
}

/// Null if there is none of that type.
pub fn condition<'a>(object: &'a Value, name: &str) -> &'a Value {
    let conditions = items_of(&object["status"]["conditions"]);
    conditions.iter().find(|condition| condition["type"] == name).unwrap_or(&Value::Null)
}
