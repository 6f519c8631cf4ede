//! Reading a text, for its own sake.

use crate::report::{Advice, Failure};
use crate::text;
use crate::value::Value;
use serde::Serialize;

/// What a text holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Parsed {
    /// Each as JSON text.
    pub documents: Vec<String>,
    /// Where the text may not mean what its author thinks.
    pub advice: Vec<Advice>,
}

/// Reads YAML or JSON as kubectl does.
///
/// ```
/// let parsed = kubedry::parse("country: no")?;
/// assert_eq!(parsed.documents, [r#"{"country":false}"#]);
/// assert_eq!(parsed.advice[0].line, Some(1));
/// # Ok::<(), kubedry::Failure>(())
/// ```
pub fn parse(text: &str) -> Result<Parsed, Failure> {
    let reading = text::read(text).map_err(|problem| problem.in_input("text"))?;
    Ok(Parsed {
        documents: reading.documents.iter().map(Value::to_string).collect(),
        advice: reading.notes.into_iter().map(|note| note.in_input("text")).collect(),
    })
}
