//! The pieces that every view's observation is built of.

use crate::page::status::Status;
use crate::value::Value;

pub fn map(entries: Vec<(&str, Value)>) -> Value {
    Value::Object(entries.into_iter().map(|(key, value)| (key.into(), value)).collect())
}

pub fn code_of(status: &Status) -> Value {
    status.code.into()
}
