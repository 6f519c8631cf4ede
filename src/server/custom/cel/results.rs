//! The library's values and errors, as this folder reads and makes them.

use crate::server::custom::engine::Failure;
use crate::value::{Map, Value};
use base64::Engine;
use cel::ExecutionError;
use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelInt, CelMap, CelNull, CelOptional, CelString, CelUInt, Kind,
};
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

pub fn to_value(value: &dyn Val) -> Result<Value, Failure> {
    if let Some(flag) = value.downcast_ref::<CelBool>() {
        Ok((*flag.inner()).into())
    } else if let Some(text) = text_of(value) {
        Ok(text.into())
    } else if let Some(number) = value.downcast_ref::<CelInt>() {
        Ok((*number.inner()).into())
    } else if let Some(number) = value.downcast_ref::<CelUInt>() {
        Ok((*number.inner()).into())
    } else if let Some(number) = value.downcast_ref::<CelDouble>() {
        Ok((*number.inner()).into())
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        Ok(base64::prelude::BASE64_STANDARD.encode(bytes.inner()).into())
    } else if value.downcast_ref::<CelNull>().is_some() {
        Ok(Value::Null)
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.option().map_or(Ok(Value::Null), to_value)
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        map_to_value(map)
    } else if value.get_type().kind() == Kind::List {
        items_of(value).into_iter().map(to_value).collect()
    } else {
        Err(Failure::NotRun("its result has no form in JSON".into()))
    }
}

/// In the order of the keys, so that the same input always gives the same answer.
fn map_to_value(map: &CelMap) -> Result<Value, Failure> {
    let mut entries = Map::new();
    for (key, value) in map.inner() {
        let key = text_of(key.inner()).ok_or_else(|| Failure::NotRun("a key of its result is not text".into()))?;
        entries.insert(key.into(), to_value(value.as_ref())?);
    }
    entries.sort_keys();
    Ok(entries.into())
}
