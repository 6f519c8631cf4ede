//! How the answers of two releases to one request differ.

use super::wording::Contrast;
use crate::report::code;
use crate::server::Answer;
use crate::value::Value;
use crate::value::edit::all_at;

/// A longer fault quotes a pattern or a whole template.
const MAX_QUOTED_BYTES: usize = 160;

/// `fields` are those that some release does not store.
pub fn between(own: &Answer, other: &Answer, fields: &[String], noun: &str) -> Option<Contrast> {
    let lacks = |object: &Value, field: &str| all_at(object, field).is_empty();
    let dropped_from = |object: &Value| fields.iter().find(|field| lacks(object, field)).map(|field| code(field));
    let contrast = |here: String, there: String| Some(Contrast { here, there });
    match (own.object(), other.object()) {
        (None, None) => None,
        (Some(ours), None) => {
            let proviso = dropped_from(ours).map_or(String::new(), |field| format!(", but drops {field}"));
            contrast(format!("accepts {noun}{proviso}"), format!("it is refused{}", reason(other)))
        }
        (None, Some(theirs)) => {
            let proviso = dropped_from(theirs).map_or(String::new(), |field| format!(", but {field} is dropped"));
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

/// The end of a sentence that says that the request is refused.
fn reason(refused: &Answer) -> String {
    match refused.faults().first() {
        Some(fault) if fault.to_string().len() <= MAX_QUOTED_BYTES => format!(": {fault}"),
        Some(fault) => format!(", because of {}.", code(&fault.field)),
        None => ".".into(),
    }
}
