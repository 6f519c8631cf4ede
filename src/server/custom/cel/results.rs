//! The library's values and errors, as this folder reads and makes them.

use cel::ExecutionError;
use cel::common::types::CelString;
use cel::common::value::{CowVal, Val};

pub type Evaluated<'b, 'v> = Result<CowVal<'b, 'v>, ExecutionError>;

/// An error that the server raises too, in its words.
pub fn error(message: impl Into<String>) -> ExecutionError {
    ExecutionError::FunctionError { function: String::new(), message: message.into() }
}

/// An error that says nothing about what the server would do.
pub fn cannot_run(reason: impl Into<String>) -> ExecutionError {
    ExecutionError::InternalError(reason.into())
}

pub fn text_of<'b>(value: &'b (dyn Val + '_)) -> Option<&'b str> {
    value.downcast_ref::<CelString>().map(|text| text.inner())
}

pub fn items_of<'b, 'v>(value: &'b (dyn Val + 'v)) -> Vec<&'b (dyn Val + 'v)> {
    let Some(mut items) = value.as_iterable().map(|list| list.iter()) else { return Vec::new() };
    std::iter::from_fn(|| items.next()).collect()
}
