//! How the answers of two releases to one request differ.

use super::wording::Contrast;
use crate::report::code;
use crate::server::Answer;
use crate::value::Value;
use crate::value::edit::all_at;

/// `fields` are those that some release does not store.
pub fn between(own: &Answer, other: &Answer, fields: &[String], noun: &str) -> Option<Contrast> {
    let lacks = |object: &Value, field: &str| all_at(object, field).is_empty();
    let contrast = |here: String, there: String| Some(Contrast { here, there });
    match (own.object(), other.object()) {
        (None, None) => None,
        (Some(_), None) => {
            let why = other.faults().first().map_or(".".into(), |fault| format!(": {fault}"));
            contrast(format!("accepts {noun}"), format!("it is refused{why}"))
        }
        (None, Some(theirs)) => {
            let dropped = fields.iter().find(|field| lacks(theirs, field));
            let proviso = dropped.map_or(String::new(), |field| format!(", but {} is dropped", code(field)));
            contrast(format!("refuses {noun}"), format!("it is accepted{proviso}."))
        }
        (Some(ours), Some(theirs)) => match fields.iter().find(|field| lacks(ours, field) != lacks(theirs, field)) {
            Some(field) if lacks(ours, field) => contrast(format!("drops {}", code(field)), "it is kept.".into()),
            Some(field) => contrast(format!("keeps {}", code(field)), "it is dropped.".into()),
            // The warning about an unknown field says no more than that the field is dropped.
            None if !fields.is_empty() => None,
            None => {
                let warning = other.warnings.iter().find(|warning| !own.warnings.contains(warning))?;
                contrast(format!("accepts {noun}"), format!("it draws a warning: {warning}"))
            }
        },
    }
}
